"""What may be written at a place in a half-typed text, and which values are in scope there."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from enum import Enum, auto
from itertools import chain, groupby
from typing import NamedTuple

from irtext.core.context.registry import find_op
from irtext.core.tree.operations import Value
from irtext.source.encodings import ENCODING_START
from irtext.source.recording.record import Record, WrittenOp, WrittenRegion
from irtext.sparse.reader import FORMATS
from irtext.syntax.tokens import CLOSER_OF, TokenIndex
from irtext.syntax.unknown import layout

_LONGEST_WORD, _LONGEST_ENCODING = 200, 4000

_word_before = re.compile(r"(?:[%^@#!][\w$.-]*+|(?<![\w$.])[\w$.]*+)\Z", re.ASCII).search
_encodings_in = re.compile(ENCODING_START).finditer


class Slot(Enum):
    PROSE = auto()
    """A comment or a string."""
    OP_NAME = auto()
    ENCODING_KEY = auto()
    LEVEL_FORMAT = auto()
    LEVEL_PROPERTY = auto()
    OTHER = auto()


class TypedWord(NamedTuple):
    """What has been typed up to a cursor, with its sigil. It may be empty."""

    start: int
    typed: str
    slot: Slot


def word_before(text: str, offset: int) -> TypedWord:
    line_start = text.rfind("\n", 0, offset) + 1
    found = _word_before(text, max(line_start, offset - _LONGEST_WORD), offset)
    start = found.start() if found else offset
    return TypedWord(start, text[start:offset], _slot(text, line_start, start))


def _slot(text: str, line_start: int, start: int) -> Slot:
    lead = text[line_start:start]
    # One more letter shows whether a string is still open.
    if not TokenIndex(f"{lead}x").is_code(len(lead)):
        return Slot.OP_NAME if lead.endswith('"') and _precedes_an_op(lead[:-1]) else Slot.PROSE
    return _slot_in_encoding(text, start) or (Slot.OP_NAME if _precedes_an_op(lead) else Slot.OTHER)


def _precedes_an_op(lead: str) -> bool:
    lead = lead.rpartition("{")[2].strip()
    results = layout.RESULTS(lead, 0)
    return len(lead) == (results.end() if results else 0)


def _slot_in_encoding(text: str, start: int) -> Slot | None:
    openings = list(_encodings_in(text, max(start - _LONGEST_ENCODING, 0), start))
    if not openings:
        return None
    tokens = TokenIndex(text[openings[-1].end() : start])
    innermost, previous = None, ""  # the last bracket that is still open, with the token before it
    for found in tokens.between(0, len(tokens.text)):
        if found[1] in CLOSER_OF and not tokens.end_of_brackets(found.start()):
            innermost = found[1], previous
        if not innermost or found[1][0] == "%":  # it has ended, or was left unfinished
            return None
        previous = found[1]
    match innermost, previous:
        case ("{", "<"), "{" | ",":
            return Slot.ENCODING_KEY
        case ("(", "->"), ":":
            return Slot.LEVEL_FORMAT
        case ("(", keyword), "(" | "," if keyword in FORMATS:
            return Slot.LEVEL_PROPERTY
    return Slot.OTHER


def regions_around(record: Record, offset: int) -> Iterator[tuple[WrittenOp, WrittenRegion]]:
    """From the inside out."""
    index = bisect_right(record.ops, offset, key=lambda op: op.start)
    op = record.ops[index - 1] if index else None
    while op:
        for region in op.regions:
            if region.start < offset and (offset < region.end or not region.is_closed):
                yield op, region
        op = op.parent


def values_in_scope(record: Record, offset: int) -> dict[str, Value]:
    """Those defined before `offset`, by how a use would spell them. The nearest come first."""
    found: dict[str, Value] = {}
    for values in _values_before(record, offset):
        for name, value in spellings(record, values):
            found.setdefault(name, value)
    return found


def spellings(record: Record, values: list[Value]) -> Iterator[tuple[str, Value]]:
    """How a use names each of an op's results or a block's arguments: `%a`, or `%r#1`."""
    named = (value for value in values if value in record.names)
    for name, group in groupby(named, key=record.names.__getitem__):
        members = list(group)
        for number, value in enumerate(members):
            yield f"{name.name}#{number}" if len(members) > 1 else name.name, value


def _values_before(record: Record, offset: int) -> Iterator[list[Value]]:
    def results(ops: list[WrittenOp]) -> Iterator[list[Value]]:
        return (op.operation.results for op in reversed(ops) if _is_over(record, op, offset))

    for op, region in regions_around(record, offset):
        for block in reversed(region.blocks):
            if block.header_end <= offset:
                yield from chain(results(block.ops), [block.block.arguments])
        if (definition := find_op(op.name)) and definition.is_isolated:
            return
    yield from results([op for op in record.ops if not op.parent])


def _is_over(record: Record, op: WrittenOp, offset: int) -> bool:
    """A half-typed op goes on to the end of its line."""
    if op.end > offset:
        return False
    return not op.faults or record.source.text.find("\n", op.end, offset) >= 0
