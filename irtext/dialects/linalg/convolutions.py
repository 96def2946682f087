"""Convolutions and pooling: a window slides over the input.

In the tables `n` is the batch, `g` the group, `c` the input channel, `f` the output channel and
`m` the channel multiplier. `d`, `h` and `w` are the output's position, and `z`, `y` and `x` the
position within the window.
"""

from __future__ import annotations

from functools import cache

from irtext.core.declarations.constraints import AttributeConstraint, optional
from irtext.core.tree.operations import Operation
from irtext.core.values.affine import AffineBinary, AffineDim, AffineExpr, AffineKind
from irtext.core.values.affine_expr import split_constant
from irtext.core.values.elements import DenseElementsAttr
from irtext.core.values.types import RankedType, i64
from irtext.dialects.linalg.named import (
    fixed_op,
    multiply_add,
    quantized_multiply_add,
    with_zero_points,
)
from irtext.dialects.linalg.scalars import Formula
from irtext.dialects.linalg.structured import input_count, loop_nest, once_per_signature

_WITHOUT_STRIDES = {
    "conv_1d": "wx: (w+x), x -> w",
    "conv_2d": "hwyx: (h+y)(w+x), yx -> hw",
    "conv_3d": "dhwzyx: (d+z)(h+y)(w+x), zyx -> dhw",
}

_CONVOLUTIONS = {
    "conv_1d_ncw_fcw": "nfwcx: nc(w+x), fcx -> nfw",
    "conv_1d_nwc_wcf": "nwfxc: n(w+x)c, xcf -> nwf",
    "conv_2d_nchw_fchw": "nfhwcyx: nc(h+y)(w+x), fcyx -> nfhw",
    "conv_2d_nhwc_fhwc": "nhwfyxc: n(h+y)(w+x)c, fyxc -> nhwf",
    "conv_2d_nhwc_hwcf": "nhwfyxc: n(h+y)(w+x)c, yxcf -> nhwf",
    "conv_2d_ngchw_fgchw": "ngfhwcyx: ngc(h+y)(w+x), fgcyx -> ngfhw",
    "conv_2d_ngchw_gfchw": "ngfhwcyx: ngc(h+y)(w+x), gfcyx -> ngfhw",
    "conv_2d_nhwgc_gfhwc": "nhwgfyxc: n(h+y)(w+x)gc, gfyxc -> nhwgf",
    "conv_3d_ncdhw_fcdhw": "nfdhwczyx: nc(d+z)(h+y)(w+x), fczyx -> nfdhw",
    "conv_3d_ndhwc_dhwcf": "ndhwfzyxc: n(d+z)(h+y)(w+x)c, zyxcf -> ndhwf",
    "depthwise_conv_1d_ncw_cw": "nwcx: nc(w+x), cx -> ncw",
    "depthwise_conv_1d_nwc_wc": "nwcx: n(w+x)c, xc -> nwc",
    "depthwise_conv_1d_nwc_wcm": "nwcmx: n(w+x)c, xcm -> nwcm",
    "depthwise_conv_2d_nchw_chw": "nhwcyx: nc(h+y)(w+x), cyx -> nchw",
    "depthwise_conv_2d_nhwc_hwc": "nhwcyx: n(h+y)(w+x)c, yxc -> nhwc",
    "depthwise_conv_2d_nhwc_hwcm": "nhwcmyx: n(h+y)(w+x)c, yxcm -> nhwcm",
    "depthwise_conv_3d_ncdhw_cdhw": "ndhwzyxc: nc(d+z)(h+y)(w+x), czyx -> ncdhw",
    "depthwise_conv_3d_ndhwc_dhwc": "ndhwzyxc: n(d+z)(h+y)(w+x)c, zyxc -> ndhwc",
    "depthwise_conv_3d_ndhwc_dhwcm": "ndhwmzyxc: n(d+z)(h+y)(w+x)c, zyxcm -> ndhwcm",
}

_ALSO_QUANTIZED = (
    "conv_2d_nchw_fchw",
    "conv_2d_nhwc_fhwc",
    "conv_2d_nhwc_hwcf",
    "conv_2d_ngchw_gfchw",
    "conv_2d_nhwgc_gfhwc",
    "conv_3d_ndhwc_dhwcf",
    "depthwise_conv_2d_nhwc_hwc",
    "depthwise_conv_2d_nhwc_hwcm",
)

