"""What the rules read from an op whose declared constraints hold, and the rules that many share."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from irtext.core.declarations.counterparts import as_builtin
from irtext.core.declarations.definition import Check, Formula
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.core.values.attributes import IntegerAttr
from irtext.core.values.elements import DenseElementsAttr
from irtext.core.values.nodes import Type
from irtext.core.values.types import (
    FloatType,
    IntegerType,
    Shape,
    ShapedType,
    TensorType,
    UnrankedTensorType,
    element_type_of,
    f16,
    i32,
    index,
)
from irtext.dialects.common.formulas import element_of_first_operand
from irtext.dialects.common.relations import derived_type, unchecked
from irtext.dialects.common.rules import shapes_agree
from irtext.dialects.quant.types import QuantizedType, UniformQuantizedType
from irtext.dialects.tosa.types import MXInt8Type, ShapeType

Sizes = Sequence[int | None] | None
"""None for an unranked tensor."""


def element(op: Operation, name: str) -> Type:
    return element_type_of(op.type(name))


def stored_element(op: Operation, name: str) -> Type:
    """A quantized type counts as the integer that it is stored in."""
    return as_builtin(element(op, name))


def is_integer(type_: Type, width: int) -> bool:
    return isinstance(type_, IntegerType) and type_.width == width


def known_shape(type_: Type) -> Shape | None:
    return type_.shape if isinstance(type_, TensorType) else None


def shape(op: Operation, name: str) -> Shape | None:
    return known_shape(op.type(name))


def sizes(op: Operation, name: str, rank: int) -> Shape:
    """For a tensor that is declared to have this rank, but may be unranked."""
    return shape(op, name) or (None,) * rank


def length(op: Operation, name: str) -> int:
    """How many sizes a `!tosa.shape` holds."""
    return op.type(name, ShapeType).rank


def axis_of(op: Operation) -> int:
    return op.attribute("axis", IntegerAttr).value


def is_set(op: Operation, name: str) -> bool:
    return bool(op.attribute(name, IntegerAttr).value)


def differ(first: int | None, second: int | None) -> bool:
    return first is not None and second is not None and first != second


def constant(op: Operation, name: str) -> Sequence[Any] | None:
    """An operand's elements, if a constant op gives them. That op may not be verified yet."""
    operand = op.value(name)
    source = operand.defining_op
    if source is None or not source.has_trait(Trait.CONSTANT):
        return None
    found = source.attributes.get("values" if source.dialect == "tosa" else "value")
    if not isinstance(found, DenseElementsAttr):
        return None
    count = found.type.element_count
    if isinstance(operand.type, ShapeType):
        is_sound = count in (operand.type.rank, operand.type.rank or 1)
        is_sound &= found.type.element_type is index
    else:
        is_sound = count == 1 and found.type.element_type is element_type_of(operand.type)
    return found.values if is_sound else None


def check_same_element(op: Operation, first: Type, second: Type) -> None:
    """mlir-opt compares only builtin types and those with one scale."""
    types = element_type_of(first), element_type_of(second)
    if types[0] is not types[1] and all(
        isinstance(each, UniformQuantizedType) or not isinstance(each, QuantizedType | MXInt8Type)
        for each in types
    ):
        raise op.error(
            f"expect input and output to have same element type, got '{types[0]}' and '{types[1]}'"
        )


def keeps_element(*names: str) -> Check:
    """These operands have the element type of the op's result."""

    def check(op: Operation) -> None:
        for name in names:
            for type_ in op.types(name):
                check_same_element(op, type_, op.result.type)

    return check


def named_sizes(op: Operation, **layouts: str) -> dict[str, int | None]:
    """The size that each letter stands for, in layouts such as `values="NKC", indices="NW"`."""
    known: dict[str, int | None] = {}
    for name, letters in layouts.items():
        for at, (letter, size) in enumerate(
            zip(letters, sizes(op, name, len(letters)), strict=True)
        ):
            if differ(known.get(letter), size):
                raise op.error(
                    f"requires {name} dimension {at} to have size {known[letter]}, got {size}"
                )
            known[letter] = known.get(letter) or size
    return known


def zero_points_fit(*names: str) -> Check:
    """Each of these operands or results has a zero point, whose name ends with `_zp`."""

    def check(op: Operation) -> None:
        for name in names:
            wanted, found = stored_element(op, name), element(op, f"{name}_zp")
            if wanted is not found:
                raise op.error(
                    f"expect both {name} and its zero point are the same element type, "
                    f"got '{wanted}' and '{found}'"
                )
        for name in names:
            value = constant(op, f"{name}_zp")
            if value and value[0] and not is_integer(element(op, f"{name}_zp"), 8):
                raise op.error(f"{name} zero point must be zero for non-int8 integer types")

    return check


def tensor(shape_: Sizes, element_type: Type) -> Type:
    return UnrankedTensorType(element_type) if shape_ is None else TensorType(shape_, element_type)


def shaped(by: Callable[[Operation], Sizes], elements: Type | None = None) -> Formula:
    """A tensor of these sizes, with the first operand's elements by default."""
    return lambda op: tensor(by(op), elements or element_of_first_operand(op))


def widened(type_: Type) -> Type:
    """What sums of products of such elements are held in."""
    if isinstance(type_, IntegerType):
        return IntegerType(48) if type_.width == 16 else i32
    return f16 if isinstance(type_, FloatType) and type_.width == 8 else type_


def usual_output(*sources: str, by: Callable[..., Type] = lambda type_: type_) -> list[Any]:
    """The `types` of an op whose result, unless it is stated, is `by(*sources)`."""
    return [unchecked(derived_type("output", *sources, by=by))]


def check_alike(op: Operation, first: tuple[str, Type], second: tuple[str, Type]) -> None:
    """Two named tensors have one element type, and could have one shape."""
    (name, type_), (other_name, other) = first, second
    if (element_ := element_type_of(type_)) is not (other_element := element_type_of(other)):
        raise op.error(
            f"require same element type for {name} ('{element_}') and {other_name} "
            f"('{other_element}')"
        )
    if not shapes_agree([type_, other]) or not isinstance(type_, ShapedType):
        raise op.error(f"require same shapes for {name} ('{type_}') and {other_name} ('{other}')")
