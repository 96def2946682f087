"""The casts between a quantized type, what it expresses and what it is stored as."""

from __future__ import annotations

from irtext.core.declarations.constraints import TypeConstraint
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.core.values.nodes import Type
from irtext.core.values.types import TensorType, element_type_of
from irtext.dialects.common.types import FLOAT, SIGNLESS_INTEGER, TENSORS, instance_of
from irtext.dialects.quant.types import (
    QuantizedType,
    UniformQuantizedPerAxisType,
    UniformQuantizedSubChannelType,
    dialect,
)

_QUANTIZED = instance_of("quantized type", QuantizedType)


def _scalar_or_tensor(element: TypeConstraint) -> TypeConstraint:
    return TypeConstraint(
        f"scalar or tensor of {element.description}",
        lambda found: element.allows(found.element_type if isinstance(found, TENSORS) else found),
    )


def _container_of(type_: Type) -> object:
    return type_.shape if isinstance(type_, TensorType) else isinstance(type_, TENSORS)


def shape_is_kept(op: Operation) -> None:
    if _container_of(op.operands[0].type) != _container_of(op.result.type):
        raise op.error(
            "failed to verify that input and result are both scalars or both tensors with "
            "matching shape"
        )


def _sides(op: Operation) -> tuple[Type, Type]:
    """The quantized element type, and the other one."""
    first, second = element_type_of(op.operands[0].type), element_type_of(op.result.type)
    return (first, second) if isinstance(first, QuantizedType) else (second, first)


def float_is_the_expressed_type(op: Operation) -> None:
    quantized, other = _sides(op)
    if getattr(quantized, "expressed_type", None) is not other:
        raise op.error("expressed type in quantized type expected to match float type", named=False)


def integer_is_the_storage_type(op: Operation) -> None:
    quantized, other = _sides(op)
    if not isinstance(quantized, QuantizedType) or isinstance(other, QuantizedType):
        raise op.error(
            "failed to verify that input must be integer and result must be quantized, "
            "or vice versa"
        )
    if getattr(quantized, "storage_type", None) is not other:
        raise op.error("storage type in quantized type expected to match integer type", named=False)


def _per_axis_fault(quantized: UniformQuantizedPerAxisType, container: Type) -> str | None:
    if not isinstance(container, TensorType):
        is_unranked = isinstance(container, TENSORS)
        return None if is_unranked else "scalar types may not use per-axis quantization"
    if quantized.quantized_dimension >= container.rank:
        return "quantized dimension must be less than tensor rank"
    if container.shape[quantized.quantized_dimension] not in (None, len(quantized.scales)):
        return "quantized dimension size does not match number of scales"
    return None


def _sub_channel_fault(quantized: UniformQuantizedSubChannelType, container: Type) -> str | None:
    if not isinstance(container, TENSORS):
        return "scalar types may not use sub-channel quantization"
    if not isinstance(container, TensorType):
        return "tensor containing the sub-channel quantized type must be ranked"
    expected: list[int | None] = [1] * container.rank
    for dimension, block in quantized.block_sizes:
        if dimension >= container.rank:
            return f"quantized dimension {dimension} must be less than tensor rank {container.rank}"
        size = container.shape[dimension]
        if size is not None and size % block:
            return (
                f"tensor dimension size {size} at axis {dimension} must be divisible by the "
                f"corresponding block size {block}"
            )
        expected[dimension] = None if size is None else size // block
    if 0 in container.shape:
        return "tensor dimension size of zero is not allowed with sub-channel quantization"
    if len(quantized.scales_shape) != container.rank:
        return (
            f"Rank of scales {len(quantized.scales_shape)} must match the rank of the tensor "
            f"{container.rank}"
        )
    for axis, (found, wanted) in enumerate(zip(quantized.scales_shape, expected, strict=True)):
        if wanted not in (None, found):
            return (
                f"dimension size {found} of scales tensor at axis {axis} should match "
                f"(tensor dimension at axis / block sizes at axis) = {wanted}"
            )
    return None


def scales_fit_the_tensor(op: Operation) -> None:
    quantized, container, fault = _sides(op)[0], op.result.type, None
    if isinstance(quantized, UniformQuantizedPerAxisType):
        fault = _per_axis_fault(quantized, container)
    elif isinstance(quantized, UniformQuantizedSubChannelType):
        fault = _sub_channel_fault(quantized, container)
    if fault:
        raise op.error(fault, named=False)


_STORED_OR_QUANTIZED = SIGNLESS_INTEGER | _QUANTIZED

for _name, _input, _result, _rule in (
    ("qcast", FLOAT, _QUANTIZED, float_is_the_expressed_type),
    ("dcast", _QUANTIZED, FLOAT, float_is_the_expressed_type),
    ("scast", _STORED_OR_QUANTIZED, _STORED_OR_QUANTIZED, integer_is_the_storage_type),
):
    dialect.op(
        _name,
        operands={"input": _scalar_or_tensor(_input)},
        results={"result": _scalar_or_tensor(_result)},
        traits=[Trait.PURE],
        format="$input attr-dict `:` type($input) `to` type($result)",
        checks=[shape_is_kept, _rule, scales_fit_the_tensor],
    )
