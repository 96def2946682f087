"""`irtext lsp`."""

import os
import sys
from argparse import ArgumentParser, Namespace
from importlib.util import find_spec
from io import BufferedWriter

from irtext.cli.arguments import add_settings_arguments, settings_finder
from irtext.cli.streams import Descriptor
from irtext.core.context.registry import PythonFile
from irtext.diagnostics import Error
from irtext.lsp.isolation import Quarantine


def add_arguments(parser: ArgumentParser) -> None:
    add_settings_arguments(parser)
    parser.add_argument("--stdio", action="store_true", help="no effect; some editors pass it")


def run(arguments: Namespace) -> int:
    for each in arguments.load_dialect:
        if isinstance(each, PythonFile) and not os.path.isabs(each):
            hint = "a relative path would run the file of whichever project the editor opens"
            raise Error(f"the language server needs the absolute path of '{each}'", hint=hint)
    quarantine = Quarantine()
    quarantine.add(".")
    if not find_spec("pygls"):
        hint = 'in irtext\'s source folder, run: pip install ".[lsp]"'
        raise Error("the language server needs pygls", hint=hint)
    from irtext.lsp.features import serve

    output = BufferedWriter(Descriptor(sys.stdout.fileno(), "w"))  # pygls closes it at the end
    return serve(lambda: settings_finder(arguments), quarantine, output)
