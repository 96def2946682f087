"""What the commands read: a file, or standard input."""

import sys

from irtext.diagnostics import Source
from irtext.syntax.files import decode, read_bytes

STANDARD_INPUT = "<stdin>"


def read_input(path: str) -> Source:
    """`-` is standard input."""
    data, name = read_input_bytes(path)
    return Source(decode(data, name), name)


def read_input_bytes(path: str) -> tuple[bytes, str]:
    """The bytes, and what messages call them."""
    if path != "-":
        return read_bytes(path), path
    if sys.stdin.isatty():
        print("(reading standard input; end it with Ctrl-D)", file=sys.stderr)
    return sys.stdin.buffer.read(), STANDARD_INPUT
