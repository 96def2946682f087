"""The `gpu` dialect: kernels, their launches and memory, and calls of the sparse library."""

from irtext.dialects.gpu import (  # noqa: F401
    collectives,
    functions,
    indices,
    launches,
    mappings,
    matrices,
    memory,
    modules,
    sparse,
    warps,
)
from irtext.dialects.gpu.base import dialect

__all__ = ["dialect"]
