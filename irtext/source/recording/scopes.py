"""Scopes that note where each name is defined, and that outlast a fault."""

from __future__ import annotations

from itertools import chain, takewhile

from irtext.core.tree.operations import Block, Operation, Value
from irtext.core.values.custom_syntax import UNKNOWN_TYPE
from irtext.core.values.nodes import Type
from irtext.diagnostics import Diagnostic, Error
from irtext.source.recording.record import Name
from irtext.source.recording.values import ValueRecorder
from irtext.syntax.cursor import Token
from irtext.syntax.reading.scopes import Use, agree_on_type
from irtext.syntax.unknown.scopes import TolerantScopes

BROKEN_OP = "broken.op"
"""The name under which the tree has an op that is at fault, so that no rule takes it for known."""


class RecordingScopes(TolerantScopes):
    def __init__(self, reader: ValueRecorder) -> None:
        super().__init__(reader)
        self._reader = reader
        self._names = reader.record.names
        self.lost_blocks: set[Block] = set()
        """Those that are not defined, or whose arguments could not be read."""
        self.never_defined: set[int] = set()
        """Where each name is first used that an op around the whole text could define."""
        self._region_starts: list[int] = []
        self._mismatches: dict[Diagnostic, tuple[Value, Type]] = {}
        self._undeclared: set[Value] = set()
        self._latest_block = Block(), -1

    def enter_region(self) -> None:
        super().enter_region()
        self._region_starts.append(self._reader.pos if self._region_starts else 0)

    def leave_region(self) -> None:
        if self._awaited_blocks:
            self.lost_blocks.update(self._blocks[label] for label in self._awaited_blocks)
            self._reader.report(self.undefined_blocks())
            self._awaited_blocks.clear()
        self.defined_here = [*dict.fromkeys(self.defined_here)]
        super().leave_region()
        self._region_starts.pop()

    def finish(self) -> None:
        self.never_defined = {offset for _, offset in self.awaited.values()}
        self.give_up_awaiting(0)

    def give_up_awaiting(self, start: int) -> None:
        """Report each name that is still without a value, if it was first used after `start`."""
        recent = takewhile(lambda item: item[1][1] >= start, reversed(self.awaited.items()))
        firsts: dict[str, int] = {}
        for key, (_, offset) in list(recent):
            firsts[key.partition("#")[0]] = offset
            self._disown(self._forget(key))
        for offset in firsts.values():
            self._reader.report(self.undeclared([offset]))

    def _forget(self, key: str) -> Value:
        value = self.awaited.pop(key)[0]
        self._undeclared.add(value)
        return value

    def _disown(self, value: Value) -> Value:
        """Make it the result of a broken op that is in no block."""
        value.owner = Operation(BROKEN_OP)
        value.owner.results.append(value)
        return value

    # Uses

    def look_up(self, use: Use) -> Value | None:
        """The value that a mention names now, or else the first of its group."""
        found = self.values.get(use[1])
        if found is None:
            key = f"{use[2]}#{number}" if (number := (use[3] or "").lstrip("0")) else use[2]
            awaited = self.awaited.get(key)
            found = awaited[0] if awaited else self.values.get(key) or self.values.get(use[2])
        return found

    def resolve(self, use: Use, type_: Type) -> Value:
        first = self.values.get(use[2])
        if first and (op := first.defining_op) and op.name == BROKEN_OP:
            return self._result_of_broken_op(first, use, type_)
        try:
            return super().resolve(use, type_)
        except Error as error:
            if (value := self.look_up(use)) and value.type is not type_:
                self._mismatches[error.diagnostics[0]] = value, type_
            raise

    def _result_of_broken_op(self, first: Value, use: Use, type_: Type) -> Value:
        """Its types and the number of its results may be the fault, so any will do."""
        value = self.values.get(use[1])
        if not value or not agree_on_type(value, type_):
            assert first.defining_op
            value = Value(type_, first.owner)
            self._names[value] = self._names[first]
            first.defining_op.results.append(value)
        return value

    def drop_follow_on_faults(self) -> None:
        """If all uses of a value agree on a type that it does not have, that is one fault."""
        if not self._mismatches:
            return
        record = self._reader.record
        used = set(chain.from_iterable(op.operation.operands for op in record.ops if not op.faults))
        seen, follow_ons = set(), set()
        for fault, (value, type_) in self._mismatches.items():
            if value in self._undeclared or ((value, type_) in seen and value not in used):
                follow_ons.add(fault)
            seen.add((value, type_))
            owner = value.defining_op or (value.block and value.block.parent_op)
            if owner and value not in used:
                record.mistyped.add(owner)
        record.faults = [fault for fault in record.faults if fault not in follow_ons]

    # Definitions

    def define_if_new(self, name: str, value: Value) -> bool:
        return False  # `define` is told where the name stands

    def refuse_if_taken(self, name: str, offset: int) -> None:
        try:
            super().refuse_if_taken(name, offset)
        except Error as error:
            self._reader.report(error)

    def define(self, key: str, owner: Operation | Block, position: int, offset: int) -> None:
        name = key.partition("#")[0]
        written = Name(name, offset, offset + len(name))
        self.release(key)
        is_taken, awaited = key in self.values, self.awaited.get(key)
        try:
            super().define(key, owner, position, offset)
        except Error as error:
            if not (isinstance(owner, Operation) and owner.name == BROKEN_OP):
                self._reader.report(error)
            if awaited and not is_taken:
                self._disown(awaited[0])
            self.values[key] = value = self._disown(Value(UNKNOWN_TYPE, owner))
            self._names[value] = written
            if not is_taken:
                self.defined_here.append(key)
        self._names[_values_of(owner)[position]] = written

    def release(self, key: str) -> None:
        """A use before this region has nothing to do with a definition in it."""
        if key in self.awaited and (offset := self.awaited[key][1]) < self._region_starts[-1]:
            self._disown(self._forget(key))
            self._reader.report(self.undeclared([offset]))
        super().release(key)

    def make_argument(self, key: str, block: Block, offset: int) -> None:
        super().make_argument(key, block, offset)
        self._names[block.arguments[-1]] = Name(key, offset, offset + len(key))

    def define_block(self, label: Token) -> Block:
        try:
            block = super().define_block(label)
        except Error as error:
            self._reader.report(error)
            self.lost_blocks.add(self._blocks[label[1]])
            block = Block()
        self._names[block] = Name(label[1], *label.span(1))
        self._latest_block = block, label.start()
        return block

    def block_defined_at(self, offset: int) -> Block:
        """The block whose label has just been read there, or else a new one."""
        block, start = self._latest_block
        return block if start == offset else Block()


def _values_of(owner: Operation | Block) -> list[Value]:
    return owner.arguments if isinstance(owner, Block) else owner.results
