"""What the commands read: a file, or standard input."""

import sys
from typing import BinaryIO

from irtext.api import one_program, read_module
from irtext.core.tree.operations import Operation
from irtext.diagnostics import Source
from irtext.syntax.binary_files import Bytecode
from irtext.syntax.files import read_bytes, read_file, read_stream

STANDARD_INPUT = "<stdin>"


def read_input_module(path: str, **options: bool) -> Operation:
    """`read_input_module` is how a command gets a module, whether from text or from bytecode.

    `-` is standard input. The options are those of `read_module`, such as `allow_unknown`.
    """
    return read_module(one_program(read_input_file(path)), **options)


def read_input_file(path: str) -> Source | Bytecode:
    """For a command that does more with a text than read one module. `read_module` takes both."""
    return read_stream(standard_input(), STANDARD_INPUT) if path == "-" else read_file(path)


def read_input_bytes(path: str) -> tuple[bytes, str]:
    """The bytes, and what messages call them."""
    return (standard_input().read(), STANDARD_INPUT) if path == "-" else (read_bytes(path), path)


def standard_input() -> BinaryIO:
    if sys.stdin.isatty():
        keys = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
        print(f"(reading standard input; end it with {keys})", file=sys.stderr)
    return sys.stdin.buffer
