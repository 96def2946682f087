"""The three transforms of a Winograd convolution F(m, r).

It makes `m` outputs at a time with a filter of size `r`, from a tile of `m + r - 1` inputs. Height
and width are treated alike, and a size of 1 means that the direction is not transformed.
"""

from collections.abc import Callable

from attrs import evolve

from irtext.core.tree.operations import Operation
from irtext.core.values.attributes import IntegerAttr
from irtext.core.values.types import Shape, TensorType, i32
from irtext.dialects.common.enums import Enumeration
from irtext.dialects.common.formulas import tensors_among
from irtext.dialects.common.rules import same_elements, sizes_agree
from irtext.dialects.common.types import ANY_TYPE, TENSOR, containing
from irtext.dialects.linalg.base import dialect, last_operand_is_the_destination

_SIZES = ((2, 3), (4, 3), (2, 5))
_FMR = Enumeration("linalg", "fmr", [f"F_{m}_{r}" for m, r in _SIZES]).stored_as(i32)


def _filter_shape(op: Operation, source: Shape, m: int, r: int) -> Shape:
    filters, height, width, channels = source
    for noun, size in (("height", height), ("width", width)):
        if size not in (r, 1):
            raise op.error(f"expect filter {noun} either equals to r or 1")
    if height == width == 1:
        raise op.error("expect either filter height or width equals to r")
    return (*[m + r - 1 if size == r else 1 for size in (height, width)], channels, filters)


def _input_shape(op: Operation, source: Shape, m: int, r: int) -> Shape:
    def tile_and_count(size: int | None, stated_tile: int | None) -> tuple[int, int | None]:
        if size is None:
            return m + r - 1, None
        return (1, size) if stated_tile == 1 else (m + r - 1, int((size - r + 1) / m))

    batch, *sizes, channels = source
    stated = op.type("output", TensorType).shape
    tiles, counts = zip(*map(tile_and_count, sizes, stated), strict=True)
    return (*tiles, *counts, batch, channels)


def _output_shape(op: Operation, source: Shape, m: int, r: int) -> Shape:
    def size(noun: str, tile: int | None, count: int | None) -> int | None:
        if tile is None or count is None:
            return None
        if tile not in (m + r - 1, 1):
            raise op.error(f"expect input {noun} equals to input tile size")
        return count if tile == 1 else m * count

    batch, filters = source[4:]
    return (batch, *map(size, ("height", "width"), source[:2], source[2:4]), filters)


def _transform(name: str, source: str, ranks: tuple[int, int], shape: Callable[..., Shape]) -> None:
    def output_is_the_source_transformed(op: Operation) -> None:
        given, output = op.type(source, TensorType), op.type("output", TensorType)
        m, r = _SIZES[op.attribute("fmr", IntegerAttr).value]
        if not sizes_agree(shape(op, given.shape, m, r), output.shape):
            raise op.error("the output shape is not expected")

    before, after = (
        evolve(containing(TENSOR, ANY_TYPE, rank), kinds=(TensorType,)) for rank in ranks
    )
    dialect.op(
        f"winograd_{name}_transform",
        operands={source: before, "output": after},
        results={"result": after},
        attributes={"fmr": _FMR},
        format=f"""
            attr-dict `fmr` `(` $fmr `)` `ins` `(` ${source} `:` type(${source}) `)`
            `outs` `(` $output `:` type($output) `)` `->` type($result)
        """,
        implied_results=tensors_among("output"),
        checks=[
            same_elements(source, "output"),
            output_is_the_source_transformed,
            last_operand_is_the_destination,
        ],
    )


_transform("filter", "filter", (4, 4), _filter_shape)
_transform("input", "input", (4, 6), _input_shape)
_transform("output", "value", (6, 4), _output_shape)
