"""Every error of a chunk that has been read."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from irtext.core.tree.operations import Block, Operation, Value
from irtext.diagnostics import Diagnostic, Error
from irtext.source.contradictions import contradictions
from irtext.source.recording.record import Record, Status
from irtext.source.recording.verifying import verify_record
from irtext.syntax.expectations import expects_an_error, read_expectations
from irtext.syntax.recursion import room_to_nest


def errors_of(record: Record) -> tuple[list[Diagnostic], set[Operation]]:
    """In the order of the text. Also gives the ops that are not known to obey their own rules."""
    with room_to_nest():
        faults, unsound = verify_record(record)
    if record.source.is_cut_off:
        return [*record.faults], unsound
    errors = [*record.faults, *faults, *contradictions(record, unsound)]
    return sorted(errors, key=lambda error: error.offset), unsound


def fails_as_expected(record: Record, errors: Sequence[Diagnostic]) -> bool:
    """Whether the chunk is a test of one of its errors, and so need not be valid otherwise.

    irtext words many rules in its own way, so the line decides. But no pass runs on a text with
    an undefined value, and only a pass fails to legalize.
    """
    errors = [*errors, *record.later_syntax.values()]
    if not errors or not expects_an_error(record.source):
        return False
    try:
        expectations = read_expectations(record.source)
    except Error:  # a regular expression is broken, so the test cannot pass
        return False
    uses = (use for op in record.ops for use in op.uses.values())
    undefined = {use.start for use in uses if not use.target or not _is_defined(use.target)}
    for error in errors:
        for line in (error.line, None):
            for each in expectations.get(line, ()):
                is_in_doubt = line and error.offset not in undefined
                is_in_doubt = is_in_doubt and "failed to legalize" not in each.text
                if each.severity == "error" and (is_in_doubt or each.describes(error.message)):
                    return True
    return False


def _is_defined(target: Value | Block) -> bool:
    return (target.block if isinstance(target, Value) else target.parent) is not None


def unknown_syntax(record: Record) -> Iterator[Diagnostic]:
    """An error for all that is kept as a later syntax, and for the first unknown op of a name."""
    yield from record.later_syntax.values()
    unknown = (op for op in reversed(record.ops) if op.status is Status.UNKNOWN)
    firsts = {op.name: op for op in unknown if op.name_start not in record.later_syntax}
    for op in sorted(firsts.values(), key=lambda op: op.start):
        message = f"the custom syntax of '{op.name}' is unknown"
        yield Diagnostic(
            message, record.source, op.name_start, culprit=(op.name_start, op.name_end)
        )
