"""The findings of `irtext check` as an editor shows them, and their quick fixes."""

from __future__ import annotations

from collections.abc import Iterator

from lsprotocol import types

from irtext.cli.lsp.documents import Document, Part
from irtext.diagnostics import Diagnostic, printable
from irtext.source.fixes import Fix, fixes_for
from irtext.source.lints import Finding
from irtext.source.tokens import token_span

_SEVERITIES = {"error": types.DiagnosticSeverity.Error, "warning": types.DiagnosticSeverity.Warning}


def diagnostics(document: Document) -> Iterator[types.Diagnostic]:
    for offset, failure in document.analysis.failures:
        yield _shown(failure, document.text.range(offset, offset))
    for part in document.analysis.parts:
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


def _span(part: Part, fault: Diagnostic) -> tuple[int, int]:
    if fault.source is not part.reading.record.source:
        return 0, 0
    return fault.culprit or token_span(part.text, fault.offset)


def quick_fixes(document: Document, selection: types.Range) -> Iterator[types.CodeAction]:
    """For the findings on the selected lines, so that the cursor need not be on the culprit."""
    for part in document.analysis.parts:
        selected = [each for each in part.findings if _is_on_lines(part, each, selection)]
        if selected and part.reading.upgrade:
            yield _action(part, part.reading.upgrade, selected)
        offered: list[Fix] = []
        for finding in selected:
            for fix in fixes_for(part.reading.record, finding):
                if fix not in offered:
                    offered.append(fix)
                    yield _action(part, fix, [finding])


def _is_on_lines(part: Part, finding: Finding, selection: types.Range) -> bool:
    first, last = (part.file.line_of(part.start + at) for at in _span(part, finding.diagnostic))
    return first <= selection.end.line and selection.start.line <= last


def _action(part: Part, fix: Fix, findings: list[Finding]) -> types.CodeAction:
    answered = [_placed(part, finding) for finding in findings]
    edit = part.workspace_edit(fix.edits)
    return types.CodeAction(fix.title, types.CodeActionKind.QuickFix, answered, edit=edit)
