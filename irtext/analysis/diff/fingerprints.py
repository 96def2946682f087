"""Numbers by which like ops of two trees find each other. They guide the matching and no more."""

from __future__ import annotations

from collections.abc import Hashable

from irtext.core.tree.equivalence import Keys, Parts, own_parts
from irtext.core.tree.operations import Block, Operation, Value


class Fingerprints:
    """For the ops of both trees. Equivalent trees get the same numbers."""

    def __init__(self, keys: Keys, *roots: Operation) -> None:
        self.parts: dict[Operation, Parts] = {}
        """`own_parts(op)`, as one object for all ops that have the same."""
        self.shapes: dict[Operation, int] = {}
        """Of the op and the ops within it, whichever values they take."""
        self.histories: dict[Operation | Value, int] = {}
        """Of the op or value together with all that it is computed from."""
        self._keys = keys
        self._known: dict[Hashable, tuple[Parts, int]] = {}
        for root in roots:
            self._enter([root], 0)

    def _enter(self, ops: list[Operation], depth: int) -> None:
        known, parts, shapes, histories = self._known, self.parts, self.shapes, self.histories
        for op in ops:
            # `own_parts` is slow, and few ops differ in what it reads.
            read: list[object] = [op.name, op.stated_properties, len(op.successors)]
            sources = []
            for value in op.operand_list:
                read.append(value.type)
                sources.append(histories.get(value, 0))
            read.append(op.definition)
            for value in op.results:
                read.append(value.type)
            if op.attribute_dict:
                read += op.attribute_dict.items()
            if op.regions:
                read.append(len(op.regions))
                if op.definition and op.definition.derived_attributes:
                    read.append(own_parts(op))
            found = known.get(summary := tuple(read)) or known.setdefault(summary, self._own(op))
            parts[op], shape = found
            for region in op.regions:
                for block in region.blocks:
                    self._enter_block(block, depth + 1)
                    shape = hash((shape, *map(shapes.__getitem__, block.operations)))
                    sources += map(histories.__getitem__, block.operations)
            shapes[op] = shape
            histories[op] = history = hash((shape, *sources))
            for value in op.results:
                histories[value] = history
                history += 1

    def _enter_block(self, block: Block, depth: int) -> None:
        for position, argument in enumerate(block.arguments):
            self.histories[argument] = hash((depth, position))
        self._enter(block.operations, depth)

    def _own(self, op: Operation) -> tuple[Parts, int]:
        """The operands' types are left out, since they change with the ops that give them."""
        name, (_, results), *rest = parts = own_parts(op)
        return parts, hash(self._keys.of((name, len(op.operand_list), results, *rest)))
