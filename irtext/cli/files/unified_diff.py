"""Unified diffs, in time that grows with the text and not with its square, as difflib's does."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from irtext.source.alignment import longest_rising_run

_CONTEXT = 3


class _Change(NamedTuple):
    """The old lines that go, and the new ones that come in their place."""

    old: range
    new: range


def unified_diff(path: str, old_text: str, new_text: str) -> str:
    """What `patch -p0` needs to turn one text into the other."""
    if old_text == new_text:
        return ""
    # Unlike `splitlines`, `patch` ends a line at "\n" only.
    old, new = (re.findall(r"[^\n]*\n|[^\n]+", text) for text in (old_text, new_text))
    name = path + "\t" * (" " in path)  # without a tab, `patch` ends the name at the space
    lines = [f"--- {name}\n", f"+++ {name}\n"]
    for hunk in _hunks(_changes(old, new)):
        lines += _spell_hunk(hunk, old, new)
    return "".join(
        line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines
    )


def _changes(old: Sequence[str], new: Sequence[str]) -> Iterator[_Change]:
    i = j = 0
    for old_end, new_end in [*_anchors(old, new), (len(old), len(new))]:
        while i < old_end or j < new_end:
            if i < old_end and j < new_end and old[i] == new[j]:
                i, j = i + 1, j + 1
            else:
                next_i, next_j = _nearest_match(old, range(i, old_end), new, range(j, new_end))
                yield _Change(range(i, next_i), range(j, next_j))
                i, j = next_i, next_j


def _anchors(old: Sequence[str], new: Sequence[str]) -> list[tuple[int, int]]:
    """The longest run of lines that stand once in each text, in one order (patience diff)."""
    old_counts, new_counts = Counter(old), Counter(new)
    places = {line: j for j, line in enumerate(new) if old_counts[line] == new_counts[line] == 1}
    numbers = [places.get(line) for line in old]
    return [(i, places[old[i]]) for i in sorted(longest_rising_run(numbers))]


def _nearest_match(
    old: Sequence[str], old_span: range, new: Sequence[str], new_span: range
) -> tuple[int, int]:
    """Where the spans first share a line, or else their ends. It looks no further than that."""
    old_seen: dict[str, int] = {}
    new_seen: dict[str, int] = {}
    for step in range(max(len(old_span), len(new_span))):
        if step < len(old_span):
            i = old_span[step]
            if old[i] in new_seen:
                return i, new_seen[old[i]]
            old_seen.setdefault(old[i], i)
        if step < len(new_span):
            j = new_span[step]
            if new[j] in old_seen:
                return old_seen[new[j]], j
            new_seen.setdefault(new[j], j)
    return old_span.stop, new_span.stop


def _hunks(changes: Iterator[_Change]) -> list[list[_Change]]:
    """Changes whose context would touch go together."""
    hunks: list[list[_Change]] = []
    for change in changes:
        if hunks and change.old.start - hunks[-1][-1].old.stop <= 2 * _CONTEXT:
            hunks[-1].append(change)
        else:
            hunks.append([change])
    return hunks


def _spell_hunk(hunk: list[_Change], old: Sequence[str], new: Sequence[str]) -> Iterator[str]:
    first, last = hunk[0], hunk[-1]
    lead, trail = min(_CONTEXT, first.old.start), min(_CONTEXT, len(old) - last.old.stop)
    old_span = range(first.old.start - lead, last.old.stop + trail)
    new_span = range(first.new.start - lead, last.new.stop + trail)
    yield f"@@ -{_spell_span(old_span)} +{_spell_span(new_span)} @@\n"
    position = old_span.start
    for change in hunk:
        yield from (" " + line for line in old[position : change.old.start])
        yield from ("-" + old[i] for i in change.old)
        yield from ("+" + new[j] for j in change.new)
        position = change.old.stop
    yield from (" " + line for line in old[position : old_span.stop])


def _spell_span(span: range) -> str:
    if len(span) == 1:
        return str(span.stop)
    return f"{span.start + 1 if span else span.start},{len(span)}"
