"""The findings of `irtext check` as text, JSON, SARIF and GitHub's workflow commands."""

import os
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from attrs import evolve

from irtext.check.linting import Finding
from irtext.check.lints import LINTS
from irtext.diagnostics import Diagnostic, counted, printable

_INVALID = "invalid-mlir"  # SARIF wants a rule for every result, and an error has no name
_TOTALS = ("files", "chunks", "errors", "warnings", "partly_checked", "meant_to_fail")


def as_text(finding: Finding, *, colour: bool) -> str:
    diagnostic = finding.diagnostic
    if finding.lint:
        diagnostic = evolve(diagnostic, message=f"{diagnostic.message} [{finding.lint}]")
    return diagnostic.render(colour=colour)


def as_annotation(file: str, finding: Finding) -> str:
    diagnostic = finding.diagnostic
    properties: dict[str, object] = {"file": _relative(file)}
    if diagnostic.source:
        properties.update(line=diagnostic.line, col=diagnostic.column)
    properties["title"] = f"irtext ({finding.lint})" if finding.lint else "irtext"
    listed = ",".join(
        f"{key}={_escaped(str(value)).replace(':', '%3A').replace(',', '%2C')}"
        for key, value in properties.items()
    )
    return f"::{diagnostic.severity} {listed}::{_escaped(_with_hint(diagnostic))}"


def _escaped(text: str) -> str:
    return "%0A".join(printable(line).replace("%", "%25") for line in text.split("\n"))


def _with_hint(diagnostic: Diagnostic) -> str:
    return "\n".join(filter(None, [diagnostic.message, diagnostic.hint]))


def _relative(file: str) -> str:
    """Services want the path from the root of the checkout, which is the working folder there."""
    whole, here = Path(os.path.abspath(file)), Path.cwd()
    return (whole.relative_to(here) if whole.is_relative_to(here) else whole).as_posix()


def as_json(findings: Sequence[tuple[str, Finding]], totals: Counter[str]) -> dict[str, Any]:
    records = [
        {
            "file": file,
            "line": finding.diagnostic.line,
            "column": finding.diagnostic.column,
            "severity": finding.diagnostic.severity,
            "name": finding.lint,
            "message": finding.diagnostic.message,
            "hint": finding.diagnostic.hint,
        }
        for file, finding in findings
    ]
    return {"diagnostics": records, "summary": {key: totals[key] for key in _TOTALS}}


def as_sarif(findings: Sequence[tuple[str, Finding]], version: str) -> dict[str, Any]:
    rules = dict.fromkeys(finding.lint or _INVALID for _, finding in findings)
    driver = {"name": "irtext", "version": version, "rules": [*map(_rule, rules)]}
    results = [_result(file, finding) for file, finding in findings]
    return {
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [
            {"tool": {"driver": driver}, "columnKind": "unicodeCodePoints", "results": results}
        ],
    }


def _rule(name: str) -> dict[str, Any]:
    """GitHub requires both descriptions and the help."""
    if name in LINTS:
        summary, verdict = LINTS[name].summary, "This may be a mistake."
        way_out = f"If it is meant, put the comment '// irtext: ignore[{name}]' on its line."
    else:
        summary, verdict = "The text cannot be read, or breaks a rule of MLIR", "This is an error."
        way_out = "An error cannot be silenced."
    return {
        "id": name,
        "shortDescription": {"text": f"{summary}."},
        "fullDescription": {"text": f"{summary}. {verdict}"},
        "help": {"text": f"{summary}. Run 'irtext check' on the file for an excerpt. {way_out}"},
    }


def _result(file: str, finding: Finding) -> dict[str, Any]:
    diagnostic = finding.diagnostic
    result = {
        "ruleId": finding.lint or _INVALID,
        "level": diagnostic.severity,
        "message": _message(_with_hint(diagnostic)),
        "locations": [_location(file, diagnostic)],
    }
    if diagnostic.notes:
        result["relatedLocations"] = [
            {"id": number, "message": _message(note.message), **_location(file, note)}
            for number, note in enumerate(diagnostic.notes)
        ]
    return result


def _message(text: str) -> dict[str, str]:
    """To SARIF, a single brace starts or ends a placeholder."""
    return {"text": text.replace("{", "{{").replace("}", "}}")}


def _location(file: str, diagnostic: Diagnostic) -> dict[str, Any]:
    from urllib.parse import quote

    path = _relative(file)
    uri = Path(path).as_uri() if os.path.isabs(path) else quote(os.fsencode(path))
    place: dict[str, Any] = {"artifactLocation": {"uri": uri}}
    if diagnostic.source:
        place["region"] = {"startLine": diagnostic.line, "startColumn": diagnostic.column}
        if diagnostic.culprit and diagnostic.culprit[0] == diagnostic.offset:
            line, column = diagnostic.source.line_and_column(diagnostic.culprit[1])
            place["region"].update(endLine=line, endColumn=column)
    return {"physicalLocation": place}


def summary(totals: Counter[str]) -> str:
    line = (
        f"{counted(totals['files'], 'file')}, {counted(totals['chunks'], 'chunk')}: "
        f"{counted(totals['errors'], 'error')}, {counted(totals['warnings'], 'warning')}"
    )
    if totals["partly_checked"]:
        line += f"; {counted(totals['partly_checked'], 'chunk')} checked only in part"
    if totals["meant_to_fail"]:
        line += f"; {counted(totals['meant_to_fail'], 'chunk')} with expected-error skipped"
    return line
