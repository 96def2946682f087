"""Lays the changes out beside the text, as rows for a unified diff or for two columns."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import zip_longest
from typing import Literal, NamedTuple

from irtext.analysis.diff.changes import Change, Kind, Part, blocks_of
from irtext.analysis.diff.listing import Listing, Piece
from irtext.analysis.diff.marks import ALIAS, Span, Words, differing, operand_spans
from irtext.analysis.diff.matching import Matching
from irtext.core.tree.operations import Block, Operation
from irtext.core.tree.symbols import symbol_name
from irtext.core.values.spelling import bare_or_quoted

_Step = tuple[Piece | None, Piece | None]
_Lines = list[tuple[int, str]]
_aliases_in = re.compile(ALIAS).findall
_left_out = re.compile(r'\.\.\.(?=>|"|$)|(?<=dense_resource<)[^>]++', re.M).finditer


class Line(NamedTuple):
    """A line of one side, without its weights. Escape `text` before you show it."""

    number: int
    text: str
    op: Operation | None = None
    """The op that it belongs to. The definition of an alias has none."""
    marks: tuple[Span, ...] = ()
    """The spans of `text` that differ, in order."""


class Row(NamedTuple):
    """An op that has moved has one row, at its new place. A side may lack a line in any kind."""

    kind: Kind | Literal["same"]
    old: Line | None
    new: Line | None
    note: str = ""
    """What the lines do not show, such as "operand 1" or "12 of 4,096 differ, by at most 3e-3"."""


class Hunk(NamedTuple):
    heading: str
    """The function around its first change, such as `func.func @main`."""
    rows: list[Row]


class Layout:
    def __init__(
        self, old: Listing, new: Listing, matching: Matching, changes: list[Change], locations: bool
    ) -> None:
        self._old, self._new, self._matching = old, new, matching
        self._words = Words(old, locations), Words(new, locations)
        self._locations = locations
        self._changes: dict[Operation, Change] = {}
        """By the op that has the text for it: the new one, unless it was removed."""
        self._marks: dict[tuple[str, str], tuple[list[Span], list[Span]]] = {}
        self._changed_rows: dict[Operation, dict[Piece, list[Row]]] = {}
        implied = []
        for change in changes:
            if change.op in (new if change.new else old).offsets:
                self._changes[change.op] = change
            else:
                implied.append(change)
        for change in implied:
            self._blame_holder(change)

    def _blame_holder(self, change: Change) -> None:
        """An implied op has no line, so the op around it is shown as changed."""
        holder = (self._new if change.new else self._old).shown_for(change.op)
        twin = holder if change.new or not holder else self._matching.ops.get(holder)
        if twin and (origin := self._matching.origins.get(twin)):
            self._changes.setdefault(twin, Change("changed", origin, twin, (Part("regions"),)))

    def hunks(self, context: int | None) -> list[Hunk]:
        steps = self._steps()
        changed = {}
        for at, (old, new) in enumerate(steps):
            if old is None or new is None or _op_of(new) in self._changes:
                rows = self._rows(old, new)
                if any(row.kind != "same" for row in rows):
                    changed[at] = rows
        if context is None:
            shown: list[int] | range = range(len(steps))
        else:  # each step has a row or more
            reach, shown = 0, []
            for at in changed:
                shown += range(max(at - context, reach), reach := min(at + context + 1, len(steps)))
        runs: list[list[Row]] = []
        previous = -2
        for at in shown:
            if at != previous + 1:
                runs.append([])
            runs[-1] += changed.get(at) or self._rows(*steps[at])
            previous = at
        if context is not None:
            runs = [part for rows in runs for part in _trimmed(rows, context)]
        hunks = [Hunk(_heading(rows), rows) for rows in runs]
        aliases = self._alias_rows([row for rows in changed.values() for row in rows])
        return [Hunk("aliases", aliases), *hunks] if aliases else hunks

    def _steps(self) -> list[_Step]:
        """The new pieces, and each removed one after the piece that it followed."""
        ops, blocks, theirs = self._matching.ops, self._matching.blocks, self._new.positions
        origins: dict[Piece, Piece] = {}
        removed: dict[Piece | None, list[_Step]] = {}
        anchor: Piece | None = None
        anchors: dict[Piece, Piece | None] = {}
        for piece in self._old.pieces:
            twin: Piece | None
            if isinstance(piece, Operation):
                twin = ops.get(piece)
            else:
                twin = blocks.get(piece) if isinstance(piece, Block) else (ops.get(piece[0]),)  # type: ignore[assignment]
            if twin is None or twin not in theirs:
                if not self._is_implied_now(piece):
                    removed.setdefault(anchor, []).append((piece, None))
                continue
            origins[twin] = piece
            change = self._changes.get(_op_of(twin))
            if not change or change.kind != "moved" or isinstance(twin, Block):
                anchor = twin
            elif isinstance(twin, tuple):
                anchor = anchors[twin[0]]
            elif (twin,) in theirs:
                anchors[twin], anchor = anchor, twin
        steps = removed.get(None, [])
        for piece in self._new.pieces:
            steps.append((origins.get(piece), piece))
            if piece in removed:
                steps += removed[piece]
        return steps

    def _is_implied_now(self, piece: Piece) -> bool:
        """Whether the new text leaves it out, as a custom form may."""
        if isinstance(piece, Block):
            return piece in self._matching.blocks
        return _op_of(piece) in self._matching.ops

    def _rows(self, old: Piece | None, new: Piece | None) -> list[Row]:
        if new is None:
            assert old
            op = _op_of(old)
            note = self._heirs_of(op) if op is old else ""
            rows = []
            for number, text in self._old.lines(old):
                rows.append(Row("removed", Line(number, text, op), None, note))
                note = ""
            return rows
        op = _op_of(new)
        origin, change = self._matching.origins.get(op), self._changes.get(op)
        if origin is None or (old is None and isinstance(new, Block) and self._is_added(new)):
            return [Row("added", None, Line(*line, op)) for line in self._new.lines(new)]
        if change:
            if op not in self._changed_rows:
                self._changed_rows[op] = self._rows_of_change(origin, op, change)
            return self._changed_rows[op][new]
        ours = [Line(*line, origin) for line in self._old.lines(old)]
        theirs = [Line(*line, op) for line in self._new.lines(new)]
        return [Row("same", *pair) for pair in zip_longest(ours[: len(theirs)], theirs)]

    def _is_added(self, block: Block) -> bool:
        origin = self._matching.origins[_op_of(block)]
        return block not in map(self._matching.blocks.get, blocks_of(origin))

    def _heirs_of(self, op: Operation) -> str:
        """An heir that was added in its place needs no word."""
        heirs = self._changes[op].heirs if op in self._changes else ()
        kept = self._matching.origins
        if not any(isinstance(it.owner, Block) or it.owner in kept for it in heirs):
            return ""
        names = [self._new.name_of(it) or "an argument" for it in heirs]
        return f"its users now take {', '.join(names)}"

    def _rows_of_change(
        self, old: Operation, new: Operation, change: Change
    ) -> dict[Piece, list[Row]]:
        steps: dict[Piece, Piece | None] = {new: old}
        if new.regions:
            twins = {self._matching.blocks.get(block): block for block in blocks_of(old)}
            steps |= {block: twins[block] for block in blocks_of(new) if block in twins}
            steps[new,] = (old,)
        is_replaced = old.name != new.name
        rows = {}
        for piece, origin in steps.items():
            ours, theirs = self._old.lines(origin), self._new.lines(piece)
            marks: tuple[list[Span], list[Span]] = [], []
            if change.parts or is_replaced:
                marks = self._marks_of(ours, theirs, change, is_head=piece is new)
            lines = zip_longest(_marked(ours, old, marks[0]), _marked(theirs, new, marks[1]))
            rows[piece] = [
                Row("changed" if (a and a.marks) or (b and b.marks) else "same", a, b)
                for a, b in lines
            ]
        head, note = rows[new], _note(change)
        marked = [(it, at) for it in rows.values() for at, r in enumerate(it) if r.kind != "same"]
        if change.kind == "moved" and head:
            head[0] = head[0]._replace(kind="moved", note=note)
        elif marked:
            piece_rows, at = marked[0]
            piece_rows[at] = piece_rows[at]._replace(note=note)
        elif head and not self._shows_as_blocks(old, new, change):
            head[0] = head[0]._replace(kind="changed", note=note)
        return rows

    def _shows_as_blocks(self, old: Operation, new: Operation, change: Change) -> bool:
        """Whether all that has changed is that blocks came or went, which have their own rows."""
        if [part.kind for part in change.parts] != ["regions"]:
            return False
        gone = [it for it in blocks_of(old) if it not in self._matching.blocks]
        twins = set(map(self._matching.blocks.get, blocks_of(old)))
        come = [it for it in blocks_of(new) if it not in twins]
        return any(it in self._old.positions for it in gone) or any(
            it in self._new.positions for it in come
        )

    def _marks_of(
        self, old: _Lines, new: _Lines, change: Change, *, is_head: bool
    ) -> tuple[list[Span], list[Span]]:
        texts = "\n".join([text for _, text in old]), "\n".join([text for _, text in new])
        found = differing(self._words[0].of(texts[0]), self._words[1].of(texts[1]))
        sides = zip(found, texts, change[1:3], (self._old, self._new), ("old", "new"), strict=True)
        for spans, text, op, listing, side in sides:
            parts = [part for part in change.parts if getattr(part, side) is not None]
            if is_head and op and (at := [it.name for it in parts if it.kind == "operand"]):
                spans += operand_spans(text, op, at, listing)  # type: ignore[arg-type]
            if is_head and (at := [it.name for it in parts if it.kind == "successor"]):
                labels = [each.span() for each in re.finditer(r"\^[\w$.-]+", text)]
                spans += [span for number, span in enumerate(labels) if number in at]
            if any(part.summary for part in parts):
                spans += [each.span() for each in _left_out(text)]
        return found

    def _alias_rows(self, rows: list[Row]) -> list[Row]:
        """The definitions that changed lines mention, and that only one of the files has."""
        sides = []
        for side, listing in enumerate((self._old, self._new)):
            lines = [line for row in rows if row.kind != "same" and (line := row[side + 1])]
            pending = _aliases_in("\n".join([line.text for line in lines]))  # type: ignore[union-attr]
            sides.append(sorted(self._own_aliases(side, pending), key=listing.aliases.__getitem__))
        ours, theirs = (
            {name: listing.lines_between(*listing.aliases[name]) for name in names}
            for names, listing in zip(sides, (self._old, self._new), strict=True)
        )
        found = []
        for name in ours | theirs:
            old, new = ours.get(name, []), theirs.get(name, [])
            kind: Kind = "changed" if old and new else "added" if new else "removed"
            marks: tuple[list[Span], list[Span]] = [], []
            if old and new:
                marks = self._marks_of(old, new, Change(kind, None, None), is_head=False)
            pairs = zip_longest(_marked(old, None, marks[0]), _marked(new, None, marks[1]))
            found += [Row(kind, *pair) for pair in pairs]
        return found

    def _own_aliases(self, side: int, pending: list[str]) -> Iterator[str]:
        listings = self._old, self._new
        listing, words, others = listings[side], self._words[side], self._words[1 - side]
        theirs, seen = None, set()
        while pending:
            name = pending.pop()
            if name in seen or name not in listing.aliases:
                continue
            seen.add(name)
            start, end = listing.aliases[name]
            text = listing.text[start:end]
            if not self._locations and text.partition("=")[2].lstrip().startswith("loc("):
                continue
            theirs = theirs or set(map(others.meaning_of, listings[1 - side].aliases))
            if words.meaning_of(name) not in theirs:
                pending += _aliases_in(text)
                yield name


def _op_of(piece: Piece) -> Operation:
    if isinstance(piece, Operation):
        return piece
    return piece[0] if isinstance(piece, tuple) else piece.parent_op  # type: ignore[return-value]


def _marked(lines: _Lines, op: Operation | None, spans: list[Span]) -> list[Line]:
    """`spans` count in the lines as one text, and may overlap."""
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            start, end = merged[-1][0], max(end, merged.pop()[1])
        merged.append((start, end))
    found, at = [], 0
    for number, text in lines:
        stop = at + len(text)
        marks = [(max(a, at) - at, min(b, stop) - at) for a, b in merged if a < stop and b > at]
        found.append(Line(number, text, op, tuple(marks)))
        at = stop + 1
    return found


def _note(change: Change) -> str:
    """Without colour, this is all that marks the parts."""
    told = dict.fromkeys(map(_part_in_words, change.parts))
    return ", ".join(["moved", *told] if change.kind == "moved" else told)


def _part_in_words(part: Part) -> str:
    if part.kind == "attribute":
        name = bare_or_quoted(str(part.name))
    else:
        name = f"{part.kind} {part.name}" if part.kind in ("operand", "successor") else part.kind
    return f"{name}: {part.summary}" if part.summary else name


def _trimmed(rows: list[Row], context: int) -> Iterator[list[Row]]:
    changed = [at for at, row in enumerate(rows) if row.kind != "same"]
    first = 0
    for index, at in enumerate(changed):
        if index + 1 == len(changed) or changed[index + 1] - at > 2 * context + 1:
            yield rows[max(changed[first] - context, 0) : at + context + 1]
            first = index + 1


def enclosing(op: Operation) -> str:
    """The nearest symbol from this op out that has a body, as in `func.func @main`."""
    for each in (op, *op.ancestors()):
        if each.regions and (name := symbol_name(each)) is not None:
            return f"{each.name} @{bare_or_quoted(name)}"
    return ""


def _heading(rows: list[Row]) -> str:
    lines = (row.new or row.old for row in rows if row.kind != "same")
    return next((enclosing(line.op) for line in lines if line and line.op), "")
