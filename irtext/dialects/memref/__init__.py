"""The `memref` dialect: allocating, accessing and viewing buffers."""

from irtext.dialects.memref import (  # noqa: F401
    access,
    allocation,
    atomics,
    casts,
    dma,
    queries,
    reshapes,
    variables,
    views,
)
from irtext.dialects.memref.base import dialect

__all__ = ["dialect"]
