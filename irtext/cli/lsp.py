"""Serve an editor by the Language Server Protocol, on standard input and output."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from importlib.util import find_spec

from irtext.cli.arguments import add_settings_arguments, settings_finder
from irtext.diagnostics import Error


def add_arguments(parser: ArgumentParser) -> None:
    add_settings_arguments(parser)
    parser.add_argument("--stdio", action="store_true", help="no effect; some editors pass it")


def run(arguments: Namespace) -> int:
    from irtext.lsp.isolation import Quarantine

    quarantine = Quarantine()
    quarantine.add(".")
    if not find_spec("pygls"):
        hint = 'in irtext\'s source folder, run: pip install ".[lsp]"'
        raise Error("the language server needs pygls", hint=hint)
    from irtext.lsp.features import serve

    return serve(lambda: settings_finder(arguments), quarantine)
