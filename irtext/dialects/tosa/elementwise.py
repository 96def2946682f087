"""The ops that work element by element. Their operands have one rank, and sizes of 1 stretch."""

from __future__ import annotations

from collections.abc import Sequence
from math import isnan

from irtext.core.tree.operations import Operation
from irtext.core.values.attributes import FloatAttr, IntegerAttr
from irtext.core.values.nodes import Type
from irtext.core.values.types import IntegerType, Shape, TensorType, element_type_of, i1, i32
from irtext.dialects.common.attributes import BOOL_ATTR, attribute_of
from irtext.dialects.common.rules import (
    equal_elements,
    same_shape,
    shapes_agree,
    sizes_agree,
    spell_sizes,
)
from irtext.dialects.common.types import FLOAT
from irtext.dialects.tosa.attributes import NAN
from irtext.dialects.tosa.base import declare_op
from irtext.dialects.tosa.parts import (
    constant,
    element,
    is_integer,
    keeps_element,
    known_shape,
    shape,
    stored_element,
    tensor,
    usual_output,
    zero_points_fit,
)
from irtext.dialects.tosa.types import (
    BOOL_TENSOR,
    I8,
    I32_OR_I64,
    TENSOR,
    ZERO_POINT,
    scalar_of,
    tensor_of,
)


def _broadcast(types: Sequence[Type]) -> Shape | None:
    """The shape that the ranked tensors among these stretch to, if there is one."""
    shapes = [type_.shape for type_ in types if isinstance(type_, TensorType)]
    if len(set(map(len, shapes))) != 1:
        return None
    common = []
    for column in zip(*shapes, strict=True):
        fixed = set(column) - {1, None}
        if len(fixed) > 1:
            return None
        common.append(fixed.pop() if fixed else None if None in column else 1)
    return tuple(common)


def _checked_broadcast(op: Operation, types: Sequence[Type]) -> Shape | None:
    ranks = {type_.rank for type_ in types if isinstance(type_, TensorType)}
    common, result = _broadcast(types), shape(op, "output")
    if len(ranks) > 1:
        raise op.error("operands don't have matching ranks", hint="reshape the smaller one first")
    if ranks and common is None:
        raise op.error("operands don't have broadcast-compatible shapes")
    if ranks and result is not None and len(result) not in ranks:
        raise op.error("result type has different rank than operands")
    return common


def operands_broadcast_to_the_result(op: Operation) -> None:
    common, result = _checked_broadcast(op, op.operand_types), shape(op, "output")
    if common and result and not sizes_agree(common, result):
        raise op.error(
            f"result type '{spell_sizes(result, 'x')}' not broadcast compatible with broadcasted "
            f"operands's shapes '{spell_sizes(common, 'x')}'"
        )


def _stretched(*types: Type, element_type: Type | None = None) -> Type:
    is_ranked = None not in map(known_shape, types)
    return tensor(
        _broadcast(types) if is_ranked else None, element_type or element_type_of(types[-1])
    )


for _names, _input, _type in (
    ("abs bitwise_not ceil clz exp floor log reciprocal rsqrt", "input1", TENSOR),
    ("erf sigmoid tanh", "input", TENSOR),
    ("cos sin", "input1", tensor_of(FLOAT)),
    ("logical_not", "input1", BOOL_TENSOR),
):
    for _name in _names.split():
        declare_op(
            _name,
            {_input: _type},
            {"output": _type},
            types=usual_output(_input),
            checks=[same_shape, equal_elements],
        )

for _names, _type, _attributes in (
    ("add sub pow bitwise_and bitwise_or bitwise_xor", TENSOR, {}),
    ("logical_left_shift logical_right_shift", TENSOR, {}),
    ("arithmetic_right_shift", TENSOR, {"round": BOOL_ATTR}),
    ("maximum minimum", TENSOR, NAN),
    ("intdiv", tensor_of(I32_OR_I64), {}),
    ("logical_and logical_or logical_xor", BOOL_TENSOR, {}),
):
    for _name in _names.split():
        declare_op(
            _name,
            {"input1": _type, "input2": _type},
            {"output": _type},
            _attributes,
            types=usual_output("input1", "input2", by=_stretched),
            checks=[equal_elements, operands_broadcast_to_the_result],
        )


