"""Every error of a chunk that has been read."""

from __future__ import annotations

from collections.abc import Iterator

from irtext.core.tree.operations import Operation
from irtext.diagnostics import Diagnostic
from irtext.source.contradictions import contradictions
from irtext.source.recording.record import Record, Status
from irtext.source.recording.verifying import verify_record
from irtext.syntax.recursion import room_to_nest


def errors_of(record: Record) -> tuple[list[Diagnostic], set[Operation]]:
    """In the order of the text. Also gives the ops that are not known to obey their own rules."""
    with room_to_nest():
        faults, unsound = verify_record(record)
    errors = [*record.faults, *faults, *contradictions(record, unsound)]
    return sorted(errors, key=lambda error: error.offset), unsound


def unknown_syntax(record: Record) -> Iterator[Diagnostic]:
    """An error for the first op of each name whose custom syntax is unknown."""
    firsts = {op.name: op for op in reversed(record.ops) if op.status is Status.UNKNOWN}
    for op in sorted(firsts.values(), key=lambda op: op.start):
        message = f"the custom syntax of '{op.name}' is unknown"
        yield Diagnostic(
            message, record.source, op.name_start, culprit=(op.name_start, op.name_end)
        )
