"""Applies edits to a text, and follows an offset through them."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable

from attrs import frozen

from irtext.diagnostics import Error


@frozen(order=True)
class Edit:
    """Replace the source between two offsets with `text`."""

    start: int
    end: int
    text: str


class Rewrite:
    """A text after some edits, which must not overlap."""

    def __init__(self, original: str, edits: Iterable[Edit]) -> None:
        pieces = []
        position = length = 0
        # Where each stretch of unchanged text starts, before and after.
        self._old_starts, self._new_starts = [0], [0]
        for edit in sorted(edits):
            if edit.start < position:
                raise Error("two replacements overlap", hint="replace the outer one only")
            pieces += [original[position : edit.start], edit.text]
            length += edit.start - position + len(edit.text)
            position = edit.end
            self._old_starts.append(position)
            self._new_starts.append(length)
        self.text = "".join(pieces) + original[position:]

    def new_offset(self, old_offset: int) -> int:
        return _follow(old_offset, self._old_starts, self._new_starts)

    def old_offset(self, new_offset: int) -> int:
        return _follow(new_offset, self._new_starts, self._old_starts)


def _follow(offset: int, starts: list[int], counterparts: list[int]) -> int:
    index = bisect_right(starts, offset) - 1
    moved = counterparts[index] + offset - starts[index]
    return min([moved, *counterparts[index + 1 : index + 2]])
