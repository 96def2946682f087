"""Matrix products and Fourier transforms."""

from __future__ import annotations

from irtext.core.tree.operations import Operation
from irtext.core.values.nodes import Type
from irtext.core.values.types import f32
from irtext.dialects.common.attributes import BOOL_ATTR
from irtext.dialects.common.enums import EnumAttr
from irtext.dialects.common.rules import (
    equal_elements,
    quote_types,
    same_shape,
    shapes_agree,
    sizes_agree,
    spell_sizes,
)
from irtext.dialects.common.types import FLOAT
from irtext.dialects.quant.types import UniformQuantizedType
from irtext.dialects.tosa.attributes import BLOCK_SIZE, LOCAL_BOUND
from irtext.dialects.tosa.base import declare_op
from irtext.dialects.tosa.parts import (
    check_same_element,
    differ,
    element,
    named_sizes,
    shape,
    shaped,
    sizes,
    tensor,
    widened,
    zero_points_fit,
)
from irtext.dialects.tosa.types import MX_NUMBER, MX_SCALE, ZERO_POINT, of_rank

_MATRICES = of_rank(3)


def factors_are_quantized_alike(op: Operation) -> None:
    a, b = element(op, "a"), element(op, "b")
    if isinstance(a, UniformQuantizedType) != isinstance(b, UniformQuantizedType):
        raise op.error(
            f"expect operands to be both quantized or both not quantized, got '{a}' and '{b}'"
        )
    if isinstance(a, UniformQuantizedType) and isinstance(b, UniformQuantizedType):
        first, second = a.storage_type.width, b.storage_type.width
        if first != second:
            raise op.error(
                f"expect quantized operands to have same widths, got {first} and {second}"
            )


def _matrix_product(op: Operation) -> Type:
    a, b = sizes(op, "a", 3), sizes(op, "b", 3)
    return tensor([a[0] or b[0], a[1], b[2]], widened(element(op, "a")))


declare_op(
    "matmul",
    {"a": _MATRICES, "b": _MATRICES, "a_zp": ZERO_POINT, "b_zp": ZERO_POINT},
    {"output": _MATRICES},
    implied_results=_matrix_product,
    checks=[factors_are_quantized_alike],
    context_checks=[zero_points_fit("a", "b")],
)


def scaled_factors_fit(op: Operation) -> None:
    """There is a scale for each block of a row, and one `b` may serve the whole batch."""
    check_same_element(op, op.type("a_data"), op.type("b_data"))
    size = named_sizes(op, a_data="NHC", a_scale="NHS", b_data="DWC", b_scale="DWS")
    block, columns = op.attribute("block_size", EnumAttr).number, size["C"]
    if size["D"] != 1 and differ(size["N"], size["D"]):
        raise op.error(
            "expect B matrix batch size to be broadcast compatible with A, "
            f"got D={size['D']} vs N={size['N']}"
        )
    if columns and columns % block:
        raise op.error(
            f"expect C to be a multiple of block size, got C={columns}, block_size={block}"
        )
    if columns and differ(size["S"], columns // block):
        raise op.error(
            f"expect scale operands dimension 2 to equal C/block_size ({columns}/{block}), "
            f"got {size['S']}"
        )
    found, expected = sizes(op, "output_data", 3), (size["N"] or size["D"], size["H"], size["W"])
    if not sizes_agree(found, expected):
        raise op.error(
            f"expected output shape {spell_sizes(found)} to be compatible with expected output "
            f"shape {spell_sizes(expected)}"
        )


_DATA, _SCALES = of_rank(3, MX_NUMBER), of_rank(3, MX_SCALE)

declare_op(
    "matmul_t_block_scaled",
    {"a_data": _DATA, "a_scale": _SCALES, "b_data": _DATA, "b_scale": _SCALES},
    {"output_data": _MATRICES},
    {"block_size": BLOCK_SIZE.constraint},
    implied_results=shaped(
        lambda op: [*sizes(op, "a_data", 3)[:2], sizes(op, "b_data", 3)[1]], f32
    ),
    checks=[scaled_factors_fit],
)


def results_are_floats(op: Operation) -> None:
    if not FLOAT.allows(element(op, "output_real")):
        raise op.error("requires a floating point type")


def sides_are_powers_of_two(op: Operation) -> None:
    """A size counts if all the inputs know it."""
    assert op.definition
    shapes = [sizes(op, name, 3)[1:] for name in op.definition.operands]
    for noun, *known in zip(("height", "width"), *shapes, strict=True):
        if None not in known and known[0].bit_count() != 1:
            raise op.error(f"expected {noun} to be a power of two, got {known[0]}")


def half_the_spectrum_is_kept(op: Operation) -> None:
    if not shapes_agree(op.result_types):
        raise op.error(f"expected output shapes to match, got {quote_types(op.result_types)}")
    signal, spectrum = shape(op, "input_real"), shape(op, "output_real")
    if not (signal and spectrum):
        return
    if not sizes_agree(signal[:2], spectrum[:2]):
        raise op.error(
            "expected batch and height dimensions of input/output to match, "
            f"got input='{op.type('input_real')}' output='{op.type('output_real')}'"
        )
    if signal[2] and differ(spectrum[2], signal[2] // 2 + 1):
        raise op.error(
            f"expected output width to be equal to input_width / 2 + 1, got {spectrum[2]}"
        )


def _half_spectrum(op: Operation) -> list[Type]:
    *outer, width = sizes(op, "input_real", 3)
    return [tensor([*outer, width and width // 2 + 1], element(op, "input_real"))] * 2


for _name, _inputs, _attributes, _rule in (
    ("fft2d", ["input_real", "input_imag"], {"inverse": BOOL_ATTR}, same_shape),
    ("rfft2d", ["input_real"], {}, half_the_spectrum_is_kept),
):
    declare_op(
        _name,
        dict.fromkeys(_inputs, _MATRICES),
        {"output_real": _MATRICES, "output_imag": _MATRICES},
        {**_attributes, **LOCAL_BOUND},
        implied_results=_half_spectrum if _name == "rfft2d" else lambda op: op.operand_types,
        checks=[equal_elements, results_are_floats, sides_are_powers_of_two, _rule],
    )
