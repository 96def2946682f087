"""The `tensor` dialect: making, reading, slicing and reshaping tensors."""

from irtext.dialects.tensor import creation, elements, shapes, slices  # noqa: F401
from irtext.dialects.tensor.base import dialect

__all__ = ["dialect"]
