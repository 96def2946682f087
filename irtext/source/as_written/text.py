"""The old text as pieces to copy: an op with its comments, and what stays between the ops."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterable
from typing import NamedTuple

from irtext.ir.opaque import is_opaque
from irtext.source.reading.record import Record, WrittenOp
from irtext.source.tokens import comments_in
from irtext.syntax.edits import Edit, Rewrite

_rest_of_line = re.compile(r"[ \t]*+(?://[^\r\n]*+)?(?=[\r\n]|\Z)").match
_indentation = re.compile(r"[ \t]*+").match
_starts_a_line = re.compile(r"[ \t]*+\r?\n").match
_LONGEST_INDENTATION = 2000


def _ends_in_a_comment(text: str) -> bool:
    return any(comments_in(text[text.rfind("\n") + 1 :]))


class Shift(NamedTuple):
    """Lines that were indented by `old` are now indented by `new`."""

    old: str = ""
    new: str = ""

    def of(self, indentation: str) -> str:
        return self.new + indentation.removeprefix(self.old)


class OldText:
    def __init__(self, record: Record, newline: str | None = None) -> None:
        """With a `newline`, copies get that at the end of each line."""
        self._newline = newline
        self.text = text = record.source.text
        self.removed: list[tuple[int, int]] = []
        """Spans that have been put elsewhere."""
        opaque = set(filter(is_opaque, {each.value for each in record.values}))
        self._rigid = [a for a, b, value in record.values if value in opaque and "\n" in text[a:b]]

    def copy(self, start: int, end: int, shift: Shift, edits: Iterable[Edit] = ()) -> str:
        text = self.text[start:end]
        if edits or self.removed:
            edits = [*edits, *(Edit(*span, "") for span in self.removed)]
            own = (e for e in edits if start <= e.start <= e.end <= end)
            text = Rewrite(text, (Edit(e.start - start, e.end - start, e.text) for e in own)).text
        if self._newline:
            text = re.sub(r"\r?\n", self._newline, text)
        # White space within an opaque body is part of its value.
        if shift.old == shift.new or bisect_left(self._rigid, start) < bisect_left(
            self._rigid, end
        ):
            return text
        blank = r"[ \t]*+(?:\r?\n|\Z)" if _starts_a_line(self.text, end) else r"[ \t]*+\r?\n"
        return re.sub(rf"\n{shift.old}(?!{blank})", "\n" + shift.new, text)

    def indentation_at(self, offset: int) -> str:
        """Of the line that holds `offset`."""
        floor = max(offset - _LONGEST_INDENTATION, 0)
        start = self.text.rfind("\n", floor, offset) + 1
        found = _indentation(self.text, start) if start or not floor else None
        return found[0] if found else ""

    def approach(self, offset: int) -> int:
        """Where the white space before a token starts, with at most one line break."""
        while offset and self.text[offset - 1] in " \t":
            offset -= 1
        return offset - self.text.endswith("\n", 0, offset) - self.text.endswith("\r\n", 0, offset)

    def starts_line(self, offset: int) -> bool:
        start = self.approach(offset)
        return not start or self.text[start] in "\r\n"

    def lead(self, op: WrittenOp) -> int:
        """Where the comment lines directly above an op start, from the line break before them."""
        start = self.approach(op.start)
        while start and self.text[start] in "\r\n":
            line_start = self.text.rfind("\n", 0, start) + 1
            line = self.text[line_start:start]
            if not line.lstrip().startswith("//"):
                break
            start = self.approach(line_start)
        return start

    def tail(self, op: WrittenOp) -> int:
        """Where the comment after an op ends, if nothing else follows on its line."""
        rest = _rest_of_line(self.text, op.end)
        return rest.end() if rest else op.end


class Lines:
    """Text that is being put together, in which nothing follows a new op on its line."""

    def __init__(self, newline: str) -> None:
        self.pieces: list[str] = []
        self.needs_break = False
        self._newline = newline

    def add(self, text: str, indentation: str = "") -> None:
        """`indentation` is for a line that has to be started."""
        if text and self.needs_break and not _starts_a_line(text):
            text = self._newline + indentation + text.lstrip(" \t")
        self.needs_break &= not text
        self.pieces.append(text)

    def add_between_ops(self, text: str, indentation: str = "") -> None:
        self.add(text, indentation)
        self.needs_break |= _ends_in_a_comment(text)

    def start_line(self, text: str) -> None:
        self.needs_break = False
        self.pieces += (self._newline, text)

    def __str__(self) -> str:
        return "".join(self.pieces)
