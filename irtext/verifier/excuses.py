"""Tells when a rule may have failed only because it looked at an op of unknown syntax."""

from __future__ import annotations

from collections.abc import Sequence

from irtext.core.context.registry import find_op
from irtext.core.declarations.definition import Check
from irtext.core.tree.operations import Operation
from irtext.core.tree.symbols import SymbolTables
from irtext.core.values.attributes import StringAttr, SymbolRefAttr
from irtext.core.values.nodes import bottom_up
from irtext.diagnostics import Error


def has_unknown_neighbour(op: Operation, *, outside: bool = True) -> bool:
    """Rules know terminators and other neighbours by name, and expect them to have their parts."""
    around = [*op.ancestors(), *(value.defining_op for value in op.operands)] if outside else []
    for block in (block for region in op.regions for block in region.blocks):
        written = [each for each in block.operations if each.place != op.place]
        if written and written[-1].syntax:
            return True
        around += written
    return any(each and each.syntax and find_op(each.name) for each in around)


def holds_without_unknown_ops(checks: Sequence[Check], op: Operation) -> bool:
    """Where such an op ends is a guess, so a rule that counts the ops within cannot rest on it."""
    blocks = {block: block.operations for region in op.regions for block in region.blocks}
    if not any(each.syntax for ops in blocks.values() for each in ops):
        return False
    try:
        for block, ops in blocks.items():
            block.operations = [each for each in ops[:-1] if not each.syntax] + ops[-1:]
        for check in checks:
            check(op)
    except (Error, LookupError):
        return False
    finally:
        for block, ops in blocks.items():
            block.operations = ops
    return True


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
