"""The bytes of a file as text that loses nothing, and its chunks with their offsets."""

from __future__ import annotations

import os
import re

from attrs import frozen

from irtext.diagnostics import Source
from irtext.source.logs import dumps_in
from irtext.syntax.expectations import expects_an_error
from irtext.syntax.files import SPLIT_MARKER, decode, read_bytes

BYTE_ORDER_MARK = "\N{BYTE ORDER MARK}"

# Not `split_chunks`, which follows mlir-opt: that also splits at a ruler such as `// ----------`,
# and then fails on the rest of its line. A file that has one is not meant to be split there.
_MARKER = re.compile(rf"{SPLIT_MARKER}(?=[ \t]*+(?:[\r\n]|//))")


@frozen
class Chunk:
    """The text between two split markers, and its offset in the file."""

    source: Source
    offset: int

    @property
    def is_meant_to_fail(self) -> bool:
        return expects_an_error(self.source)


def read_exactly(path: str | os.PathLike[str]) -> str:
    """The text of a file with its byte-order mark, so that encoding it gives the same bytes."""
    return decode_exactly(read_bytes(path), os.fspath(path))


def decode_exactly(data: bytes, name: str) -> str:
    mark = BYTE_ORDER_MARK if data.startswith(BYTE_ORDER_MARK.encode()) else ""
    return mark + decode(data, name)


def chunks_of(file: Source) -> list[Chunk]:
    if dumps := dumps_in(file):
        return [Chunk(dump.source, dump.offset) for dump in dumps]
    text = file.text
    markers = list(_MARKER.finditer(text))
    starts = [int(text.startswith(BYTE_ORDER_MARK)), *(marker.end() for marker in markers)]
    ends = [*(marker.start() for marker in markers), len(text)]
    chunks = []
    for start, end in zip(starts, ends, strict=True):
        line, column = file.line_and_column(start) if start != starts[0] else (1, 1)
        if start < end:
            chunks.append(Chunk(Source(text[start:end], file.name, line, column), start))
    return chunks
