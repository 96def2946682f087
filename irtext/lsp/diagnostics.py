"""The findings of `irtext check` as an editor shows them, and their quick fixes."""

from __future__ import annotations

from collections.abc import Iterator

from attrs import evolve
from lsprotocol import types

from irtext.check.fixes import Fix, fixes_for
from irtext.check.linting import Finding
from irtext.diagnostics import Diagnostic, printable
from irtext.lsp.documents import Document, Part
from irtext.syntax.tokens import token_at

_SEVERITIES = {"error": types.DiagnosticSeverity.Error, "warning": types.DiagnosticSeverity.Warning}
_MOST_FIXED = 50
"""Of a chunk's selected findings. Finding one's fix may take a search of the whole chunk."""


def diagnostics(document: Document) -> Iterator[types.Diagnostic]:
    for offset, failure in document.quick_analysis.failures:
        yield _shown(failure, document.text.range(offset, offset))
    for part in document.quick_analysis.parts:
        yield from (_placed(part, finding) for finding in part.findings)


def _shown(fault: Diagnostic, place: types.Range) -> types.Diagnostic:
    message = "\n".join(map(printable, filter(None, (fault.message, fault.hint))))
    severity = _SEVERITIES.get(fault.severity, types.DiagnosticSeverity.Information)
    return types.Diagnostic(place, message, severity, source="irtext")


def _placed(part: Part, finding: Finding) -> types.Diagnostic:
    fault, related = finding.diagnostic, types.DiagnosticRelatedInformation
    shown = _shown(fault, part.range(*_span(part, fault)))
    notes = [related(part.location(*_span(part, n)), printable(n.message)) for n in fault.notes]
    shown.code, shown.related_information = finding.lint, notes or None
    return shown


def with_notes_inline(shown: types.Diagnostic) -> types.Diagnostic:
    """For an editor that cannot show related places."""
    notes = [
        f"line {note.location.range.start.line + 1}: {note.message}"
        for note in shown.related_information or ()
    ]
    return evolve(shown, message="\n".join([str(shown.message), *notes]), related_information=None)


def _span(part: Part, fault: Diagnostic) -> tuple[int, int]:
    if fault.source is not part.reading.record.source:
        return 0, 0
    found = token_at(part.text, fault.offset)
    length = len(found[1].rstrip("\r\n")) if found else 0
    return fault.culprit or (fault.offset, fault.offset + length)


def quick_fixes(document: Document, selection: types.Range) -> Iterator[types.CodeAction]:
    """For the findings on the selected lines, so that the cursor need not be on the culprit."""
    parts = document.quick_analysis.parts
    if not any(_is_on_lines(part, each, selection) for part in parts for each in part.findings):
        return  # an editor asks whenever the cursor moves
    cursor = document.text.offset(selection.start)
    for part in document.analysis.parts:
        selected = [each for each in part.findings if _is_on_lines(part, each, selection)]
        if selected and part.reading.upgrade:
            yield _action(part, part.reading.upgrade, selected)
        offered: list[Fix] = []
        for finding in _nearest(selected, cursor - part.start):
            for fix in fixes_for(part.reading.record, finding):
                if fix not in offered:
                    offered.append(fix)
                    yield _action(part, fix, [finding])


def _nearest(findings: list[Finding], offset: int) -> list[Finding]:
    return sorted(findings, key=lambda each: abs(each.diagnostic.offset - offset))[:_MOST_FIXED]


def _is_on_lines(part: Part, finding: Finding, selection: types.Range) -> bool:
    first, last = (part.file.line_of(part.start + at) for at in _span(part, finding.diagnostic))
    return first <= selection.end.line and selection.start.line <= last


def _action(part: Part, fix: Fix, findings: list[Finding]) -> types.CodeAction:
    answered = [_placed(part, finding) for finding in findings]
    edit = part.workspace_edit(fix.edits)
    return types.CodeAction(fix.title, types.CodeActionKind.QuickFix, answered, edit=edit)