_POOLS: dict[str, Formula] = {
    "sum": lambda a, window, out: out + a.to(out),
    "max": lambda a, window, out: out.binary("max_signed", a.to(out)),
    "min": lambda a, window, out: out.binary("min_signed", a.to(out)),
    "max_unsigned": lambda a, window, out: out.binary("max_unsigned", a.to(out, unsigned=True)),
    "min_unsigned": lambda a, window, out: out.binary("min_unsigned", a.to(out, unsigned=True)),
}

_POOLING_LAYOUTS = {
    "ncw": ("ncwx: nc(w+x), x -> ncw", ["sum", "max"]),
    "nwc": ("nwcx: n(w+x)c, x -> nwc", list(_POOLS)),
    "nchw": ("nchwyx: nc(h+y)(w+x), yx -> nchw", ["sum", "max"]),
    "nhwc": ("nhwcyx: n(h+y)(w+x)c, yx -> nhwc", list(_POOLS)),
    "ndhwc": ("ndhwczyx: n(d+z)(h+y)(w+x)c, zyx -> ndhwc", ["sum", "max", "min"]),
}


@once_per_signature
def window_slides_over_the_input(op: Operation) -> None:
    """A stride or dilation of 0 breaks this, as can the maps that a generic form brings along."""
    depth, maps = loop_nest(op)
    count = input_count(op)
    if count < 2 or len(op.operands) != count + 1 or len(maps) < 2:
        raise op.error("expected op with 2 inputs and 1 output", named=False)
    image, window, output = maps[0], maps[1], maps[-1]
    plain = {index for index in image.results if isinstance(index, AffineDim)}
    sliding = {dim for index in image.results if index not in plain for dim in _terms(op, index)}
    if not (window.is_projected_permutation() and output.is_projected_permutation()):
        problem = "expected output/filter indexing maps to be projected permutations"
        raise op.error(problem, named=False)
    for loop in map(AffineDim, range(depth)):
        # Of the window and the output, a loop that slides indexes one, and an output channel both.
        uses = (loop in window.results) + (loop in output.results)
        if not uses or (loop not in plain and uses != (1 if loop in sliding else 2)):
            raise op.error("unexpected loop dimension for convolution op", named=False)
    if not sliding:
        raise op.error("expected convolved dim to be non-empty", named=False)


def _terms(op: Operation, index: AffineExpr) -> list[AffineExpr]:
    """The two loops of `h * stride + y * dilation`."""
    if isinstance(index, AffineBinary) and index.kind is AffineKind.ADD:
        terms = [(split_constant(t, AffineKind.MUL) or [t])[0] for t in (index.lhs, index.rhs)]
        if all(isinstance(term, AffineDim) for term in terms):
            return terms
    raise op.error("unexpected input index map for convolutions", named=False)


@cache
def _window_attributes(rank: int) -> dict[str, AttributeConstraint]:
    steps = AttributeConstraint(
        f"64-bit signless int elements attribute of shape [{rank}]",
        lambda value: (
            isinstance(value, DenseElementsAttr)
            and isinstance(value.type, RankedType)
            and (value.type.shape, value.type.element_type) == ((rank,), i64)
        ),
    )
    return {"strides": optional(steps), "dilations": optional(steps)}


def _strided_op(name: str, notation: str, formula: Formula) -> None:
    attributes = _window_attributes(notation.count("+"))
    fixed_op(name, notation, formula, attributes=attributes, checks=[window_slides_over_the_input])


for _name, _notation in _WITHOUT_STRIDES.items():
    fixed_op(_name, _notation, multiply_add, checks=[window_slides_over_the_input])
for _name, _notation in _CONVOLUTIONS.items():
    _strided_op(_name, _notation, multiply_add)
for _name in _ALSO_QUANTIZED:
    _strided_op(f"{_name}_q", with_zero_points(_CONVOLUTIONS[_name]), quantized_multiply_add)
for _layout, (_notation, _pools) in _POOLING_LAYOUTS.items():
    for _pool in _pools:
        _strided_op(f"pooling_{_layout}_{_pool}", _notation, _POOLS[_pool])
