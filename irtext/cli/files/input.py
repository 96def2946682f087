"""What the commands read: a file, or standard input."""

import sys
from typing import BinaryIO

from irtext.diagnostics import Source
from irtext.syntax.files import decode_stream, read_bytes, read_source

STANDARD_INPUT = "<stdin>"


def read_input(path: str) -> Source:
    """`-` is standard input."""
    return decode_stream(_standard_input(), STANDARD_INPUT) if path == "-" else read_source(path)


def read_input_bytes(path: str) -> tuple[bytes, str]:
    """The bytes, and what messages call them."""
    return (_standard_input().read(), STANDARD_INPUT) if path == "-" else (read_bytes(path), path)


def _standard_input() -> BinaryIO:
    if sys.stdin.isatty():
        keys = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
        print(f"(reading standard input; end it with {keys})", file=sys.stderr)
    return sys.stdin.buffer
