"""Standard streams that carry everything or fail, even if closed, unbuffered or non-blocking."""

from __future__ import annotations

import errno
import io
import os
import sys
from typing import Any, TextIO

from irtext.diagnostics import StreamFailure

_NAMES = ("standard input", "standard output", "standard error")
_READ_SIZE = 1 << 20


class Descriptor(io.FileIO):
    """An open descriptor that waits where a non-blocking one would give up."""

    def __init__(self, number: int, mode: str) -> None:
        super().__init__(number, mode, closefd=False)

    def write(self, data: Any, /) -> int:
        try:
            while (count := super().write(data)) is None:
                self._wait([], [self])
        except BrokenPipeError:
            raise
        except OSError as failure:
            raise self._failure("write to", failure) from None
        return count

    def readinto(self, buffer: Any, /) -> int:
        try:
            while (count := super().readinto(buffer)) is None:
                self._wait([self], [])
        except OSError as failure:
            raise self._failure("read", failure) from None
        return count

    def readall(self) -> bytes:
        pieces, buffer = [], bytearray(_READ_SIZE)
        while count := self.readinto(buffer):
            pieces.append(buffer[:count])
        return b"".join(pieces)

    @staticmethod
    def _wait(readers: list[Descriptor], writers: list[Descriptor]) -> None:
        from select import select

        select(readers, writers, [])

    def _failure(self, verb: str, failure: OSError) -> StreamFailure:
        number = self.fileno()
        name = _NAMES[number] if number < len(_NAMES) else f"descriptor {number}"
        reason = "it is closed" if failure.errno == errno.EBADF else failure.strerror
        return StreamFailure(f"cannot {verb} {name}: {reason}")


def secure_standard_streams() -> None:
    """Replace the streams of `sys`. Python's own drop the rest of a short write if unbuffered."""
    # A closed stream's number would go to the next file opened. What takes its number faces the
    # wrong way, so that using it fails; only messages may go nowhere.
    streams = ((sys.stdin, os.O_WRONLY), (sys.stdout, os.O_RDONLY), (sys.stderr, os.O_WRONLY))
    for stream, direction in streams:
        if stream is None:
            os.open(os.devnull, direction)
    if not _is_windows_console(sys.stdin):
        sys.stdin = io.TextIOWrapper(io.BufferedReader(Descriptor(0, "r")), "utf-8")
    sys.stdout = _writer(1, sys.stdout)
    sys.stderr = _writer(2, sys.stderr)


def _is_windows_console(stream: TextIO | None) -> bool:
    """Only Python's own stream speaks Unicode to one. Its descriptor goes by a code page."""
    return sys.platform == "win32" and stream is not None and stream.isatty()


def _writer(number: int, original: TextIO | None) -> TextIO:
    if isinstance(original, io.TextIOWrapper) and _is_windows_console(original):
        original.reconfigure(errors="backslashreplace")
        return original
    is_prompt = isinstance(original, io.TextIOWrapper) and (
        original.line_buffering or original.write_through
    )
    return io.TextIOWrapper(
        io.BufferedWriter(Descriptor(number, "w")),
        original.encoding if original else "utf-8",
        errors="backslashreplace",  # an excerpt may not fit the locale's encoding
        line_buffering=is_prompt,
    )
