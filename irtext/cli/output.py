"""What the commands write: files that are replaced whole, and diagnostics."""

from __future__ import annotations

import os
import stat
import sys
from collections.abc import Iterable
from typing import TextIO

from irtext.diagnostics import Diagnostic, Error, printable


def encode(text: str) -> bytes:
    """UTF-8 whatever the locale, with stray bytes of the input restored."""
    return text.encode("utf-8", "surrogateescape")


def print_exactly(text: str) -> None:
    """Write to standard output byte for byte, but keep control characters from a terminal."""
    if sys.stdout.isatty():
        lines = text.replace("\r\n", "\n").expandtabs().split("\n")
        text = "\n".join(map(printable, lines))
    sys.stdout.buffer.write(encode(text))


def write_atomically(path: str | os.PathLike[str], data: bytes) -> None:
    """Replace a file's content in one step, or raise `Error` and leave it as it was.

    The file keeps its mode, a symbolic link keeps pointing at it, and a device or a pipe is
    simply written to.
    """
    try:
        mode = os.stat(path).st_mode if os.path.exists(path) else None
        if mode is None or (stat.S_ISREG(mode) and os.access(path, os.W_OK)):
            _replace(os.path.realpath(path), data, mode)
        else:
            # A folder or a read-only file ends here too, and is refused with the right reason.
            with open(path, "wb") as file:
                file.write(data)
    except BrokenPipeError:
        raise
    except OSError as failure:
        raise Error(f"cannot write output file '{os.fspath(path)}': {failure.strerror}") from None


def _replace(path: str, data: bytes, mode: int | None) -> None:
    temporary = os.path.join(os.path.dirname(path), f".irtext-{os.urandom(8).hex()}.tmp")
    try:
        with open(temporary, "xb") as file:
            if mode is not None:
                os.chmod(temporary, stat.S_IMODE(mode))
            file.write(data)
        os.replace(temporary, path)
    finally:
        if os.path.exists(temporary):
            os.unlink(temporary)


def wants_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def report(diagnostics: Iterable[Diagnostic], *, colour: bool | None = None) -> None:
    """Write diagnostics to standard error, by default in colour if that is a terminal."""
    if colour is None:
        colour = wants_colour(sys.stderr)
    for diagnostic in diagnostics:
        print(diagnostic.render(colour=colour), file=sys.stderr)
