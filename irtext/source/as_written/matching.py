"""Finds what each op, block and value of an edited tree was in the text."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from irtext.core.tree.equivalence import Counterparts
from irtext.core.tree.operations import Block, Operation, Value
from irtext.diagnostics import Source
from irtext.source.as_written.comparing import WrittenComparison, has_same_arguments, is_alike
from irtext.source.recording.record import Record, WrittenBlock, WrittenOp


class Match:
    """An op that has taken over all results of an erased one counts as that one."""

    def __init__(
        self, module: Operation, source: Source, record: Record, moved: Callable[[int], int]
    ) -> None:
        """`moved` takes an offset in `source` to one in the text of the record."""
        self.ops: dict[Operation, WrittenOp] = {}
        self.blocks: dict[Block, WrittenBlock] = {}
        self.counterparts: Counterparts = {}
        self._source, self._moved = source, moved
        self._written = {op.operation: op for op in record.ops}
        self._old_blocks = {
            block.block: block for op in record.ops for each in op.regions for block in each.blocks
        }
        self._old_arguments: dict[int, Value | None] = {}
        """By offset. None where one name serves several regions."""
        for value, name in record.names.items():
            if isinstance(value, Value) and isinstance(value.owner, Block):
                is_shared = name.start in self._old_arguments
                self._old_arguments[name.start] = None if is_shared else value
        ops = [op for op in module.walk() if op is not module or record.module in self._written]
        self._pair_by_offset(ops, record)
        self._find_heirs({*record.ops} - {*self.ops.values()})
        for op, written in self.ops.items():
            self.counterparts.update(zip(op.results, written.operation.results, strict=False))
        for op in sorted((op for op in ops if op.regions), key=lambda op: op not in self.ops):
            self._match_blocks(op)
        self.implied = {
            block.operations[-1] for block in self.blocks if self._ends_as_implied(block)
        }
        """Terminators that the text leaves out, and that are still what it implies."""

    def _pair_by_offset(self, ops: list[Operation], record: Record) -> None:
        """A copy has the offset of its original, which is then the one that has changed least."""
        claims: dict[tuple[int, str], list[Operation]] = {}
        for op in ops:
            if op.source is self._source:
                claims.setdefault((self._moved(op.offset), op.name), []).append(op)
        used = {operand for op in ops for operand in op.operand_list}
        for written in record.ops:
            rivals = claims.pop((written.name_start, written.name), [])
            if len(rivals) > 1:
                rivals.sort(key=partial(self._likeness, written, used), reverse=True)
            self.ops.update(dict.fromkeys(rivals[:1], written))

    def _likeness(self, written: WrittenOp, used: set[Value], op: Operation) -> tuple[int, ...]:
        holder = self.ops.get(op.parent_op) if op.parent_op else None
        makers = (each.defining_op for each in op.operand_list)
        return (
            holder is written.parent,
            is_alike(op, written.operation),
            not used.isdisjoint(op.results),
            sum(maker is None or maker in self.ops for maker in makers),
        )

    def _ends_as_implied(self, block: Block) -> bool:
        written, ops = self.blocks[block], block.operations
        if not ops or ops[-1] in self.ops or len(written.ops) == len(written.block.operations):
            return False
        comparison = WrittenComparison(self.counterparts)
        return not any(comparison.differing(ops[-1], written.block.operations[-1]))

    def _find_heirs(self, erased: set[WrittenOp]) -> None:
        users = list(self.ops) if erased else []
        for user in users:
            operands = self.ops[user].operation.operands
            for new, old in zip(user.operands, operands, strict=False):
                heir, gone = new.defining_op, old.defining_op
                if not (heir and gone) or heir in self.ops or self._written.get(gone) not in erased:
                    continue
                is_in_its_place = new in heir.results[gone.results.index(old) :][:1]
                if is_in_its_place and len(heir.results) == len(gone.results):
                    self.ops[heir] = self._written[gone]
                    erased.remove(self._written[gone])
                    users.append(heir)

    def _match_blocks(self, op: Operation) -> None:
        old_regions = self.ops[op].operation.regions if op in self.ops else ()
        is_from_here = op in self.ops or op.source in (None, self._source)
        for number, region in enumerate(op.regions):
            old = old_regions[number].blocks if number < len(old_regions) else []
            for position, block in enumerate(region.blocks):
                in_its_place = old[position] if position < len(old) else None
                last = self.ops.get(block.operations[-1]) if block.operations else None
                by_last_op = last.operation.parent if last else None
                is_single = len(old) == len(region.blocks) == 1
                guesses = (in_its_place, by_last_op) if is_single else (by_last_op, in_its_place)
                arguments = map(self._argument, block.arguments if is_from_here else ())
                by_argument = (each.block for each in arguments if each)
                for candidate in (next(by_argument, None), *guesses):
                    if candidate in self._old_blocks:
                        self._claim(block, self._old_blocks.pop(candidate))
                        break

    def _argument(self, value: Value) -> Value | None:
        if not isinstance(value.origin, int):
            return None
        return self._old_arguments.get(self._moved(value.origin))

    def _claim(self, block: Block, written: WrittenBlock) -> None:
        self.blocks[block], self.counterparts[block] = written, written.block
        found = [self._argument(each) for each in block.arguments]
        olds = written.block.arguments
        if not has_same_arguments(block, written.block):  # so positions may have shifted
            self._find_by_uses(block, found)
        taken = set(found)
        for position, (argument, old) in enumerate(zip(block.arguments, found, strict=True)):
            if old is None and position < len(olds) and olds[position] not in taken:
                old = olds[position]
            if old:
                self.counterparts[argument] = old

    def _find_by_uses(self, block: Block, found: list[Value | None]) -> None:
        """An argument that stands where a value stood, which is gone, counts as that value."""
        places = {each: at for at, each in enumerate(block.arguments) if found[at] is None}
        taken = {*found, *self.counterparts.values()} if places else set()
        for user in block.parent.walk() if places and block.parent else ():
            olds = self.ops[user].operation.operands if user in self.ops else []
            for new, old in zip(user.operands, olds, strict=False):
                if new in places and old not in taken and len(olds) == len(user.operands):
                    found[places.pop(new)] = old
                    taken.add(old)
