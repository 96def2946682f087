"""What the commands read: a file, or standard input."""

import sys

from irtext.diagnostics import Source
from irtext.syntax.files import decode, read_text


def read_input(path: str) -> Source:
    """`-` is standard input."""
    if path != "-":
        return Source(read_text(path), path)
    if sys.stdin.isatty():
        print("(reading standard input; end it with Ctrl-D)", file=sys.stderr)
    return Source(decode(sys.stdin.buffer.read(), "<stdin>"), "<stdin>")
