"""Finds the functions of a chunk, in any dialect: the symbols that hold no other symbols."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from irtext.core.tree.symbols import symbol_name
from irtext.source.chunks import Chunk
from irtext.source.recording.reader import read_record
from irtext.source.recording.record import Record, WrittenOp


class Member(NamedTuple):
    """An op at the top of a chunk, or in a module or its like."""

    op: WrittenOp
    symbol: str | None
    is_container: bool


def read_leniently(chunk: Chunk) -> Record:
    """The tool under test may be of any project and any release."""
    return read_record(chunk.source, frameworks=False, later_syntax=True)


def members_of(record: Record) -> list[Member]:
    """In the order of the text. A container comes before what is in it."""
    members = []
    pending = [op for op in reversed(record.ops) if op.parent is None]
    while pending:
        op = pending.pop()
        is_container = _is_container(op)
        members.append(Member(op, symbol_name(op.operation), is_container))
        pending += reversed(list(_children(op))) if is_container else ()
    return members


def _children(op: WrittenOp) -> Iterator[WrittenOp]:
    return (child for region in op.regions for block in region.blocks for child in block.ops)


def _is_container(op: WrittenOp) -> bool:
    if op.name == "builtin.module":
        return True
    blocks = [block.block for region in op.regions for block in region.blocks]
    children = list(_children(op))
    if op.results or any(each.arguments for each in blocks) or any(e.results for e in children):
        return False
    return any(symbol_name(each.operation) or each.name == "builtin.module" for each in children)
