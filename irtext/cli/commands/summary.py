"""`irtext summary`."""

import argparse
import json
import shutil
import sys

from irtext.analysis.modules import modules_in
from irtext.analysis.summary import Summary
from irtext.cli.arguments import add_settings_arguments, positive_number, settings_finder
from irtext.cli.files.input import read_input_file
from irtext.cli.files.output import wants_colour


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help="MLIR text or bytecode ('-' is standard input)")
    add("--top", type=positive_number, default=5, metavar="N", help="rows of a list (default: 5)")
    add("--format", choices=("text", "json"), default="text", help="(default: text)")
    add_settings_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    with settings_finder(arguments).of(arguments.file).context().in_force():
        summary = Summary(*modules_in(read_input_file(arguments.file)))
        if arguments.format == "json":
            print(json.dumps(summary.facts(), indent=2))
        else:
            width, colour = shutil.get_terminal_size().columns, wants_colour(sys.stdout)
            sys.stdout.write(summary.text(top=arguments.top, width=width, colour=colour))
    return 0
