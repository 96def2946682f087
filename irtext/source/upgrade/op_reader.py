"""A cursor for the rules that upgrade ops. It reads their parts as spans of text."""

from __future__ import annotations

import builtins
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import TypeVar

from attrs import frozen

from irtext.diagnostics import Error, Source
from irtext.ir.attributes import IntegerAttr
from irtext.ir.nodes import Node
from irtext.source.outline import Outline, Statement
from irtext.source.recorder import Record
from irtext.source.tokens import COMMENT, QUOTED, Entry, peek, read_entries
from irtext.syntax.cursor import SUFFIX_ID, Cursor, Token, token
from irtext.syntax.dialect_values import body_end
from irtext.syntax.edits import Edit

N = TypeVar("N", bound=Node)

_OPERAND = token(rf"%{SUFFIX_ID}(?:#[0-9]++)?")
_mentions_in = re.compile(rf"{COMMENT}|{QUOTED}|(%{SUFFIX_ID})(?:#([0-9]{{1,9}}))?").finditer
_is_integer = re.compile(r"[0-9]+").fullmatch


@frozen
class Piece:
    """An operand, a type or a result's name, as it is written."""

    start: int
    end: int
    text: str

    def becomes(self, text: str) -> Edit:
        return Edit(self.start, self.end, text)

    def followed_by(self, text: str) -> Edit:
        return Edit(self.end, self.end, text)


class Unfamiliar(Error):
    """The op has neither today's syntax nor any older one that a rule knows."""

    def __init__(self) -> None:
        super().__init__("its syntax is not that of any release from 13 to 18")


class OpReader(Cursor):
    """After `enter`, it stands just past the name of `op`."""

    op: Statement

    def __init__(self, outline: Outline) -> None:
        super().__init__(outline.source)
        self.outline = outline
        self.op_names = {op.name for op in outline.ops}
        self.has_changed_pointers = False

    def enter(self, op: Statement) -> None:
        self.op = op
        self.move_to(op.name_end)

    def renamed(self, name: str) -> Edit:
        op = self.op
        return Edit(op.name_start, op.name_end, f'"{name}"' if op.is_generic else name)

    def at_word(self, *words: str) -> bool:
        """Whether the op goes on with one of these words."""
        return self.pos < self.op.end and self.peek_keyword() in words

    def take(self, expected: str) -> Piece:
        """Take this punctuation or keyword."""
        start = self.pos
        if not (self.accept_keyword if expected[0].isalpha() else self.accept)(expected):
            raise Unfamiliar
        return Piece(start, start + len(expected), expected)

    def operand(self) -> Piece:
        found = self.match(_OPERAND)
        if not found:
            raise Unfamiliar
        return Piece(*found.span(1), found[1])

    def size(self) -> Piece:
        """An operand or a number."""
        if self.at_end or not _is_integer((found := peek(self))[1]):
            return self.operand()
        self.pos = found.end()
        return Piece(*found.span(1), found[1])

    def type(self) -> Piece:
        """Any type but a function's, even one that cannot be parsed."""
        if self.pos >= self.op.end or not (self.at("!") or self.peek_keyword()):
            raise Unfamiliar
        start, end = peek(self).span(1)
        if self.text.startswith("<", end):
            # Shown only the op, the search for an unclosed bracket ends soon.
            end += body_end(Cursor(Source(self.text[end : max(end + 1, self.op.end)])), 0)
        self.move_to(end)
        return Piece(start, end, self.text[start:end])

    def entries(self) -> dict[str, Entry]:
        """The op's attribute dictionary, if that is next."""
        return {entry.key: entry for entry in read_entries(self)}

    def skip_to(self, *tokens: str) -> None:
        """Go to the first of these tokens within the op."""
        while self.pos < self.op.end:
            found = peek(self)
            if found[1] in tokens:
                return
            self.pos = found.end()
        raise Unfamiliar

    def value_at(self, offset: int, kind: builtins.type[N]) -> N:
        """The type or attribute that starts at `offset`, which a rule needs to be of this kind."""
        record = next(iter(self.values_between(offset, offset + 1)), None)
        if record is None or not isinstance(record.value, kind):
            line = self.text[offset : offset + 60].partition("\n")[0].strip()
            raise Error(f"it depends on '{line}', which cannot be read as {kind.__name__}")
        return record.value

    def values_between(self, start: int, end: int) -> Sequence[Record]:
        values = self.outline.values
        first, last = (bisect_left(values, at, key=lambda each: each.start) for at in (start, end))
        return values[first:last]

    def constant_of(self, operand: Piece) -> int | None:
        """The integer that the operand is, if a constant op in scope defines it."""
        candidates = self._constants.get(operand.text, [])
        before = bisect_left(candidates, self.op.start, key=lambda op: op.start)
        # A name cannot be defined again while it is in scope, so only the latest one can be.
        if not before or candidates[before - 1].region.end < self.op.start:
            return None
        definition = candidates[before - 1]
        values = self.values_between(definition.name_end, definition.end)
        return next((v.value for _, _, v in values if isinstance(v, IntegerAttr)), None)

    def mentions(self, name: str, start: int, end: int) -> list[Token]:
        """Where `%name` stands between two offsets. Group 2 is the number in `%name#1`."""
        mentions = self._mentions.get(name, [])
        first, last = (bisect_left(mentions, at, key=re.Match.start) for at in (start, end))
        return mentions[first:last]

    @cached_property
    def _mentions(self) -> dict[str, list[Token]]:
        mentions = defaultdict(list)
        for found in _mentions_in(self.text):
            mentions[found[1]].append(found)
        return mentions

    @cached_property
    def _constants(self) -> dict[str, list[Statement]]:
        constants = defaultdict(list)
        for op in self.outline.ops:
            if op.name in ("arith.constant", "std.constant", "func.constant", "constant"):
                for result in op.results:
                    constants[result.name].append(op)
        return constants


def refill(slots: Iterable[Piece], texts: Iterable[str]) -> Iterator[Edit]:
    """Put new texts in the places of old ones. What stands between the places does not move."""
    for slot, text in zip(slots, texts, strict=True):
        if slot.text != text:
            yield slot.becomes(text)


def in_parentheses(pieces: Sequence[Piece]) -> list[str]:
    texts = [piece.text for piece in pieces]
    texts[0] = "(" + texts[0]
    texts[-1] += ")"
    return texts
