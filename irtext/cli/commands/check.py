"""`irtext check`."""

import json
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections import Counter
from functools import partial

from irtext import __version__
from irtext.check import reports
from irtext.check.linting import Finding
from irtext.check.verdict import check_file
from irtext.cli.arguments import (
    add_batch_arguments,
    add_settings_arguments,
    files_named_by,
    settings_finder,
)
from irtext.cli.batch import process_files
from irtext.cli.files.input import STANDARD_INPUT, read_input_file
from irtext.cli.files.output import wants_colour
from irtext.diagnostics import Error
from irtext.settings import FORMATS, SettingsFinder, check_warning_names
from irtext.source.from_bytecode import as_text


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
    finder = settings_finder(arguments)
    overall = finder.of(arguments.paths[0])
    form = arguments.format or overall.format
    files = files_named_by(arguments, finder)
    totals = Counter(files=len(files))
    work = partial(_check_file, finder, arguments.ignore, arguments.error)
    # A worker has no standard input.
    jobs = 1 if "-" in files else arguments.jobs or overall.jobs
    kept: list[tuple[str, Finding]] = []
    for file, outcome in process_files(work, files, "Checking", jobs):
        file = STANDARD_INPUT if file == "-" else file
        if isinstance(outcome, Error):
            outcome = [*map(Finding, outcome.diagnostics)], Counter()
        findings, chunks = outcome
        totals += chunks
        totals.update(f"{finding.diagnostic.severity}s" for finding in findings)
        for finding in findings:
            if form == "text":
                print(reports.as_text(finding, colour=wants_colour(sys.stdout)))
            elif form == "github":
                print(reports.as_annotation(file, finding))
            else:
                kept.append((file, finding))
    is_json = form in ("json", "sarif")
    if is_json:
        is_sarif = form == "sarif"
        report = reports.as_sarif(kept, __version__) if is_sarif else reports.as_json(kept, totals)
        print(json.dumps(report, indent=2), flush=True)
    print(reports.summary(totals), file=sys.stderr if is_json else sys.stdout)
    return 1 if totals["errors"] else 0


def _check_file(
    finder: SettingsFinder, ignore: list[str], error: list[str], path: str
) -> tuple[list[Finding], Counter[str]]:
    settings = finder.of(path).overridden(ignore=ignore, error=error)
    file = read_input_file(path)
    with settings.context().in_force():
        return check_file(as_text(file), settings.severity_of)
