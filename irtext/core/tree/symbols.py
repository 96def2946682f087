"""Finds the operation that a symbol reference names."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING

from irtext.core.interfaces import Trait, is_unknown, may_implement
from irtext.core.values.attributes import DictionaryAttr, StringAttr, SymbolRefAttr
from irtext.core.values.nodes import Attribute

if TYPE_CHECKING:
    from irtext.core.tree.operations import Operation


def stated_attribute(op: Operation, name: str) -> Attribute | None:
    """An unregistered op may have it among its properties."""
    found = op.attribute_dict.get(name)
    if found is None and isinstance(op.stated_properties, DictionaryAttr):
        return dict(op.stated_properties.entries).get(name)
    return found


def symbol_name(op: Operation) -> str | None:
    name = stated_attribute(op, "sym_name")
    return name.value if isinstance(name, StringAttr) else None


def visibility_of(op: Operation) -> str | None:
    """None if the attribute is not a string."""
    visibility = op.attribute_dict.get("sym_visibility")
    if visibility is None:
        return "public"
    return visibility.value if isinstance(visibility, StringAttr) else None


def symbols_in(table: Operation) -> Iterator[tuple[str, Operation]]:
    for region in table.regions:
        for block in region.blocks:
            for op in block.operations:
                if (name := symbol_name(op)) is not None:
                    yield name, op


class SymbolTables:
    """Looks symbols up, indexing each table once. The tree must not change meanwhile."""

    def __init__(self) -> None:
        self._indexes: dict[tuple[Operation, object], dict[object, Operation]] = {}

    def lookup(self, user: Operation, reference: SymbolRefAttr) -> Operation | None:
        """The op that `reference` names in the nearest symbol table around `user`."""
        for scope in user.ancestors():
            if scope.has_trait(Trait.SYMBOL_TABLE):
                return self.within(scope, reference)
            if is_unknown(scope):
                # It may or may not be a table, so look in it and then further out.
                if found := self.within(scope, reference):
                    return found
            elif scope.definition is None and len(scope.regions) == 1:
                return None
        return None

    def within(self, table: Operation, reference: SymbolRefAttr) -> Operation | None:
        """The op that `reference` names in this very table."""
        found: Operation | None = table
        for name in (reference.root, *reference.nested):
            if found is None or not may_implement(found, Trait.SYMBOL_TABLE):
                return None
            found = self.find(found, name, symbols_in, _is_symbol_of)
        return found

    def find(
        self,
        holder: Operation,
        key: object,
        entries: Callable[[Operation], Iterable[tuple[object, Operation]]],
        is_current: Callable[[Operation, object, Operation], bool],
    ) -> Operation | None:
        """Look in `entries(holder)`. What an earlier search found serves while it `is_current`."""
        if (holder, entries) not in self._indexes:
            if not holder.regions:
                return None
            # Verifying one op after another must not index their table each time.
            region = holder.regions[0]
            kept = region.indexes = region.indexes or {}
            earlier: Operation | None = kept.get(entries, {}).get(key)
            if earlier and is_current(holder, key, earlier):
                return earlier
            self._indexes[holder, entries] = kept[entries] = dict(entries(holder))
        return self._indexes[holder, entries].get(key)


def _is_symbol_of(table: Operation, name: object, op: Operation) -> bool:
    return op.parent_op is table and symbol_name(op) == name
