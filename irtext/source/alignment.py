"""Cuts an op's text into tokens, and pairs those of two texts of it."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from irtext.core.values.opaque import is_opaque
from irtext.diagnostics import Error, Source
from irtext.source.recording.record import Record
from irtext.source.tokens import COMMENT, QUOTED
from irtext.syntax.cursor import BARE_ID, STRING, SUFFIX_ID, Cursor
from irtext.syntax.reading.dialect_values import body_end

_LONGEST_COMPARISON = 600  # of tokens that differ; it takes quadratic time
_SIZES = r"(?<=[<\s])(?:(?:[0-9]++|[?*]|\[ *+[0-9]++ *+\]) *+x *+)++"
_next_token = re.compile(
    rf"(?P<comment>{COMMENT})|(?P<loc>loc(?=\())|(?P<dialect>[#!]{SUFFIX_ID})|{BARE_ID}|->|::"
    rf"|(?P<name>%{SUFFIX_ID}(?:#[0-9]++)?|\^{SUFFIX_ID})|@(?:{BARE_ID}|{STRING})"
    rf"|(?P<literal>0x[0-9a-fA-F]++|[0-9]++(?:\.[0-9]*+(?:[eE][-+]?[0-9]++)?)?|{QUOTED})"
    r"|[^ \t\r\n\0]"
).search
_sizes_at = re.compile(_SIZES).match
_name_at = re.compile(f"[#!]{SUFFIX_ID}").match
_SHAPED = frozenset(["tensor", "memref", "vector"])


class Word(NamedTuple):
    """A token. `kind` is its text, but is the same for all names and for all literals."""

    start: int
    end: int
    kind: str


def opaque_names(record: Record) -> set[str]:
    """What stands before each `<...>` that is kept as it is written, white space included."""
    opaque = set(filter(is_opaque, {each.value for each in record.values}))
    starts = (start for start, _, value in record.values if value in opaque) if opaque else ()
    return {found[0] for start in starts if (found := _name_at(record.source.text, start))}


def words_of(text: str, spans: Iterable[tuple[int, int]], opaque: Collection[str]) -> list[Word]:
    """A shape's sizes, a location and an opaque body are one word each. Comments are none."""
    words: list[Word] = []
    for position, stop in spans:
        while found := _next_token(text, position, stop):
            (start, position), group = found.span(), found.lastgroup
            kind = found[0][0] if group == "name" else "0" if group == "literal" else found[0]
            if group == "comment":
                continue
            if group == "loc" or (kind in opaque and text.startswith("<", position)):
                position = _after_brackets(text, position, stop)
            elif _opens_a_shape(words) and (sizes := _sizes_at(text, start, stop)):
                position, kind = start + len(sizes[0].rstrip()), "sizes"
            words.append(Word(start, position, kind))
    return words


def _opens_a_shape(words: list[Word]) -> bool:
    return len(words) > 1 and words[-1].kind == "<" and words[-2].kind in _SHAPED


def _after_brackets(text: str, start: int, stop: int) -> int:
    cursor = Cursor(Source(""))
    cursor.text = text
    try:
        return min(body_end(cursor, start), stop)
    except Error:
        return stop


def paired(first: Sequence[Word], second: Sequence[Word]) -> dict[int, int]:
    """For the words of `first` that `second` has too, their positions in each."""
    ours, theirs = [word.kind for word in first], [word.kind for word in second]
    shortest = min(len(ours), len(theirs))
    head = next((at for at in range(shortest) if ours[at] != theirs[at]), shortest)
    rest = shortest - head
    tail = next((at for at in range(rest) if ours[-1 - at] != theirs[-1 - at]), rest)
    runs = [(0, 0, head), (len(ours) - tail, len(theirs) - tail, tail)]
    ours, theirs = ours[head : len(ours) - tail], theirs[head : len(theirs) - tail]
    if ours and theirs and max(len(ours), len(theirs)) <= _LONGEST_COMPARISON:
        blocks = SequenceMatcher(None, ours, theirs, autojunk=False).get_matching_blocks()
        runs += [(head + a, head + b, size) for a, b, size in blocks]
    return {a + step: b + step for a, b, size in runs for step in range(size)}
