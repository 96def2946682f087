"""Of the `nvvm` dialect: its target, and the ops that `gpu` and `nvgpu` are lowered to."""

from irtext.dialects.nvvm import (  # noqa: F401
    barriers,
    copies,
    kernels,
    mma,
    target,
    threads,
    wgmma,
    wmma,
)
from irtext.dialects.nvvm.base import dialect

__all__ = ["dialect"]
