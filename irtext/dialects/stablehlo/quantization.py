"""The rules that hold only for quantized tensors."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod

from irtext.core.tree.operations import Operation
from irtext.core.values.nodes import Type
from irtext.core.values.types import element_type_of
from irtext.dialects.common.rules import equal_elements
from irtext.dialects.quant import UniformQuantizedPerAxisType as PerAxis
from irtext.dialects.quant import UniformQuantizedType as PerTensor
from irtext.dialects.stablehlo.parts import tensor
from irtext.dialects.stablehlo.shapes import Quantized, size_agrees


def expressed_by(element: Type) -> Type:
    return element.expressed_type if isinstance(element, Quantized) else element


def axis_of(element: Type) -> int | None:
    return element.quantized_dimension if isinstance(element, PerAxis) else None


def parameters_of(element: Type) -> list[tuple[float, int]]:
    """Each scale with its zero point."""
    if isinstance(element, PerAxis):
        return list(zip(element.scales, element.zero_points, strict=True))
    return [(element.scale, element.zero_point)] if isinstance(element, PerTensor) else []


def _elements(op: Operation, *names: str) -> list[Type]:
    return [element_type_of(op.type(name)) for name in names]


def summands_are_quantized_alike(op: Operation) -> None:
    lhs, rhs, result = elements = _elements(op, "lhs", "rhs", "result")
    quantized = [each for each in elements if isinstance(each, Quantized)]
    if len(quantized) < len(elements):
        equal_elements(op)
    if len({(each.storage_type, each.is_signed, each.expressed_type) for each in quantized}) > 1:
        raise op.error("mismatched operands and result quantization storage or expressed types")
    if {axis_of(lhs), axis_of(rhs)} - {None} != {axis_of(result)} - {None}:
        raise op.error("expects the result to be quantized along the same axis as the operands")


def expressed_type_is_kept(op: Operation) -> None:
    expected, found = map(expressed_by, _elements(op, "operand", "result"))
    if found is not expected:
        raise op.error(f"Expressed type of result expected to be '{expected}', but got '{found}'")


def scales_are_kept(op: Operation) -> None:
    operand, result = _elements(op, "operand", "result")
    if type(operand) is type(result) and parameters_of(operand) != parameters_of(result):
        raise op.error(
            f"expect same quantization scale and zero_point but got '{operand}' vs '{result}'"
        )


def check_axis_moves(op: Operation, destinations: Sequence[int]) -> None:
    """`destinations` says where each dimension of the operand is in the result."""
    source, target = map(axis_of, _elements(op, "operand", "result"))
    if source is not None and target is not None and destinations[source] != target:
        raise op.error(
            f"expects result quantization_dimension {destinations[source]}, but got {target}"
        )


def check_scales_are_broadcast(op: Operation, destinations: Sequence[int]) -> None:
    operand, result = _elements(op, "operand", "result")
    check_axis_moves(op, destinations)
    if not isinstance(operand, PerAxis):
        scales_are_kept(op)
    elif len(operand.scales) == 1 and set(parameters_of(result)) - set(parameters_of(operand)):
        raise op.error("expects each scale and zero_point of the result to be the operand's")


def axis_survives_reshaping(op: Operation) -> None:
    operand, result = tensor(op, "operand"), tensor(op, "result")
    source, target = axis_of(operand.element_type), axis_of(result.element_type)
    if source is None or target is None:
        return
    if not size_agrees(operand.shape[source], result.shape[target]):
        raise op.error("expect same quantization dimension size for operand and result")
    if operand.has_static_shape and result.has_static_shape:
        before = [filter(None, each) for each in (operand.shape[:source], result.shape[:target])]
        if prod(before[0]) != prod(before[1]):
            raise op.error(
                "product of dimensions before quantization dimension must match between operand "
                "and result"
            )


def factors_are_quantized_alike(op: Operation) -> None:
    """For a product or convolution: nothing is quantized, only the weights are, or all is."""
    lhs, rhs, result = elements = _elements(op, "lhs", "rhs", "result")
    quantized = [isinstance(each, Quantized) for each in elements]
    if not any(quantized):
        return
    if not isinstance(rhs, Quantized) or quantized[0] != quantized[2]:
        raise op.error(
            "rhs should be quantized for quantized operations and "
            "is_quantized(lhs)=is_quantized(result) should hold"
        )
    if len(set(map(expressed_by, elements))) > 1:
        raise op.error("mismatched lhs, rhs and result quantization expressed types")
    if isinstance(lhs, Quantized) and lhs.storage_type is not rhs.storage_type:
        raise op.error("mismatched lhs and rhs quantization storage types")
    if isinstance(result, PerAxis) and not isinstance(rhs, PerAxis):
        raise op.error("mismatched rhs and result quantization granularity")
