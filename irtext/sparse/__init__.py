"""Sparse tensor encodings, their level types, and the buffers that hold their data."""

from importlib import import_module
from typing import TYPE_CHECKING

from irtext.sparse.encoding import DimSlice, Encoding, encoding_of
from irtext.sparse.layout import BufferKind
from irtext.sparse.levels import BitLayout, LevelFormat, LevelType, is_valid_lt

if TYPE_CHECKING:
    from irtext.sparse.arrays import Packed, pack
    from irtext.sparse.storage import Buffer, Storage, storage_of

__all__ = [
    "BitLayout",
    "Buffer",
    "BufferKind",
    "DimSlice",
    "Encoding",
    "LevelFormat",
    "LevelType",
    "Packed",
    "Storage",
    "encoding_of",
    "is_valid_lt",
    "pack",
    "storage_of",
]

# Reading text needs none of these, and they bring in `irtext.expr`.
_ON_DEMAND = {
    "Buffer": "storage",
    "Storage": "storage",
    "storage_of": "storage",
    "Packed": "arrays",
    "pack": "arrays",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _ON_DEMAND:
            raise AttributeError(f"module '{__name__}' has no attribute '{name}'")
        return getattr(import_module(f"{__name__}.{_ON_DEMAND[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
