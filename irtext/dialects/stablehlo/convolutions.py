"""Convolutions, with their padding in an attribute or in an operand."""

from __future__ import annotations

from irtext.core.declarations.constraints import optional
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.core.values.types import TensorType, i1
from irtext.dialects.common.attributes import dense_array_of
from irtext.dialects.stablehlo import quantization
from irtext.dialects.stablehlo.attributes import (
    I64_ELEMENTS,
    OPTIONAL_ARRAY,
    POSITIVE,
    PRECISION_CONFIG,
)
from irtext.dialects.stablehlo.base import SIGNATURE, dialect
from irtext.dialects.stablehlo.convolution_syntax import ConvolutionDimensionsAttr
from irtext.dialects.stablehlo.inference import Inferred, in_shape
from irtext.dialects.stablehlo.parts import constant, number, tensor
from irtext.dialects.stablehlo.products import each_factor_has_one_precision
from irtext.dialects.stablehlo.shapes import (
    Quantized,
    check_count,
    check_dimensions,
    check_multiple,
    check_shape,
)
from irtext.dialects.stablehlo.types import ANY_QUANTIZATION, INTEGER, STATIC, TENSOR, tensor_of
from irtext.dialects.stablehlo.windows import Window, for_each_window, windows_of


def _layout_of(op: Operation) -> ConvolutionDimensionsAttr:
    return op.attribute("dimension_numbers", ConvolutionDimensionsAttr)


def _check_operands(op: Operation) -> None:
    lhs, rhs = tensor(op, "lhs"), tensor(op, "rhs")
    check_count(op, "the kernel's rank", rhs.rank, lhs.rank, "that of the input")
    elements = lhs.element_type, rhs.element_type
    if len(set(elements)) > 1 and not any(isinstance(each, Quantized) for each in elements):
        raise op.error("expects lhs and rhs to have compatible element type")
    for side, order in zip(("input", "kernel", "output"), _layout_of(op).orders, strict=True):
        check_count(op, f"the number of {side} dimensions", len(order), lhs.rank, "the rank")
        check_dimensions(op, lhs.rank, **{f"{side} dimension-numbers": order})


def _check_groups(op: Operation) -> None:
    lhs, rhs = tensor(op, "lhs"), tensor(op, "rhs")
    input_order, kernel_order, _ = _layout_of(op).orders
    batch, features = (lhs.shape[at] for at in input_order[:2])
    taken, given = (rhs.shape[at] for at in kernel_order[:2])
    batch_groups, groups = number(op, "batch_group_count"), number(op, "feature_group_count")
    if batch_groups > 1 and groups > 1:
        raise op.error("expects batch_group_count and feature_group_count not to be both above 1")
    check_multiple(op, "the input's batch size", batch, batch_groups, "batch_group_count")
    check_multiple(op, "the input's features", features, groups, "feature_group_count")
    check_multiple(op, "the kernel's output features", given, batch_groups, "batch_group_count")
    check_multiple(op, "the kernel's output features", given, groups, "feature_group_count")
    if features is not None and taken is not None:
        check_count(op, "the kernel's input features", taken, features // groups, "one group's")


def _windows_of(op: Operation) -> list[Window]:
    sizes = [tensor(op, "rhs").shape[at] for at in _layout_of(op).kernel_spatial_dimensions]
    for_each_window(op, "window_reversal", len(sizes))
    return windows_of(op, sizes, "lhs_dilation", "rhs_dilation")


def _convolved(op: Operation) -> TensorType:
    _check_operands(op)
    _check_groups(op)
    lhs, (input_order, kernel_order, output_order) = tensor(op, "lhs"), _layout_of(op).orders
    batch, _, *lengths = (lhs.shape[at] for at in input_order)
    sizes = [
        batch and batch // number(op, "batch_group_count"),
        tensor(op, "rhs").shape[kernel_order[1]],
        *map(Window.positions_in, _windows_of(op), lengths),
    ]
    return TensorType([sizes[output_order.index(at)] for at in range(lhs.rank)], lhs.element_type)


def features_are_the_quantized_axes(op: Operation) -> None:
    layout = _layout_of(op)
    for name, features in (
        ("rhs", layout.kernel_output_feature_dimension),
        ("result", layout.output_feature_dimension),
    ):
        if quantization.axis_of(tensor(op, name).element_type) not in (None, features):
            raise op.error(f"quantization dimension of {name} should be its output features")


def operands_can_be_convolved(op: Operation) -> None:
    _check_operands(op)
    _check_groups(op)
    check_shape(op, "padding", tensor(op, "padding").shape, (tensor(op, "lhs").rank - 2, 2))


def window_is_sound(op: Operation) -> None:
    """The exporters ask this only once the padding is known, and some exports depend on that."""
    if constant(op, "padding") is not None:
        _windows_of(op)


_ATTRIBUTES = {
    "lhs_dilation": OPTIONAL_ARRAY,
    "rhs_dilation": OPTIONAL_ARRAY,
    "window_reversal": optional(dense_array_of(i1)),
    "dimension_numbers": ConvolutionDimensionsAttr.constraint,
    "feature_group_count": POSITIVE,
    "batch_group_count": POSITIVE,
    "precision_config": PRECISION_CONFIG,
}
_CHECKS = [
    each_factor_has_one_precision,
    features_are_the_quantized_axes,
    quantization.factors_are_quantized_alike,
]

dialect.op(
    "convolution",
    operands={"lhs": TENSOR, "rhs": ANY_QUANTIZATION},
    results={"result": ANY_QUANTIZATION},
    attributes={"window_strides": OPTIONAL_ARRAY, "padding": optional(I64_ELEMENTS), **_ATTRIBUTES},
    implied_results=Inferred(_convolved, in_shape),
    traits=[Trait.PURE],
    format="`(` $lhs `,` $rhs `)` `dim_numbers` `=` "
    "custom<ConvolutionDimensions>($dimension_numbers) `,` `window` `=` `{` "
    "custom<Window>($window_strides, $padding, $lhs_dilation, $rhs_dilation, $window_reversal) `}`"
    + SIGNATURE,
    checks=_CHECKS,
)
dialect.op(
    "dynamic_conv",
    operands={"lhs": TENSOR, "rhs": TENSOR, "padding": tensor_of(INTEGER, rank=2, kind=STATIC)},
    results={"result": TENSOR},
    attributes={"window_strides": OPTIONAL_ARRAY, **_ATTRIBUTES},
    traits=[Trait.PURE],
    checks=[operands_can_be_convolved, *_CHECKS],
    context_checks=[window_is_sound],
)
