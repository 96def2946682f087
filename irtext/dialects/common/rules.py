"""Rules and questions that ops of several dialects share."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from irtext.ir.attributes import ArrayAttr, IntegerAttr
from irtext.ir.definition import Trait
from irtext.ir.nodes import Attribute, Type
from irtext.ir.operations import Operation, Value
from irtext.ir.types import (
    RankedType,
    Shape,
    ShapedType,
    TensorType,
    UnrankedTensorType,
    VectorType,
)


def constant_of(value: Value) -> Attribute | None:
    """The attribute that a value is known to equal, if a constant op defines it."""
    op = value.defining_op
    return op.attributes.get("value") if op and op.has_trait(Trait.CONSTANT) else None


def constant_integer(value: Value) -> int | None:
    constant = constant_of(value)
    return constant.value if isinstance(constant, IntegerAttr) else None


def integers_in(op: Operation, name: str) -> list[int]:
    """The numbers in an attribute such as `[1, 2]`."""
    return [each.value for each in op.attribute(name, ArrayAttr) if isinstance(each, IntegerAttr)]


def quote_types(types: Iterable[Type]) -> str:
    """Types as messages list them."""
    return ", ".join(f"'{type_}'" for type_ in types)


def sizes_agree(first: Shape, second: Shape) -> bool:
    """The ranks are equal, and so are the sizes that both know."""
    return len(first) == len(second) and all(
        a is None or b is None or a == b for a, b in zip(first, second, strict=True)
    )


def shapes_agree(types: Sequence[Type]) -> bool:
    """None is shaped, or all are, and they could have one shape at run time."""
    shaped = [type_ for type_ in types if isinstance(type_, ShapedType)]
    if len(shaped) != len(types):
        return not shaped
    if len({isinstance(type_, VectorType) and type_.is_scalable for type_ in shaped}) > 1:
        return False
    shapes = [type_.shape for type_ in shaped if isinstance(type_, RankedType)]
    return all(sizes_agree(a, b) for position, a in enumerate(shapes) for b in shapes[:position])


def same_shape(op: Operation) -> None:
    if not shapes_agree(op.operand_types + op.result_types):
        raise op.error("requires the same shape for all operands and results")


def elementwise(op: Operation) -> None:
    """Vectors or tensors go in and come out together, all of one kind and shape."""
    containers = (VectorType, TensorType, UnrankedTensorType)
    operands = [type_ for type_ in op.operand_types if isinstance(type_, containers)]
    results = [type_ for type_ in op.result_types if isinstance(type_, containers)]
    if results and not operands:
        raise op.error("if a result is non-scalar, then at least one operand must be non-scalar")
    if operands and len(results) != len(op.results):
        raise op.error("if an operand is non-scalar, then all results must be non-scalar")
    types = operands + results
    if len(set(map(type, types))) > 1 or not shapes_agree(types):
        raise op.error("all non-scalar operands/results must have the same shape and base type")
