"""Lays the changes out beside the text, as rows for a unified diff or for two columns."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import chain, pairwise, zip_longest
from typing import Literal, NamedTuple

from irtext.analysis.diff.aliases import Aliases
from irtext.analysis.diff.changes import Change, Kind, Part
from irtext.analysis.diff.listing import Line, Listing, Piece, op_of
from irtext.analysis.diff.marks import differing, hidden_parts, marked, text_of
from irtext.analysis.diff.pairing import Pairing
from irtext.analysis.regions import blocks_of
from irtext.core.tree.operations import Block, Operation
from irtext.core.tree.symbols import symbol_name
from irtext.core.values.spelling import bare_or_quoted

_Step = tuple[Piece | None, Piece | None]
"""A piece of the old text and what it has become."""


class Row(NamedTuple):
    """An op that has moved has one row, at its new place. A side may lack a line in any kind."""

    kind: Kind | Literal["same"]
    old: Line | None
    new: Line | None
    note: str = ""
    """What the lines do not show, such as "operand 1" or "12 of 4,096 differ, by at most 3e-3"."""


_quick_row = partial(tuple.__new__, Row)  # the constructor is a Python function


class Hunk(NamedTuple):
    heading: str
    """The function around its first change, such as `func.func @main`."""
    rows: list[Row]


class Layout:
    """Without `marks` it is quicker, and marks only what it must to tell which lines differ."""

    def __init__(
        self,
        listings: tuple[Listing, Listing],
        pairing: Pairing,
        changes: list[Change],
        *,
        locations: bool,
        marks: bool,
    ) -> None:
        self._old, self._new = old, new = listings
        self._pairing, self._wants_marks = pairing, marks
        self._aliases = Aliases(old, locations=locations), Aliases(new, locations=locations)
        self._changes = {it.new: it for it in changes if it.new and it.old}
        self._changes |= {
            it.new: it for it in changes if not it.old and it.new and it.new in pairing.origins
        }
        """By the new op, those of ops that have a twin. An added one has taken over its regions."""
        self._notes: dict[Piece | None, str] = {
            it.op: self._note_on_users(it) for it in changes if it.heirs or it.takes_over
        }
        self._holder_rows: dict[Operation, dict[Piece, list[Row]]] = {}
        for change in changes:
            if change.new not in new.offsets if change.new else change.old not in old.offsets:
                self._blame_holder(change)

    def _blame_holder(self, change: Change) -> None:
        """An implied op has no line, so the op around it is shown as changed."""
        holder = (self._new if change.new else self._old).shown_for(change.op)
        twin = holder if change.new or not holder else self._pairing.ops.get(holder)
        if twin and (origin := self._pairing.origins.get(twin)):
            self._changes.setdefault(twin, Change("changed", origin, twin, (Part("regions"),)))

    def hunks(self, context: int | None) -> list[Hunk]:
        steps = self._steps()
        reach = len(steps) if context is None else context  # each step has a row or more
        runs: list[list[Row]] = []
        rows: list[Row] = []
        done = 0
        for at, changed in self._changed(steps):
            if at > done or not runs:
                if not runs or at - done > 2 * reach:
                    rows += self._context(steps[done : done + reach] if runs else [])
                    runs.append(rows := [])
                    done = max(at - reach, done)
                rows += self._context(steps[done:at])
            rows += changed
            done = at + 1
        rows += self._context(steps[done : done + reach])
        if context is None:
            runs = [rows]
        else:
            runs = [part for run in runs for part in _trimmed(run, context)]
        hunks = [Hunk(_heading(run), run) for run in runs]
        aliases = self._alias_rows(runs)
        return [Hunk("aliases", aliases), *hunks] if aliases else hunks

    def _steps(self) -> list[_Step]:
        """The new pieces, and each removed one after the piece that it followed."""
        ops, changes, theirs = self._pairing.ops, self._changes, self._new.positions
        origins: dict[Piece, Piece] = {}
        removed: dict[Piece | None, list[_Step]] = {}
        anchor: Piece | None = None
        left_at: dict[Piece, Piece | None] = {}
        """For an op with regions that has moved, the anchor before it."""
        for piece in self._old.pieces:
            twin = ops.get(piece) if piece.__class__ is Operation else self._twin_of(piece)
            if twin is None:
                removed.setdefault(anchor, []).append((piece, None))
            elif twin in theirs:  # or else the new text implies it
                origins[twin] = piece
                if twin in changes and changes[twin].kind == "moved":
                    if (twin,) in theirs:
                        left_at[twin,], anchor = anchor, twin
                else:
                    anchor = left_at.get(twin, twin)
        steps = removed.get(None, [])
        for piece in self._new.pieces:
            steps.append((origins.get(piece), piece))
            if piece in removed:
                steps += removed[piece]
        return steps

    def _twin_of(self, piece: Piece) -> Piece | None:
        if isinstance(piece, Block):
            return self._pairing.blocks.get(piece)
        twin = self._pairing.ops.get(op_of(piece))
        return (twin,) if twin and isinstance(piece, tuple) else twin

    def _changed(self, steps: list[_Step]) -> Iterator[tuple[int, list[Row]]]:
        """The rows of each step that is more than context."""
        old_lines, new_lines, changes = self._old.lines, self._new.lines, self._changes
        paired = {*self._pairing.origins, *self._pairing.taken_blocks}
        for at, (old, new) in enumerate(steps):
            rows = []
            if new is None:
                for line in old_lines(old):
                    rows.append(_quick_row(("removed", line, None, "")))
            elif old is None and (new[0] if isinstance(new, tuple) else new) not in paired:
                for line in new_lines(new):
                    rows.append(_quick_row(("added", None, line, "")))
            elif new in changes and not new.regions:
                rows = self._rows_of_change(changes[new], new)
            elif new not in paired or new in changes or isinstance(new, Block):
                rows = self._rows_of_holder(new)
            if rows:
                if note := self._notes.get(new or old):
                    rows[0] = rows[0]._replace(note=note)
                yield at, rows

    def _context(self, steps: list[_Step]) -> list[Row]:
        rows = []
        for old, new in steps:
            theirs = self._new.lines(new)
            rows += [
                Row("same", *it) for it in zip_longest(self._old.lines(old)[: len(theirs)], theirs)
            ]
        return rows

    def _note_on_users(self, change: Change) -> str:
        """An heir that was added in the op's place needs no word."""
        values = change.heirs or change.takes_over
        if not any(map(self._pairing.is_taken, values)):
            return ""
        names = ", ".join([self._new.name_of(it) or "an argument" for it in values])
        return f"its users now take {names}" if change.heirs else f"takes over the users of {names}"

    def _rows_of_change(self, change: Change, new: Operation) -> list[Row]:
        """For an op without regions."""
        ours, theirs = self._old.lines(change.old), self._new.lines(new)
        if len(ours) == 1 == len(theirs) and not (self._wants_marks and change.parts):
            return [_quick_row((change.kind, ours[0], theirs[0], _note(change)))]
        return self._rows_by_piece(change, new)[new]

    def _rows_of_holder(self, piece: Piece) -> list[Row]:
        op = op_of(piece)
        if op not in self._changes:
            return []
        if op not in self._holder_rows:
            self._holder_rows[op] = self._rows_by_piece(self._changes[op], op)
        rows = self._holder_rows[op].get(piece, [])
        return rows if any(row.kind != "same" for row in rows) else []

    def _rows_by_piece(self, change: Change, new: Operation) -> dict[Piece, list[Row]]:
        """Only the lines that differ are changed. The first of them has the note."""
        old, blocks = self._pairing.origins[new], self._pairing.blocks
        twins = {blocks[block]: block for block in blocks_of(old) if block in blocks}
        origins: dict[Piece, Piece] = {new: old, **twins, (new,): (old,)}  # type: ignore[dict-item]
        rows = {}
        for piece, origin in origins.items():
            ours, theirs = self._old.lines(origin), self._new.lines(piece)
            if change.parts or change.kind != "moved":
                ours, theirs = self._marked(ours, theirs, change if piece is new else None)
            rows[piece] = [
                Row("changed" if (a and a.marks) or (b and b.marks) else "same", a, b)
                for a, b in zip_longest(ours, theirs)
            ]
        kind: Kind = "moved" if change.kind == "moved" else "changed"
        found = [(it, at) for it in rows.values() for at, r in enumerate(it) if r.kind != "same"]
        if not found and self._shows_as_blocks(change, twins):
            return rows
        noted, at = found[0] if found and kind != "moved" else (rows[new], 0)
        noted[at] = noted[at]._replace(kind=kind, note=_note(change))
        return rows

    def _shows_as_blocks(self, change: Change, twins: dict[Block, Block]) -> bool:
        """Whether it is only that blocks came or went, and those have rows of their own."""
        if change.kind != "changed" or [part.kind for part in change.parts] != ["regions"]:
            return False
        assert change.old
        gone = set(blocks_of(change.old)) - set(twins.values())
        come = set(blocks_of(change.op)) - set(twins)
        return bool(self._old.positions.keys() & gone or self._new.positions.keys() & come)

    def _marked(
        self, old: list[Line], new: list[Line], change: Change | None
    ) -> tuple[list[Line], list[Line]]:
        texts = text_of(old), text_of(new)
        ours, theirs = differing(*map(Aliases.words, self._aliases, texts))
        if change and change.old and change.new:
            parts = [part for part in change.parts if part.old is not None]
            ours += hidden_parts(texts[0], change.old, parts, self._old)
            parts = [part for part in change.parts if part.new is not None]
            theirs += hidden_parts(texts[1], change.new, parts, self._new)
        return marked(old, ours), marked(new, theirs)

    def _alias_rows(self, runs: list[list[Row]]) -> list[Row]:
        """The definitions that changed lines mention, and that only one of the files has."""
        old, new = self._aliases
        ours = old.missing_from(new, (r.old for r in chain(*runs) if r.old and r.kind != "same"))
        theirs = new.missing_from(old, (r.new for r in chain(*runs) if r.new and r.kind != "same"))
        rows = []
        for name in ours | theirs:
            lines = ours.get(name, []), theirs.get(name, [])
            kind: Kind = "changed" if all(lines) else "added" if lines[1] else "removed"
            lines = self._marked(*lines, None) if all(lines) else lines
            rows += [Row(kind, *pair) for pair in zip_longest(*lines)]
        return rows