def inputs_have_one_element_type(op: Operation) -> None:
    if element(op, "input1") is not element(op, "input2"):
        raise op.error("requires the same element type for all operands")


for _name in ("equal", "greater", "greater_equal"):
    declare_op(
        _name,
        {"input1": TENSOR, "input2": TENSOR},
        {"output": BOOL_TENSOR},
        types=usual_output("input1", "input2", by=lambda *t: _stretched(*t, element_type=i1)),
        checks=[inputs_have_one_element_type, operands_broadcast_to_the_result],
    )

declare_op(
    "select",
    {"input1": BOOL_TENSOR, "input2": TENSOR, "input3": TENSOR},
    {"output": TENSOR},
    types=usual_output("input1", "input2", "input3", by=_stretched),
    checks=[operands_broadcast_to_the_result, keeps_element("input2", "input3")],
)


def product_holds_the_factors(op: Operation) -> None:
    """An integer product may be wider than they are."""
    factor, product = element(op, "input1"), element(op, "output")
    if not isinstance(product, IntegerType):
        if {factor, element(op, "input2")} != {product}:
            raise op.error("requires the same element type for all operands and results")
    elif not isinstance(factor, IntegerType) or factor is not element(op, "input2"):
        raise op.error("requires the same element type for all operands")
    elif factor.width > product.width:
        raise op.error("invalid data type size for operands or result")


def factors_broadcast(op: Operation) -> None:
    """Of the product's shape, mlir-opt checks only the rank."""
    _checked_broadcast(op, op.operand_types[:2])


def only_integers_are_shifted(op: Operation) -> None:
    if not isinstance(element(op, "output"), IntegerType) and any(constant(op, "shift") or ()):
        raise op.error("require shift to be 0 for float type")


def _multiplied(*factors: Type) -> Type:
    is_integral = isinstance(element_type_of(factors[0]), IntegerType)
    return _stretched(*factors, element_type=i32 if is_integral else None)


declare_op(
    "mul",
    {"input1": TENSOR, "input2": TENSOR, "shift": scalar_of(I8)},
    {"output": TENSOR},
    types=usual_output("input1", "input2", by=_multiplied),
    checks=[product_holds_the_factors, factors_broadcast],
    context_checks=[only_integers_are_shifted],
)


def negation_keeps_the_shape(op: Operation) -> None:
    if not shapes_agree([op.type("input1"), op.result.type]):
        raise op.error("requires the same shape for input1 and output")


declare_op(
    "negate",
    {"input1": TENSOR, "input1_zp": ZERO_POINT, "output_zp": ZERO_POINT},
    {"output": TENSOR},
    types=usual_output("input1"),
    checks=[keeps_element("input1"), negation_keeps_the_shape],
    context_checks=[zero_points_fit("input1", "output")],
)


def bounds_are_ordered_elements(op: Operation) -> None:
    low, high = op.attributes["min_val"], op.attributes["max_val"]
    assert isinstance(low, IntegerAttr | FloatAttr) and isinstance(high, IntegerAttr | FloatAttr)
    if {low.type, high.type} != {stored_element(op, "input")}:
        raise op.error("min/max attributes types are incompatible with input/output element types.")
    given = f"got min_val={low}, max_val={high}"
    if isinstance(low, FloatAttr) and (isnan(low.value) or isnan(high.value)):
        raise op.error(f"min/max attributes should not be 'NaN', {given}")
    if abs(high.value) < abs(low.value) if is_integer(low.type, 1) else high.value < low.value:
        raise op.error(f"expected min_val <= max_val, {given}")


_BOUND = attribute_of(
    "arbitrary integer attribute or arbitrary float attribute", IntegerAttr, FloatAttr
)

declare_op(
    "clamp",
    {"input": TENSOR},
    {"output": TENSOR},
    {"min_val": _BOUND, "max_val": _BOUND, **NAN},
    types=usual_output("input"),
    checks=[same_shape, equal_elements, bounds_are_ordered_elements],
)
