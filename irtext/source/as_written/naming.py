"""Keeps the names that values and blocks have in the text, and finds free ones for the rest."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Collection, Iterator
from functools import cached_property
from itertools import count

from attrs import define

from irtext.core.tree.operations import Block, Operation, Region, Value
from irtext.source.alignment import longest_rising_run
from irtext.source.as_written.inserted import InsertedOps
from irtext.source.as_written.matching import Match
from irtext.source.recording.record import Record
from irtext.syntax.printing.naming import Names


@define(eq=False)
class _Group:
    """Values that share one name, and the stretch of the text in which no other may have it."""

    values: list[Value]
    wanted: str | None
    has_moved: bool
    scope: Operation
    start: int
    end: int = 0


class WrittenNames:
    """What stays in its place keeps its name. What has moved keeps it if it is free there."""

    def __init__(
        self,
        module: Operation,
        record: Record,
        match: Match,
        inserted: InsertedOps,
        unwritten: Collection[Operation],
    ) -> None:
        """What only the `unwritten` ops use needs no name."""
        self._unwritten, self._inserted = unwritten, inserted
        self.names: dict[Value | Block, str] = {}
        self.results: dict[Operation, list[tuple[str, int]]] = {}
        """The name and the size of each group of an op's results."""
        self.unmoved: set[Operation] = set()
        """Ops that are in their old block, in their old order."""
        self._module, self._record, self._match = module, record, match
        self._clock = self._unknown_depth = 0
        self._ends_in_unknown_ops: set[int] = set()
        self._uses: dict[Value, list[int]] = {}
        self._groups: list[_Group] = []
        self._stretches: dict[str, list[tuple[int, int]]] = {}
        self._taken: dict[Operation, set[str]] = {}
        self._numbers: dict[tuple[Operation, str], Iterator[int]] = {}
        self._visit_region(module.regions[0], module, has_moved=False)
        self._assign()

    @cached_property
    def _hints(self) -> Names:
        return Names(self._module, generic=False)

    def _visit_region(self, region: Region, scope: Operation, *, has_moved: bool) -> None:
        groups: list[_Group] = []
        self._name_blocks(region)
        self._clock += 1
        for block in region.blocks:
            old = self._old_block(block)
            owner = self._match.ops.get(region.parent) if region.parent else None
            is_at_home = old is not None and (not owner or old.parent_op is owner.operation)
            moved = has_moved or not is_at_home or (not owner and region.parent is not self._module)
            for argument in block.arguments:
                name = self._old_name(argument)
                groups.append(_Group([argument], name, moved, scope, self._clock))
            self._find_unmoved(block, old)
            for op in block.operations:
                groups += self._visit_op(op, scope, has_moved=moved or op not in self.unmoved)
        self._clock += 1
        for group in groups:
            group.end = self._clock
        if self._unknown_depth:
            self._ends_in_unknown_ops.add(self._clock)
        self._groups += groups

    def _old_name(self, named: Value | Block) -> str | None:
        name = self._record.names.get(self._match.counterparts.get(named, named))
        return name.name if name else self._inserted.names.get(named)

    def _old_block(self, block: Block) -> Block | None:
        if block is self._module.body:
            return self._record.module.body
        return self._match.blocks[block].block if block in self._match.blocks else None

    def _find_unmoved(self, block: Block, old: Block | None) -> None:
        written = [self._match.ops.get(op) for op in block.operations]
        starts = [op.start if op and op.operation.parent is old else None for op in written]
        self.unmoved.update(block.operations[at] for at in longest_rising_run(starts))

    def _visit_op(self, op: Operation, scope: Operation, *, has_moved: bool) -> Iterator[_Group]:
        self._clock += 1
        for operand in () if op in self._unwritten else op.operand_list:
            self._uses.setdefault(operand, []).append(self._clock)
        is_scope = bool(op.definition and op.definition.is_isolated)
        for region in op.regions:
            self._unknown_depth += bool(op.syntax)
            self._visit_region(region, op if is_scope else scope, has_moved=has_moved)
            self._unknown_depth -= bool(op.syntax)
        self._clock += 1
        inserted = self._inserted.ops.get(op)
        written = inserted.written if inserted else self._match.ops.get(op)
        names = [(each.name, each.size) for each in written.results] if written else []
        if sum(size for _, size in names) == len(op.results):
            position = 0
            for name, size in names:
                values, position = op.results[position : position + size], position + size
                yield _Group(values, name, has_moved, scope, self._clock)
        elif op.results:
            yield _Group(op.results, None, has_moved, scope, self._clock)

    def _name_blocks(self, region: Region) -> None:
        unnamed, taken = [], set()
        for block in region.blocks:
            label = self._old_name(block)
            if label and label not in taken:
                self.names[block] = label
                taken.add(label)
            else:
                unnamed.append(block)
        free = (f"^bb{number}" for number in count() if f"^bb{number}" not in taken)
        self.names.update(zip(unnamed, free, strict=False))

    def _assign(self) -> None:
        chosen: dict[_Group, str] = {}
        for group in sorted(self._groups, key=lambda each: each.has_moved):
            uses = (self._uses.get(value, [group.start])[0] for value in group.values)
            group.start = min(group.start, *uses)
            if group.wanted and (
                self._claim(group.wanted, group) or self._stays_hidden(group.wanted, group)
            ):
                chosen[group] = group.wanted
        for group in self._groups:
            name = chosen.get(group) or self._fresh_name(group)
            if name and (op := group.values[0].defining_op):
                self.results.setdefault(op, []).append((name, len(group.values)))
            for number, value in enumerate(group.values):
                self.names[value] = f"{name}#{number}" if len(group.values) > 1 else name

    def _claim(self, name: str, group: _Group) -> bool:
        stretches = self._stretches.setdefault(name, [])
        at = bisect_left(stretches, (group.start, group.start))
        if (at and stretches[at - 1][1] >= group.start) or (
            at < len(stretches) and stretches[at][0] <= group.end
        ):
            return False
        stretches.insert(at, (group.start, group.end))
        self._taken.setdefault(group.scope, set()).add(name)
        return True

    def _stays_hidden(self, name: str, group: _Group) -> bool:
        """An unknown op may reuse the name in its regions, as long as the value is unused there."""
        stretches = self._stretches[name]
        first, last = (bisect_left(stretches, (at, at)) for at in (group.start, group.end))
        if group.has_moved or (first and stretches[first - 1][1] >= group.start):
            return False
        uses = sorted(at for value in group.values for at in self._uses.get(value, ()))
        for start, end in stretches[first:last]:
            if end not in self._ends_in_unknown_ops or bisect_left(uses, start) < bisect_left(
                uses, end
            ):
                return False
        if first == last:
            return False
        stretches[first:last] = [(group.start, group.end)]
        self._taken.setdefault(group.scope, set()).add(name)
        return True

    def _fresh_name(self, group: _Group) -> str:
        """One that nothing else in the function has. Results that had none and need none get ""."""
        op = group.values[0].defining_op
        written = self._match.ops.get(op) if op else None
        is_unused = not any(value in self._uses for value in group.values)
        if written and not written.results and is_unused:
            return ""
        name = group.wanted or self._hints.values[group.values[0]].partition("#")[0]
        stem = (
            "%" if name[1].isdigit() else "%arg" if name[1:].rstrip("0123456789") == "arg" else ""
        )
        stem = stem or f"{name}_"
        numbers = self._numbers.setdefault((group.scope, stem), count())
        taken = self._taken.setdefault(group.scope, set())
        name = f"%{next(numbers)}" if stem == "%" else name
        while name in taken or not self._claim(name, group):
            name = f"{stem}{next(numbers)}"
        return name
