"""Cuts an op's text into tokens, and pairs those of two texts of it."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Collection, Iterable, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from irtext.core.values.opaque import is_opaque
from irtext.source.recording.record import Record
from irtext.syntax.cursor import SUFFIX_ID
from irtext.syntax.tokens import TokenIndex

_LONGEST_COMPARISON = 600  # of tokens that differ; it takes quadratic time
_SIZES = r"(?<=[<\s])(?:(?:[0-9]++|[?*]|\[ *+[0-9]++ *+\]) *+x *+)++"
_number_at = re.compile(r"0x[0-9a-fA-F]++|[0-9]++(?:\.[0-9]*+(?:[eE][-+]?[0-9]++)?)?").match
_sizes_at = re.compile(_SIZES).match
_name_at = re.compile(f"[#!]{SUFFIX_ID}").match
_SHAPED = frozenset(["tensor", "memref", "vector"])
_TWO_TO_MLIR = frozenset(["<=", "=>"])  # so white space may part them


class Word(NamedTuple):
    """A token. `kind` is its text, but is the same for all names and for all literals."""

    start: int
    end: int
    kind: str


def opaque_spans(record: Record) -> list[tuple[int, int]]:
    """The types and attributes that are kept as they are written, white space included."""
    opaque = set(filter(is_opaque, {each.value for each in record.values}))
    return [(start, end) for start, end, it in record.values if it in opaque] if opaque else []


def opaque_names(record: Record) -> set[str]:
    """What stands before the `<...>` of each of them."""
    return {name[0] for at, _ in opaque_spans(record) if (name := _name_at(record.source.text, at))}


def words_of(text: str, spans: Iterable[tuple[int, int]], opaque: Collection[str]) -> list[Word]:
    """A shape's sizes, a location and an opaque body are one word each. Comments are none."""
    words: list[Word] = []
    index = TokenIndex(text)
    for position, stop in spans:
        tokens = index.between(position, stop)
        while found := next(tokens, None):
            (start, end), kind = found.span(1), found[1]
            if kind[0] in '%^"':
                kind = "0" if kind[0] == '"' else kind[0]
            elif text.startswith("loc(", start) or (kind in opaque and text.startswith("<", end)):
                end = min(index.end_of_brackets(end) or stop, stop)
            elif _opens_a_shape(words) and (sizes := _sizes_at(text, start, stop)):
                end, kind = start + len(sizes[0].rstrip()), "sizes"
            elif kind[0].isdigit() and (number := _number_at(text, start)):
                end, kind = number.end(), "0"
            elif kind in _TWO_TO_MLIR:
                end, kind = start + 1, kind[0]
            words.append(Word(start, end, kind))
            if end != found.end(1):
                tokens = index.between(end, stop)
    return words


def _opens_a_shape(words: list[Word]) -> bool:
    return len(words) > 1 and words[-1].kind == "<" and words[-2].kind in _SHAPED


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


def longest_rising_run(numbers: Sequence[int | None]) -> set[int]:
    """The positions of as many numbers as possible that are in order."""
    ends: list[int] = []
    positions: list[int] = []
    previous: dict[int, int | None] = {}
    for position, number in enumerate(numbers):
        if number is not None:
            length = bisect_left(ends, number)
            previous[position] = positions[length - 1] if length else None
            ends[length : length + 1], positions[length : length + 1] = [number], [position]
    run, last = set(), positions[-1] if positions else None
    while last is not None:
        run.add(last)
        last = previous[last]
    return run
