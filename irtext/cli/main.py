"""`irtext`: one command with a module for each of its subcommands."""

from __future__ import annotations

import argparse
from collections.abc import Sequence
from typing import NoReturn

from irtext import __version__
from irtext.cli import check, explain, fmt, import_dialect, lsp, upgrade
from irtext.cli.output import report
from irtext.cli.process import run_and_exit
from irtext.compiling import running_build
from irtext.diagnostics import Error, printable

# Each module has `add_arguments(parser)` and `run(arguments) -> int`. Its docstring is its help.
_SUBCOMMANDS = {
    "check": check,
    "explain": explain,
    "fmt": fmt,
    "import-dialect": import_dialect,
    "lsp": lsp,
    "upgrade": upgrade,
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(printable(message))


def _parser() -> argparse.ArgumentParser:
    # Abbreviated flags are refused, since a later flag could make them ambiguous.
    about = "Tools for MLIR text with sparse tensors."
    parser = _Parser(prog="irtext", description=about, allow_abbrev=False)
    version = f"irtext {__version__} ({running_build()} build)"
    parser.add_argument("--version", action="version", version=version)
    subparsers = parser.add_subparsers(title="commands", required=True)
    for name, module in _SUBCOMMANDS.items():
        about = module.__doc__ or ""
        subparser = subparsers.add_parser(name, help=about, description=about, allow_abbrev=False)
        module.add_arguments(subparser)
        subparser.set_defaults(run=module.run)
    return parser


def run(arguments: Sequence[str]) -> int:
    """Run the command, and return its exit status."""
    try:
        options = _parser().parse_args(arguments)
        return int(options.run(options))
    except SystemExit as stop:  # from argparse, after --help or a mistake
        return int(stop.code or 0)
    except Error as error:
        report(error.diagnostics)
        return 1


def main() -> NoReturn:
    run_and_exit(run)
