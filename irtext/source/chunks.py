"""The bytes of a file as text that loses nothing, and its chunks with their offsets."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from attrs import frozen

from irtext.diagnostics import Source
from irtext.lit.run_lines import NO_RUN_LINES, RunLines, read_run_lines
from irtext.source.logs import dumps_in
from irtext.syntax.expectations import expects_an_error
from irtext.syntax.files import SPLIT_MARKER, decode, read_bytes

BYTE_ORDER_MARK = "\N{BYTE ORDER MARK}"

# Not `split_chunks`, which follows mlir-opt: that also splits at a ruler such as `// ----------`,
# and then fails on the rest of its line. A file that has one is not meant to be split there.
_MARKER = r"(?:{})(?=[ \t]*+(?:[\r\n]|//))"
_PART_HEADER = r"(?m)^(?:.|//)--- (.*+)\n?"


@frozen
class Chunk:
    """The text between two split markers, and its offset in the file."""

    source: Source
    offset: int
    run_lines: RunLines = NO_RUN_LINES
    """Those of the whole file."""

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
    """A log is cut into its dumps, a test as its RUN lines cut it, and all else at `// -----`."""
    if dumps := dumps_in(file):
        return [Chunk(dump.source, dump.offset) for dump in dumps]
    run_lines = read_run_lines(file.text)
    return chunks_between(file, run_lines.split_markers or [SPLIT_MARKER], run_lines)


def chunks_between(
    file: Source, markers: Sequence[str], run_lines: RunLines = NO_RUN_LINES
) -> list[Chunk]:
    text, chunks = file.text, []
    first = int(text.startswith(BYTE_ORDER_MARK))
    find_markers = re.compile(_MARKER.format("|".join(map(re.escape, markers)))).finditer
    for part in _mlir_parts(text, first) if run_lines.uses_split_file else [(first, len(text))]:
        cuts = (at for marker in find_markers(text, *part) for at in marker.span())
        bounds = [part[0], *cuts, part[1]]
        for start, end in zip(bounds[::2], bounds[1::2], strict=True):
            line, column = file.line_and_column(start) if start != first else (1, 1)
            if start < end:
                source = Source(text[start:end], file.name, line, column)
                source.resources = file.resources
                chunks.append(Chunk(source, start, run_lines))
    return chunks


def _mlir_parts(text: str, first: int) -> Iterator[tuple[int, int]]:
    """The spans that `split-file` writes to `.mlir` files, or all the text if it finds no part."""
    headers = list(re.finditer(_PART_HEADER, text))
    if not headers:
        yield first, len(text)
    for header, following in zip_longest(headers, headers[1:]):
        if header[1].strip().endswith(".mlir"):
            yield header.end(), following.start() if following else len(text)
