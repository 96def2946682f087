"""TOSA's shapes. A size that a constant does not give is dynamic."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from irtext.core.tree.operations import Operation
from irtext.core.values.attributes import TypeAttr
from irtext.core.values.elements import DenseElementsAttr
from irtext.core.values.nodes import Type
from irtext.core.values.types import (
    FloatType,
    IntegerType,
    Shape,
    element_type_of,
    f16,
    f32,
    i8,
    i32,
)
from irtext.dialects.common.strides import plus, product, times
from irtext.dialects.implied.base import (
    Arguments,
    Rule,
    as_first_operand,
    constants_of,
    number,
    numbers,
    same_as,
    symbol_in,
    type_of_attribute,
    with_elements,
    yielded,
)
from irtext.dialects.tosa.parts import constant, element, length, shape, sizes, tensor
from irtext.dialects.tosa.types import ShapeType

Size = int | None
Sizes = Sequence[Size] | None


def _shaped(by: Callable[[Operation], Sizes], elements: Type | None = None) -> Rule:
    """A tensor of these sizes, with the first operand's elements by default."""
    return lambda op: tensor(by(op), elements or element_type_of(as_first_operand(op)))


def _given(op: Operation, name: str) -> Sequence[Size]:
    count = length(op, name)
    found = constant(op, name)
    return [None] * count if found is None else list(found)[:count]


def _reshaped(op: Operation) -> Sizes:
    wanted, source = _given(op, "shape"), shape(op, "input1")
    total = None if source is None else product(source)
    rest = product(size for size in wanted if size != -1)
    return [(total // rest if total and rest else None) if n == -1 else n for n in wanted]


def _padded(op: Operation) -> Sizes:
    ends = _given(op, "padding")
    source = sizes(op, "input1", len(ends) // 2)
    return [plus(size, plus(*ends[2 * at : 2 * at + 2])) for at, size in enumerate(source)]


def _tiled(op: Operation) -> Sizes:
    counts = [None if count == -1 else count for count in _given(op, "multiples")]
    return list(map(times, sizes(op, "input1", len(counts)), counts))


def _transposed(op: Operation) -> Sizes:
    order = numbers(op, "perms")
    return [sizes(op, "input1", len(order))[dim] for dim in order]


def _without_axis(op: Operation) -> Sizes:
    source, axis = shape(op, "input"), number(op, "axis")
    return None if source is None else [*source[:axis], *source[axis + 1 :]]


def _windows(op: Operation, image: Shape, kernel: Sequence[Size]) -> list[Size]:
    """How many places a window has along each spatial dimension."""
    strides, is_transposed = numbers(op, "stride"), "out_pad" in op.attributes
    pads = numbers(op, "out_pad" if is_transposed else "pad")
    dilations = numbers(op, "dilation") if "dilation" in op.attributes else [1] * len(strides)

    def count(at: int, size: Size, extent: Size) -> Size:
        if size is None or extent is None:
            return None
        padding = pads[2 * at] + pads[2 * at + 1]
        if is_transposed:
            return (size - 1) * strides[at] + padding + extent
        return (size - 1 + padding - (extent - 1) * dilations[at]) // strides[at] + 1

    return [count(at, image[at + 1], kernel[at]) for at in range(len(strides))]


def _convolved(op: Operation) -> Type:
    rank = len(numbers(op, "stride")) + 2
    image, weight = sizes(op, "input", rank), sizes(op, "weight", rank)
    is_depthwise = op.name == "tosa.depthwise_conv2d"
    kernel, channels = (weight, product(weight[2:])) if is_depthwise else (weight[1:], weight[0])
    bias = element(op, "bias")
    sums = bias if isinstance(bias, FloatType) else op.attribute("acc_type", TypeAttr).value
    return tensor([image[0], *_windows(op, image, kernel), channels], sums)


def _pooled(op: Operation) -> Sizes:
    image = sizes(op, "input", 4)
    return [image[0], *_windows(op, image, numbers(op, "kernel")), image[3]]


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
    return tensor([image[0], *inner, image[3]], _widened(given) if is_blend else given)


def _widened(type_: Type) -> Type:
    """What sums of products of such elements are held in."""
    if isinstance(type_, IntegerType):
        return IntegerType(48) if type_.width == 16 else i32
    return f16 if isinstance(type_, FloatType) and type_.width == 8 else type_


def _matrix_product(op: Operation) -> Type:
    a, b = sizes(op, "a", 3), sizes(op, "b", 3)
    return tensor([a[0] or b[0], a[1], b[2]], _widened(element(op, "a")))


def _multiplied(op: Operation) -> Type:
    first, second, given = shape(op, "input1"), shape(op, "input2"), element(op, "input1")
    pairs = zip(first or (), second or (), strict=False)
    stretched = [a if b == 1 or (b is None and a != 1) else b for a, b in pairs]
    is_ranked = first is not None and second is not None
    return tensor(
        stretched if is_ranked else None, i32 if isinstance(given, IntegerType) else given
    )


def _half_spectrum(op: Operation) -> list[Type]:
    *outer, width = sizes(op, "input_real", 3)
    return [tensor([*outer, width and width // 2 + 1], element(op, "input_real"))] * 2


def _variable(op: Operation) -> Type | None:
    variable = symbol_in(op, "name")
    if variable is None:
        return None
    stated = variable.attribute("var_shape", DenseElementsAttr).values
    held = variable.attribute("type", TypeAttr).value
    return tensor([None if size < 0 else size for size in stated], held)


def _looked_up(op: Operation) -> Type:
    entry = element(op, "table")
    return with_elements(op.type("input1"), entry if entry is i8 else i32)


RESULTS: dict[str, Rule] = {
    "tosa.const": type_of_attribute("values"),
    "tosa.variable_read": _variable,
    "tosa.slice_shape": lambda op: (size := constant(op, "size")) and ShapeType(size[0]),
    "tosa.matmul_t_block_scaled": _shaped(
        lambda op: [*sizes(op, "a_data", 3)[:2], sizes(op, "b_data", 3)[1]], f32
    ),
    "tosa.cond_if": yielded,
    "tosa.while_loop": same_as("input_list"),
    "tosa.mul": _multiplied,
    "tosa.*conv?d": _convolved,
    "tosa.*_pool2d": _shaped(_pooled),
    "tosa.resize": _resized,
    "tosa.matmul": _matrix_product,
    "tosa.fft2d": lambda op: op.operand_types,
    "tosa.rfft2d": _half_spectrum,
    "tosa.argmax": _shaped(_without_axis, i32),
    "tosa.pad": _shaped(_padded),
    "tosa.reshape": _shaped(_reshaped),
    "tosa.slice": _shaped(lambda op: [None if n == -1 else n for n in _given(op, "size")]),
    "tosa.tile": _shaped(_tiled),
    "tosa.transpose": _shaped(_transposed),
    "tosa.gather": _shaped(lambda op: [*sizes(op, "indices", 2), sizes(op, "values", 3)[2]]),
    "tosa.scatter": same_as("values_in"),
    "tosa.table": _looked_up,
    "tosa.apply_scale": lambda op: with_elements(op.type("value"), i32),
}

CONSTANT = {"*": constants_of("tosa.const", "values")}

ARGUMENTS: dict[str, Arguments] = {"tosa.while_loop": lambda op, _: op.operand_types}

SYNOPSIS = {
    "tosa.cond_if": "%condition [(%a = %input_list, ...)] : TYPE [(TYPES)] [-> TYPES] {...} "
    "else {...}",
    "tosa.while_loop": "(%a = %input_list, ...) : (TYPES) -> TYPES {...} do {...}",
}
