"""Scopes in which an unknown op may give an outer name to a value of its own."""

from __future__ import annotations

from irtext.core.tree.operations import Block, Operation, Value
from irtext.core.values.nodes import Type
from irtext.diagnostics import Error
from irtext.syntax.cursor import Cursor
from irtext.syntax.reading.scopes import Scopes, Use


class TolerantScopes(Scopes):
    def __init__(self, cursor: Cursor) -> None:
        super().__init__(cursor)
        self.unknown_op_start = -1
        """Where the innermost open unknown op starts. It may be isolated from above."""
        self.offsets: dict[Value | None, int] = {}
        """Where each block argument is named."""
        self.has_failed = False
        """Whether a use has been refused. No other syntax would make that right."""
        self._hidden: list[dict[str, Value]] = []

    def enter_region(self) -> None:
        super().enter_region()
        self._hidden.append({})

    def leave_region(self) -> None:
        super().leave_region()
        self.values.update(self._hidden.pop())

    def resolve(self, use: Use, type_: Type) -> Value:
        try:
            return super().resolve(use, type_)
        except Error:
            self.has_failed = True
            raise

    def refuse_if_taken(self, name: str, offset: int) -> None:
        self.release(name)
        super().refuse_if_taken(name, offset)

    def define(self, key: str, owner: Operation | Block, position: int, offset: int) -> None:
        self.release(key)
        super().define(key, owner, position, offset)

    def release(self, key: str) -> None:
        """Hide a value from outside the unknown op at hand, until this region ends."""
        if older := self.values.get(key):
            op = older.defining_op
            if (op.offset if op else self.offsets.get(older, 0)) < self.unknown_op_start:
                self._hidden[-1][key] = self.values.pop(key)

    def make_argument(self, key: str, block: Block, offset: int) -> None:
        """Turn a value that the block awaits into its argument, which is named at `offset`."""
        value = self.awaited.pop(key)[0]
        value.owner, value.origin, self.offsets[value] = block, offset, offset
        block.arguments.append(value)
