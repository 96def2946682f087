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


def add_arguments(parser: ArgumentParser) -> None:
    rewriting.add_rewriting_arguments(parser)
    add_configuration_arguments(parser)


def run(arguments: Namespace) -> int:
    configurations = Configurations.from_flags(arguments)
    files = find_files(arguments.paths, arguments.exclude, configurations.exclusions)
    configurations.prepare(files)
    work = partial(_upgrade, configurations, will_be_written=rewriting.will_write(arguments))
    totals = rewriting.rewrite_files(arguments, work, "Upgrading", "upgraded", files)
    line = rewriting.summary(arguments, totals, "upgraded")
    if totals["error"]:
        line += f"; {counted(totals['error'], 'construct')} left to upgrade by hand"
    if totals["warning"]:
        line += f"; {counted(totals['warning'], 'warning')}"
    print(line, file=sys.stderr)
    return rewriting.exit_status(arguments, totals)


def _upgrade(
    configurations: Configurations, file: Source, *, will_be_written: bool
) -> tuple[str, tuple[Diagnostic, ...]]:
    from irtext.source.upgrade import upgrade

    configurations.of(file.name).load_dialects()
    new = upgrade(file)
    return new.text, new.remarks_after if will_be_written else new.remarks
