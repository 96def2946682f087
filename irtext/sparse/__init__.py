"""Sparse tensor encodings, their level types, and the buffers that hold their data."""

from typing import TYPE_CHECKING

from irtext.extras import export_on_demand
from irtext.sparse.encoding import DimSlice, Encoding, encoding_of
from irtext.sparse.layout import BufferKind
from irtext.sparse.levels import BitLayout, LevelFormat, LevelType, is_valid_lt

if TYPE_CHECKING:
    from irtext.sparse.arrays import Packed, pack
    from irtext.sparse.sparsifier import SparsifierFault, sparsifier_faults, working_encodings
    from irtext.sparse.storage import Buffer, Storage, storage_of
    from irtext.sparse.weights import make_sparse

__all__ = [
    "BitLayout",
    "Buffer",
    "BufferKind",
    "DimSlice",
    "Encoding",
    "LevelFormat",
    "LevelType",
    "Packed",
    "SparsifierFault",
    "Storage",
    "encoding_of",
    "is_valid_lt",
    "make_sparse",
    "pack",
    "sparsifier_faults",
    "storage_of",
    "working_encodings",
]

# Reading text needs none of these, and they bring in `irtext.expr`.
export_on_demand(
    __name__,
    dict.fromkeys(["Buffer", "Storage", "storage_of"], ".storage")
    | dict.fromkeys(["Packed", "pack"], ".arrays")
    | dict.fromkeys(["SparsifierFault", "sparsifier_faults", "working_encodings"], ".sparsifier")
    | {"make_sparse": ".weights"},
)
