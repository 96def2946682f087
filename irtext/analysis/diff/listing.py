"""The text of a tree, cut into the pieces that belong to each op.

A plain `parse` notes only where each op's name stands. A record would have more, but would cost
more than all the rest of a diff, which shows few of the ops.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate, repeat
from typing import NamedTuple

from irtext.analysis.regions import blocks_of, is_implicit
from irtext.core.tree.operations import Block, Operation, Value
from irtext.core.values.spelling import FILE_SPELLER
from irtext.diagnostics import Error, Source
from irtext.syntax.cursor import STRING, SUFFIX_ID
from irtext.syntax.printing.aliases import AliasSpeller
from irtext.syntax.printing.naming import names_around
from irtext.syntax.printing.printer import Printer
from irtext.syntax.tokens import COMMENT
from irtext.verifier.structure import verify_operation

Piece = Operation | Block | tuple[Operation]
"""An op up to its first inner op, what leads to a later block, or what follows the last block."""
Span = tuple[int, int]

_LONGEST_LITERAL = 100
_LONGEST_STRING = 400
_LONGEST_RESULTS = 2000
_MARK = "\ud800"  # no file decodes to this

_RESULT = rf"%{SUFFIX_ID}(?:\s*+:\s*+[0-9]++)?"
_results_before = re.compile(rf"(?:{_RESULT}\s*+,\s*+)*+{_RESULT}\s*+=\s*+\Z").search
_starts_a_line = re.compile(rf"[ \t]*+(?:{_RESULT} = )?").fullmatch
_name_at = re.compile(f"%{SUFFIX_ID}").match
_is_written = re.compile(r"\S").search
ALIAS_DEFINITION = rf"[ \t]*+([#!]{SUFFIX_ID})[ \t]*+="
_LABEL = rf"[ \t]*+\^{SUFFIX_ID}[ \t]*+(?:\(.*\))?[ \t]*+:"
_bounds = re.compile(
    rf'(?=["/{{}}\n])(?:{STRING}|{COMMENT}|(?P<stop>\{{-#|\n{ALIAS_DEFINITION}|\n{_LABEL})|[{{}}])'
).finditer
_large_literals = re.compile(
    rf'\b((?:dense|sparse)\s*+<|array<[^:>]*+: ?)(?:[^>"]++|{STRING})*+|{STRING}'
).sub


class Line(NamedTuple):
    """A line of one side, without its weights. Escape `text` before you show it."""

    number: int
    text: str
    op: Operation | None = None
    """The op that it belongs to. The definition of an alias has none."""
    marks: tuple[Span, ...] = ()
    """The spans of `text` that differ, in order."""


def op_of(piece: Piece) -> Operation:
    op = (
        piece[0]
        if isinstance(piece, tuple)
        else piece.parent_op
        if isinstance(piece, Block)
        else piece
    )
    assert op
    return op


class Listing:
    """`as_written` takes the text that a module was just parsed from. Otherwise it is printed."""

    def __init__(self, root: Operation, *, as_written: bool, locations: bool) -> None:
        self.root = root
        self._offsets: dict[Operation, int] | None = None
        if as_written and root.parent is None and root.source and root.source.text:
            self.source = root.source
        else:
            self.source, self._offsets = _printed(root, locations)
        self.text = self.source.text
        self.pieces: list[Piece] = []
        """In the order of the text."""
        self.offsets: dict[Operation, int] = {}
        """For each op that has text, where its name or its first result stands."""
        self._ends: dict[Piece, int] = {}
        if self._offsets is None and is_implicit(root, self.text):
            self._enter(root.body.operations, -1)
        else:
            self._enter([root], -1)

    def _enter(self, ops: list[Operation], floor: int) -> None:
        pieces, offsets, printed = self.pieces, self.offsets, self._offsets
        for op in ops:
            offset = op.offset if printed is None else printed.get(op, -1)
            if offset <= floor:  # it is implied, and stands where the op around it does
                continue
            offsets[op] = offset
            pieces.append(op)
            if op.regions:
                head = len(pieces)
                for block in blocks_of(op):
                    before = len(pieces)
                    self._enter(block.operations, offset)
                    if head < before < len(pieces):
                        pieces.insert(before, block)
                if len(pieces) > head:
                    pieces.append((op,))

    @cached_property
    def positions(self) -> dict[Piece, int]:
        return dict(zip(self.pieces, range(len(self.pieces)), strict=True))

    def line_of(self, op: Operation) -> int | None:
        """An implied op has the line of the op around it."""
        shown = op if op in self.offsets else self.shown_for(op)
        return self.source.line_and_column(self.offsets[shown])[0] if shown else None

    def shown_for(self, op: Operation) -> Operation | None:
        """The op itself if it has text, or else the nearest one around it that has."""
        return next((it for it in (op, *op.ancestors()) if it in self.offsets), None)

    def _start_of(self, op: Operation) -> int:
        """With its results and, if it is the first on its line, its indentation."""
        text, offset = self.text, self.offsets[op]
        floor = max(offset - _LONGEST_RESULTS, 0)
        line = text.rfind("\n", floor, offset) + 1 or floor
        if (found := _starts_a_line(text, line, offset)) and ("%" in found[0] or not op.results):
            return line
        if self._offsets is None and op.results:
            results = _results_before(text, floor, offset)
            offset = results.start() if results else offset
            line = text.rfind("\n", floor, offset) + 1 or floor
        return offset if _is_written(text, line, offset) else line

    def _span(self, at: int) -> tuple[int, int]:
        piece = self.pieces[at]
        start = self._start_of(piece) if isinstance(piece, Operation) else self._end(at - 1)
        return start, self._end(at, start)

    def _end(self, at: int, start: int | None = None) -> int:
        piece = self.pieces[at]
        if piece in self._ends:
            return self._ends[piece]
        if start is None:
            return self._span(at)[1]
        follower = self.pieces[at + 1] if at + 1 < len(self.pieces) else None
        limit = self._start_of(follower) if isinstance(follower, Operation) else len(self.text)
        is_open = isinstance(piece, Block) or (
            isinstance(follower, Operation) and follower.parent_op is piece
        )
        is_one_line = (
            isinstance(follower, Operation) and self.text.find("\n", start, limit) + 1 == limit
        )
        if not (is_open or is_one_line):
            depth = isinstance(piece, tuple) + 0
            for found in _bounds(self.text, start, limit):
                depth += (found[0] == "{") - (found[0] == "}")
                if depth < 0 or (found["stop"] and not depth):
                    limit = found.start()
                    break
        self._ends[piece] = limit
        return limit

    @cached_property
    def _whole_lines(self) -> dict[Piece | None, int]:
        """The line of each op that has one line to itself. Most have, and need no search."""
        ops, offsets = list(self.offsets), list(self.offsets.values())
        breaks = map(self.text.count, repeat("\n"), [0, *offsets], offsets)
        lines = list(accumulate(breaks, initial=self.source.first_line))
        lines[0] = 0
        neighbours = zip(ops, ops[1:], lines, lines[1:], lines[2:], strict=False)
        return {
            op: line
            for op, follower, before, line, after in neighbours
            if before < line == after - 1 and op.parent is follower.parent
        }

    def lines(self, piece: Piece | None) -> list[Line]:
        """Blank lines, lines of comment and weights are left out."""
        text = self.text
        if number := self._whole_lines.get(piece):
            offset = self.offsets[piece]  # type: ignore[index]
            line = text[text.rfind("\n", 0, offset) + 1 : text.find("\n", offset)].rstrip()
            line = without_weights(line) if len(line) > _LONGEST_LITERAL else line
            return [tuple.__new__(Line, (number, line, piece, ()))]  # quicker than `Line(...)`
        if piece is None or piece not in self.positions:
            return []
        start, end = self._span(self.positions[piece])
        indented = text.rfind("\n", max(start - _LONGEST_LITERAL, 0), start) + 1
        start = start if _is_written(text, indented, start) else indented
        return self.lines_between(start, end, op_of(piece))

    def lines_between(self, start: int, end: int, op: Operation | None = None) -> list[Line]:
        lines = without_weights(self.text[start:end]).split("\n")
        return [
            Line(number, kept, op)
            for number, line in enumerate(lines, self.source.line_and_column(start)[0])
            if (kept := line.rstrip()) and not kept.lstrip().startswith("//")
        ]

    def outside_ops(self) -> Iterator[tuple[int, str]]:
        """The texts around the outermost ops, with their offsets. They define the aliases."""
        start = 0
        for op in [self.root] if self.root in self.offsets else self.root.body.operations:
            yield start, self.text[start : self._start_of(op)]
            start = self._end(self.positions.get((op,)) or self.positions[op])
        end = self.text.find("\n{-#", start)  # where the weights are
        yield start, self.text[start : None if end < 0 else end]

    def name_of(self, value: Value) -> str | None:
        """None for an argument whose place is not known."""
        owner = value.owner
        if isinstance(owner, Block):
            origin = value.origin if self._offsets is None else None
            found = _name_at(self.text, origin) if isinstance(origin, int) else None
            return found[0] if found else None
        if owner not in self.offsets:
            return None
        start = self._start_of(owner)
        written = self.text[start : start + _LONGEST_RESULTS].partition("=")[0]
        position = owner.results.index(value)
        for name, count in re.findall(rf"(%{SUFFIX_ID})(?:\s*:\s*([0-9]+))?", written):
            if position < int(count or 1):
                return f"{name}#{position}" if count else str(name)
            position -= int(count or 1)
        return None


def without_weights(text: str) -> str:
    """With `...` for each long literal or string. The line breaks in one are kept."""
    return _large_literals(_shortened, text) if len(text) > _LONGEST_LITERAL else text


def _shortened(literal: re.Match[str]) -> str:
    text, opening = literal[0], literal[1]
    if len(text) <= (_LONGEST_LITERAL if opening else _LONGEST_STRING):
        return text
    return (f"{opening}..." if opening else '"..."') + "\n" * text.count("\n")


class _MarkingPrinter(Printer):
    """Puts each op's number ahead of its text."""

    ops: list[Operation]

    def operation(self, op: Operation) -> str:
        self.ops.append(op)
        return f"{_MARK}{len(self.ops) - 1}{_MARK}{super().operation(op)}"


class _Weightless(AliasSpeller):
    def payload(self, data: bytes | memoryview) -> str:
        return data[:_LONGEST_LITERAL].hex().upper()  # enough to be left out of its line


def _printed(root: Operation, locations: bool) -> tuple[Source, dict[Operation, int]]:
    """Its text, and where each op starts in that. Only the generic form can show a broken op."""
    with root.context.in_force():
        try:
            verify_operation(root)
            generic = False
        except Error:
            generic = True
        speller = _Weightless(root, use_aliases=root.parent is None, elide_above=None)
        names = names_around(root, generic=generic)
        printer = _MarkingPrinter(speller, names, generic=generic, debug_info=locations)
        printer.ops = []
        outer_speller = FILE_SPELLER.set(speller)
        try:
            first, body, last = speller.finish(printer.operation(root))
        finally:
            FILE_SPELLER.reset(outer_speller)
    pieces = "".join(speller.with_payloads(f"{first}{body}\n{last}")).split(_MARK)
    offsets, offset = {}, 0
    for text, number in zip(pieces[::2], pieces[1::2], strict=False):
        offset += len(text)
        offsets[printer.ops[int(number)]] = offset
    return Source("".join(pieces[::2])), offsets
