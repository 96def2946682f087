"""Which op, block and value of the new tree each one of the old tree has become."""

from __future__ import annotations

from collections.abc import Container, Hashable, Iterable

from irtext.core.tree.operations import Block, Operation, Value


class Pairing:
    """Each map leads from old to new. Two ops with regions may be paired despite their names."""

    def __init__(self, shapes: dict[Operation, int]) -> None:
        self._shapes = shapes
        self.ops: dict[Operation, Operation] = {}
        self.blocks: dict[Block, Block] = {}
        self.values: dict[Value, Value] = {}
        self.origins: dict[Operation, Operation] = {}
        """`ops` the other way round."""
        self.taken_blocks: set[Block] = set()
        self.unopened: list[Operation] = []
        """The old ops whose regions are yet to be paired."""
        self._taken: dict[Value, Value] = {}

    def add(self, pairs: Iterable[tuple[Operation, Operation]]) -> None:
        ops, origins, values, taken = self.ops, self.origins, self.values, self._taken
        for old, new in pairs:
            ops[old], origins[new] = new, old
            if len(old.results) == 1 == len(new.results):
                result = new.results[0]
                values[old.results[0]] = taken[result] = result
            elif old.results:
                self._add_values(old.results, new.results)
            if old.regions:
                self.unopened.append(old)

    def add_blocks(self, old: Block, new: Block) -> None:
        self.blocks[old] = new
        self.taken_blocks.add(new)
        self._add_values(old.arguments, new.arguments)

    def _add_values(self, old: list[Value], new: list[Value]) -> None:
        """If one was added or removed, only their users can tell which is which."""
        if len(old) == len(new):
            self.values.update(zip(old, new, strict=True))
            self._taken.update(zip(new, new, strict=True))

    def remove(self, old: Operation | None) -> None:
        """For an op without regions."""
        if old in self.ops:
            del self.origins[self.ops.pop(old)]
            for result in old.results:
                if result in self.values:
                    del self._taken[self.values.pop(result)]

    def is_taken(self, new: Value) -> bool:
        return new in self._taken

    def with_sources(
        self,
        ops: list[Operation],
        labels: list[Hashable],
        wanted: Container[Hashable],
        *,
        are_old: bool,
    ) -> list[Hashable]:
        """Each wanted label, followed by its op's operands as the new tree has them.

        An operand that is not paired goes by the shape of the op that gives it.
        """
        paired, shape_of = (self.values if are_old else self._taken).get, self._shapes.get
        found: list[Hashable] = []
        for op, label in zip(ops, labels, strict=True):
            sources: tuple[Hashable, ...] = (label,)
            if label in wanted:
                for value in op.operand_list:
                    sources += (paired(value) or shape_of(value.owner),)  # type: ignore[arg-type]
            found.append(sources)
        return found

    def take_the_same(self, old: Operation, new: Operation) -> bool:
        ours = self.with_sources([old], [0], [0], are_old=True)
        return ours == self.with_sources([new], [0], [0], are_old=False)
