"""`irtext upgrade`."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace
from functools import partial

from irtext.cli import in_place
from irtext.cli.arguments import add_settings_arguments, files_named_by, settings_finder
from irtext.diagnostics import Diagnostic, Source, counted
from irtext.history import check_release
from irtext.settings import SettingsFinder
from irtext.upgrade import upgrade


def add_arguments(parser: ArgumentParser) -> None:
    in_place.add_arguments(parser)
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
    files = files_named_by(arguments, finder)
    will_write = in_place.will_write(arguments)
    work = partial(_upgrade, finder, arguments.from_release, will_be_written=will_write)
    totals = in_place.rewrite_files(arguments, work, "Upgrading", "upgraded", files)
    line = in_place.summary(arguments, totals, "upgraded")
    if totals["error"]:
        line += f"; {counted(totals['error'], 'construct')} left to upgrade by hand"
    if totals["warning"]:
        line += f"; {counted(totals['warning'], 'warning')}"
    print(line, file=sys.stderr)
    return in_place.exit_status(arguments, totals)


def _upgrade(
    finder: SettingsFinder, from_release: int | None, file: Source, *, will_be_written: bool
) -> tuple[str, tuple[Diagnostic, ...]]:

    settings = finder.of(file.name)
    with settings.context().in_force():
        new = upgrade(file, from_release or settings.from_release)
    return new.text, new.remarks_after if will_be_written else new.remarks
