"""A diff as unified text, and its changes as JSON."""

from __future__ import annotations

from itertools import chain
from typing import Any

from irtext.analysis.diff.changes import Change, Part
from irtext.analysis.diff.listing import Line, Listing, without_weights
from irtext.analysis.diff.rows import Hunk, Row, enclosing
from irtext.core.tree.operations import Operation, Value
from irtext.core.values.nodes import Node
from irtext.diagnostics import printable

_COLOURS = {"-": "31", "+": "32", ">": "35", "@": "36", "/": "2"}


def unified(hunks: list[Hunk], *, colour: bool = False) -> str:
    """Each line has its sign, its old and its new number. No text in it can drive a terminal."""
    ours = [
        [row.old.number for row in rows if row.old and row.kind != "moved"] for _, rows in hunks
    ]
    theirs = [[row.new.number for row in rows if row.new] for _, rows in hunks]
    moved = [row.old.number for _, rows in hunks for row in rows if row.kind == "moved" and row.old]
    width = len(str(max(chain(*ours, *theirs, moved), default=0)))
    lines = []
    for (heading, rows), old, new in zip(hunks, ours, theirs, strict=True):
        header = f"@@ -{_range(old)} +{_range(new)} @@ {printable(heading)}".rstrip()
        lines.append(_painted(header, "@") if colour else header)
        lines += _lines(rows, width, colour)
    return "\n".join([*lines, ""])


def _lines(rows: list[Row], width: int, colour: bool) -> list[str]:
    """Within a run of changes, the old lines come first."""
    blank = " " * width

    def shown(sign: str, before: str, after: str, line: Line, note: str) -> str:
        text = line.text
        if colour or not text.isprintable():
            text = _with_marks(line) if colour else _safe(text)
        text = f"{sign} {before} {after}  {text}"
        if colour and sign != " ":
            text = _painted(text, sign)
        if note:
            note = f"  // {printable(note)}"
            return text + (_painted(note, "/") if colour else note)
        return text

    lines: list[str] = []
    added: list[str] = []
    for kind, old, new, note in rows:
        before = str(old.number).rjust(width) if old else blank
        after = str(new.number).rjust(width) if new else blank
        if kind == "same" or (kind == "moved" and note == "moved"):
            lines += added
            added.clear()
            if new:
                lines.append(shown(" " if kind == "same" else ">", before, after, new, note))
            continue
        if old:
            lines.append(shown("-", before, blank, old, "" if new else note))
        if new:
            added.append(shown("+", blank, after, new, note))
    return lines + added


def _range(numbers: list[int]) -> str:
    return f"{min(numbers)},{max(numbers) - min(numbers) + 1}" if numbers else "0,0"


def _safe(text: str) -> str:
    return text if text.isprintable() else "\t".join(map(printable, text.split("\t")))


def _painted(text: str, sign: str) -> str:
    return f"\x1b[{_COLOURS[sign]}m{text}\x1b[0m"


def _with_marks(line: Line) -> str:
    pieces, position = list[str](), 0
    for start, end in line.marks:
        pieces += (
            _safe(line.text[position:start]),
            f"\x1b[7m{_safe(line.text[start:end])}\x1b[27m",
        )
        position = end
    return "".join(pieces) + _safe(line.text[position:])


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
    if change.takes_over:
        facts["takes_over"] = list(map(new.name_of, change.takes_over))
    return facts


def _place(op: Operation | None, listing: Listing) -> dict[str, Any] | None:
    if op is None:
        return None
    text = " ".join([line.text.strip() for line in listing.lines(op)])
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
