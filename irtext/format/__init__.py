"""Lays text out by changing white space only."""

from __future__ import annotations

from irtext.diagnostics import Diagnostic, Error, Source
from irtext.format.layout import format_chunk
from irtext.source.errors import errors_of
from irtext.source.file_reader import read_each_once
from irtext.syntax.edits import Edit, Rewrite


def format_file(file: Source) -> str:
    """Raises the faults of all chunks that cannot be read, except those that are meant to fail."""
    edits: list[Edit] = []
    faults: list[Diagnostic] = []
    for chunks, record in read_each_once(file, frameworks=False):
        if not chunks[0].is_meant_to_fail:
            faults += record.faults
        own = format_chunk(record, unsound=errors_of(record)[1])
        for offset in (chunk.offset for chunk in chunks):
            edits += [Edit(offset + each.start, offset + each.end, each.text) for each in own]
    if faults:
        raise Error(faults)
    return Rewrite(file.text, edits).text
