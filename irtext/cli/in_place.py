"""What the commands that rewrite files in place share: `--diff`, `--check` and the writing."""

import sys
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Callable
from functools import partial

from attrs import frozen

from irtext.cli.arguments import add_batch_arguments, files_named_by, settings_finder
from irtext.cli.batch import process_files
from irtext.cli.files.output import encode, print_exactly, report, wants_colour, write_atomically
from irtext.cli.files.replacing import fingerprint
from irtext.cli.files.unified_diff import unified_diff
from irtext.diagnostics import Diagnostic, Error, Source, counted, printable
from irtext.settings import Settings, SettingsFinder
from irtext.source.chunks import read_exactly

Rewritten = tuple[str, tuple[Diagnostic, ...]]
Job = Callable[[Source, Settings], Rewritten]
"""Gives a file's new text and remarks on it, or raises `Error`. It is pickled for the workers."""


@frozen
class _Outcome:
    new_text: str | None
    """None if nothing changes."""
    fingerprint: bytes
    """Of the file as it was read."""
    diff: str
    remarks: tuple[Diagnostic, ...]


def add_arguments(parser: ArgumentParser) -> None:
    add_batch_arguments(parser)
    add_preview_arguments(parser)


def add_preview_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--diff", action="store_true", help="print the change; write nothing")
    parser.add_argument(
        "--check", action="store_true", help="exit with 1 if a file would change; write nothing"
    )


def will_write(arguments: Namespace) -> bool:
    return not (arguments.diff or arguments.check)


def rewrite_files(arguments: Namespace, job: Job, title: str, done: str) -> Counter[str]:
    """Rewrite the files, and name each that changes with the word `done`, such as "upgraded".

    Counts the files that `changed`, were `unchanged` or `failed`, and the remarks by severity.
    """
    finder = settings_finder(arguments)
    files = files_named_by(arguments, finder)
    jobs = arguments.jobs or finder.of(arguments.paths[0]).jobs
    work = partial(_rewrite_file, job, finder, arguments.diff)
    totals: Counter[str] = Counter()
    for file, outcome in process_files(work, files, title, jobs):
        try:
            if isinstance(outcome, Error):
                raise outcome
            # Only this process writes, so once it is gone no file changes any more.
            if will_write(arguments) and outcome.new_text is not None:
                write_atomically(file, encode(outcome.new_text), expected=outcome.fingerprint)
        except Error as error:
            report(error.diagnostics)
            totals["failed"] += 1
            continue
        if arguments.diff:
            print_exactly(outcome.diff)
        elif outcome.new_text is not None:
            print(f"{printable(file)}: {_verb(arguments, done)}")
        sys.stdout.flush()
        for remark in outcome.remarks:
            print(remark.render(colour=wants_colour(sys.stderr)).split("\n")[0], file=sys.stderr)
        totals["unchanged" if outcome.new_text is None else "changed"] += 1
        totals.update(remark.severity for remark in outcome.remarks)
    return totals


def _rewrite_file(job: Job, finder: SettingsFinder, with_diff: bool, path: str) -> _Outcome:
    as_read = fingerprint(path)
    old_text = read_exactly(path)
    with (settings := finder.of(path)).context().in_force():
        new_text, remarks = job(Source(old_text, path), settings)
    diff = unified_diff(path, old_text, new_text) if with_diff else ""
    return _Outcome(None if new_text == old_text else new_text, as_read, diff, remarks)


def _verb(arguments: Namespace, done: str) -> str:
    return done if will_write(arguments) else f"would be {done}"


def summary(arguments: Namespace, totals: Counter[str], done: str) -> str:
    changed = f"{counted(totals['changed'], 'file')} {_verb(arguments, done)}"
    failed = f", {totals['failed']} failed" if totals["failed"] else ""
    return f"{changed}, {totals['unchanged']} unchanged{failed}"


def exit_status(arguments: Namespace, totals: Counter[str]) -> int:
    return int(bool(totals["failed"] or totals["error"] or (arguments.check and totals["changed"])))
