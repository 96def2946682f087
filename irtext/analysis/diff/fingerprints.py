"""Numbers by which like ops of two trees find each other. They guide the matching and no more."""

from __future__ import annotations

from collections.abc import Hashable

from irtext.core.tree.equivalence import Keys, Parts, own_parts
from irtext.core.tree.operations import Operation, Value


class Fingerprints:
    """For the ops of both trees. Equivalent trees get the same numbers."""

    def __init__(self, keys: Keys, old: Operation, new: Operation, *, just_parsed: bool) -> None:
        self.parts: dict[Operation, Parts] = {}
        """`own_parts(op)`, as one object for all ops that have the same."""
        self.shapes: dict[Operation, int] = {}
        """Of the op and the ops within it, whichever values they take."""
        self.histories: dict[Operation, int] = {}
        """Of the op together with all that its operands are computed from."""
        self._of_values: dict[Value, int] = {}
        self._keys, self._just_parsed = keys, just_parsed
        self._known: dict[Hashable, tuple[Parts, int]] = {}
        for root in (old, new):
            self._of_values.clear()  # one tree may use the other's values
            self._enter([root], 0)

    def _enter(self, ops: list[Operation], depth: int) -> None:
        known, parts, shapes, histories = self._known, self.parts, self.shapes, self.histories
        of_values, history_of = self._of_values, self._of_values.get
        for op in ops:
            parts[op], shape = known.get(op.signature) or self._own(op)
            history = hash((shape, *map(history_of, op.operand_list)))
            for region in op.regions:
                for block in region.blocks:
                    for position, argument in enumerate(block.arguments):
                        of_values[argument] = hash((depth, position))
                    self._enter(block.operations, depth + 1)
                    shape = hash((shape, *map(shapes.get, block.operations)))
                    history = hash((history, *map(histories.get, block.operations)))
            shapes[op], histories[op] = shape, history
            for value in op.results:
                of_values[value] = history
                history += 1

    def _own(self, op: Operation) -> tuple[Parts, int]:
        """The shape leaves out the operands' types, which change with the ops that give them."""
        parts = own_parts(op)
        if (found := self._known.get(parts)) is None:
            name, (_, results), *rest = parts
            shape = hash(self._keys.of((name, len(op.operand_list), results, *rest)))
            found = self._known[parts] = parts, shape
        if op.signature and self._just_parsed:
            self._known[op.signature] = found
        return found
