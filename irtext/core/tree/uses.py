"""An index from each value to the ops that use it, which follows every way of editing a tree."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any
from weakref import ref

from irtext.collector import collector_paused
from irtext.core.tree.operations import Block, Operation, Region, Value
from irtext.core.tree.symbol_uses import SymbolUses

_set_quietly = list.__setitem__


class UseIndex:
    """A region tells it of ops that come and go, and an op's operands of being changed."""

    def __init__(self, root: Operation) -> None:
        self.root = root
        self.changes = 0
        self.touched: list[Operation] | None = None
        """If it is a list, the ops around each change are added to it."""
        self.is_superseded = False
        self._reference = ref(self)
        self._users: dict[Value, dict[Operation, None]] = {}
        self._changed: list[Operation] = []
        self._symbols: SymbolUses | None = None
        with collector_paused():
            self.note_added(root)

    def __contains__(self, op: Operation) -> bool:
        if self._changed or self.is_superseded:
            self._catch_up()
        return self._holds(op)

    def _holds(self, op: Operation) -> bool:
        region = op.parent.parent if op.parent else None
        return region is not None and region.watcher is self._reference

    def users(self, value: Value) -> dict[Operation, None]:
        if self._changed or self.is_superseded:
            self._catch_up()
        return self._users.get(value) or {}

    @property
    def symbols(self) -> SymbolUses:
        """The uses of symbols, which are indexed when they are first asked for."""
        self._catch_up()
        self._symbols = self._symbols or SymbolUses(self.root)
        return self._symbols

    def reroute(self, old: Value, new: Value) -> None:
        """Make the users of `old` take `new`, but for the op that defines `new`."""
        if self._changed or self.is_superseded:
            self._catch_up()
        if new is old or not (users := self._users.pop(old, None)):
            return
        if new.owner in users:
            assert isinstance(new.owner, Operation)
            self._users[old] = {new.owner: users.pop(new.owner)}
        for user in users:
            operands = user.operand_list
            while old in operands:
                _set_quietly(operands, operands.index(old), new)
        if self._users.setdefault(new, users) is not users:
            self._users[new].update(users)
        self.changes += 1
        if self.touched is not None:
            self.touched += users

    def exchange(self, old: Operation, new: Operation) -> None:
        """Put an op without regions in the place of another, and give it that one's users."""
        block = old.parent
        assert block
        block.exchange(old, new)
        self._withdraw(old)
        if self._symbols:
            self._symbols.note_removed(old)
        self._enter(new)
        for position, result in enumerate(old.results):
            self.reroute(result, new.results[position])
        self.changes += 1
        if self.touched is not None:
            self.touched.append(new)

    def note_added(self, root: Operation) -> None:
        self.changes += 1
        for op in root.walk() if root.regions else (root,):
            self._enter(op)
            for region in op.regions:
                self._watch(region)
            if self.touched is not None:
                self.touched.append(op)

    def note_removed(self, root: Operation) -> None:
        self.changes += 1
        if self._symbols:
            self._symbols.note_removed(root)
        for op in root.walk() if root.regions else (root,):
            self._withdraw(op)
            for region in op.regions:
                region.watcher = None

    def note_block(self, block: Block) -> None:
        for op in block.operations:
            self.note_added(op)

    def note_changing(self, op: Operation) -> None:
        self.changes += 1
        self._withdraw(op)
        self._changed.append(op)

    def _watch(self, region: Region) -> None:
        earlier = region.watcher() if region.watcher else None
        if earlier is not None and earlier is not self:
            earlier.is_superseded = True
        region.watcher = self._reference

    def _enter(self, op: Operation) -> None:
        operands = op.operand_list
        if operands.__class__ is not _Operands or operands.op is not op:
            operands = op.operand_list = _Operands(operands)
            operands.op = op
        if self._symbols:
            self._symbols.note_added(op)
        users = self._users
        for value in operands:
            if value in users:
                users[value][op] = None
            else:
                users[value] = {op: None}

    def _withdraw(self, op: Operation) -> None:
        for value in op.operand_list:
            if value in self._users:
                self._users[value].pop(op, None)
            if self.touched is not None and isinstance(value.owner, Operation):
                self.touched.append(value.owner)

    def _catch_up(self) -> None:
        if self.is_superseded:  # a later index has had the news
            self._users, self._changed, self.is_superseded = {}, [], False
            self._symbols = None
            self.note_added(self.root)
        while self._changed:
            if self._holds(op := self._changed.pop()):
                self._enter(op)
                if self.touched is not None:
                    self.touched.append(op)


def _announced(change: Callable[..., Any]) -> Any:
    def method(self: _Operands, *arguments: Any) -> Any:
        self.op.announce_change_of_operands()
        return change(self, *arguments)

    return method


class _Operands(list[Value]):
    """The operands of an op that is indexed."""

    __slots__ = ("op",)
    op: Operation

    def __reduce__(self) -> tuple[Any, ...]:
        return list, ([*self],)

    __setitem__ = _announced(list.__setitem__)
    __delitem__ = _announced(list.__delitem__)
    __iadd__ = _announced(list.__iadd__)
    append = _announced(list.append)
    clear = _announced(list.clear)
    extend = _announced(list.extend)
    insert = _announced(list.insert)
    pop = _announced(list.pop)
    remove = _announced(list.remove)
