"""Reads the result of an upgrade, and lists what release 22 would still refuse."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator

from irtext.core.context.registry import find_dialect, find_op
from irtext.core.dialect_names import CORE_DIALECTS, REFERENCE_DIALECTS
from irtext.diagnostics import Diagnostic, Source
from irtext.history import FORMER_DIALECTS, TODAY, fate_of_dialect
from irtext.source.errors import errors_of, fails_as_expected
from irtext.source.file_reader import FileReader
from irtext.source.recording.reader import read_record
from irtext.source.recording.record import Record, Status, WrittenOp
from irtext.source.recording.verifying import verify_record
from irtext.upgrade.old_syntax.cursor import RuleCursor
from irtext.upgrade.operations import Round
from irtext.upgrade.rules.spellings import in_code

_RELEASED = {each for each in REFERENCE_DIALECTS - CORE_DIALECTS if not each.startswith("test")}
_expected_messages = re.compile(r"expected-error *+(?:@\S++ *+)?\{\{(.+?)\}\}").findall


def _faults_of(record: Record) -> list[Diagnostic]:
    return [*record.faults, *verify_record(record)[0]]


def expects_its_first_error(chunk: Source) -> bool:
    """Whether it is a test of today's diagnostics, to which old syntax may be the very point."""
    expected = _expected_messages(chunk.text)
    record = read_record(chunk)
    first = (record.faults or _faults_of(record))[:1]
    return any(words in fault.message for fault in first for words in expected)


def _is_unchecked(name: str) -> bool:
    return name.partition(".")[0] in _RELEASED and not find_op(name)


def _unchecked_dialects(cursor: RuleCursor) -> Iterator[Diagnostic]:
    """One error for each of LLVM's dialects with ops that irtext cannot tell from old ones."""
    firsts: dict[str, WrittenOp] = {}
    for op in cursor.record.ops:
        if _is_unchecked(op.name) and op.status is not Status.BROKEN:
            firsts.setdefault(op.name.partition(".")[0], op)
    for dialect, op in firsts.items():
        message = (
            f"cannot upgrade the ops of '{dialect}' that irtext does not know, such as "
            f"'{op.name}': check them with mlir-opt, and then use --from {TODAY}"
        )
        yield Diagnostic(message, None, op.name_start)


def _former_dialects(cursor: RuleCursor) -> Iterator[Diagnostic]:
    """One error for each, at its first op, type, attribute or key. A project may own the name."""
    for dialect, (release, _) in FORMER_DIALECTS.items():
        if f"{dialect}." not in cursor.text or (cursor.from_release or 0) >= release:
            continue
        places = [op.name_start for op in cursor.record.ops if op.name.startswith(f"{dialect}.")]
        places += (found.start() for found in in_code(cursor, rf"(?<![\w$.%@^-]){dialect}\.\w"))
        if places and not find_dialect(dialect):
            message = f"cannot upgrade this and the like: {fate_of_dialect(dialect)}"
            yield Diagnostic(message, None, min(places))


def remarks_on_dialects(cursor: RuleCursor) -> Iterator[Diagnostic]:
    if cursor.from_release != TODAY and cursor.may_have_op(_is_unchecked):
        yield from _unchecked_dialects(cursor)
    yield from _former_dialects(cursor)


def leftovers(
    cursor: RuleCursor, last: Round, reader: FileReader | None = None
) -> Iterator[Diagnostic]:
    """Where a rule has said why it leaves something, the fault there is not told again.

    Give the file's `reader` if nothing shows the chunk to be old, so that it may be a later one.
    """
    record = cursor.record
    is_exempt = cursor.is_meant_to_fail and fails_as_expected(record, errors_of(record)[0])
    faults = [] if is_exempt else _faults_of(record)
    offsets = sorted(fault.offset for fault in faults)
    explained: set[int] = set()

    def explain(start: int, end: int) -> bool:
        within = offsets[bisect_left(offsets, start) : bisect_left(offsets, end + 1)]
        explained.update(within)
        return bool(within)

    yield from remarks_on_dialects(cursor)
    for remark in last.cautions:
        if remark.culprit:
            explain(*remark.culprit)
        yield Diagnostic(remark.message, None, remark.offset, remark.severity)
    for refusal in last.refusals:
        op = refusal.op
        end = op.regions[0].start if op.regions else max(op.end, refusal.read_up_to)
        is_at_fault = explain(op.start, end)
        if is_at_fault or not refusal.still_exists:
            written = cursor.text[op.name_start : op.name_end].strip('"')
            yield Diagnostic(f"cannot upgrade '{written}': {refusal.reason}", None, op.name_start)
    if reader and faults and not explained:
        record = reader.read(record.source)
        faults = _faults_of(record)
        for offset, fault in record.later_syntax.items():
            message = f"left as later syntax, which LLVM 22 refuses: {fault.message}"
            yield Diagnostic(message, None, offset, "warning")
    for fault in faults:
        if fault.offset not in explained:
            yield Diagnostic(f"still not valid: {fault.message}", None, fault.offset)
