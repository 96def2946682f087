"""An index from each symbol to the ops that name it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import Any

from irtext.collector import collector_paused
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import EDITS, Operation
from irtext.core.tree.symbols import symbol_name
from irtext.core.values.attributes import StringAttr, SymbolRefAttr
from irtext.core.values.nodes import Attribute, Node, bottom_up
from irtext.core.values.opaque import is_opaque

Path = tuple[str, ...]
Key = tuple[Operation | None, Path | str]
"""A table and a path from it, for a reference; an op and a name within it, for a definition."""

_find_names = re.compile(r'@(?:([\w$.]+)|"((?:[^"\\]|\\.)*)")').findall


def values_of(op: Operation) -> set[Node]:
    """The op's attributes and types. Any of them may hold a reference."""
    arguments = [a for region in op.regions for block in region.blocks for a in block.arguments]
    types = [value.type for value in (*op.results, *arguments)]
    others = filter(None, [op.stated_properties, reference_by_string(op)])
    return {*op.attributes.values(), *types, *others}


def reference_by_string(op: Operation) -> SymbolRefAttr | None:
    """TOSA refers to a variable by a string, in the attribute `name`."""
    name = op.attributes.get("name") if op.name.startswith("tosa.variable_") else None
    return SymbolRefAttr(name.value) if isinstance(name, StringAttr) else None


def names_in_opaque(value: Node) -> list[str]:
    """What looks like a symbol in a body that irtext cannot read."""
    return [bare or quoted for bare, quoted in _find_names(value.body)] if is_opaque(value) else []


class SymbolUses:
    """Told of the ops that come and go within `root`, and by their attributes of being changed.

    An unknown op may or may not be a symbol table, so a reference under it counts outside too.
    """

    def __init__(self, root: Operation) -> None:
        self._root = root
        self._ops: dict[Key, dict[Operation, None]] = {}
        self._keys: dict[Operation, set[Key]] = {}
        self._paths: dict[Node, list[Path | str]] = {}
        self._pending: dict[Operation, None] = dict.fromkeys(root.walk())
        self._outside: list[Operation] = []
        self._edits_seen = -1

    def note_added(self, op: Operation) -> None:
        self._pending[op] = None

    def note_removed(self, root: Operation) -> None:
        self._edits_seen += 1
        for op in root.walk():
            self._forget(op)

    def user_of(self, symbol: Operation) -> Operation | None:
        """An op outside the symbol that refers to it, or to something in it."""
        self._catch_up()
        for key in _keys_for(symbol):
            for user in self._ops.get(key, ()):
                if user is not symbol and symbol not in user.ancestors():
                    return user
        return None

    def has_namesake(self, symbol: Operation) -> bool:
        """Whether another op beside it has its name, as a replacement does for a moment."""
        self._catch_up()
        return len(self._ops.get((symbol.parent_op, symbol_name(symbol) or ""), ())) > 1

    def _catch_up(self) -> None:
        if self._root.parent and self._edits_seen != EDITS.count:  # no news comes from outside
            for op in self._outside:
                self._forget(op)
            self._outside, self._edits_seen = list(_ops_around(self._root)), EDITS.count
            self._pending.update(dict.fromkeys(self._outside))
        if self._pending:
            with collector_paused():
                self._index_pending()

    def _index_pending(self) -> None:
        for op in list(self._pending):
            self._forget(op)
            if not isinstance(op.attributes, _Attributes) or op.attributes.op is not op:
                op.attributes = _Attributes(op.attributes)
            op.attributes.op, op.attributes.pending = op, self._pending
            if keys := set(self._keys_of(op)):
                self._keys[op] = keys
                for key in keys:
                    self._ops.setdefault(key, {})[op] = None
        self._pending.clear()  # an emptied dict is as slow to go through as it was when full

    def _forget(self, op: Operation) -> None:
        self._pending.pop(op, None)
        if isinstance(op.attributes, _Attributes) and op.attributes.pending is self._pending:
            op.attributes.pending = {}
        for key in self._keys.pop(op, ()):
            del self._ops[key][op]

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
    """`@a::@b` uses `@a` too. A name in an opaque body has no path, and may mean any table."""
    for part in bottom_up(value):
        if isinstance(part, SymbolRefAttr):
            yield from ((part.root, *part.nested[:n]) for n in range(len(part.nested) + 1))
        yield from names_in_opaque(part)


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


def _ops_around(root: Operation) -> Iterator[Operation]:
    inner = root
    for outer in root.ancestors():
        yield outer
        for op in (op for r in outer.regions for block in r.blocks for op in block.operations):
            yield from () if op is inner else op.walk()
        inner = outer


def _announced(change: Callable[..., Any]) -> Any:
    def method(self: _Attributes, /, *arguments: Any, **entries: Any) -> Any:
        self.pending[self.op] = None
        return change(self, *arguments, **entries)

    return method


class _Attributes(dict[str, Attribute]):
    """The attributes of an op that is indexed."""

    __slots__ = ("op", "pending")
    op: Operation
    pending: dict[Operation, None]

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, ({**self},)

    __setitem__ = _announced(dict.__setitem__)
    __delitem__ = _announced(dict.__delitem__)
    __ior__ = _announced(dict.__ior__)
    clear = _announced(dict.clear)
    pop = _announced(dict.pop)
    popitem = _announced(dict.popitem)
    setdefault = _announced(dict.setdefault)
    update = _announced(dict.update)
