"""The `affine` dialect: loops, conditions and memory accesses described by affine maps."""

from irtext.dialects.affine import accesses, arithmetic, control, dma, parallel  # noqa: F401
from irtext.dialects.affine.base import dialect

__all__ = ["dialect"]
