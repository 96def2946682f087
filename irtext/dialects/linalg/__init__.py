"""The `linalg` dialect: loop nests over tensors and buffers, described by indexing maps."""

from irtext.dialects.linalg import body_ops, contractions, convolutions, elementwise, generic  # noqa: F401
from irtext.dialects.linalg.base import dialect

__all__ = ["dialect"]

dialect.later_modules = [
    f"{__name__}.{name}" for name in ("packing", "primitives", "softmax", "winograd")
]
