"""Offsets in a text, and the lines and code units by which an editor counts.

pygls has such a class, but it also breaks lines at a form feed or U+2028, where the protocol
does not.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from functools import cached_property

from lsprotocol.types import Position, Range

_line_ends = re.compile(r"\r\n?|\n").finditer
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Text:
    def __init__(self, text: str, encoding: str) -> None:
        self.text = text
        self._encoding = encoding
        self._is_ascii = text.isascii()

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(found.end() for found in _line_ends(self.text))]

    def _units(self, start: int, end: int) -> int:
        if self._is_ascii:
            return end - start
        codec, size = _CODECS[self._encoding]
        return len(self.text[start:end].encode(codec, "surrogatepass")) // size

    def line_of(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset) - 1

    def position(self, offset: int) -> Position:
        line = self.line_of(offset)
        return Position(line, self._units(self._line_starts[line], offset))

    def range(self, start: int, end: int) -> Range:
        return Range(self.position(start), self.position(end))

    def offset(self, position: Position) -> int:
        """A position beyond a line, or beyond the text, is at its end."""
        starts = self._line_starts[position.line : position.line + 2]
        if not starts:
            return len(self.text)
        start = starts[0]
        line = self.text[start : starts[1] if starts[1:] else None].rstrip("\r\n")
        ends = range(start + 1, start + len(line) + 1)
        return start + bisect_right(ends, position.character, key=lambda e: self._units(start, e))

    def edited(self, span: Range | None, new: str) -> Text:
        if span:
            new = self.text[: self.offset(span.start)] + new + self.text[self.offset(span.end) :]
        return Text(new, self._encoding)
