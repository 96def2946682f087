"""What the commands write: files that are replaced whole, and diagnostics."""

from __future__ import annotations

import io
import os
import stat
import sys
from collections.abc import Iterable
from contextlib import suppress
from typing import TextIO

from irtext.cli.files.replacing import replace
from irtext.cli.streams import Descriptor
from irtext.core.values.resources import Buffer
from irtext.diagnostics import Diagnostic, Error, StreamFailure, printable

_MOST_LINKS = 40  # as in Linux


def encode(text: str) -> bytes:
    """UTF-8 whatever the locale, with stray bytes of the input restored."""
    return text.encode("utf-8", "surrogateescape")


def print_exactly(text: str) -> None:
    """Write to standard output byte for byte, but keep control characters from a terminal."""
    if sys.stdout.isatty():
        lines = text.replace("\r\n", "\n").expandtabs().split("\n")
        text = "\n".join(map(printable, lines))
    sys.stdout.buffer.write(encode(text))
    if sys.stdout.line_buffering:
        sys.stdout.flush()


def check_is_not_the_input(output: str, path: str) -> None:
    """For a command whose output is only a part of its input."""
    with suppress(OSError):  # one of them does not exist
        source = os.fstat(0) if path == "-" else os.stat(path)
        is_same = output != "-" and os.path.samestat(source, os.stat(output))
        if is_same and stat.S_ISREG(source.st_mode):
            raise Error(
                f"'{output}' is the input, which would be lost", hint="give -o another name"
            )


def make_folder(folder: str) -> None:
    try:
        os.makedirs(folder, exist_ok=True)
    except OSError as failure:
        raise Error(f"cannot make the folder '{folder}': {failure.strerror}") from None


def write_atomically(
    path: str | os.PathLike[str], data: bytes | Iterable[Buffer], *, expected: bytes | None = None
) -> None:
    """Replace a file's content, or raise `Error` and leave it as it was.

    `expected` is the file's `fingerprint` from before it was read, and it must still have that.
    A symbolic link keeps pointing at it. A device, a pipe or a name such as `/dev/stdout` is
    written to.
    """
    try:
        _write(os.fspath(path), [data] if isinstance(data, bytes) else data, expected)
    except (BrokenPipeError, StreamFailure):
        raise
    except OSError as failure:
        raise Error(f"cannot write output file '{os.fspath(path)}': {failure.strerror}") from None


def _write(path: str, pieces: Iterable[Buffer], expected: bytes | None) -> None:
    target = _follow_links(path)
    if (number := _descriptor_named(target)) is not None:
        # Opened anew, a log that the shell appends to would be emptied.
        with io.BufferedWriter(Descriptor(number, "w")) as stream:
            stream.writelines(pieces)
        return
    try:
        old = os.stat(path)
    except FileNotFoundError:
        old = None
    is_replaceable = old is None or (stat.S_ISREG(old.st_mode) and os.access(path, os.W_OK))
    if is_replaceable and os.path.basename(target):
        replace(target, pieces, old, expected)
    else:
        # A folder or a read-only file ends here too, and is refused with the right reason.
        with open(path, "wb") as file:
            file.writelines(pieces)


def _follow_links(path: str) -> str:
    """Unlike `realpath`, this keeps a final slash, and stops at the name of a descriptor."""
    for _ in range(_MOST_LINKS):
        if os.path.islink(path) and _descriptor_named(path) is None:
            path = os.path.join(os.path.dirname(path), os.readlink(path))
    return path


def _descriptor_named(path: str) -> int | None:
    folder, name = os.path.split(path)
    if not (name.isdecimal() and os.path.lexists(path)):
        return None
    return int(name) if os.path.realpath(folder) == os.path.realpath("/dev/fd") else None


def wants_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def report(diagnostics: Iterable[Diagnostic], *, colour: bool | None = None) -> None:
    """Write diagnostics to standard error, by default in colour if that is a terminal."""
    if colour is None:
        colour = wants_colour(sys.stderr)
    for diagnostic in diagnostics:
        print(diagnostic.render(colour=colour), file=sys.stderr)
