"""The shapes and integers that are known without running the program."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence

from irtext.analysis.labels import builtin_form
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Value
from irtext.core.values.attributes import IntegerAttr
from irtext.core.values.elements import DenseElementsAttr
from irtext.core.values.nodes import Type
from irtext.core.values.types import (
    IndexType,
    IntegerType,
    RankedType,
    Shape,
    Signedness,
    VectorType,
    element_type_of,
)
from irtext.diagnostics import Error
from irtext.dialects.common.interfaces import SIZE_QUERY

LARGEST_COUNT = 10**100
"""A few lines of text can ask for a number of any length."""
_DEEPEST_FORMULA = 6

_FORMULAS: dict[str, Callable[..., int]] = {
    **dict.fromkeys(["arith.addi", "index.add", "stablehlo.add"], operator.add),
    **dict.fromkeys(["arith.subi", "index.sub", "stablehlo.subtract"], operator.sub),
    **dict.fromkeys(["arith.muli", "index.mul", "stablehlo.multiply"], operator.mul),
    **dict.fromkeys(["arith.index_cast", "arith.extsi", "stablehlo.convert"], operator.pos),
}


class Uncountable(Exception):
    """Its message is the reason, for the user."""


MALFORMED = (Error, LookupError, ValueError, TypeError, AttributeError, ArithmeticError)
"""What asking for an op's parts may raise, since the tree is not verified."""


def shape_of(subject: Value | Type) -> Shape:
    type_ = builtin_form(subject.type if isinstance(subject, Value) else subject)
    if not isinstance(type_, RankedType):
        raise Uncountable("a shape is unknown")
    if isinstance(type_, VectorType) and type_.is_scalable:
        raise Uncountable("a vector is scalable")
    return type_.shape


def static(sizes: Sequence[int | None]) -> list[int]:
    if None in sizes:
        raise Uncountable("a size is dynamic")
    return [size for size in sizes if size is not None]


def sizes_of(subject: Value | Type) -> list[int]:
    return static(shape_of(subject))


def fits(number: int, type_: Type) -> bool:
    """Whether an integer of this type holds the number without wrapping around."""
    element = element_type_of(type_)
    if not isinstance(element, IntegerType | IndexType):
        return False
    if isinstance(element, IntegerType) and element.signedness is Signedness.UNSIGNED:
        return number >= 0 and number.bit_length() <= element.width
    return max(number, ~number).bit_length() < element.width


def integer(value: Value, depth: int = _DEEPEST_FORMULA) -> int | None:
    """What a scalar equals, if constants and static sizes tell."""
    op = value.defining_op
    if op is None or not depth:
        return None
    if op.has_trait(Trait.CONSTANT):
        held = op.attribute_dict.get("value")
        if isinstance(held, DenseElementsAttr) and held.type.element_count == 1:
            return number if isinstance(number := held.values[0], int) else None
        return held.value if isinstance(held, IntegerAttr) else None
    if SIZE_QUERY in op.interfaces:
        axis, type_ = integer(op.operand_list[1], depth - 1), op.operand_list[0].type
        return type_.shape[axis] if axis is not None and isinstance(type_, RankedType) else None
    if op.name not in _FORMULAS:
        return None
    inputs = [integer(each, depth - 1) for each in op.operand_list[:2]]
    result = None if None in inputs else _FORMULAS[op.name](*inputs)
    return result if result is not None and fits(result, value.type) else None
