"""Finds the names and comments of ops that were written elsewhere: copies, and other texts' ops."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from functools import cached_property

from attrs import frozen

from irtext.core.tree.operations import Block, Operation, Value
from irtext.core.values.nodes import Node
from irtext.diagnostics import Source
from irtext.source.alignment import opaque_names
from irtext.source.as_written.text import OldText
from irtext.source.recording.reader import read_record
from irtext.source.recording.record import WrittenOp
from irtext.syntax.cursor import SUFFIX_ID
from irtext.syntax.tokens import comments_in

_names_in = re.compile(f"[#!]{SUFFIX_ID}|distinct|dense_resource").findall


class Origin:
    """The text that an inserted op comes from."""

    def __init__(self, source: Source, newline: str) -> None:
        self.record = read_record(source, later_syntax=source.allows_unknown, frameworks=False)
        self.ops = {op.name_start: op for op in self.record.ops}
        self.old = OldText(self.record, newline)
        self.opaque = opaque_names(self.record)

    @cached_property
    def comments_around(self) -> dict[WrittenOp, tuple[list[str], list[str]]]:
        """The lines since the op before, and for the last op of a block those after it."""
        found = {}
        for region in (region for op in self.record.ops for region in op.regions):
            ends = [*(block.start for block in region.blocks[1:]), region.end - 1]
            above = self.lines(region.start + 1, region.blocks[0].start) if region.blocks else []
            for block, end in zip(region.blocks, ends, strict=False):
                position = block.header_end
                above += comments_in(self.old.text[block.start : position])
                for op in block.ops:
                    above += self.lines(position, op.start)
                    position = self.old.tail(op)
                    below = self.lines(position, end) if op is block.ops[-1] else []
                    found[op], above = (above, below), []
        return found

    def can_travel(self, spelling: str) -> bool:
        """Whether it means the same in any text: it names no alias, `distinct` id or resource."""
        names = _names_in(spelling)
        return all(name[0] in "#!" and name not in self.record.aliases for name in names)

    def lines(self, start: int, end: int) -> list[str]:
        """The comments and the blank lines of a stretch between tokens."""
        lines = [line.lstrip(" \t").rstrip("\r") for line in self.old.text[start:end].split("\n")]
        if not all(line.startswith("//") for line in lines if line):
            return []  # an excerpt may be misread
        return [line for at, line in enumerate(lines[:-1]) if at or line]


@frozen
class InsertedOp:
    origin: Origin
    written: WrittenOp
    above: list[str]
    below: list[str]

    @property
    def after(self) -> str:
        """The comment on its last line."""
        return self.origin.old.text[self.written.end : self.origin.old.tail(self.written)].rstrip(
            " \t"
        )


class InsertedOps:
    def __init__(self, module: Operation, matched: Collection[Operation], newline: str) -> None:
        self.ops: dict[Operation, InsertedOp] = {}
        self.names: dict[Value | Block, str] = {}
        """Those of blocks and their arguments."""
        self.aliases: dict[Node, str] = {}
        origins: dict[Source, Origin] = {}
        for op in module.walk():
            if op is module or op in matched or not op.source or _is_implied(op):
                continue
            if op.source not in origins:
                origins[op.source] = Origin(op.source, newline)
                for name, value in origins[op.source].record.aliases.items():
                    self.aliases.setdefault(value, name)
            written = origins[op.source].ops.get(op.offset)
            if written and written.name == op.name:
                self._admit(op, origins[op.source], written)

    def _admit(self, op: Operation, origin: Origin, written: WrittenOp) -> None:
        holder = self.ops.get(op.parent_op) if op.parent_op else None
        if holder and holder.written is written.parent:
            above, below = origin.comments_around[written]
        else:
            lead = origin.lines(origin.old.lead(written), written.start)
            above, below = [line for line in lead if line], []
        self.ops[op] = InsertedOp(origin, written, above, below)
        for new, old in _named_alike(op, written.operation):
            if name := origin.record.names.get(old):
                self.names[new] = name.name


def _is_implied(op: Operation) -> bool:
    holder = op.parent_op
    return holder is not None and holder.name != "builtin.module" and holder.place == op.place


def _named_alike(new: Operation, old: Operation) -> Iterator[tuple[Value | Block, Value | Block]]:
    for region, old_region in zip(new.regions, old.regions, strict=False):
        for block, old_block in zip(region.blocks, old_region.blocks, strict=False):
            yield block, old_block
            by_origin = {each.origin: each for each in old_block.arguments}
            for position, argument in enumerate(block.arguments):
                if isinstance(argument.origin, int) and argument.origin in by_origin:
                    yield argument, by_origin[argument.origin]
                elif len(block.arguments) == len(old_block.arguments):
                    yield argument, old_block.arguments[position]
