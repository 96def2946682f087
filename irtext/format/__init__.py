"""Lays text out by changing white space only."""

from __future__ import annotations

from irtext.diagnostics import Diagnostic, Error, Source
from irtext.format.layout import format_chunk
from irtext.source.errors import errors_of
from irtext.source.file_reader import read_chunks
from irtext.syntax.edits import Edit, Rewrite


def format_file(file: Source) -> str:
    """Raises the faults of all chunks that cannot be read, except those that are meant to fail."""
    edits: list[Edit] = []
    faults: list[Diagnostic] = []
    for chunk, record in read_chunks(file, frameworks=False):
        offset = chunk.offset
        if not chunk.is_meant_to_fail:
            faults += record.faults
        own = format_chunk(record, unsound=errors_of(record)[1])
        edits += [Edit(offset + each.start, offset + each.end, each.text) for each in own]
    if faults:
        raise Error(faults)
    return Rewrite(file.text, edits).text
