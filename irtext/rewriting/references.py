"""Finds the symbols that an op names. The use index answers the opposite question."""

from __future__ import annotations

from collections.abc import Iterator

from irtext.core.interfaces import benefit_of_the_doubt
from irtext.core.tree.operations import Operation
from irtext.core.tree.symbol_uses import loose_names, values_of
from irtext.core.tree.symbols import SymbolTables, symbol_name
from irtext.core.values.attributes import SymbolRefAttr
from irtext.core.values.nodes import Node, bottom_up


class References:
    """No symbol may come or move while this is in use."""

    def __init__(self, root: Operation) -> None:
        self._tables = SymbolTables()
        self._held: dict[Node, list[SymbolRefAttr | str]] = {}
        self._by_name: dict[str, list[Operation]] = {}
        for op in root.walk():
            if (name := symbol_name(op)) is not None:
                self._by_name.setdefault(name, []).append(op)

    def named_by(self, op: Operation) -> set[Operation]:
        """A reference that leads nowhere, or stands in an opaque body, may mean any namesake."""
        found: set[Operation] = set()
        for value in values_of(op):
            if value not in self._held:
                self._held[value] = list(_references_in(value))
            for reference in self._held[value]:
                found.update(self._targets(op, reference))
        return found

    def _targets(self, op: Operation, reference: SymbolRefAttr | str) -> list[Operation]:
        if isinstance(reference, str):
            return self._by_name.get(reference, [])
        with benefit_of_the_doubt():
            found = self._tables.lookup(op, reference), self._tables.within(op, reference)
        name = (reference.root, *reference.nested)[-1]
        return [each for each in found if each] or self._by_name.get(name, [])


def _references_in(value: Node) -> Iterator[SymbolRefAttr | str]:
    for part in bottom_up(value):
        if isinstance(part, SymbolRefAttr):
            yield part
        yield from loose_names(part)
