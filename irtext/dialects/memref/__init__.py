"""The `memref` dialect: allocating, accessing and viewing buffers."""

from irtext.dialects.memref import access, allocation, queries  # noqa: F401
from irtext.dialects.memref.base import dialect

__all__ = ["dialect"]

dialect.later_modules = [
    f"{__name__}.{name}" for name in ("atomics", "casts", "dma", "reshapes", "variables", "views")
]
