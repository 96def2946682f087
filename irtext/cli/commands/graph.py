"""`irtext graph`."""

import argparse

from irtext.analysis.graph import KINDS, MOST_NODES, graph_of
from irtext.analysis.modules import modules_in
from irtext.cli.arguments import add_settings_arguments, positive_number, settings_finder
from irtext.cli.files.input import read_input_file
from irtext.cli.files.output import print_exactly


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help="MLIR text or bytecode ('-' is standard input)")
    add("--kind", choices=KINDS, default="flow", help="(default: flow)")
    add("--function", metavar="NAME", help="(default: main, or else the first entry point)")
    add(
        "--max-nodes",
        type=positive_number,
        default=MOST_NODES,
        metavar="N",
        help=f"beyond this many, neighbours share a node (default: {MOST_NODES})",
    )
    add_settings_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    with settings_finder(arguments).of(arguments.file).context().in_force():
        roots, notes = modules_in(read_input_file(arguments.file))
        print_exactly(
            graph_of(roots, notes, arguments.function, arguments.kind, arguments.max_nodes)
        )
    return 0
