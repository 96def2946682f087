"""Verify files chunk by chunk, and warn about likely mistakes."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from attrs import define, evolve, field

from irtext.cli.batch import add_batch_arguments, counted, process_files
from irtext.cli.output import wants_colour
from irtext.cli.walking import find_files
from irtext.diagnostics import Diagnostic, Error, Source

if TYPE_CHECKING:
    from irtext.source.checking import Finding


@define
class _Outcome:
    findings: list[Finding] = field(factory=list)
    unknown_syntax: list[Diagnostic] = field(factory=list)
    """One for each chunk that was checked only in part."""
    chunks: int = 0
    meant_to_fail: int = 0


def add_arguments(parser: ArgumentParser) -> None:
    add_batch_arguments(parser)
    parser.add_argument(
        "--format", choices=["text", "json"], default="text", help="(default: text)"
    )
    for flag, effect in (("--ignore", "do not report"), ("--error", "fail on")):
        parser.add_argument(
            flag,
            type=_lint_names,
            action="extend",
            default=[],
            metavar="NAME[,NAME...]",
            help=f"{effect} these warnings; 'all' names every one",
        )


def _lint_names(text: str) -> list[str]:
    from irtext.source.checking import LINT_NAMES

    names = text.split(",")
    for name in names:
        if name != "all" and name not in LINT_NAMES:
            raise ArgumentTypeError(f"no warning is named {name!a}: use {', '.join(LINT_NAMES)}")
    return names


def run(arguments: Namespace) -> int:
    from irtext.source.checking import Finding

    files = find_files(arguments.paths, arguments.exclude)
    totals = Counter(files=len(files))
    records = []
    for file, outcome in process_files(_check_file, files, "Checking", arguments.jobs):
        if isinstance(outcome, Error):
            outcome = _Outcome([Finding(each) for each in outcome.diagnostics])
        findings = list(_as_configured(outcome.findings, arguments))
        totals.update(f"{finding.diagnostic.severity}s" for finding in findings)
        totals.update(
            chunks=outcome.chunks,
            partly_checked=len(outcome.unknown_syntax),
            meant_to_fail=outcome.meant_to_fail,
        )
        if arguments.format == "json":
            notes = [Finding(evolve(each, severity="note")) for each in outcome.unknown_syntax]
            records += [_record(file, finding) for finding in findings + notes]
        else:
            _print_findings(findings, outcome.unknown_syntax)
    if arguments.format == "json":
        _print_json(records, totals)
    print(_summary(totals), file=sys.stderr if arguments.format == "json" else sys.stdout)
    return 1 if totals["errors"] else 0


def _check_file(path: str) -> _Outcome:
    from irtext.source.checking import Finding, check_chunk
    from irtext.source.chunks import chunks_of, read_exactly

    outcome = _Outcome()
    for chunk in chunks_of(Source(read_exactly(path), path)):
        outcome.chunks += 1
        if chunk.is_meant_to_fail:
            outcome.meant_to_fail += 1
            continue
        verdict = check_chunk(chunk.source)
        findings = [*map(Finding, verdict.errors), *verdict.warnings]
        outcome.findings += sorted(findings, key=lambda finding: finding.diagnostic.offset)
        if verdict.unknown_syntax:
            outcome.unknown_syntax.append(verdict.unknown_syntax)
    return outcome


def _as_configured(findings: list[Finding], arguments: Namespace) -> Iterator[Finding]:
    """A warning's own name counts for more than `all`, and `--ignore` for more than `--error`."""
    for finding in findings:
        name = finding.lint if finding.lint in arguments.ignore + arguments.error else "all"
        if finding.lint is None or name not in arguments.ignore + arguments.error:
            yield finding
        elif name not in arguments.ignore:
            yield evolve(finding, diagnostic=evolve(finding.diagnostic, severity="error"))


def _print_findings(findings: list[Finding], unknown_syntax: list[Diagnostic]) -> None:
    colour = wants_colour(sys.stdout)
    for finding in findings:
        diagnostic = finding.diagnostic
        if finding.lint:
            diagnostic = evolve(diagnostic, message=f"{diagnostic.message} [{finding.lint}]")
        print(diagnostic.render(colour=colour))
    if unknown_syntax:
        first, *others = unknown_syntax
        where = "this chunk" + (f" and {len(others)} more" if others else "")
        message = f"{first.message}: checked only the types and encodings of {where}"
        print(evolve(first, message=message, severity="note").render(colour=colour).split("\n")[0])


def _record(file: str, finding: Finding) -> dict[str, Any]:
    diagnostic = finding.diagnostic
    return {
        "file": file,
        "line": diagnostic.line,
        "column": diagnostic.column,
        "severity": diagnostic.severity,
        "name": finding.lint,
        "message": diagnostic.message,
        "hint": diagnostic.hint,
    }


def _print_json(records: list[dict[str, Any]], totals: Counter[str]) -> None:
    import json

    keys = ("files", "chunks", "errors", "warnings", "partly_checked", "meant_to_fail")
    summary = {key: totals[key] for key in keys}
    print(json.dumps({"diagnostics": records, "summary": summary}, indent=2), flush=True)


def _summary(totals: Counter[str]) -> str:
    line = (
        f"{counted(totals['files'], 'file')}, {counted(totals['chunks'], 'chunk')}: "
        f"{counted(totals['errors'], 'error')}, {counted(totals['warnings'], 'warning')}"
    )
    if totals["partly_checked"]:
        line += f"; {counted(totals['partly_checked'], 'chunk')} checked only in part"
    if totals["meant_to_fail"]:
        line += f"; {counted(totals['meant_to_fail'], 'chunk')} with expected-error skipped"
    return line
