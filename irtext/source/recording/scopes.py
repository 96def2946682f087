"""Scopes that note where each name is defined, and that outlast a fault."""

from __future__ import annotations

from itertools import chain

from irtext.core.tree.operations import Block, Operation, Value
from irtext.core.values.nodes import Type
from irtext.core.values.opaque import OpaqueType
from irtext.diagnostics import Diagnostic, Error
from irtext.source.recording.record import Mention, Name
from irtext.source.recording.values import ValueRecorder
from irtext.syntax.cursor import Token
from irtext.syntax.reading.scopes import Scopes, Use

UNKNOWN_TYPE = OpaqueType("irtext", "unknown")
"""That of a value which a skipped op defines. Each use may take it for any type."""


def stand_in() -> Operation:
    """An op of which no rule can know anything."""
    return Operation("skipped.op")


class RecordingScopes(Scopes):
    def __init__(self, reader: ValueRecorder) -> None:
        super().__init__(reader)
        self._reader = reader
        self._names = reader.record.names
        self.unknown_op_start = -1
        """Where the innermost open op of unknown syntax starts. It may reuse older names."""
        self.lost_blocks: set[Block] = set()
        """Those that are not defined, or whose arguments could not be read."""
        self._region_starts: list[int] = []
        self._shadowed: list[dict[str, Value]] = []
        self._depths: dict[Value, int] = {}
        """How many regions were open when each value was named."""
        self._typed: dict[tuple[Value, int, Type], Value] = {}
        self._loose: dict[str, list[tuple[Mention, bool]]] = {}
        """Mentions in skipped ops of names that have no value yet, and whether they need one."""
        self._mismatches: dict[Diagnostic, tuple[Value, Type]] = {}
        self._undeclared: set[Value] = set()
        self._nowhere = stand_in()
        self._latest_block = Block(), -1

    def enter_region(self) -> None:
        super().enter_region()
        self._region_starts.append(self._reader.pos if self._region_starts else 0)
        self._shadowed.append({})

    def leave_region(self) -> None:
        if self._awaited_blocks:
            self.lost_blocks.update(self._blocks[label] for label in self._awaited_blocks)
            self._reader.report(self.undefined_blocks())
            self._awaited_blocks.clear()
        self.defined_here = [*dict.fromkeys(self.defined_here)]
        super().leave_region()
        self._region_starts.pop()
        self.values.update(self._shadowed.pop())

    def finish(self) -> None:
        self.give_up_awaiting(0)

    def give_up_awaiting(self, start: int) -> None:
        """Report each name that is still without a value, if it was first used after `start`."""
        names = []
        for name, (_, offset) in reversed(self.awaited.items()):
            if offset < start:
                break
            names.append(name)
        for name, mentions in reversed(self._loose.items()):
            if mentions[0][0].start < start:
                break
            names.append(name)
        groups: dict[str, list[int]] = {}
        for name in names:
            groups.setdefault(name.partition("#")[0], []).extend(self._forget(name))
        for offsets in groups.values():
            self._report_first(offsets)

    def _give_up(self, key: str) -> None:
        self._report_first(self._forget(key))

    def _forget(self, key: str) -> list[int]:
        """Stop awaiting a name. Gives the places that needed it."""
        offsets = [mention.start for mention, is_use in self._loose.pop(key, ()) if is_use]
        if key in self.awaited:
            value, offset = self.awaited.pop(key)
            self._disown(value)
            self._undeclared.add(value)
            offsets.append(offset)
        return offsets

    def _disown(self, value: Value) -> None:
        """Make it the result of an unknown op that is in no block."""
        value.owner = stand_in()
        value.owner.results.append(value)

    def _report_first(self, offsets: list[int]) -> None:
        if offsets:
            self._reader.report(self.undeclared([min(offsets)]))

    # Uses

    def look_up(self, use: Use) -> Value | None:
        """The value that a mention names now, or else the first of its group."""
        found = self.values.get(use[1])
        if found is None:
            key = f"{use[2]}#{number}" if (number := (use[3] or "").lstrip("0")) else use[2]
            awaited = self.awaited.get(key)
            found = awaited[0] if awaited else self.values.get(key) or self.values.get(use[2])
        return found

    def await_loosely(self, mention: Mention, *, is_use: bool) -> None:
        self._loose.setdefault(mention.name, []).append((mention, is_use))

    def is_awaited_loosely(self, name: str) -> bool:
        return name in self._loose

    def is_needed(self, name: str) -> bool:
        """Whether a skipped op waits for a value of this name."""
        return any(is_use for _, is_use in self._loose.get(name, ())[-100:])

    def resolve(self, use: Use, type_: Type) -> Value:
        first = self.values.get(use[2])
        if first and first.type is UNKNOWN_TYPE:
            number = self._cursor.integer_value(use[3] or "0", use.start())
            if number < max(self._names[first].size, 1) or first.owner is self._nowhere:
                return self._with_type(first, number, type_)
        try:
            return super().resolve(use, type_)
        except Error as error:
            if (value := self.look_up(use)) and value.type is not type_:
                self._mismatches[error.diagnostics[0]] = value, type_
            raise

    def _with_type(self, first: Value, number: int, type_: Type) -> Value:
        if (first, number, type_) not in self._typed:
            self._typed[first, number, type_] = value = Value(type_, first.owner)
            _values_of(first.owner).append(value)
        return self._typed[first, number, type_]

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
        self._release(name)
        try:
            super().refuse_if_taken(name, offset)
        except Error as error:
            self._reader.report(error)

    def define(self, key: str, owner: Operation | Block, position: int, offset: int) -> None:
        name = key.partition("#")[0]
        written = Name(name, offset, offset + len(name))
        self._release(key)
        is_taken, awaited = key in self.values, self.awaited.get(key)
        try:
            super().define(key, owner, position, offset)
        except Error as error:
            self._reader.report(error)
            if awaited and not is_taken:
                self._disown(awaited[0])
            self._define_unknown(key, written, self._nowhere)
        self.name(_values_of(owner)[position], written)

    def define_unknown(self, written: Name, owner: Operation | Block) -> None:
        """Give a name to values of unknown type. A second definition is not reported."""
        self._release(written.name)
        self._define_unknown(written.name, written, owner)
        numbered = [key for key in self.awaited if "#" in key] if written.size > 1 else []
        for key in (written.name, *numbered):
            if key in self.awaited and key.partition("#")[0] == written.name:
                used = self.awaited.pop(key)[0]
                used.owner, self._names[used] = owner, written
                _values_of(owner).append(used)

    def _define_unknown(self, key: str, written: Name, owner: Operation | Block) -> None:
        older = self.values.get(key)
        self.values[key] = value = Value(UNKNOWN_TYPE, owner)
        _values_of(owner).append(value)
        self.name(value, written)
        if older is None:
            self.defined_here.append(key)
        else:  # the name still ends with the region that first had it
            self._depths[value] = self._depths[older]

    def name(self, value: Value, written: Name) -> None:
        self._names[value], self._depths[value] = written, len(self._shadowed)
        for mention, _ in self._loose.pop(written.name, ()):
            mention.target = value

    def _release(self, key: str) -> None:
        """Free a name from earlier mentions that can have nothing to do with its definition."""
        start = self._region_starts[-1]
        if key in self.awaited and self.awaited[key][1] < start:
            self._give_up(key)
        if key in self._loose and self._loose[key][0][0].start < start:
            self._give_up(key)
        if key in self.values and self.unknown_op_start >= 0:
            older = self.values[key]
            is_guessed = isinstance(older.owner, Block) and older.type is UNKNOWN_TYPE
            if is_guessed or self._names[older].start < self.unknown_op_start:
                del self.values[key]
                if self._depths[older] < len(self._shadowed):
                    self._shadowed[-1][key] = older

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
