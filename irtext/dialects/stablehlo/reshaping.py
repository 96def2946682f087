"""The ops that repeat, rearrange or reinterpret the elements of a tensor."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod
from typing import Any

from attrs import evolve

from irtext.core.declarations.constraints import TypeConstraint, variadic
from irtext.core.declarations.definition import Check
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.core.values.nodes import Type
from irtext.core.values.types import ComplexType, Shape, TensorType, i32
from irtext.dialects.common.attributes import DENSE_I64_ARRAY
from irtext.dialects.common.formulas import ranked_by
from irtext.dialects.common.rules import equal_elements
from irtext.dialects.stablehlo import quantization
from irtext.dialects.stablehlo.attributes import NON_NEGATIVE, OPTIONAL_ARRAY
from irtext.dialects.stablehlo.base import SIGNATURE, dialect, shared_type
from irtext.dialects.stablehlo.inference import Inferred
from irtext.dialects.stablehlo.parts import constant, number, numbers, some_tensors, tensor
from irtext.dialects.stablehlo.quantization import axis_of
from irtext.dialects.stablehlo.shapes import (
    Quantized,
    Size,
    bit_width,
    bounded,
    check_count,
    check_dimensions,
    check_shape,
    compatible_elements,
    extents_agree,
    least_known,
    limits_of,
    reshaped,
    scalar,
    size_agrees,
    without,
)
from irtext.dialects.stablehlo.types import (
    ANY_QUANTIZATION,
    ELEMENT,
    I32_TENSOR,
    PER_AXIS,
    SIZES,
    STATIC_OR_BOUNDED,
    TENSOR,
    tensor_of,
)

_OF_KNOWN_SHAPE = tensor_of(ELEMENT, PER_AXIS, kind=STATIC_OR_BOUNDED)


def _declare(
    name: str,
    takes: TypeConstraint,
    gives: TypeConstraint,
    format: str,
    others: dict[str, TypeConstraint] | None = None,
    **rest: Any,
) -> None:
    dialect.op(
        name,
        operands={"operand": takes, **(others or {})},
        results={"result": gives},
        traits=[Trait.PURE],
        format="$operand " + format,
        **rest,
    )


def shape_is_as_given(name: str) -> Check:
    """The operand has an element for each dimension of the result: if a constant, its size."""

    def check(op: Operation) -> None:
        result, count = tensor(op, "result"), tensor(op, name).element_count or 0
        check_count(op, f"the size of '{name}'", count, result.rank, "the result's rank")
        sizes = list(constant(op, name) or [])
        is_shape = all(0 <= size < 2**63 for size in sizes)
        if sizes and not (is_shape and extents_agree(TensorType(sizes, i32), result)):
            raise op.error(
                f"output shape {sizes} is incompatible with return type of operation '{result}'"
            )

    return check


def unquantized_elements_are_kept(op: Operation) -> None:
    operand, result = (tensor(op, name).element_type for name in ("operand", "result"))
    is_quantized = isinstance(operand, Quantized) or isinstance(result, Quantized)
    if operand is not result and not is_quantized:
        raise op.error("expects operand and result to have compatible element type")


def _broadcast(op: Operation) -> TensorType:
    sizes = numbers(op, "broadcast_sizes")
    if min(sizes, default=0) < 0:
        raise op.error(f"Broadcast with negative dimension size {min(sizes)}")
    return reshaped(lambda shape: sizes + shape, tensor(op, "operand"))


def _check_expansion(op: Operation, result: Sequence[Size]) -> None:
    shape, destinations = tensor(op, "operand").shape, numbers(op, "broadcast_dimensions")
    check_count(op, "broadcast_dimensions size", len(destinations), len(shape), "operand rank")
    check_dimensions(op, len(result), broadcast_dimensions=destinations)
    for source, (size, target) in enumerate(zip(shape, destinations, strict=True)):
        if size != 1 and not size_agrees(size, result[target]):
            raise op.error(
                f"size of operand dimension {source} ({size}) is not equal to 1 or size of "
                f"result dimension {target} ({result[target]})"
            )


def operand_expands_to_the_result(op: Operation) -> None:
    _check_expansion(op, tensor(op, "result").shape)
    quantization.check_scales_are_broadcast(op, numbers(op, "broadcast_dimensions"))


def operand_expands_to_the_given_sizes(op: Operation) -> None:
    if sizes := constant(op, "output_dimensions"):
        _check_expansion(op, sizes)


_HINTS = ("known_expanding_dimensions", "known_nonexpanding_dimensions")


def hints_are_of_the_operand(op: Operation) -> None:
    check_dimensions(op, tensor(op, "operand").rank, **{name: numbers(op, name) for name in _HINTS})


_declare(
    "broadcast",
    TENSOR,
    ANY_QUANTIZATION,
    "`,` `sizes` `=` $broadcast_sizes" + SIGNATURE,
    attributes={"broadcast_sizes": DENSE_I64_ARRAY},
    implied_results=Inferred(_broadcast),
    checks=[equal_elements],
)
_declare(
    "broadcast_in_dim",
    ANY_QUANTIZATION,
    _OF_KNOWN_SHAPE,
    "`,` `dims` `=` $broadcast_dimensions" + SIGNATURE,
    attributes={"broadcast_dimensions": DENSE_I64_ARRAY},
    checks=[compatible_elements, operand_expands_to_the_result],
)
_declare(
    "dynamic_broadcast_in_dim",
    ANY_QUANTIZATION,
    ANY_QUANTIZATION,
    "`,` $output_dimensions `,` `dims` `=` $broadcast_dimensions" + SIGNATURE,
    {"output_dimensions": SIZES},
    attributes={"broadcast_dimensions": DENSE_I64_ARRAY, **dict.fromkeys(_HINTS, OPTIONAL_ARRAY)},
    implied_results=ranked_by("output_dimensions"),
    checks=[unquantized_elements_are_kept, operand_expands_to_the_result, hints_are_of_the_operand],
    context_checks=[shape_is_as_given("output_dimensions"), operand_expands_to_the_given_sizes],
)


def _check_element_count(op: Operation, count: int | None) -> None:
    expected = tensor(op, "operand").element_count
    if count is not None and expected is not None:
        check_count(op, "number of output elements", count, expected, "that of the operand")


def element_count_is_kept(op: Operation) -> None:
    _check_element_count(op, tensor(op, "result").element_count)


def given_sizes_hold_the_elements(op: Operation) -> None:
    sizes = constant(op, "output_shape")
    _check_element_count(op, None if sizes is None else prod(sizes))


_RESHAPING = [
    element_count_is_kept,
    quantization.scales_are_kept,
    quantization.axis_survives_reshaping,
]
_declare(
    "reshape",
    ANY_QUANTIZATION,
    _OF_KNOWN_SHAPE,
    SIGNATURE,
    checks=[compatible_elements, *_RESHAPING],
)
_declare(
    "dynamic_reshape",
    ANY_QUANTIZATION,
    ANY_QUANTIZATION,
    "`,` $output_shape" + SIGNATURE,
    {"output_shape": SIZES},
    implied_results=ranked_by("output_shape"),
    checks=[unquantized_elements_are_kept, *_RESHAPING],
    context_checks=[shape_is_as_given("output_shape"), given_sizes_hold_the_elements],
)


def bits_are_kept(op: Operation) -> None:
    """The narrower elements have one more dimension, which makes up a wider one."""
    sides = tensor(op, "operand"), tensor(op, "result")
    if len({isinstance(side.element_type, ComplexType) for side in sides}) > 1:
        raise op.error("cannot convert between real and complex types")
    narrow, wide = sorted(sides, key=lambda side: bit_width(side.element_type))
    ratio, rest = divmod(bit_width(wide.element_type), bit_width(narrow.element_type))
    if rest:
        raise op.error("requires compatible bit widths")
    expected = wide.shape if ratio == 1 else (*wide.shape, ratio)
    check_shape(op, f"the tensor of '{narrow.element_type}'", narrow.shape, expected)


_declare("bitcast_convert", ANY_QUANTIZATION, ANY_QUANTIZATION, SIGNATURE, checks=[bits_are_kept])


def _transposed(op: Operation) -> TensorType:
    operand, permutation = tensor(op, "operand"), numbers(op, "permutation")
    check_count(op, "permutation size", len(permutation), operand.rank, "operand rank")
    check_dimensions(op, operand.rank, permutation=permutation)
    return reshaped(lambda shape: [shape[at] for at in permutation], operand)


def axis_is_transposed(op: Operation) -> None:
    permutation = numbers(op, "permutation")
    quantization.check_axis_moves(op, [*map(permutation.index, range(len(permutation)))])


def _reversed(op: Operation) -> TensorType:
    check_dimensions(op, tensor(op, "operand").rank, dimensions=numbers(op, "dimensions"))
    return tensor(op, "operand")


def _transposed_with_scales(op: Operation) -> Type:
    """Scales along one dimension move with it."""
    result, order = _transposed(op), numbers(op, "permutation")
    element: Any = result.element_type
    if (axis := axis_of(element)) is None or axis not in order:
        return result
    return result.with_element_type(evolve(element, quantized_dimension=order.index(axis)))


_declare(
    "transpose",
    ANY_QUANTIZATION,
    ANY_QUANTIZATION,
    "`,` `dims` `=` $permutation" + SIGNATURE,
    attributes={"permutation": DENSE_I64_ARRAY},
    implied_results=_transposed_with_scales,
    checks=[Inferred(_transposed).check, quantization.scales_are_kept, axis_is_transposed],
)
_declare(
    "reverse",
    TENSOR,
    TENSOR,
    "`,` `dims` `=` $dimensions" + shared_type("operand", "result"),
    attributes={"dimensions": DENSE_I64_ARRAY},
    implied_results=Inferred(_reversed),
    checks=[equal_elements],
)


def _dimension_in(op: Operation, operand: TensorType) -> int:
    check_dimensions(op, operand.rank, dimension=[number(op, "dimension")])
    return number(op, "dimension")


def _concatenated(op: Operation) -> TensorType:
    inputs = some_tensors(op, "inputs")
    along = _dimension_in(op, inputs[0])

    def joined(*shapes: Shape) -> list[Size]:
        sizes = [*map(least_known, *shapes)]
        lengths = [size for shape in shapes if (size := shape[along]) is not None]
        sizes[along] = sum(lengths) if len(lengths) == len(shapes) else None
        return sizes

    for each in inputs:
        check_count(op, "an input's rank", each.rank, inputs[0].rank, "that of the first")
    result = reshaped(joined, *inputs)
    for each in inputs:
        others = without(each.shape, along), without(result.shape, along)
        check_shape(op, f"each input, apart from dimension {along},", *others)
    return result


dialect.op(
    "concatenate",
    operands={"inputs": variadic(TENSOR)},
    results={"result": TENSOR},
    attributes={"dimension": NON_NEGATIVE},
    implied_results=Inferred(_concatenated),
    traits=[Trait.PURE],
    format="`` custom<LeadingOperands>($inputs) `dim` `=` $dimension" + SIGNATURE,
    checks=[equal_elements],
)


def _size(op: Operation) -> TensorType:
    _dimension_in(op, tensor(op, "operand"))
    return scalar(i32)


def _resized(op: Operation) -> TensorType:
    """The size becomes dynamic, and what it was becomes its bound."""
    operand = tensor(op, "operand")
    along, limits = _dimension_in(op, operand), limits_of(operand)
    check_shape(op, "'size'", tensor(op, "size").shape, ())
    shape = tuple(None if at == along else size for at, size in enumerate(operand.shape))
    return bounded(shape, limits, operand.element_type)


_declare(
    "get_dimension_size",
    ANY_QUANTIZATION,
    I32_TENSOR,
    "`,` `dim` `=` $dimension" + SIGNATURE,
    attributes={"dimension": NON_NEGATIVE},
    implied_results=Inferred(_size),
)
_declare(
    "set_dimension_size",
    TENSOR,
    TENSOR,
    "`,` $size `,` `dim` `=` $dimension" + SIGNATURE,
    {"size": I32_TENSOR},
    attributes={"dimension": NON_NEGATIVE},
    implied_results=Inferred(_resized),
)
