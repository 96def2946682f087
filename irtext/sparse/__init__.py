"""Sparse tensor encodings: `#sparse_tensor.encoding` and its level types."""

from irtext.sparse.encoding import DimSlice, Encoding, encoding_of
from irtext.sparse.levels import BitLayout, LevelFormat, LevelType, is_valid_lt

__all__ = [
    "BitLayout",
    "DimSlice",
    "Encoding",
    "LevelFormat",
    "LevelType",
    "encoding_of",
    "is_valid_lt",
]
