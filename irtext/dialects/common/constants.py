"""The numbers that an op is known to have: in its attributes, or from constant ops."""

from __future__ import annotations

from collections.abc import Sequence

from irtext.core.interfaces import Trait, is_unknown
from irtext.core.tree.operations import Operation, Value
from irtext.core.values.attributes import ArrayAttr, IntegerAttr
from irtext.core.values.elements import DenseArrayAttr


def integers_in(op: Operation, name: str) -> Sequence[int]:
    """The numbers in an attribute such as `array<i64: 1, 2>` or `[1, 2]`."""
    array = op.attributes.get(name)
    if isinstance(array, ArrayAttr):
        return [each.value for each in array if isinstance(each, IntegerAttr)]
    return (
        array if isinstance(array, DenseArrayAttr) else op.attribute(name, DenseArrayAttr)
    ).items


def unsigned(op: Operation, name: str) -> int:
    """A level, a position or a set of bits, all of which mlir-opt reads without a sign."""
    return op.attribute(name, IntegerAttr).value % 2**64


def constant_integer(value: Value) -> int | None:
    """The integer that a value is known to equal, if a constant op defines it."""
    op = value.defining_op
    constant = op.attributes.get("value") if op and op.has_trait(Trait.CONSTANT) else None
    return constant.value if isinstance(constant, IntegerAttr) else None


def may_be_any_constant(value: Value) -> bool:
    """An unknown op that takes nothing may be a constant, of whatever value a rule asks for."""
    op = value.defining_op
    return op is not None and is_unknown(op) and not op.operands
