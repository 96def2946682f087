"""Lines up two sequences of labels, in about linear time."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import compress, count
from operator import lt, ne
from typing import TypeVar

from irtext.source.alignment import longest_rising_run

T = TypeVar("T")
Labels = Sequence[Hashable]
Pairs = list[tuple[int, int]]
"""Positions in the old and in the new sequence."""
Path = tuple[int, int, int, "Path | None"]
"""The end, start and diagonal of a run of equal labels, and the path that led to it."""

_MOST_EDITS = 24
"""How far one search looks ahead. Its time grows with the square of this."""
_ENOUGH_PAIRS = 3 * _MOST_EDITS
"""A search that finds fewer is poor."""
_MOST_POOR_SEARCHES = 20
"""After so many in a row, the two sides are taken to agree by chance alone."""


def common_ends(old: Labels, new: Labels) -> tuple[int, int]:
    """How many labels agree at the start, and how many more at the end."""
    shorter = min(len(old), len(new))
    head = next(compress(count(), map(ne, old, new)), shorter)
    tail = next(compress(count(), map(ne, reversed(old), reversed(new))), shorter)
    return head, min(tail, shorter - head)


def unique_pairs(old: Labels, new: Labels) -> Pairs:
    """The labels that each side has once, in the order of `old`."""
    if not (shared := set(old).intersection(new)):
        return []
    ours, theirs = (_places_of_unique(labels, shared) for labels in (old, new))
    return [(at, theirs[label]) for label, at in ours.items() if label in theirs]


def _places_of_unique(labels: Labels, among: set[Hashable]) -> dict[Hashable, int]:
    places = list(compress(count(), map(among.__contains__, labels)))
    counts = Counter(map(labels.__getitem__, places))
    return {labels[at]: at for at in places if counts[labels[at]] == 1}


def in_order(pairs: Pairs) -> Pairs:
    """As many of them as do not cross."""
    places = [new for _, new in pairs]
    return (
        pairs
        if all(map(lt, places, places[1:]))
        else [pairs[at] for at in sorted(longest_rising_run(places))]
    )


def gaps(pairs: Pairs, old_length: int, new_length: int) -> Iterator[tuple[slice, slice]]:
    """The stretches between the pairs in which both sides have something."""
    old_start = new_start = 0
    for old, new in [*pairs, (old_length, new_length)]:
        if old > old_start and new > new_start:
            yield slice(old_start, old), slice(new_start, new)
        old_start, new_start = old + 1, new + 1


def aligned(old: Labels, new: Labels) -> Pairs:
    """Equal labels, in order. If the sides differ in few places, it takes the fewest edits."""
    if old == new:
        return list(zip(range(len(old)), count()))
    if set(old).isdisjoint(new):
        return []
    pairs, x, y = _search(old, new, 0, 0)
    found = pairs
    while (x, y) != (len(old), len(new)):
        if len(found) < _ENOUGH_PAIRS:  # it may have lost its way in a long insertion
            pairs = []
            break
        found, x, y = _search(old, new, x, y)
        pairs += found
    # Where it has replaced several labels at once, some of them may be equal after all.
    for ours, theirs in list(gaps(pairs, len(old), len(new))):
        shared = set(old[ours]).intersection(new[theirs])
        left = [at for at in range(ours.start, ours.stop) if old[at] in shared]
        right = [at for at in range(theirs.start, theirs.stop) if new[at] in shared]
        found = _far_apart([old[at] for at in left], [new[at] for at in right])
        pairs += [(left[one], right[other]) for one, other in found]
    return sorted(pairs)


def line_up(old: list[T], new: list[T], labels: list[Callable[[T], Hashable]]) -> list[tuple[T, T]]:
    """Pair items in order, by one label after the other. Each gets the gaps that the last left."""
    pairs, places = [], [(old, new)]
    for label in labels:
        left = []
        for ours, theirs in places:
            found = aligned(list(map(label, ours)), list(map(label, theirs)))
            pairs += [(ours[one], theirs[other]) for one, other in found]
            left += [(ours[a], theirs[b]) for a, b in gaps(found, len(ours), len(theirs))]
        places = left
    return pairs


def _far_apart(old: Labels, new: Labels) -> Pairs:
    """Unique labels are landmarks, and between those one search follows the other."""
    if old == new:
        return list(zip(range(len(old)), count()))
    pairs = in_order(unique_pairs(old, new))
    for ours, theirs in list(gaps(pairs, len(old), len(new))):
        left, right, x, y = old[ours], new[theirs], 0, 0
        patience = _MOST_POOR_SEARCHES
        while x < len(left) and y < len(right) and patience:
            found, x, y = _search(left, right, x, y)
            pairs += [(ours.start + one, theirs.start + other) for one, other in found]
            patience = _MOST_POOR_SEARCHES if len(found) >= _ENOUGH_PAIRS else patience - 1
    return sorted(pairs)


def _search(old: Labels, new: Labels, x: int, y: int) -> tuple[Pairs, int, int]:
    """The pairs on the path that gets furthest from (x, y) with few edits, and where it ends.

    This is Ukkonen's search along diagonals. To replace a label is one edit, so that within a run
    of equal labels a changed one stays opposite its former self.
    """
    width, height = len(old), len(new)
    paths: list[Path] = []
    starts: dict[int, tuple[int, Path | None]] = {y - x: (x, None)}
    for _ in range(_MOST_EDITS + 1):
        paths = []
        for diagonal, (start, before) in starts.items():
            end, limit = start, min(width, height - diagonal)
            while end < limit and old[end] == new[end + diagonal]:
                end += 1
            if end <= limit:
                paths.append((end, start, diagonal, before))
        best = max(paths, key=lambda path: 2 * path[0] + path[2])
        if best[0] == width and best[2] == height - width:
            break
        starts = {}
        for path in paths:
            end, diagonal = path[0], path[2]
            for start, turned in (end + 1, diagonal), (end + 1, diagonal - 1), (end, diagonal + 1):
                is_within = start <= width and start + turned <= height
                if is_within and (turned not in starts or starts[turned][0] < start):
                    starts[turned] = start, path
    pairs: Pairs = []
    step: Path | None = best
    while step:
        end, start, diagonal, step = step
        pairs += [(at, at + diagonal) for at in range(end - 1, start - 1, -1)]
    return pairs[::-1], best[0], best[0] + best[2]
