"""`irtext fmt`."""

import sys
from argparse import ArgumentParser, Namespace

from irtext.cli import in_place
from irtext.cli.arguments import add_settings_arguments, settings_finder
from irtext.cli.files.input import read_input_bytes
from irtext.cli.files.output import print_exactly
from irtext.cli.files.unified_diff import unified_diff
from irtext.diagnostics import Error, Source
from irtext.format import format_file
from irtext.settings import Settings
from irtext.source.chunks import decode_exactly


def add_arguments(parser: ArgumentParser) -> None:
    in_place.add_arguments(parser)
    add_settings_arguments(parser)


def run(arguments: Namespace) -> int:
    if "-" in arguments.paths:
        return _format_standard_input(arguments)
    totals = in_place.rewrite_files(arguments, _format, "Formatting", "formatted")
    print(in_place.summary(arguments, totals, "formatted"), file=sys.stderr)
    return in_place.exit_status(arguments, totals)


def _format(file: Source, _: Settings) -> in_place.Rewritten:
    return format_file(file), ()


def _format_standard_input(arguments: Namespace) -> int:
    finder = settings_finder(arguments)
    if len(arguments.paths) > 1:
        raise Error("standard input cannot be formatted together with files")
    data, name = read_input_bytes("-")
    old = decode_exactly(data, name)
    with finder.of(name).context().in_force():
        new = format_file(Source(old, name))
    if arguments.diff:
        print_exactly(unified_diff(name, old, new))
    elif not arguments.check:
        print_exactly(new)
    elif new != old:
        print(f"{name}: would be formatted")
    return int(arguments.check and new != old)
