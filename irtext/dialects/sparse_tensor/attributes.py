"""The attributes of `sparse_tensor`."""

from irtext.ir.registry import Dialect
from irtext.sparse.reader import read_encoding, read_slice


def declare_attributes(dialect: Dialect) -> None:
    dialect.attribute("encoding", read_encoding)
    dialect.attribute("slice", read_slice)
