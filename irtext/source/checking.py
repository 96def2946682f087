"""Finds every fault of a chunk, as far as its syntax is known, and what is legal but suspect."""

from __future__ import annotations

import re

from attrs import frozen

from irtext.diagnostics import Diagnostic, Source
from irtext.ir.operations import Operation
from irtext.source import lints
from irtext.source.lints import LINT_NAMES as LINT_NAMES
from irtext.source.lints import Finding
from irtext.source.reading.reader import read_record
from irtext.source.reading.record import Record, Status
from irtext.source.reading.verifying import verify_record
from irtext.source.tokens import COMMENT, QUOTED
from irtext.syntax.cursor import SPACE
from irtext.syntax.recursion import room_to_nest

_comments = re.compile(f"({COMMENT})|{QUOTED}").finditer
_find_request = re.compile(r"\birtext: *+ignore\b *+(?:\[([^]]*+)\]|(?![\[(]))").search
_space_at = re.compile(SPACE).match


@frozen
class Verdict:
    """Errors and warnings are each in the order of the text."""

    record: Record
    errors: tuple[Diagnostic, ...]
    warnings: tuple[Finding, ...]
    unsound: set[Operation]
    """Ops that were read, but may break their own rules. They cannot be printed."""

    @property
    def has_unknown_ops(self) -> bool:
        return any(op.status is Status.UNKNOWN for op in self.record.ops)


def check_chunk(source: Source) -> Verdict:
    with room_to_nest():
        record = read_record(source)
        faults, unsound = verify_record(record)
    errors = sorted([*record.faults, *faults], key=lambda fault: fault.offset)
    silenced = _silenced_lines(source) if "irtext:" in source.text else {}
    warnings = [
        finding
        for finding in lints.findings(record, unsound)
        if not silenced or {finding.lint, "all"}.isdisjoint(silenced.get(finding.line, ()))
    ]
    warnings.sort(key=lambda warning: warning.diagnostic.offset)
    return Verdict(record, tuple(errors), tuple(lints.without_repeats(warnings)), unsound)


def _silenced_lines(source: Source) -> dict[int | None, list[str]]:
    """`// irtext: ignore[name]` speaks of its own line or, if it stands alone, of the next code."""
    silenced: dict[int | None, list[str]] = {}
    for comment in _comments(source.text):
        if comment[1] and (request := _find_request(comment[1])):
            is_alone = source.line_at(comment.start()).lstrip().startswith("//")
            gap = _space_at(source.text, comment.start()) if is_alone else None
            line = source.line_and_column(gap.end() if gap else comment.start())[0]
            names = ["all"] if request[1] is None else request[1].replace(",", " ").split()
            silenced.setdefault(line, []).extend(names)
    return silenced
