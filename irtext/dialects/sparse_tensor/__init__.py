"""The `sparse_tensor` dialect."""

from irtext.dialects.sparse_tensor import (  # noqa: F401
    buffers,
    conversions,
    insertion,
    iteration,
    loops,
    semirings,
    specifiers,
)
from irtext.dialects.sparse_tensor.base import dialect

__all__ = ["dialect"]
