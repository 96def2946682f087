"""The ops that slide a window over an image: convolutions, pooling and resizing."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from irtext.core.tree.operations import Operation
from irtext.core.values.attributes import TypeAttr
from irtext.core.values.nodes import Type
from irtext.core.values.types import FloatType, IntegerType
from irtext.dialects.common.constants import integers_in
from irtext.dialects.common.rules import spell_sizes
from irtext.dialects.common.strides import product
from irtext.dialects.tosa.attributes import ACCUMULATOR, LOCAL_BOUND, NAN, RESIZE_MODE, integers
from irtext.dialects.tosa.base import declare_op
from irtext.dialects.tosa.parts import (
    Sizes,
    constant,
    differ,
    element,
    keeps_element,
    shape,
    shaped,
    sizes,
    stored_element,
    tensor,
    widened,
    zero_points_fit,
)
from irtext.dialects.tosa.types import ZERO_POINT, of_rank, shape_of_rank


class _Direction(NamedTuple):
    """What the specification calls a spatial dimension, its axis and its two ends."""

    size: str
    axis: str
    front: str
    back: str


_DIRECTIONS = (
    _Direction("depth", "d", "front", "back"),
    _Direction("height", "y", "top", "bottom"),
    _Direction("width", "x", "left", "right"),
)
_LEAST_VALUES = {"kernel": 1, "stride": 1, "dilation": 1, "pad": 0}
_FLOAT_ACCUMULATORS = {"f16": "f16/f32", "bf16": "f32", "f32": "f32"}
_CONV_ACCUMULATORS = {
    **_FLOAT_ACCUMULATORS,
    **dict.fromkeys(["i8", "ui8"], "i32"),
    **dict.fromkeys(["i16", "ui16"], "i48"),
    **dict.fromkeys(["f8E5M2", "f8E4M3"], "f16"),
}


def _steps(op: Operation, padding: str) -> Iterator[tuple[int, _Direction, int, Sequence[int]]]:
    """For each spatial dimension: its position among them, its names, its stride and its pads."""
    strides, pads = integers_in(op, "stride"), integers_in(op, padding)
    for at, direction in enumerate(_DIRECTIONS[-len(strides) :]):
        yield at, direction, strides[at], pads[2 * at : 2 * at + 2]


def _span(op: Operation, at: int, size: int, kernel: int) -> int:
    """How far the window travels along a spatial dimension."""
    dilation = integers_in(op, "dilation")[at] if "dilation" in op.attributes else 1
    return size - 1 + sum(integers_in(op, "pad")[2 * at : 2 * at + 2]) - (kernel - 1) * dilation


def _output_size(op: Operation, at: int, size: int | None, kernel: int | None) -> int | None:
    if not size or not kernel:
        return None
    stride = integers_in(op, "stride")[at]
    if "out_pad" in op.attributes:
        return (size - 1) * stride + sum(integers_in(op, "out_pad")[2 * at : 2 * at + 2]) + kernel
    return _span(op, at, size, kernel) // stride + 1


def _windowed(op: Operation, kernel: Sequence[int | None], channels: int | None) -> Sizes:
    batch, *image, _ = sizes(op, "input", len(kernel) + 2)
    return [batch, *map(partial(_output_size, op), range(len(kernel)), image, kernel), channels]


def _convolved(op: Operation) -> Type:
    weight, bias = sizes(op, "weight", len(integers_in(op, "stride")) + 2), element(op, "bias")
    sums = bias if isinstance(bias, FloatType) else op.attribute("acc_type", TypeAttr).value
    if op.name == "tosa.depthwise_conv2d":
        return tensor(_windowed(op, weight[:2], product(weight[2:])), sums)
    return tensor(_windowed(op, weight[1:-1], weight[0]), sums)


def window_has_extent(op: Operation) -> None:
    assert op.definition
    for name, least in _LEAST_VALUES.items():
        if name in op.definition.attributes and min(values := integers_in(op, name)) < least:
            noun = "padding" if name == "pad" else name
            raise op.error(f"expect all {noun} values to be >= {least}, got {spell_sizes(values)}")


def _check_output_size(
    op: Operation, direction: _Direction, found: int | None, span: int, step: int, fault: str
) -> None:
    """The window travels `span` elements, `step` at a time."""
    if span % step:
        raise op.error(f"expected {fault} / {step}")
    if differ(span // step + 1, found):
        raise op.error(
            f"calculated output {direction.size} did not match expected: "
            f"calculated={span // step + 1}, expected={found}"
        )


def _check_accumulator(op: Operation, input_name: str, allowed: str | None) -> None:
    if allowed and str(op.attribute("acc_type", TypeAttr).value) not in allowed.split("/"):
        raise op.error(f"accumulator type for {input_name} tensor is not {allowed}")


def conv_elements_agree(op: Operation) -> None:
    image, weight, bias, output = (
        stored_element(op, name) for name in ("input", "weight", "bias", "output")
    )
    if isinstance(bias, FloatType) and isinstance(output, FloatType) and bias is not output:
        raise op.error(
            f"expect both bias and result to have same element type, got '{bias}' and '{output}'"
        )
    both = f"got '{image}' and '{weight}'"
    if image is not weight and {str(image), str(weight)} & {"f8E5M2", "f8E4M3FN"}:
        raise op.error(f"expect both input and weight to have same element type, {both}")
    if isinstance(image, FloatType) != isinstance(weight, FloatType):
        raise op.error(f"expect both input and weight to be float or not together, {both}")
    _check_accumulator(op, str(image), _CONV_ACCUMULATORS.get(str(image)))


def conv_fills_the_output(op: Operation, *, kernel_start: int) -> None:
    image, weight, output = shape(op, "input"), shape(op, "weight"), shape(op, "output")
    if not (image and weight and output):
        return
    for at, names, stride, (front, back) in _steps(op, "pad"):
        size, kernel = image[at + 1], weight[at + kernel_start]
        if size and kernel:
            dilation = integers_in(op, "dilation")[at]
            fault = (
                f"input_{names.size} - 1 + pad_{names.front} + pad_{names.back} - "
                f"(kernel_{names.size} - 1) * dilation_{names.axis} to be wholly divisible by "
                f"stride_{names.axis}, got ({size} - 1 + {front} + {back} - ({kernel} - 1) * "
                f"{dilation})"
            )
            _check_output_size(
                op, names, output[at + 1], _span(op, at, size, kernel), stride, fault
            )


def transposed_conv_fills_the_output(op: Operation) -> None:
    image, weight, output = (sizes(op, name, 4)[1:] for name in ("input", "weight", "output"))
    for at, names, stride, pads in _steps(op, "out_pad"):
        size, kernel, letter = image[at], weight[at], names.size[0].upper()
        for end, pad in zip((names.front, names.back), pads, strict=True):
            if kernel and pad <= -kernel:
                raise op.error(
                    f"expected out_pad_{end} > -K{letter}, but got: out_pad_{end}={pad} and "
                    f"K{letter}={kernel}"
                )
        if differ(output[at], _output_size(op, at, size, kernel)):
            raise op.error(
                f"dimension mismatch: expected O{letter} == (I{letter} - 1) * stride_{names.axis} "
                f"+ out_pad_{names.front} + out_pad_{names.back} + K{letter}, but got {output[at]} "
                f"!= ({size} - 1) * {stride} + {pads[0]} + {pads[1]} + {kernel}"
            )


def bias_covers_the_channels(op: Operation) -> None:
    bias, channels = sizes(op, "bias", 1)[0], sizes(op, "output", 1)[-1]
    if bias != 1 and differ(bias, channels):
        raise op.error(
            f"bias channels expected to be equal to output channels ({channels}) or 1, got {bias}"
        )


_PLANAR = {"pad": integers(4), "stride": integers(2), "dilation": integers(2)}
_SOLID = {"pad": integers(6), "stride": integers(3), "dilation": integers(3)}
_TRANSPOSED = {"out_pad": integers(4), "stride": integers(2)}

for _name, _image, _window, _rule in (
    ("conv2d", of_rank(4), _PLANAR, partial(conv_fills_the_output, kernel_start=1)),
    ("conv3d", of_rank(5), _SOLID, partial(conv_fills_the_output, kernel_start=1)),
    ("depthwise_conv2d", of_rank(4), _PLANAR, partial(conv_fills_the_output, kernel_start=0)),
    ("transpose_conv2d", of_rank(4), _TRANSPOSED, transposed_conv_fills_the_output),
):
    declare_op(
        _name,
        {
            "input": _image,
            "weight": _image,
            "bias": of_rank(1),
            "input_zp": ZERO_POINT,
            "weight_zp": ZERO_POINT,
        },
        {"output": _image},
        {**_window, **ACCUMULATOR, **LOCAL_BOUND},
        implied_results=_convolved,
        checks=[conv_elements_agree, window_has_extent, _rule, bias_covers_the_channels],
        context_checks=[zero_points_fit("input", "weight")],
    )


def pool_fills_the_output(op: Operation) -> None:
    image, output = sizes(op, "input", 4), shape(op, "output")
    for at, names, stride, (front, back) in _steps(op, "pad"):
        size, kernel = image[at + 1], integers_in(op, "kernel")[at]
        if max(front, back) >= kernel:
            raise op.error(
                f"expected {names.front}/{names.back} padding to be less than the {names.size} of "
                f"the kernel, got pad_{names.front}={front}, pad_{names.back}={back}, "
                f"kernel_{names.axis}={kernel}"
            )
        if size and output:
            fault = (
                f"input_{names.size} + pad_{names.front} + pad_{names.back} - kernel_{names.axis} "
                f"to be wholly divisible by stride_{names.axis}, "
                f"got ({size} + {front} + {back} - {kernel})"
            )
            _check_output_size(
                op, names, output[at + 1], _span(op, at, size, kernel), stride, fault
            )


def accumulator_holds_the_sum(op: Operation) -> None:
    image = stored_element(op, "input")
    if isinstance(image, IntegerType):
        _check_accumulator(op, "integer", "i32")
    _check_accumulator(op, str(image), _FLOAT_ACCUMULATORS.get(str(image)))


_pooled = shaped(lambda op: _windowed(op, integers_in(op, "kernel"), sizes(op, "input", 4)[3]))
_POOL = {"kernel": integers(2), "stride": integers(2), "pad": integers(4)}

declare_op(
    "avg_pool2d",
    {"input": of_rank(4), "input_zp": ZERO_POINT, "output_zp": ZERO_POINT},
    {"output": of_rank(4)},
    {**_POOL, **ACCUMULATOR},
    implied_results=_pooled,
    checks=[window_has_extent, pool_fills_the_output, accumulator_holds_the_sum],
    context_checks=[zero_points_fit("input", "output")],
)
declare_op(
    "max_pool2d",
    {"input": of_rank(4)},
    {"output": of_rank(4)},
    {**_POOL, **NAN},
    implied_results=_pooled,
    checks=[keeps_element("input"), window_has_extent, pool_fills_the_output],
)


def resizing_fills_the_output(op: Operation) -> None:
    scale, offset, border = (constant(op, name) for name in ("scale", "offset", "border"))
    if not (scale and offset and border):
        return
    if min(scale) <= 0:
        raise op.error(f"expect all scale values to be > 0, got {spell_sizes(scale)}")
    image, output = sizes(op, "input", 4), shape(op, "output")
    for at, names in enumerate(_DIRECTIONS[1:]):
        size, axis = image[at + 1], names.axis
        if output and size and size != 1:  # a size of 1 may stretch
            fault = (
                f"(input_{names.size} - 1) * scale_{axis}_n - offset_{axis} + border_{axis} to be "
                f"wholly divisible by scale_{axis}_d, "
                f"got (({size} - 1) * {scale[2 * at]} - {offset[at]} + {border[at]})"
            )
            span = (size - 1) * scale[2 * at] - offset[at] + border[at]
            _check_output_size(op, names, output[at + 1], span, scale[2 * at + 1], fault)


def _resized(op: Operation) -> Type:
    image, given = sizes(op, "input", 4), element(op, "input")
    scale, offset, border = (constant(op, name) for name in ("scale", "offset", "border"))
    inner = [
        ((size - 1) * scale[2 * at] - offset[at] + border[at]) // scale[2 * at + 1] + 1
        if size and scale and offset and border
        else None
        for at, size in enumerate(image[1:3])
    ]
    is_blend = getattr(op.attributes["mode"], "value", None) == "BILINEAR"
    return tensor([image[0], *inner, image[3]], widened(given) if is_blend else given)


declare_op(
    "resize",
    {
        "input": of_rank(4),
        "scale": shape_of_rank(4),
        "offset": shape_of_rank(2),
        "border": shape_of_rank(2),
    },
    {"output": of_rank(4)},
    {"mode": RESIZE_MODE.constraint},
    implied_results=_resized,
    context_checks=[resizing_fills_the_output],
)
