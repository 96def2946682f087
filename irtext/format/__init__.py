"""Lays text out by changing white space only."""

from __future__ import annotations

from irtext.check.verdict import Verdict, check_chunk
from irtext.diagnostics import Diagnostic, Error, Source
from irtext.format.layout import layout_edits
from irtext.source.chunks import chunks_of
from irtext.syntax.edits import Edit, Rewrite
from irtext.syntax.recursion import room_to_nest


def format_file(file: Source) -> str:
    """Raises the faults of all chunks that cannot be read, except those that are meant to fail."""
    edits: list[Edit] = []
    faults: list[Diagnostic] = []
    for chunk in chunks_of(file):
        verdict, offset = check_chunk(chunk.source, frameworks=False), chunk.offset
        if not chunk.is_meant_to_fail:
            faults += verdict.record.faults
        edits += [Edit(offset + e.start, offset + e.end, e.text) for e in format_chunk(verdict)]
    if faults:
        raise Error(faults)
    return Rewrite(file.text, edits).text


def format_chunk(verdict: Verdict) -> list[Edit]:
    """None if the chunk has a fault of reading, after which its nesting would be a guess."""
    if verdict.record.faults:
        return []
    with room_to_nest():
        return sorted(layout_edits(verdict))
