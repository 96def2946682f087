"""Reads the result of an upgrade, and lists what release 22 would still refuse."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator

from irtext.diagnostics import Diagnostic, Source
from irtext.ir.dialect_names import CORE_DIALECTS, REFERENCE_DIALECTS
from irtext.source.reading.reader import read_record
from irtext.source.reading.record import Record, Status, WrittenOp
from irtext.source.reading.verifying import verify_record
from irtext.source.upgrade.operations import Round
from irtext.source.upgrade.site import Site

_RELEASED = {each for each in REFERENCE_DIALECTS - CORE_DIALECTS if not each.startswith("test")}
_expected_messages = re.compile(r"expected-error *+(?:@\S++ *+)?\{\{(.+?)\}\}").findall


def _faults_of(record: Record) -> list[Diagnostic]:
    return [*record.faults, *verify_record(record)[0]]


def fails_as_expected(chunk: Source) -> bool:
    """Whether it is a test of today's diagnostics, to which old syntax may be the very point."""
    expected = _expected_messages(chunk.text)
    record = read_record(chunk)
    first = (record.faults or _faults_of(record))[:1]
    return any(words in fault.message for fault in first for words in expected)


def unchecked_dialects(record: Record) -> Iterator[Diagnostic]:
    """One warning for each of LLVM's dialects with ops that irtext cannot judge."""
    firsts: dict[str, WrittenOp] = {}
    for op in record.ops:
        dialect = op.name.partition(".")[0]
        if dialect in _RELEASED and op.status is not Status.BROKEN and not op.is_known:
            firsts.setdefault(dialect, op)
    for dialect, op in firsts.items():
        message = f"ops of '{dialect}' that irtext does not know are neither upgraded nor checked"
        yield Diagnostic(message, None, op.name_start, "warning")


def leftovers(site: Site, last: Round) -> Iterator[Diagnostic]:
    """Where a rule has said why it leaves something, the fault there is not told again."""
    faults = [] if site.is_meant_to_fail else _faults_of(site.record)
    offsets = sorted(fault.offset for fault in faults)
    explained: set[int] = set()

    def explain(start: int, end: int) -> bool:
        within = offsets[bisect_left(offsets, start) : bisect_left(offsets, end + 1)]
        explained.update(within)
        return bool(within)

    if not site.is_meant_to_fail:
        yield from unchecked_dialects(site.record)
    for remark in last.cautions:
        if remark.culprit:
            explain(*remark.culprit)
        yield Diagnostic(remark.message, None, remark.offset, remark.severity)
    for refusal in last.refusals:
        op = refusal.op
        end = op.regions[0].start if op.regions else max(op.end, refusal.read_up_to)
        is_at_fault = explain(op.start, end)
        if is_at_fault or not refusal.still_exists:
            written = site.text[op.name_start : op.name_end].strip('"')
            yield Diagnostic(f"cannot upgrade '{written}': {refusal.reason}", None, op.name_start)
    for fault in faults:
        if fault.offset not in explained:
            yield Diagnostic(f"still not valid: {fault.message}", None, fault.offset)
