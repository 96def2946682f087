"""An index from each symbol to the ops that name it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from irtext.collector import collector_paused
from irtext.core.interfaces import REFERS_BY_STRING, Trait
from irtext.core.tree.symbols import symbol_name
from irtext.core.values.attributes import StringAttr, SymbolRefAttr
from irtext.core.values.nodes import Node, bottom_up
from irtext.core.values.opaque import is_opaque

if TYPE_CHECKING:
    from irtext.core.tree.operations import Operation

Path = tuple[str, ...]
Key = tuple["Operation | None", Path | str]
"""A table and a path from it, for a reference; an op and a name within it, for a definition."""

_NAME = r'@(?:([\w$.]+)|"((?:[^"\\]|\\.)*)")'


def values_of(op: Operation) -> set[Node]:
    """The op's attributes and types. Any of them may hold a reference."""
    arguments = [a for region in op.regions for block in region.blocks for a in block.arguments]
    types = [value.type for value in (*op.results, *arguments)]
    others = filter(None, [op.stated_properties, reference_by_string(op)])
    return {*op.attribute_dict.values(), *types, *others}


def reference_by_string(op: Operation) -> SymbolRefAttr | None:
    name = op.attribute_dict.get(REFERS_BY_STRING.behaviour_of(op))
    return SymbolRefAttr(name.value) if isinstance(name, StringAttr) else None


def loose_names(value: Node) -> list[str]:
    """What looks like a symbol in a body that irtext cannot read, or a string that names one."""
    if is_opaque(value):
        return list(map("".join, re.findall(_NAME, value.body)))
    parameter = REFERS_BY_STRING.behaviour_of(value)
    return [getattr(value, parameter)] if parameter else []


class SymbolUses:
    """The `UseIndex` of a tree tells it of the ops that come, go and change.

    An unknown op may or may not be a symbol table, so a reference under it counts outside too.
    """

    def __init__(self, ops: Iterable[Operation]) -> None:
        self._ops: dict[Key, dict[Operation, None]] = {}
        self._keys: dict[Operation, set[Key]] = {}
        self._paths: dict[Node, list[Path | str]] = {}
        self._pending: dict[Operation, None] = dict.fromkeys(ops)

    def note_changed(self, op: Operation) -> None:
        self._pending[op] = None

    def forget(self, op: Operation) -> None:
        self._pending.pop(op, None)
        for key in self._keys.pop(op, ()):
            del self._ops[key][op]

    def user_of(self, symbol: Operation) -> Operation | None:
        """An op outside the symbol that refers to it, or to something in it."""
        self._catch_up()
        for key in _keys_for(symbol):
            for user in self._ops.get(key, ()):
                if user is not symbol and symbol not in user.ancestors():
                    return user
        return None

    def users_of(self, symbol: Operation) -> dict[Operation, None]:
        """All ops that refer to it, also those within it."""
        self._catch_up()
        return {user: None for key in _keys_for(symbol) for user in self._ops.get(key, ())}

    def has_namesake(self, symbol: Operation) -> bool:
        """Whether another op beside it has its name, as a replacement does for a moment."""
        self._catch_up()
        return len(self._ops.get((symbol.parent_op, symbol_name(symbol) or ""), ())) > 1

    def _catch_up(self) -> None:
        if self._pending:
            with collector_paused():
                for op in list(self._pending):
                    self.forget(op)
                    self._keys[op] = set(self._keys_of(op))
                    for key in self._keys[op]:
                        self._ops.setdefault(key, {})[op] = None
            self._pending.clear()  # an emptied dict is as slow to go through as it was when full

    def _keys_of(self, op: Operation) -> Iterator[Key]:
        if (name := symbol_name(op)) is not None:
            yield op.parent_op, name
        for value in values_of(op):
            if value not in self._paths:
                self._paths[value] = list(_paths_in(value))
            for path in self._paths[value]:
                if isinstance(path, str):
                    yield None, (path,)
                    continue
                yield _table_around(op), path
                if op.has_trait(Trait.SYMBOL_TABLE):
                    yield op, path


def _paths_in(value: Node) -> Iterator[Path | str]:
    """`@a::@b` uses `@a` too. A loose name has no path, and may mean any table."""
    for part in bottom_up(value):
        if isinstance(part, SymbolRefAttr):
            yield from ((part.root, *part.nested[:n]) for n in range(len(part.nested) + 1))
        yield from loose_names(part)


def _keys_for(symbol: Operation) -> Iterator[Key]:
    path: Path = ()
    for op in (symbol, *symbol.ancestors()):
        if (name := symbol_name(op)) is None:
            return
        path = (name, *path)
        yield _table_around(op), path
        if op is symbol:
            yield None, path


def _table_around(op: Operation) -> Operation | None:
    return next((each for each in op.ancestors() if each.has_trait(Trait.SYMBOL_TABLE)), None)
