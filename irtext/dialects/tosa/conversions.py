"""The ops that change how numbers are represented."""

from __future__ import annotations

from irtext.core.declarations.constraints import TypeConstraint
from irtext.core.declarations.definition import Check
from irtext.core.tree.operations import Operation
from irtext.core.values.types import IntegerType, i8, i32
from irtext.dialects.common.attributes import BOOL_ATTR
from irtext.dialects.common.enums import EnumAttr
from irtext.dialects.common.formulas import with_elements
from irtext.dialects.common.rules import elementwise, same_shape, shapes_agree, sizes_agree
from irtext.dialects.common.types import RANKED_TENSOR, VECTOR, containing, signless
from irtext.dialects.tosa.attributes import BLOCK_SIZE, ROUNDING_MODE
from irtext.dialects.tosa.base import declare_op
from irtext.dialects.tosa.parts import (
    constant,
    differ,
    element,
    is_integer,
    is_set,
    shape,
    sizes,
    stored_element,
)
from irtext.dialects.tosa.types import (
    I8,
    INTEGER,
    MX_NUMBER,
    MX_SCALE,
    TENSOR,
    WITH_DIMENSIONS,
    ZERO_POINT,
    of_rank,
    tensor_of,
    with_dimensions,
)

declare_op("cast", {"input": TENSOR}, {"output": TENSOR}, checks=[same_shape])


def lookup_keeps_the_shape(op: Operation) -> None:
    before, after = shape(op, "input1"), shape(op, "output")
    if before is None or after is None:
        return
    if len(before) != len(after):
        raise op.error("expected input tensor rank to equal result tensor rank")
    for at, (size, found) in enumerate(zip(before, after, strict=True)):
        if found and found != size:
            raise op.error(
                f"dim(result, {at}) = {found} doesn't match dim(input, {at}) = {size or '?'}"
            )


declare_op(
    "table",
    {"input1": TENSOR, "table": of_rank(1)},
    {"output": TENSOR},
    implied_results=lambda op: with_elements(
        op.type("input1"), i8 if element(op, "table") is i8 else i32
    ),
    checks=[lookup_keeps_the_shape],
)


def integers_are_rescaled(op: Operation) -> None:
    for name in ("input", "output"):
        value, zero = stored_element(op, name), element(op, f"{name}_zp")
        if not isinstance(value, IntegerType):
            raise op.error(f"expect {name} to have integer element type, got '{value}'")
        if not is_integer(zero, value.width):
            raise op.error(
                f"expected {name} and {name}_zp to both be integer of the same bitwidth, "
                f"but got '{value}' vs. '{zero}'"
            )


def each_channel_has_a_scale(op: Operation) -> None:
    width, multiplier = 32 if is_set(op, "scale32") else 16, element(op, "multiplier")
    if not is_integer(multiplier, width):
        raise op.error(
            f"expect i{width} element type for multiplier for scale32={str(width == 32).lower()}, "
            f"got '{multiplier}'"
        )
    before = shape(op, "input")
    if before is None:
        return
    if is_set(op, "per_channel") and not before:
        raise op.error(
            "requires input to be at least rank 1 when per_channel is true, but got rank 0"
        )
    channels = before[-1] if is_set(op, "per_channel") else 1
    for name in ("multiplier", "shift"):
        (count,) = sizes(op, name, 1)
        if count not in (None, channels):
            raise op.error(
                f"expect shape of {{ {channels or '?'} }} for {name} input, got {{ {count} }}"
            )


def only_narrow_integers_are_offset(op: Operation) -> None:
    """An 8-bit one may have any zero point, and an unsigned 16-bit one that of its middle."""
    for name in ("input", "output"):
        type_, value = element(op, f"{name}_zp"), constant(op, f"{name}_zp")
        if not value or not value[0] or is_integer(type_, 8):
            continue
        if not (is_integer(type_, 16) and is_set(op, f"{name}_unsigned")):
            raise op.error(f"expect {name}_zp of 0, got {value[0]}")
        if (found := value[0] % 2**16) != 2**15:
            raise op.error(f"expect {name}_zp of 0 or 32768 for unsigned int16 {name}, got {found}")


declare_op(
    "rescale",
    {
        "input": TENSOR,
        "multiplier": containing(RANKED_TENSOR, signless(16) | signless(32), rank=1),
        "shift": containing(RANKED_TENSOR, I8, rank=1),
        "input_zp": ZERO_POINT,
        "output_zp": ZERO_POINT,
    },
    {"output": TENSOR},
    {
        "scale32": BOOL_ATTR,
        "rounding_mode": ROUNDING_MODE.constraint,
        **dict.fromkeys(["per_channel", "input_unsigned", "output_unsigned"], BOOL_ATTR),
    },
    checks=[integers_are_rescaled, each_channel_has_a_scale],
    context_checks=[only_narrow_integers_are_offset],
)


def _like(description: str, scalar: TypeConstraint) -> TypeConstraint:
    return TypeConstraint(
        description, (scalar | containing(VECTOR, scalar) | tensor_of(scalar)).allows
    )


_INTEGERS = _like("signless-integer-like", INTEGER)

declare_op(
    "apply_scale",
    {
        "value": _INTEGERS,
        "multiplier": _INTEGERS,
        "shift": _like("signless-integer-8-bit-like", I8),
    },
    {"output": _INTEGERS},
    {"rounding_mode": ROUNDING_MODE.constraint},
    implied_results=lambda op: with_elements(op.type("value"), i32),
    checks=[elementwise],
)


def _each_block_has_a_scale(side: str) -> Check:
    """`side` is the one, input or output, whose last dimension is cut into blocks."""

    def check(op: Operation) -> None:
        before, after = op.type("input_data"), op.type("output_data")
        if not shapes_agree([before, after]):
            raise op.error(
                f"require compatible shapes for input_data ('{before}') and output_data ('{after}')"
            )
        block = op.attribute("block_size", EnumAttr).number
        columns = sizes(op, "input_data", 1)[-1]
        if columns and columns % block:
            raise op.error(
                f"expect last dimension of input_data ({columns}) to be divisible by block_size "
                f"({block})"
            )
        data, scales = shape(op, f"{side}_data"), shape(op, f"{side}_scale")
        if not (data and scales):
            return
        if not sizes_agree(data[:-1], scales[:-1]):
            raise op.error(
                f"require compatible shapes for {side}_data ('{op.type(f'{side}_data')}') and "
                f"{side}_scale ('{op.type(f'{side}_scale')}') except for the last dimension"
            )
        if data[-1] and differ(scales[-1], data[-1] // block):
            raise op.error(
                f"expect last dimension of {side}_scale ({scales[-1]}) to be equal to last "
                f"dimension of {side}_data / block_size ({data[-1] // block})"
            )

    return check


_DATA, _SCALES = with_dimensions(MX_NUMBER), with_dimensions(MX_SCALE)

declare_op(
    "cast_from_block_scaled",
    {"input_data": _DATA, "input_scale": _SCALES},
    {"output_data": WITH_DIMENSIONS},
    {"block_size": BLOCK_SIZE.constraint},
    checks=[_each_block_has_a_scale("input")],
)
declare_op(
    "cast_to_block_scaled",
    {"input_data": WITH_DIMENSIONS},
    {"output_data": _DATA, "output_scale": _SCALES},
    {"block_size": BLOCK_SIZE.constraint},
    checks=[_each_block_has_a_scale("output")],
)
