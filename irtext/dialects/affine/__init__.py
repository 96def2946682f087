"""The `affine` dialect: loops, conditions and memory accesses described by affine maps."""

from irtext.dialects.affine import accesses, arithmetic, conditions, dma, loops, parallel  # noqa: F401
from irtext.dialects.affine.base import dialect

__all__ = ["dialect"]
