"""Gives an op that is printed anew the line breaks, the spacing and the comments that it had."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from itertools import pairwise

from irtext.source.alignment import paired, words_of
from irtext.source.as_written.text import OldText, Shift
from irtext.syntax.tokens import comments_in

_Spans = Sequence[tuple[int, int]]

HOLE = re.compile("\0([0-9]+)\0")
"""Stands in a printed op for text that is already laid out, such as the inside of a region."""


def hole(number: int) -> str:
    return f"\0{number}\0"


def laid_out_as_before(
    printed: str, old: OldText, pieces: _Spans, shift: Shift, opaque: Collection[str]
) -> tuple[str, list[str]]:
    """The printed tokens with the old white space, and the comments that found no place."""
    bounds = [0, *(at for found in HOLE.finditer(printed) for at in found.span()), len(printed)]
    holes = set(bounds[1::2])
    ours = words_of(printed, zip(bounds[::2], bounds[1::2], strict=True), opaque)
    theirs = words_of(old.text, pieces, opaque)
    region_starts = {end for _, end in pieces}
    gaps = {
        at: old.copy(before.end, after.start, shift)
        for at, (before, after) in enumerate(pairwise(theirs), 1)
        if before.end not in region_starts
    }
    pairs, parts, position = paired(ours, theirs), list[str](), 0
    for at, (before, after) in enumerate(pairwise(ours), 1):
        gap, partner = printed[before.end : after.start], pairs.get(at, -1)
        if partner in gaps and before.end not in holes and "\0" not in gap:
            are_neighbours = pairs.get(at - 1) == partner - 1
            if are_neighbours or (
                "\n" in gaps[partner] and (gap or before.kind in ("(", "[", "{"))
            ):
                parts += (printed[position : before.end], gaps.pop(partner))
                position = after.start
    homeless = [comment for gap in gaps.values() for comment in comments_in(gap)]
    return "".join(parts) + printed[position:], homeless
