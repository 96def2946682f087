"""A diff as unified text, and its changes as JSON."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from irtext.analysis.diff.changes import Change, Part
from irtext.analysis.diff.listing import Listing, without_weights
from irtext.analysis.diff.rows import Hunk, Line, Row, enclosing
from irtext.core.tree.operations import Operation, Value
from irtext.core.values.nodes import Node
from irtext.diagnostics import printable

_COLOURS = {"-": "31", "+": "32", ">": "35", "@": "36"}


def unified(hunks: list[Hunk], *, colour: bool = False) -> str:
    """Each line has its sign, its old and its new number. No text in it can drive a terminal."""
    lines = []
    numbers = [[line.number for row in it.rows if (line := row.old)] for it in hunks]
    new_numbers = [[line.number for row in it.rows if (line := row.new)] for it in hunks]
    width = len(str(max(map(max, filter(None, numbers + new_numbers)), default=0)))
    for hunk, ours, theirs in zip(hunks, numbers, new_numbers, strict=True):
        stayed = [row.old.number for row in hunk.rows if row.old and row.kind != "moved"]
        header = f"@@ -{_range(stayed or ours)} +{_range(theirs)} @@ {printable(hunk.heading)}"
        lines.append(_painted(header.rstrip(), "@") if colour else header.rstrip())
        for sign, old, new, line, note in _signed(hunk.rows):
            text = _with_marks(line) if colour and line.marks else _shown(line.text)
            text = f"{sign} {old:>{width}} {new:>{width}}  {text}"
            if colour and sign != " ":
                text = _painted(text, sign)
            if note:
                note = f"  // {printable(note)}"
                text += f"\x1b[2m{note}\x1b[0m" if colour else note
            lines.append(text)
    return "\n".join([*lines, ""])


def _signed(rows: list[Row]) -> Iterator[tuple[str, int | str, int | str, Line, str]]:
    """Within a run of changes, the old lines come first."""
    for is_once, group in groupby(rows, _is_shown_once):
        run = list(group)
        if is_once:
            for kind, old, new, note in run:
                if new:
                    sign = " " if kind == "same" else ">"
                    yield sign, old.number if old else "", new.number, new, note
            continue
        yield from (
            ("-", old.number, "", old, "" if new else note) for _, old, new, note in run if old
        )
        yield from (("+", "", new.number, new, note) for _, _, new, note in run if new)


def _is_shown_once(row: Row) -> bool:
    return row.kind == "same" or (row.kind == "moved" and row.note == "moved")


def _range(numbers: list[int]) -> str:
    return f"{min(numbers)},{max(numbers) - min(numbers) + 1}" if numbers else "0,0"


def _shown(text: str) -> str:
    return text if text.isprintable() else "\t".join(map(printable, text.split("\t")))


def _painted(text: str, sign: str) -> str:
    return f"\x1b[{_COLOURS[sign]}m{text}\x1b[0m"


def _with_marks(line: Line) -> str:
    pieces, position = [], 0
    for start, end in line.marks:
        pieces += (
            _shown(line.text[position:start]),
            f"\x1b[7m{_shown(line.text[start:end])}\x1b[27m",
        )
        position = end
    return "".join(pieces) + _shown(line.text[position:])


def change_facts(change: Change, old: Listing, new: Listing) -> dict[str, Any]:
    facts: dict[str, Any] = {
        "kind": change.kind,
        "op": change.op.name,
        "within": enclosing(change.op) or None,
        "old": _place(change.old, old),
        "new": _place(change.new, new),
    }
    if change.parts:
        facts["parts"] = [_part_facts(part, old, new) for part in change.parts]
    if change.heirs:
        facts["heirs"] = list(map(new.name_of, change.heirs))
    return facts


def _place(op: Operation | None, listing: Listing) -> dict[str, Any] | None:
    if op is None:
        return None
    text = " ".join([line.strip() for _, line in listing.lines(op)])
    return {"line": listing.line_of(op), "text": text or None}


def _part_facts(part: Part, old: Listing, new: Listing) -> dict[str, Any]:
    facts: dict[str, Any] = {"kind": part.kind, "name": part.name}
    if part.summary:
        return facts | {"summary": part.summary}
    for side, value, listing in ("old", part.old, old), ("new", part.new, new):
        if isinstance(value, Value):
            facts[side] = listing.name_of(value)
        elif isinstance(value, Node) and part.kind != "text":
            facts[side] = without_weights(str(value))
    return facts
