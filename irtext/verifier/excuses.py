"""Tells when a rule may have failed only because it looked at an op of unknown syntax."""

from __future__ import annotations

from irtext.core.context.registry import find_op
from irtext.core.tree.operations import Operation
from irtext.core.tree.symbols import SymbolTables
from irtext.core.values.attributes import StringAttr, SymbolRefAttr
from irtext.core.values.nodes import bottom_up


def has_unknown_neighbour(op: Operation) -> bool:
    """Rules know terminators and other neighbours by name, and expect them to have their parts."""
    around = [*op.ancestors(), *(value.defining_op for value in op.operands)]
    for block in (block for region in op.regions for block in region.blocks):
        written = [each for each in block.operations if each.place != op.place]
        if written and written[-1].syntax:
            return True
        around += written
    return any(each and each.syntax and find_op(each.name) for each in around)


def names_unknown_symbol(op: Operation, tables: SymbolTables) -> bool:
    """Some ops name a symbol by a string."""
    for part in (part for value in op.attributes.values() for part in bottom_up(value)):
        reference = (
            SymbolRefAttr(part.value) if isinstance(part, StringAttr) and part.value else part
        )
        symbol = tables.lookup(op, reference) if isinstance(reference, SymbolRefAttr) else None
        if symbol and (symbol.syntax or has_unknown_neighbour(symbol)):
            return True
    return False
