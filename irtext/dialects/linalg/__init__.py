"""The `linalg` dialect: loop nests over tensors and buffers, described by indexing maps."""

from irtext.dialects.linalg import (  # noqa: F401
    body_ops,
    contractions,
    convolutions,
    elementwise,
    generic,
    packing,
    primitives,
    softmax,
    winograd,
)
from irtext.dialects.linalg.base import dialect

__all__ = ["dialect"]
