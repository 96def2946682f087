"""Positions in source text, the one exception type, and how a message is shown."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable
from functools import cached_property
from typing import Any, Literal

from attrs import evolve, field, frozen

Severity = Literal["error", "warning", "remark", "note"]

_EXCERPT_WIDTH = 120
_COLOURS = {"error": "1;31", "warning": "1;35", "remark": "1;34", "note": "1;36"}


class Source:
    """A named text. A chunk of a larger file starts at `first_line` and `first_column`."""

    def __init__(
        self, text: str, name: str = "<string>", first_line: int = 1, first_column: int = 1
    ) -> None:
        self.text = text
        self.name = name
        self.first_line = first_line
        self.first_column = first_column
        self.had_byte_order_mark = False
        """Whether one was taken from the front of the text."""
        self.allows_unknown = False
        """Whether it was parsed with `allow_unknown`, and so is a text of some other compiler."""
        self.is_dump = False
        """Whether it is a dump in a pass log, which may show one op and nothing around it."""
        self.is_cut_off = False
        """Whether it is a dump whose end is missing."""
        self.payload_starts: dict[bytes, int] = {}
        """Where the hex digits of each large weight start."""
        self.marked_payloads: dict[str, bytes] = {}
        """The weights whose digits were left out, by the mark that stands in their place."""
        self.resources: dict[str, Any] = {}
        """By key, the blobs of a text that was printed from bytecode without them."""

    def edited(self, text: str) -> Source:
        """The same kind of text, for trying an edit. It has no place in a file."""
        source = Source(text)
        source.is_dump, source.is_cut_off = self.is_dump, self.is_cut_off
        return source

    @cached_property
    def _line_starts(self) -> list[int]:
        starts = [0]  # `split` would copy a text that may be vast
        while start := self.text.find("\n", starts[-1]) + 1:
            starts.append(start)
        return [*starts, len(self.text) + 1]

    def line_and_column(self, offset: int) -> tuple[int, int]:
        """Both count from 1."""
        index = bisect_right(self._line_starts, offset) - 1
        column = offset - self._line_starts[index] + (1 if index else self.first_column)
        return self.first_line + index, column

    def line_at(self, offset: int) -> str:
        start, end = self.line_span(offset)
        return self.text[start:end].rstrip("\r")

    def line_span(self, offset: int) -> tuple[int, int]:
        """Where the line around `offset` starts and ends."""
        index = bisect_right(self._line_starts, offset) - 1
        return self._line_starts[index], self._line_starts[index + 1] - 1


class Position(Source):
    """A file whose text is not at hand. Its offset 0 is at this line and column."""

    def __init__(self, name: str, line: int, column: int) -> None:
        super().__init__("", name, line, column)


@frozen
class Diagnostic:
    """One message about a text.

    `offset` is where mlir-opt would point. The excerpt underlines `culprit`, a pair of offsets,
    when that is known to be more exact, and puts `hint` beside it.
    """

    message: str
    source: Source | None = field(default=None, repr=False)
    offset: int = 0
    severity: Severity = "error"
    hint: str | None = None
    culprit: tuple[int, int] | None = None
    notes: tuple[Diagnostic, ...] = ()

    @property
    def file(self) -> str | None:
        """The file's name, or None for a value that was built in Python."""
        return self.source.name if self.source else None

    @property
    def line(self) -> int | None:
        """The line, counted from 1."""
        return self.source.line_and_column(self.offset)[0] if self.source else None

    @property
    def column(self) -> int | None:
        """The column in characters, counted from 1."""
        return self.source.line_and_column(self.offset)[1] if self.source else None

    def render(self, *, colour: bool = False) -> str:
        """The message, its excerpt and its notes, safe to write to a terminal."""

        def paint(text: str, code: str) -> str:
            return f"\x1b[{code}m{text}\x1b[0m" if colour else text

        place = f"{self.file}:{self.line}:{self.column}: " if self.source else ""
        label = paint(f"{self.severity}:", _COLOURS[self.severity])
        lines = [f"{printable(place)}{label} {paint(printable(self.message), '1')}"]
        hint = printable(self.hint or "")
        if self.source and not isinstance(self.source, Position):
            number, excerpt, underline = self._excerpt(self.source)
            lines.append(f"{number:5} | {excerpt}")
            marker = paint(f"{underline} {hint}".rstrip(), "1;32")
            lines.append(f"{'':{max(5, len(str(number)))}} | {marker}")
        elif hint:
            lines.append(f"  hint: {hint}")
        return "\n".join([*lines, *(note.render(colour=colour) for note in self.notes)])

    def _excerpt(self, source: Source) -> tuple[int, str, str]:
        start, end = self.culprit or (self.offset, self.offset + 1)
        number = source.line_and_column(start)[0]
        # One very long line may have many messages, so none may copy all of it.
        first, last = source.line_span(start)
        before = source.text[max(first, start - 2 * _EXCERPT_WIDTH) : start]
        after = source.text[start : min(last, start + 2 * _EXCERPT_WIDTH)].rstrip("\r")
        if len(before) > _EXCERPT_WIDTH:
            before = "..." + before[-_EXCERPT_WIDTH // 2 :]
        if len(after) > _EXCERPT_WIDTH:
            after = after[:_EXCERPT_WIDTH] + "..."
        before = printable(before.replace("\t", " "))
        underline = " " * len(before) + "^".ljust(min(end - start, len(after)), "~")
        return number, before + printable(after.replace("\t", " ")), underline

    def __str__(self) -> str:
        return self.render()


class Error(ValueError):
    """Text or a value that irtext refuses. `diagnostics` says what is wrong and where."""

    def __init__(self, problem: str | Iterable[Diagnostic], *, hint: str | None = None) -> None:
        found = (Diagnostic(problem, hint=hint),) if isinstance(problem, str) else tuple(problem)
        super().__init__(found)
        self.diagnostics: tuple[Diagnostic, ...] = found

    def placed(self, source: Source | None, offset: int) -> Error:
        """This error, with a position given to each diagnostic that has none."""
        return Error(
            each if each.source else evolve(each, source=source, offset=offset)
            for each in self.diagnostics
        )

    def with_note(self, message: str, source: Source | None, offset: int) -> Error:
        """This error with a note. `--verify-diagnostics` counts notes, unlike hints."""
        *earlier, last = self.diagnostics
        note = Diagnostic(message, source, offset, "note")
        return Error([*earlier, evolve(last, notes=(*last.notes, note))])

    def __str__(self) -> str:
        first = self.diagnostics[0]
        if len(self.diagnostics) == 1 and not first.source:
            return printable(f"{first.message} ({first.hint})" if first.hint else first.message)
        return "\n".join(map(str, self.diagnostics))


class StreamFailure(OSError):
    """Reading or writing an open descriptor failed. Its text is a whole message."""


def printable(text: str) -> str:
    """Escape control characters and undecodable bytes, so that they cannot drive a terminal."""
    if text.isprintable():
        return text
    return re.sub(r"[^ -~]", lambda c: c[0] if c[0].isprintable() else ascii(c[0])[1:-1], text)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def explain_failure(failure: Exception) -> Diagnostic:
    if isinstance(failure, MemoryError):
        return Diagnostic("out of memory")
    if isinstance(failure, StreamFailure):
        return Diagnostic(str(failure))
    if isinstance(failure, OSError):
        return Diagnostic(f"input or output failed: {failure}")
    return Diagnostic(
        f"internal error: {type(failure).__name__}: {failure}",
        hint="this is a bug in irtext or in a plug-in; set PYTHONDEVMODE=1 to see where",
    )
