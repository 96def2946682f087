"""Verify files chunk by chunk, and warn about likely mistakes."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections import Counter
from functools import partial
from typing import TYPE_CHECKING

from attrs import define, field

from irtext.cli import reports
from irtext.cli.arguments import add_settings_arguments, settings_finder
from irtext.cli.batch import add_batch_arguments, counted, process_files
from irtext.cli.input import STANDARD_INPUT, read_input
from irtext.cli.output import wants_colour
from irtext.cli.walking import find_files
from irtext.diagnostics import Error, Source
from irtext.settings import FORMATS, SettingsFinder, check_warning_names

if TYPE_CHECKING:
    from irtext.check.lints import Finding


@define
class _Outcome:
    findings: list[Finding] = field(factory=list)
    totals: Counter[str] = field(factory=Counter)


def add_arguments(parser: ArgumentParser) -> None:
    add_batch_arguments(parser)
    add_settings_arguments(parser)
    parser.add_argument("--format", choices=FORMATS, help="(default: text)")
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
    try:
        check_warning_names(names := [name.strip() for name in text.split(",")])
    except Error as error:
        raise ArgumentTypeError(str(error)) from None
    return names


def run(arguments: Namespace) -> int:
    from irtext.check.lints import Finding

    finder = settings_finder(arguments)
    overall = finder.of(arguments.paths[0])
    form = arguments.format or overall.format
    files = find_files(arguments.paths, arguments.exclude, finder.exclusions)
    finder.prepare(files)
    totals = Counter(files=len(files))
    work = partial(_check_file, finder, arguments.ignore, arguments.error)
    # A worker has no standard input.
    jobs = 1 if "-" in files else arguments.jobs or overall.jobs
    kept: list[tuple[str, Finding]] = []
    for file, outcome in process_files(work, files, "Checking", jobs):
        file = STANDARD_INPUT if file == "-" else file
        if isinstance(outcome, Error):
            outcome = _Outcome([Finding(each) for each in outcome.diagnostics])
        totals += outcome.totals
        totals.update(f"{finding.diagnostic.severity}s" for finding in outcome.findings)
        for finding in outcome.findings:
            if form == "text":
                print(reports.as_text(finding, colour=wants_colour(sys.stdout)))
            elif form == "github":
                print(reports.as_annotation(file, finding))
            else:
                kept.append((file, finding))
    is_json = form in ("json", "sarif")
    if is_json:
        import json

        report = reports.as_sarif(kept) if form == "sarif" else reports.as_json(kept, totals)
        print(json.dumps(report, indent=2), flush=True)
    print(_summary(totals), file=sys.stderr if is_json else sys.stdout)
    return 1 if totals["errors"] else 0


def _check_file(finder: SettingsFinder, ignore: list[str], error: list[str], path: str) -> _Outcome:
    from irtext.check.verdict import check_chunk
    from irtext.source.chunks import chunks_of, read_exactly

    settings = finder.of(path).overridden(ignore=ignore, error=error)
    settings.load_dialects()
    outcome = _Outcome()
    file = read_input(path) if path == "-" else Source(read_exactly(path), path)
    for chunk in chunks_of(file):
        outcome.totals["chunks"] += 1
        verdict = check_chunk(chunk.source)
        if verdict.fails_as_expected:
            outcome.totals["meant_to_fail"] += 1
            continue
        outcome.findings += verdict.findings(settings.severity_of)
        outcome.totals["partly_checked"] += verdict.has_unknown_ops
    return outcome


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
