"""Renames a symbol together with the references to it."""

from __future__ import annotations

from irtext.core.interfaces import benefit_of_the_doubt, is_unknown
from irtext.core.tree.operations import Operation
from irtext.core.tree.symbol_uses import loose_names, reference_by_string, values_of
from irtext.core.tree.symbols import SymbolTables, symbol_name, symbols_in
from irtext.core.values.attributes import DictionaryAttr, StringAttr, SymbolRefAttr
from irtext.core.values.nodes import Node, bottom_up
from irtext.rewriting.substitution import Substitution


@benefit_of_the_doubt()
def rename_symbol(symbol: Operation, name: str) -> None:
    """Nothing changes unless all of it can. A name under an unknown op is sought outside it too."""
    old, table, tables = symbol_name(symbol), symbol.parent_op, SymbolTables()
    if old is None or table is None:
        raise symbol.error("is not a symbol")
    if not name or tables.lookup(symbol, SymbolRefAttr(name)) not in (None, symbol):
        raise symbol.error(f"cannot be named '{name}'", hint="that name is taken" if name else None)
    spellings = {old, str(SymbolRefAttr(old))[1:].strip('"')}
    plain: set[Node] = set()
    edits = []
    # A fresh clone has its original's name, and the references from outside are to the original.
    namesakes = [op for each, op in symbols_in(table) if each == old]
    for op in (symbol if len(namesakes) > 1 else [*symbol.ancestors()][-1]).walk():
        is_bare = op.syntax and not op.regions and "sym_visibility" not in op.attributes
        if is_bare and op is not symbol and symbol_name(op) == old and table in op.ancestors():
            raise op.error(f"may either define another @{old} or refer to this one")
        held = values_of(op) - plain
        parts = [part for value in held for part in bottom_up(value)]
        if any(spellings.intersection(loose_names(part)) for part in parts):
            raise op.error(
                f"may refer to @{old} in an attribute or type that irtext cannot read or change"
            )
        references = (part for part in parts if isinstance(part, SymbolRefAttr))
        named = [each for each in references if old in (each.root, *each.nested)]
        if not named:
            plain |= held
            continue
        renamed = Substitution({r: _renamed(r, op, namesakes, name, tables) for r in named})
        edits.append(renamed.edit_of(op))
        if by_string := reference_by_string(op):
            edits[-1].attributes["name"] = StringAttr(renamed.of(by_string).root)
    for edit in edits:
        edit.apply()
    _set_name(symbol, name)


def _renamed(
    reference: SymbolRefAttr,
    user: Operation,
    targets: list[Operation],
    name: str,
    tables: SymbolTables,
) -> SymbolRefAttr:
    path, table = [reference.root, *reference.nested], targets[0].parent_op
    for depth in (at for at, each in enumerate(path) if each == symbol_name(targets[0])):
        prefix = SymbolRefAttr(reference.root, reference.nested[:depth])
        found = tables.lookup(user, prefix) or tables.within(user, prefix)
        if found is None and table and is_unknown(table):
            raise user.error(f"may refer to {prefix} in '{table.name}', which irtext does not know")
        if found in targets:
            if not depth and tables.lookup(user, SymbolRefAttr(name)) not in (None, *targets):
                raise user.error(f"would refer to another symbol that is named '{name}'")
            path[depth] = name
    return SymbolRefAttr(path[0], path[1:])


def _set_name(symbol: Operation, name: str) -> None:
    stated = symbol.stated_properties
    if "sym_name" in symbol.attributes or not isinstance(stated, DictionaryAttr):
        symbol.attributes["sym_name"] = StringAttr(name)
    else:
        symbol.properties = DictionaryAttr([*stated.entries, ("sym_name", StringAttr(name))])
