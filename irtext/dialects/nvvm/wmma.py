"""Fragments of matrices in a warp's registers: loading and storing them, and the opaque product."""

from __future__ import annotations

from collections.abc import Iterator

from irtext.core.declarations.constraints import variadic
from irtext.core.declarations.dialect_values import DialectAttribute
from irtext.core.tree.operations import Operation
from irtext.core.values.nodes import Type
from irtext.core.values.types import f32, f64, i32
from irtext.dialects.common.attributes import integer_of
from irtext.dialects.common.constants import unsigned
from irtext.dialects.common.devices import CUDA, NEEDS_CHIP, Need, NvidiaChips, on_nvidia
from irtext.dialects.common.enums import Enumeration
from irtext.dialects.common.types import ANY_TYPE, exactly
from irtext.dialects.llvm.constraints import I32, LLVM_TYPE, POINTER, STRUCT
from irtext.dialects.llvm.types import StructType
from irtext.dialects.nvvm.base import (
    ELEMENT,
    GENERIC,
    GLOBAL,
    HALF_PAIR,
    INT,
    LAYOUT,
    SHARED,
    case_of,
    dialect,
    pointer_to,
    registers,
    rule,
    space_of,
)
from irtext.syntax.formats.declaring import declare, parameter

FRAGMENT = Enumeration(dialect, "mma_frag", "abc")
TILE_ELEMENT = Enumeration(
    dialect, "ld_st_matrix_elt_type", ["b16", "b8", "b8x16.b6x16_p32", "b8x16.b4x16_p64"]
)

_SHAPE = dict.fromkeys("mnk", integer_of(i32))
_HALVES_AND_BYTES = {"f16": ("f16", "f32"), "s8": ("s32",), "u8": ("s32",)}
_SUMS_OF_FACTORS: dict[tuple[int, int, int], dict[str, tuple[str, ...]]] = {
    **dict.fromkeys([(16, 16, 16), (32, 8, 16), (8, 32, 16)], _HALVES_AND_BYTES),
    (16, 16, 8): {"tf32": ("f32",)},
    (8, 8, 4): {"f64": ("f64",)},
}
"""For each shape, the elements that A and B may have, each with those that C then may."""
_FIRST_VERSIONS = {"f16": 70, "f32": 70, "s8": 72, "u8": 72, "s32": 72, "tf32": 80, "f64": 80}


def _products(op: Operation) -> dict[str, tuple[str, ...]]:
    return _SUMS_OF_FACTORS.get((unsigned(op, "m"), unsigned(op, "n"), unsigned(op, "k")), {})


