"""`irtext diff`."""

import argparse
import json
import sys

from irtext.analysis.diff.files import diffs_of, programs_in
from irtext.cli.arguments import add_settings_arguments, settings_finder
from irtext.cli.files.input import STANDARD_INPUT, read_input_file
from irtext.cli.files.output import encode, report, wants_colour
from irtext.diagnostics import Error, printable

_SAME, _DIFFERENT, _TROUBLE = range(3)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("old", metavar="OLD", help="an MLIR file ('-' is standard input)")
    add("new", metavar="NEW")
    add("--locations", action="store_true", help="compare the locations too")
    add("-U", "--context", type=int, default=3, metavar="N", help="(default: 3)")
    add("--format", choices=("text", "json"), default="text", help="(default: text)")
    add_settings_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    try:
        with settings_finder(arguments).of(arguments.new).context().in_force():
            old, new = (programs_in(read_input_file(it)) for it in (arguments.old, arguments.new))
            diffs = list(diffs_of(old, new, locations=arguments.locations))
    except Error as error:
        report(error.diagnostics)
        return _TROUBLE
    if arguments.format == "json":
        print(json.dumps({"changes": [it for each in diffs for it in each.facts()]}, indent=2))
    elif diffs:
        names = [STANDARD_INPUT if it == "-" else it for it in (arguments.old, arguments.new)]
        sys.stdout.buffer.write(encode("--- {}\n+++ {}\n".format(*map(printable, names))))
        for each in diffs:
            sys.stdout.buffer.write(
                encode(each.unified(arguments.context, colour=wants_colour(sys.stdout)))
            )
    return _DIFFERENT if diffs else _SAME
