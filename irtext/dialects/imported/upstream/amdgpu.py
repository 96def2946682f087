"""The pieces of `amdgpu`."""

from __future__ import annotations

from irtext.core.values.attributes import IntegerAttr
from irtext.core.values.types import i32
from irtext.dialects.imported.cpp_replacements import Pieces, guarded
from irtext.dialects.imported.upstream.shared import read_sizes
from irtext.syntax.reading.reader import Reader


def _read_tile(reader: Reader) -> list[IntegerAttr]:
    start, sizes = reader.pos, read_sizes(reader)
    if len(sizes) != 3 or not all(0 <= size < 2**31 for size in sizes):
        raise reader.error("expected 3 dimensions in MNK dimension list", start)
    return [IntegerAttr(size, i32) for size in sizes]


PIECES = Pieces(
    directives={
        "MNKDimensionList(attribute, attribute, attribute)": guarded(
            _read_tile,
            lambda printer, *sizes: "x".join(size.literal for size in sizes),
            lambda *sizes: all(isinstance(size, IntegerAttr) and size.value >= 0 for size in sizes),
        )
    }
)
