"""Renames a symbol together with the references to it."""

from __future__ import annotations

import re

from irtext.ir.attributes import DictionaryAttr, StringAttr, SymbolRefAttr
from irtext.ir.nodes import Node, bottom_up
from irtext.ir.opaque import is_opaque
from irtext.ir.operations import Operation
from irtext.ir.substitution import Substitution
from irtext.ir.symbols import SymbolTables, symbol_name, symbols_in


def rename_symbol(symbol: Operation, name: str) -> None:
    """Nothing changes unless all of it can."""
    old, table, tables = symbol_name(symbol), symbol.parent_op, SymbolTables()
    if old is None or table is None:
        raise symbol.error("is not a symbol")
    if not name or tables.within(table, SymbolRefAttr(name)) not in (None, symbol):
        raise symbol.error(f"cannot be named '{name}'", hint="that name is taken" if name else None)
    mention = re.compile(re.escape(str(SymbolRefAttr(old))) + r"(?![\w$.])")
    plain: set[Node] = set()
    edits = []
    # A fresh clone has its original's name, and the references from outside are to the original.
    namesakes = [op for each, op in symbols_in(table) if each == old]
    for op in (symbol if len(namesakes) > 1 else [*symbol.ancestors()][-1]).walk():
        held = {*op.attributes.values(), *filter(None, [op.stated_properties])} - plain
        parts = [part for value in held for part in bottom_up(value)]
        if any(is_opaque(part) and mention.search(part.body) for part in parts):
            raise op.error(f"may refer to @{old} in an attribute that irtext cannot read")
        references = (part for part in parts if isinstance(part, SymbolRefAttr))
        named = [each for each in references if old in (each.root, *each.nested)]
        if not named:
            plain |= held
            continue
        renamed = Substitution({r: _renamed(r, op, namesakes, name, tables) for r in named})
        edits.append((op, renamed.attributes_of(op), renamed.optional(op.stated_properties)))
    for op, attributes, properties in edits:
        op.attributes.update(attributes)
        op.stated_properties = properties
    _set_name(symbol, name)


def _renamed(
    reference: SymbolRefAttr,
    user: Operation,
    targets: list[Operation],
    name: str,
    tables: SymbolTables,
) -> SymbolRefAttr:
    path = [reference.root, *reference.nested]
    for depth in range(len(path)):
        prefix = SymbolRefAttr(reference.root, reference.nested[:depth])
        found = tables.lookup(user, prefix) if user.parent else tables.within(user, prefix)
        if found in targets:
            path[depth] = name
    return SymbolRefAttr(path[0], path[1:])


def _set_name(symbol: Operation, name: str) -> None:
    stated = symbol.stated_properties
    if "sym_name" in symbol.attributes or not isinstance(stated, DictionaryAttr):
        symbol.attributes["sym_name"] = StringAttr(name)
    else:
        symbol.stated_properties = DictionaryAttr([*stated.entries, ("sym_name", StringAttr(name))])
