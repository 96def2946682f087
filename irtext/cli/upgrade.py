"""Rewrite the sparse code of LLVM 13 to 18 for LLVM 22."""

from __future__ import annotations

import re
import sys
from argparse import ArgumentParser, Namespace
from collections import Counter
from functools import partial

from attrs import frozen

from irtext.cli.batch import add_batch_arguments, counted, find_files, process_files
from irtext.cli.output import encode, print_exactly, report, wants_colour, write_atomically
from irtext.diagnostics import Diagnostic, Error, Source


@frozen
class _Outcome:
    new_text: str | None
    """None if nothing changes."""
    diff: str
    remarks: tuple[Diagnostic, ...]


def add_arguments(parser: ArgumentParser) -> None:
    add_batch_arguments(parser)
    parser.add_argument("--diff", action="store_true", help="print the change; write nothing")
    parser.add_argument(
        "--check", action="store_true", help="exit with 1 if a file would change; write nothing"
    )


def run(arguments: Namespace) -> int:
    writes = not (arguments.diff or arguments.check)
    work = partial(_upgrade_file, will_be_written=writes, with_diff=arguments.diff)
    totals: Counter[str] = Counter()
    for file, outcome in process_files(
        work, find_files(arguments.paths), "Upgrading", arguments.jobs
    ):
        try:
            if isinstance(outcome, Error):
                raise outcome
            # Only this process writes, so once it is gone no file changes any more.
            if writes and outcome.new_text is not None:
                write_atomically(file, encode(outcome.new_text))
        except Error as error:
            report(error.diagnostics)
            totals["failed"] += 1
            continue
        print_exactly(outcome.diff)
        sys.stdout.flush()
        for remark in outcome.remarks:
            print(remark.render(colour=wants_colour(sys.stderr)).split("\n")[0], file=sys.stderr)
        totals["unchanged" if outcome.new_text is None else "changed"] += 1
        totals.update(remark.severity for remark in outcome.remarks)
    print(_summary(totals, writes), file=sys.stderr)
    return (
        1 if totals["failed"] or totals["error"] or (arguments.check and totals["changed"]) else 0
    )


def _upgrade_file(path: str, *, will_be_written: bool, with_diff: bool) -> _Outcome:
    from irtext.source.chunks import read_exactly
    from irtext.source.upgrade import upgrade

    old_text = read_exactly(path)
    new = upgrade(Source(old_text, path))
    return _Outcome(
        None if new.text == old_text else new.text,
        _diff(path, old_text, new.text) if with_diff else "",
        new.remarks_after if will_be_written else new.remarks,
    )


def _diff(path: str, old: str, new: str) -> str:
    from difflib import unified_diff

    # Unlike `splitlines`, `patch` ends a line at "\n" only.
    old_lines, new_lines = (re.findall(r"[^\n]*\n|[^\n]+", text) for text in (old, new))
    return "".join(
        line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n"
        for line in unified_diff(old_lines, new_lines, path, path)
    )


def _summary(totals: Counter[str], writes: bool) -> str:
    verb = "upgraded" if writes else "would be upgraded"
    line = f"{counted(totals['changed'], 'file')} {verb}, {totals['unchanged']} unchanged"
    if totals["failed"]:
        line += f", {totals['failed']} failed"
    if totals["error"]:
        line += f"; {counted(totals['error'], 'construct')} left to upgrade by hand"
    if totals["warning"]:
        line += f"; {counted(totals['warning'], 'warning')}"
    return line
