"""Rewrite the text of LLVM 13 to 21 for LLVM 22."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace
from functools import partial

from irtext.cli import rewriting
from irtext.cli.arguments import add_settings_arguments, settings_finder
from irtext.cli.batch import counted
from irtext.cli.walking import find_files
from irtext.diagnostics import Diagnostic, Source
from irtext.history import check_release
from irtext.settings import SettingsFinder


def add_arguments(parser: ArgumentParser) -> None:
    rewriting.add_rewriting_arguments(parser)
    parser.add_argument(
        "--from",
        dest="from_release",
        type=int,
        metavar="RELEASE",
        help="the release of LLVM that the files were written for, such as 16",
    )
    add_settings_arguments(parser)


def run(arguments: Namespace) -> int:
    if arguments.from_release is not None:
        check_release(arguments.from_release)
    finder = settings_finder(arguments)
    files = find_files(arguments.paths, arguments.exclude, finder.exclusions)
    finder.prepare(files)
    will_write = rewriting.will_write(arguments)
    work = partial(_upgrade, finder, arguments.from_release, will_be_written=will_write)
    totals = rewriting.rewrite_files(arguments, work, "Upgrading", "upgraded", files)
    line = rewriting.summary(arguments, totals, "upgraded")
    if totals["error"]:
        line += f"; {counted(totals['error'], 'construct')} left to upgrade by hand"
    if totals["warning"]:
        line += f"; {counted(totals['warning'], 'warning')}"
    print(line, file=sys.stderr)
    return rewriting.exit_status(arguments, totals)


def _upgrade(
    finder: SettingsFinder, from_release: int | None, file: Source, *, will_be_written: bool
) -> tuple[str, tuple[Diagnostic, ...]]:
    from irtext.upgrade import upgrade

    settings = finder.of(file.name)
    settings.load_dialects()
    new = upgrade(file, from_release or settings.from_release)
    return new.text, new.remarks_after if will_be_written else new.remarks
