"""An index from each value to the ops that use it, which follows every way of editing a tree."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from typing import TYPE_CHECKING, Any

from irtext.collector import collector_paused
from irtext.core.tree.symbol_uses import SymbolUses
from irtext.core.values.custom_syntax import UNKNOWN_TYPE

if TYPE_CHECKING:
    from irtext.core.tree.operations import Block, Operation, Region, Value

_set_quietly = list.__setitem__


def use_index_of(block: Block) -> UseIndex:
    """That of the whole tree around the block. The first question about a tree builds it."""
    index = block.use_index
    return index if index and index.top.parent is None else UseIndex(block)


class UseIndex:
    """Each block of the tree holds it, and tells it of the ops that come and go."""

    def __init__(self, part: Any) -> None:
        while part.parent is not None:
            part = part.parent
        self.top: Operation | Region | Block = part
        self.changes = 0
        self.touched: list[Operation] | None = None
        """If it is a list, the ops around each change are added to it."""
        self._users: dict[Value, Operation | dict[Operation, None]] = {}
        """Most values have one user. A dict for each would be work for the garbage collector."""
        self._changed_ops: dict[Operation, None] = {}
        self._earlier_blocks: dict[Region, list[Block]] = {}
        self._symbols: SymbolUses | None = None
        with collector_paused():
            for region in getattr(part, "regions", [part]):
                for block in getattr(region, "blocks", [region]):
                    self.note_block(block, is_added=True)

    def users(self, value: Value) -> Collection[Operation]:
        if self._changed_ops or self._earlier_blocks:
            self.catch_up()
        users = self._users.get(value)
        return users if isinstance(users, dict) else () if users is None else (users,)

    @property
    def symbols(self) -> SymbolUses:
        """The uses of symbols, which are indexed when they are first asked for."""
        self.catch_up()
        self._symbols = self._symbols or SymbolUses(self.top.walk())
        return self._symbols

    def reroute(self, old: Value, new: Value, users: Iterable[Operation] | None = None) -> None:
        """Make these users of `old`, or all, take `new`, but for the op that defines `new`."""
        all_users = self.users(old)
        if new.type is UNKNOWN_TYPE and any(user.definition for user in all_users):
            new.type = old.type  # which those users spell
        for user in [*(all_users if users is None else users)]:
            if user is not new.owner and new is not old:
                operands = user.operand_list
                while old in operands:
                    _set_quietly(operands, operands.index(old), new)
                self._drop(old, user)
                self._add(new, user)
                self.changes += 1
                if self.touched is not None:
                    self.touched.append(user)

    def note_added(self, root: Operation) -> None:
        self.changes += 1
        for op in _claim(root, self) if root.regions else (root,):
            self._enter(op)

    def note_removed(self, root: Operation) -> None:
        self.changes += 1
        for op in _claim(root, None) if root.regions else (root,):
            self._withdraw(op)
            self._changed_ops.pop(op, None)
            if self._symbols:
                self._symbols.forget(op)

    def note_block(self, block: Block, *, is_added: bool) -> None:
        block.use_index = self if is_added else None
        for op in block.operations:
            (self.note_added if is_added else self.note_removed)(op)

    def note_changing_operands(self, op: Operation) -> None:
        self.changes += 1
        if op not in self._changed_ops:
            self._withdraw(op)
            self._changed_ops[op] = None

    def note_changing_attributes(self, op: Operation) -> None:
        if self._symbols:
            self._symbols.note_changed(op)

    def note_changing_blocks(self, region: Region) -> None:
        if region not in self._earlier_blocks:
            self._earlier_blocks[region] = [*region.blocks]

    def catch_up(self) -> None:
        """News comes ahead of a change, so what has changed is looked at only now."""
        while self._earlier_blocks:
            region, earlier = self._earlier_blocks.popitem()
            for block in {*earlier} - {*region.blocks}:
                if block.parent in (region, None):
                    self.note_block(block, is_added=False)
            for block in region.blocks:
                if block.use_index is not self and region.index_of_uses() is self:
                    self.note_block(block, is_added=True)
        while self._changed_ops:
            self._enter(self._changed_ops.popitem()[0])

    def _enter(self, op: Operation) -> None:
        for value in op.operand_list:
            self._add(value, op)
        if self._symbols:
            self._symbols.note_changed(op)
        if self.touched is not None:
            self.touched.append(op)

    def _withdraw(self, op: Operation) -> None:
        for value in op.operand_list:
            self._drop(value, op)
            if self.touched is not None and (maker := value.defining_op):
                self.touched.append(maker)

    def _add(self, value: Value, user: Operation) -> None:
        users = self._users.setdefault(value, user)
        if users is user:
            return
        if isinstance(users, dict):
            users[user] = None
        else:
            self._users[value] = {users: None, user: None}

    def _drop(self, value: Value, user: Operation) -> None:
        users = self._users.get(value)
        if users is user:
            del self._users[value]
        elif isinstance(users, dict):
            users.pop(user, None)
            if not users:
                del self._users[value]


def _claim(root: Operation, index: UseIndex | None) -> Iterator[Operation]:
    """Walks the op and gives its blocks this index, less those that another op has taken over."""
    pending = [root]
    while pending:
        op = pending.pop()
        yield op
        for region in reversed(op.regions):
            for block in reversed(region.blocks):
                if block.parent is region and region.parent is op:
                    block.use_index = index
                    pending += reversed(block.operations)
