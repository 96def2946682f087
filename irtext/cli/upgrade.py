"""Rewrite the text of LLVM 13 to 21 for LLVM 22."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace
from functools import partial

from irtext.cli import rewriting
from irtext.cli.batch import counted
from irtext.cli.configuration import Configurations, add_configuration_arguments
from irtext.cli.walking import find_files
from irtext.diagnostics import Diagnostic, Source
from irtext.history import check_release


def add_arguments(parser: ArgumentParser) -> None:
    rewriting.add_rewriting_arguments(parser)
    parser.add_argument(
        "--from",
        dest="from_release",
        type=int,
        metavar="RELEASE",
        help="the release of LLVM that the files were written for, such as 16",
    )
    add_configuration_arguments(parser)


def run(arguments: Namespace) -> int:
    if arguments.from_release is not None:
        check_release(arguments.from_release)
    configurations = Configurations.from_flags(arguments)
    files = find_files(arguments.paths, arguments.exclude, configurations.exclusions)
    configurations.prepare(files)
    will_write = rewriting.will_write(arguments)
    work = partial(_upgrade, configurations, arguments.from_release, will_be_written=will_write)
    totals = rewriting.rewrite_files(arguments, work, "Upgrading", "upgraded", files)
    line = rewriting.summary(arguments, totals, "upgraded")
    if totals["error"]:
        line += f"; {counted(totals['error'], 'construct')} left to upgrade by hand"
    if totals["warning"]:
        line += f"; {counted(totals['warning'], 'warning')}"
    print(line, file=sys.stderr)
    return rewriting.exit_status(arguments, totals)


def _upgrade(
    configurations: Configurations, from_release: int | None, file: Source, *, will_be_written: bool
) -> tuple[str, tuple[Diagnostic, ...]]:
    from irtext.upgrade import upgrade

    configuration = configurations.of(file.name)
    configuration.load_dialects()
    new = upgrade(file, from_release or configuration.from_release)
    return new.text, new.remarks_after if will_be_written else new.remarks