def fragment_of(op: Operation, element: str, role: str) -> list[Type]:
    """The registers in which each thread holds its part of the matrix "a", "b" or "c"."""
    products = _products(op)
    if not any(element in sums if role == "c" else element == f for f, sums in products.items()):
        raise op.error("invalid attribute combination")
    if element in ("s8", "u8"):
        return [i32] * (unsigned(op, "m" if role == "a" else "n") // 8)
    kinds: dict[str, tuple[Type, int]] = {
        "f16": (HALF_PAIR, 4 if role == "c" else 8),
        "f64": (f64, 2 if role == "c" else 1),
        "f32": (f32, 8),
        "s32": (i32, 8),
        "tf32": (i32, 4),
    }
    register, count = kinds[element]
    return [register] * count


def _faults_of_result(op: Operation, fragment: list[Type]) -> Iterator[str]:
    register, count = fragment[0], len(fragment)
    if fragment == [f64]:
        if op.result.type is not f64:
            yield "expected destination type to be f64"
    elif op.result.type is not registers(register, count):
        yield f"expected destination type is a structure of {count} elements of type '{register}'"


def _needs(op: Operation) -> list[Need]:
    return [CUDA, NvidiaChips(_FIRST_VERSIONS[case_of(op, "eltype") or case_of(op, "eltypeA")])]


@rule()
def loads_a_fragment(op: Operation) -> Iterator[str]:
    if space_of(op, "ptr") not in (GENERIC, GLOBAL, SHARED):
        yield "expected source pointer in memory space 0, 1, 3"
    yield from _faults_of_result(op, fragment_of(op, case_of(op, "eltype"), case_of(op, "frag")))


def _fragment(op: Operation, element: str, role: str) -> Type:
    held = fragment_of(op, case_of(op, element), role)
    return f64 if held == [f64] else StructType(tuple(held))


dialect.op(
    "wmma.load",
    operands={"ptr": POINTER, "stride": I32},
    results={"res": STRUCT | exactly(f64, "64-bit float")},
    attributes={
        **_SHAPE,
        "layout": LAYOUT.constraint,
        "eltype": ELEMENT.constraint,
        "frag": FRAGMENT.constraint,
    },
    traits=[NEEDS_CHIP(_needs)],
    format="$ptr `,` $stride attr-dict `:` functional-type($ptr, $res)",
    implied_results=lambda op: _fragment(op, "eltype", case_of(op, "frag")),
    checks=[loads_a_fragment],
)


@rule()
def stores_a_sum(op: Operation) -> Iterator[str]:
    if space_of(op, "ptr") not in (GENERIC, GLOBAL, SHARED):
        yield "expected operands to be a source pointer in memory space 0, 1, 3"
    expected, found = fragment_of(op, case_of(op, "eltype"), "c"), op.types("args")
    if len(found) != len(expected):
        yield f"expected {len(expected)} data operands"
    if found != expected:
        yield f"expected data operands of type '{expected[0]}'"


dialect.op(
    "wmma.store",
    operands={"ptr": POINTER, "args": variadic(LLVM_TYPE), "stride": I32},
    attributes={**_SHAPE, "layout": LAYOUT.constraint, "eltype": ELEMENT.constraint},
    traits=[NEEDS_CHIP(_needs)],
    format="$ptr `,` $stride `,` $args attr-dict `:` qualified(type($ptr)) `,` type($args)",
    checks=[stores_a_sum],
)


@rule()
def takes_three_fragments(op: Operation) -> Iterator[str]:
    """`eltypeA` is that of both factors, and `eltypeB` that of the sum."""
    factor, total = case_of(op, "eltypeA"), case_of(op, "eltypeB")
    if total not in _products(op).get(factor, ()):
        yield "invalid attribute combination"
    sums = fragment_of(op, total, "c")
    expected = fragment_of(op, factor, "a") + fragment_of(op, factor, "b") + sums
    if len(op.operands) != len(expected):
        yield f"expected {len(expected)} arguments"
    for position, (type_, found) in enumerate(zip(expected, op.operand_types, strict=True)):
        if found is not type_:
            yield f"expected argument {position} to be of type '{type_}'"
    yield from _faults_of_result(op, sums)


dialect.op(
    "wmma.mma",
    operands={"args": variadic(LLVM_TYPE)},
    results={"res": STRUCT},
    attributes={
        **_SHAPE,
        **dict.fromkeys(["layoutA", "layoutB"], LAYOUT.constraint),
        **dict.fromkeys(["eltypeA", "eltypeB"], ELEMENT.constraint),
    },
    traits=[NEEDS_CHIP(_needs)],
    format="$args attr-dict `:` functional-type($args, $res)",
    implied_results=lambda op: _fragment(op, "eltypeB", "c"),
    checks=[takes_three_fragments],
)


@declare(dialect, "ld_st_matrix_shape", format="`<` struct(params) `>`")
class TileShapeAttr(DialectAttribute):
    m: int = parameter(INT)
    n: int = parameter(INT)


_PACKED = ("b8x16.b4x16_p64", "b8x16.b6x16_p32")
_TILES = {
    "8x8": (("1", "2", "4"), ("row", "col"), ("b16",)),
    "8x16": (("1", "2", "4"), ("row",), _PACKED),
    "16x16": (("1", "2"), ("col",), ("b8", *_PACKED)),
}
"""For each shape: how many tiles may be loaded, in which layouts, and with which elements."""


def _either(choices: tuple[str, ...]) -> str:
    return " or ".join(filter(None, [", ".join(choices[:-1]), choices[-1]]))


@rule()
def loads_tiles_that_the_hardware_has(op: Operation) -> Iterator[str]:
    tile, count = op.attribute("shape", TileShapeAttr), unsigned(op, "num")
    shape = f"{tile.m}x{tile.n}"
    if shape not in _TILES:
        yield f"expected shape to be {_either(tuple(_TILES))}"
    stated = {
        "num attribute": str(count),
        "layout": case_of(op, "layout"),
        "element type": case_of(op, "eltType"),
    }
    for (noun, found), choices in zip(stated.items(), _TILES[shape], strict=True):
        if found not in choices:
            yield f"expected {noun} to be {_either(choices)} for {shape} matrix"
    count *= tile.m // 8
    if count == 1 and op.result.type is not i32:
        yield "expected destination type is i32"
    if count > 1 and op.result.type is not registers(i32, count):
        yield f"expected destination type is a structure of {count} elements of type i32"


def _loaded_tiles(op: Operation) -> Type:
    count = unsigned(op, "num") * op.attribute("shape", TileShapeAttr).m // 8
    return i32 if count == 1 else registers(i32, count)


dialect.op(
    "ldmatrix",
    operands={"ptr": pointer_to(SHARED)},
    results={"res": ANY_TYPE},
    attributes={
        "num": integer_of(i32),
        "layout": LAYOUT.constraint,
        "shape": TileShapeAttr.constraint,
        "eltType": TILE_ELEMENT.constraint,
    },
    traits=[on_nvidia(75)],
    format="$ptr attr-dict `:` functional-type($ptr, $res)",
    implied_results=_loaded_tiles,
    checks=[loads_tiles_that_the_hardware_has],
)
