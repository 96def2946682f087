"""Sparse tensor encodings, their level types, and the buffers that hold their data."""

from typing import TYPE_CHECKING

from irtext.extras import export_on_demand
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
export_on_demand(
    __name__,
    dict.fromkeys(["Buffer", "Storage", "storage_of"], ".storage")
    | dict.fromkeys(["Packed", "pack"], ".arrays"),
)
