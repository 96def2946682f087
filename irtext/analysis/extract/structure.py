"""What cutting a tree has to know of an op, also of one that irtext has no declaration of."""

from __future__ import annotations

from collections.abc import Iterable

from irtext.analysis.regions import blocks_of
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation, Value
from irtext.core.tree.symbols import symbol_name
from irtext.rewriting.functions import is_editable_function

_TERMINATOR_NAMES = ("return", "yield", "terminator", "_end", ".end")


def is_terminator(op: Operation) -> bool:
    """An undeclared op counts as one if its block needs one, or its name says so."""
    block, parent = op.parent, op.parent_op
    if op.definition or not block or not parent or block.operations[-1] is not op:
        return op.has_trait(Trait.TERMINATOR)
    if op.successors or op.name.endswith(_TERMINATOR_NAMES):
        return True
    if parent.definition:
        return parent.definition.needs_terminators
    return is_editable_function(parent) or len(block.parent.blocks if block.parent else ()) > 1


def is_implied(op: Operation) -> bool:
    """Whether the text leaves it out, as it does the body of a `linalg.matmul`."""
    parent = op.parent_op
    is_nested = parent is not None and parent.name != "builtin.module"
    return bool(parent and is_nested and op.source and op.place == parent.place)


def holds_symbols(op: Operation) -> bool:
    if op.definition:
        return op.has_trait(Trait.SYMBOL_TABLE)
    return not is_editable_function(op) and any(symbol_name(it) for it in op.walk() if it is not op)


def values_defined_by(op: Operation) -> list[Value]:
    """Its results and the arguments of its blocks."""
    return [*op.results, *(each for block in blocks_of(op) for each in block.arguments)]


def values_from_outside(ops: Iterable[Operation]) -> list[Value]:
    """What these ops, or those within them, use but do not define."""
    inner = [each for op in ops for each in op.walk()]
    defined = {value for op in inner for value in values_defined_by(op)}
    used = dict.fromkeys(value for op in inner for value in op.operand_list)
    return [value for value in used if value not in defined]


def outermost(ops: Iterable[Operation]) -> list[Operation]:
    """Those that are within no other of them."""
    chosen = dict.fromkeys(ops)
    return [op for op in chosen if chosen.keys().isdisjoint(op.ancestors())]


def count_ops(root: Operation) -> int:
    return sum(1 for _ in root.walk())