def _note(change: Change) -> str:
    """Without colour, this is all that marks the parts."""
    told = ["moved"] if change.kind == "moved" else []
    for kind, name, _, _, summary in change.parts:
        told.append(_part_in_words(kind, name, summary))
    return told[0] if len(told) == 1 else ", ".join(dict.fromkeys(told))


@lru_cache(256)
def _part_in_words(kind: str, name: int | str | None, summary: str) -> str:
    if kind == "attribute":
        kind = bare_or_quoted(str(name))
    elif kind in ("operand", "successor"):
        kind = f"{kind} {name}"
    return f"{kind}: {summary}" if summary else kind


def _trimmed(rows: list[Row], context: int) -> Iterator[list[Row]]:
    """A step may have several rows, and so give more context than was asked for."""
    changed = [at for at, row in enumerate(rows) if row.kind != "same"]
    if len(rows) - len(changed) <= context:
        yield rows
        return
    cuts = [(a, b) for a, b in pairwise(changed) if b - a > 2 * context + 1]
    bounds = [*changed[:1], *chain(*cuts), *changed[-1:]]
    for first, last in zip(bounds[::2], bounds[1::2], strict=True):
        yield rows[max(first - context, 0) : last + context + 1]


def enclosing(op: Operation) -> str:
    """The nearest symbol from this op out that has a body, as in `func.func @main`."""
    for each in (op, *op.ancestors()):
        if each.regions and (name := symbol_name(each)) is not None:
            return f"{each.name} @{bare_or_quoted(name)}"
    return ""


def _heading(rows: list[Row]) -> str:
    lines = (row.new or row.old for row in rows if row.kind != "same")
    return next((enclosing(line.op) for line in lines if line and line.op), "")
