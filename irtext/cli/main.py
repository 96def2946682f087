"""`irtext`: one command with a module for each of its subcommands."""

import argparse
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from irtext import __version__
from irtext.cli.files.output import report
from irtext.cli.process import run_and_exit
from irtext.collector import collect_seldom
from irtext.compiling import running_build
from irtext.diagnostics import Error, printable

# Each is a module of `commands/`. Only the one that runs is imported, which keeps start-up short.
_COMMANDS = {
    "check": "Verify files chunk by chunk, and warn about likely mistakes.",
    "diff": "Compare two programs op by op, whatever their names, aliases and layout.",
    "explain": "Show an op's parts, how a sparse type is stored, "
    "or which format suits some data or a model.",
    "extract": "Take a function or some ops out of a file, as a valid module.",
    "fmt": "Indent and space files as the printer would, changing white space only.",
    "graph": "Write the data flow of a function, its blocks or the calls as Graphviz DOT.",
    "import-dialect": "Make dialect files, for --load-dialect, from a dialect's ODS.",
    "log": "Say which pass changed what, from a log of --mlir-print-ir-after-all.",
    "lsp": "Serve an editor by the Language Server Protocol, on standard input and output.",
    "reduce": "Shrink a file for as long as a command keeps failing on it in the same way.",
    "run": "Run a function on data files, with your own MLIR.",
    "summary": "Say what a model or kernel is: its entry points, arithmetic, weights and ops.",
    "update-checks": "Run the RUN lines of lit tests, and write the CHECK lines for their output.",
    "upgrade": "Rewrite the text of LLVM 13 to 21 for LLVM 22.",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(printable(message))


def _parser(command: str | None) -> argparse.ArgumentParser:
    # Abbreviated flags are refused, since a later flag could make them ambiguous.
    about = "Tools for MLIR text with sparse tensors."
    parser = _Parser(prog="irtext", description=about, allow_abbrev=False)
    version = f"irtext {__version__} ({running_build()} build)"
    parser.add_argument("--version", action="version", version=version)
    subparsers = parser.add_subparsers(title="commands", required=True)
    for name, about in _COMMANDS.items():
        subparser = subparsers.add_parser(name, help=about, description=about, allow_abbrev=False)
        if name == command:
            module = import_module(f"irtext.cli.commands.{name.replace('-', '_')}")
            module.add_arguments(subparser)
            subparser.set_defaults(run=module.run)
    return parser


def run(arguments: Sequence[str]) -> int:
    """Run the command, and return its exit status."""
    try:
        command = next((each for each in arguments if each in _COMMANDS), None)
        options = _parser(command).parse_args(arguments)
        return int(options.run(options))
    except SystemExit as stop:  # from argparse, after --help or a mistake
        return int(stop.code or 0)
    except Error as error:
        report(error.diagnostics)
        return 1


def main() -> NoReturn:
    collect_seldom()
    run_and_exit(run)
