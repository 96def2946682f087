"""`irtext fmt`."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace
from functools import partial

from irtext.cli import in_place
from irtext.cli.arguments import add_settings_arguments, files_named_by, settings_finder
from irtext.cli.files.input import read_input_bytes
from irtext.cli.files.output import print_exactly
from irtext.cli.files.unified_diff import unified_diff
from irtext.diagnostics import Diagnostic, Error, Source
from irtext.format import format_file
from irtext.settings import SettingsFinder
from irtext.source.chunks import decode_exactly


def add_arguments(parser: ArgumentParser) -> None:
    in_place.add_arguments(parser)
    add_settings_arguments(parser)


def run(arguments: Namespace) -> int:
    finder = settings_finder(arguments)
    if "-" in arguments.paths:
        return _format_standard_input(arguments, finder)
    arguments.jobs = arguments.jobs or finder.of(arguments.paths[0]).jobs
    files = files_named_by(arguments, finder)
    work = partial(_format, finder)
    totals = in_place.rewrite_files(arguments, work, "Formatting", "formatted", files)
    print(in_place.summary(arguments, totals, "formatted"), file=sys.stderr)
    return in_place.exit_status(arguments, totals)


def _format(finder: SettingsFinder, file: Source) -> tuple[str, tuple[Diagnostic, ...]]:

    with finder.of(file.name).context().in_force():
        return format_file(file), ()


def _format_standard_input(arguments: Namespace, finder: SettingsFinder) -> int:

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
