"""Indent and space files as the printer would, changing white space only."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace
from functools import partial

from irtext.cli import rewriting
from irtext.cli.arguments import add_settings_arguments, settings_finder
from irtext.cli.diff import unified_diff
from irtext.cli.input import read_input_bytes
from irtext.cli.output import print_exactly
from irtext.cli.walking import find_files
from irtext.diagnostics import Diagnostic, Error, Source
from irtext.settings import SettingsFinder


def add_arguments(parser: ArgumentParser) -> None:
    rewriting.add_rewriting_arguments(parser)
    add_settings_arguments(parser)


def run(arguments: Namespace) -> int:
    finder = settings_finder(arguments)
    if "-" in arguments.paths:
        return _format_standard_input(arguments, finder)
    arguments.jobs = arguments.jobs or finder.of(arguments.paths[0]).jobs
    files = find_files(arguments.paths, arguments.exclude, finder.exclusions)
    finder.prepare(files)
    work = partial(_format, finder)
    totals = rewriting.rewrite_files(arguments, work, "Formatting", "formatted", files)
    print(rewriting.summary(arguments, totals, "formatted"), file=sys.stderr)
    return rewriting.exit_status(arguments, totals)


def _format(finder: SettingsFinder, file: Source) -> tuple[str, tuple[Diagnostic, ...]]:
    from irtext.format import format_file

    finder.of(file.name).load_dialects()
    return format_file(file), ()


def _format_standard_input(arguments: Namespace, finder: SettingsFinder) -> int:
    from irtext.source.chunks import decode_exactly

    if len(arguments.paths) > 1:
        raise Error("standard input cannot be formatted together with files")
    data, name = read_input_bytes("-")
    old = decode_exactly(data, name)
    new, _ = _format(finder, Source(old, name))
    if arguments.diff:
        print_exactly(unified_diff(name, old, new))
    elif not arguments.check:
        print_exactly(new)
    elif new != old:
        print(f"{name}: would be formatted")
    return int(arguments.check and new != old)
