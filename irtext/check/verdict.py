"""Finds every fault of a chunk, as far as its syntax is known, and what is legal but suspect."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import chain

from attrs import evolve, frozen

from irtext.check.linting import Finding, Findings, Lint, LintedChunk
from irtext.check.lints import LINTS
from irtext.core.tree.operations import Operation
from irtext.diagnostics import Diagnostic, Severity, Source
from irtext.lit.run_lines import NO_RUN_LINES, RunLines
from irtext.source.chunks import Chunk
from irtext.source.contradictions import contradictions
from irtext.source.errors import errors_of, fails_as_expected
from irtext.source.file_reader import FileReader, equal_chunks, read_groups
from irtext.source.recording.record import Record, Status
from irtext.source.skim import SpansNeeded, skim
from irtext.syntax.cursor import SPACE
from irtext.syntax.tokens import tokens_of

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
    suspicions: list[Diagnostic]
    """All that the lints have found, even if it is silenced or a repeat."""

    @property
    def has_unknown_ops(self) -> bool:
        record = self.record
        return bool(record.later_syntax) or any(op.status is Status.UNKNOWN for op in record.ops)

    @cached_property
    def fails_as_expected(self) -> bool:
        return fails_as_expected(self.record, self.errors)

    def findings(self, severity_of: Callable[[str], Severity | None]) -> list[Finding]:
        """All that `irtext check` and the language server report, in the order of the text."""
        if self.fails_as_expected:
            return []
        findings = [*map(Finding, self.errors)]
        for each in self.warnings:
            if severity := severity_of(each.lint or ""):
                findings.append(evolve(each, diagnostic=evolve(each.diagnostic, severity=severity)))
        return sorted(findings, key=lambda finding: finding.diagnostic.offset)


def check_chunk(source: Source, *, frameworks: bool = True) -> Verdict:
    """For a chunk that stands alone. Without `frameworks`, their generic form is not verified."""
    return check_record(FileReader([Chunk(source, 0)], frameworks=frameworks).read(source))


def check_record(record: Record, run_lines: RunLines = NO_RUN_LINES) -> Verdict:
    source = record.source
    errors, unsound = errors_of(record)
    silenced = _silenced_lines(source) if "irtext:" in source.text else {}
    chunk = LintedChunk(record, unsound, run_lines)
    found = [evolve(each, lint=name) for name, lint in LINTS.items() for each in lint.search(chunk)]
    warnings = [
        each
        for each in found
        if not silenced or {each.lint, "all"}.isdisjoint(silenced.get(each.diagnostic.line, ()))
    ]
    warnings.sort(key=lambda warning: warning.diagnostic.offset)
    suspicions = [each.diagnostic for each in found]
    return Verdict(record, tuple(errors), tuple(_without_repeats(warnings)), unsound, suspicions)


def check_file(
    file: Source, severity_of: Callable[[str], Severity | None]
) -> tuple[list[Finding], Counter[str]]:
    """The findings, and how many `chunks` there are, `meant_to_fail` and `partly_checked`."""
    findings: list[Finding] = []
    groups = equal_chunks(file)
    totals = Counter(chunks=sum(map(len, groups)))
    lints = [lint for name, lint in LINTS.items() if severity_of(name)]
    for chunks, record in read_groups([it for it in groups if not _is_clean(it[0], lints)]):
        verdict = check_record(record, chunks[0].run_lines)
        own = verdict.findings(severity_of)
        findings += [evolve(each, count=each.count * len(chunks)) for each in own]
        if verdict.fails_as_expected:
            totals["meant_to_fail"] += 1
        else:
            totals["partly_checked"] += len(chunks) * verdict.has_unknown_ops
    return once_in_a_file([findings])[0], totals


def _is_clean(chunk: Chunk, lints: list[Lint]) -> bool:
    """Whether a skim shows that there is nothing to report."""
    skimmed = skim(chunk.source)
    if skimmed is None or contradictions(skimmed):
        return False
    linted = LintedChunk(skimmed, (), chunk.run_lines)
    try:
        return not any(any(lint.search(linted)) for lint in lints)
    except SpansNeeded:
        return False


def once_in_a_file(chunks: Sequence[Sequence[Finding]]) -> list[list[Finding]]:
    """Of the findings that are counted over a whole file, the first stays and gives the count."""
    counts: Counter[object] = Counter()
    for each in chain.from_iterable(chunks):
        counts[each.lint, each.subject] += each.count

    def kept(findings: Sequence[Finding]) -> Findings:
        for each in findings:
            count = counts.pop((each.lint, each.subject), 0) if each.counted_as else 1
            if count > 1:
                yield _with_remark(each, f"{count} {each.counted_as} in this file")
            elif count:
                yield each

    return [[*kept(findings)] for findings in chunks]


def _silenced_lines(source: Source) -> dict[int | None, list[str]]:
    """`// irtext: ignore[name]` speaks of its line and, if it stands alone, of the next code."""
    silenced: dict[int | None, list[str]] = {}
    for comment in tokens_of(source).comments():
        if request := _find_request(comment[0]):
            is_alone = source.line_at(comment.start()).lstrip().startswith("//")
            gap = _space_at(source.text, comment.start()) if is_alone else None
            line = source.line_and_column(gap.end() if gap else comment.start())[0]
            names = ["all"] if request[1] is None else request[1].replace(",", " ").split()
            for each in {line, source.line_and_column(comment.start())[0]}:
                silenced.setdefault(each, []).extend(names)
    return silenced


def _without_repeats(warnings: Sequence[Finding]) -> Findings:
    counts = Counter((each.lint, each.subject) for each in warnings)
    for warning in warnings:
        count = counts.pop((warning.lint, warning.subject), 0) if warning.subject else 1
        if count > 1 and not warning.counted_as:
            yield _with_remark(warning, f"{count} times in this chunk")
        elif count:
            yield evolve(warning, count=count)


def _with_remark(finding: Finding, remark: str) -> Finding:
    message = f"{finding.diagnostic.message} ({remark})"
    return evolve(finding, diagnostic=evolve(finding.diagnostic, message=message))
