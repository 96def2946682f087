"""A warp's product of matrices in registers, dense or with 2:4 sparsity in A."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from irtext.core.declarations.constraints import optional, variadic
from irtext.core.tree.operations import Operation
from irtext.core.values.nodes import Type
from irtext.core.values.types import FloatType, f32, f64, i32
from irtext.dialects.common.attributes import FLAG
from irtext.dialects.common.devices import (
    CUDA,
    NEEDS_CHIP,
    Need,
    NvidiaChips,
    SparseUnits,
    dense_mma_version,
)
from irtext.dialects.common.enums import Enumeration
from irtext.dialects.llvm.constraints import I32, LLVM_TYPE, STRUCT
from irtext.dialects.llvm.types import StructType
from irtext.dialects.nvvm.base import (
    ELEMENT,
    HALF_PAIR,
    LAYOUT,
    OVERFLOW,
    ShapeAttr,
    case_of,
    dialect,
    registers,
    rule,
)
from irtext.dialects.nvvm.mma_syntax import (
    FACTOR_ELEMENTS,
    MATRICES,
    element_in,
    parse_product,
    print_product,
)

BIT_OPERATION = Enumeration(dialect, "mma_b1op", ["none", "xor_popc", "and_popc"])
KIND = Enumeration(dialect, "mma_kind", ["f8f6f4"])

_SATURATING = ("s8", "u8", "s4", "u4")
_INTEGERS = (*_SATURATING, "b1")
_TINY_FLOATS = {"e3m2": "f6E3M2FN", "e2m3": "f6E2M3FN", "e2m1": "f4E2M1FN"}
_SMALL_FLOATS = ("e4m3", "e5m2", *_TINY_FLOATS)
_BITS = {
    "tf32": 32,
    **dict.fromkeys(["f16", "bf16"], 16),
    **dict.fromkeys(["s8", "u8"], 8),
    **dict.fromkeys(["s4", "u4"], 4),
    **dict.fromkeys(_SMALL_FLOATS, 4),  # to mlir-opt 22; PTX gives each a byte
    "b1": 1,
}
"""What an element takes up in a register. A tile is 8 by 8, and 128 bits deep."""


class _Registers(NamedTuple):
    """The lists of registers that each thread may have for A, B, C and the result."""

    a: list[list[Type]]
    b: list[list[Type]]
    c: list[list[Type]]
    result: list[list[Type]]


def _is_sparse(op: Operation) -> bool:
    return op.name == "nvvm.mma.sp.sync"


def _registers_for_16_rows(op: Operation, element: str, k: int) -> _Registers | None:
    is_sparse = _is_sparse(op)
    if element not in _BITS or element in (("b1",) if is_sparse else _SMALL_FLOATS):
        raise op.error(f"invalid shape or multiplicand type: {element}", named=False)
    held = op.types("operandC")[:1]
    if held and element_in(held[0], of_sum=True) is not element_in(op.result.type, of_sum=True):
        raise op.error("ctype does not match dtype")
    depths = (2,) if element in _SMALL_FLOATS else (2, 4) if is_sparse else (1, 2)
    depth, rest = divmod(k, 128 // _BITS[element])
    if rest or depth not in depths:
        return None
    factor: Type = HALF_PAIR if element == "f16" else i32
    sums: list[list[Type]] = [[i32] * 4] if element in _INTEGERS else [[HALF_PAIR] * 2, [f32] * 4]
    results = sums[1:] if element in ("tf32", "bf16") else sums
    return _Registers(
        [[factor] * (depth if is_sparse else 2 * depth)], [[factor] * depth], sums, results
    )


def _registers_for_8_rows(op: Operation, element: str, k: int) -> _Registers | None:
    factors: list[Type]
    sums: list[list[Type]]
    if (element, k) == ("f16", 4):
        factors, sums = [HALF_PAIR] * 2, [[HALF_PAIR] * 4, [f32] * 8]
    elif (element, k) == ("f64", 4):
        factors, sums = [f64], [[f64] * 2]
    elif element in (_SATURATING if _is_sparse(op) else _INTEGERS) and k * _BITS[element] == 128:
        factors, sums = [i32], [[i32] * 2]
    else:
        return None
    return _Registers([factors], [factors], sums, sums)


@rule()
def registers_suit_the_shape(op: Operation) -> Iterator[str]:
    shape, element = op.attribute("shape", ShapeAttr), case_of(op, FACTOR_ELEMENTS[0])
    if not element:
        yield f"requires attribute '{FACTOR_ELEMENTS[0]}'"
    find = {8: _registers_for_8_rows, 16: _registers_for_16_rows}.get(shape.m)
    expected = find(op, element, shape.k) if find else None
    if expected is None or shape.n != 8:
        yield f"unimplemented variant for MMA shape <{shape.m}, {shape.n}, {shape.k}>"
        return
    for name, choices in zip(MATRICES, expected, strict=False):
        if op.types(name) not in choices:
            counts = " ".join(f"{len(each)}x{each[0]}" for each in choices)
            yield (
                f"Could not match types for the {name[-1]} operands; expected one of {counts} "
                f"but got {', '.join(map(str, op.types(name)))}"
            )
    results = [registers(each[0], len(each)) for each in expected.result]
    if op.result.type not in results:
        yield (
            "Could not match allowed types for the result; expected one of "
            f"{', '.join(map(str, results))} but got {op.result.type}"
        )


@rule()
def integers_say_how_they_add_up(op: Operation) -> Iterator[str]:
    element = case_of(op, FACTOR_ELEMENTS[0])
    needed = "b1Op" if element == "b1" else "intOverflowBehavior"
    if element in _INTEGERS and needed not in op.attributes:
        yield f"op requires {needed} attribute"


@rule()
def multiplies_rows_by_columns(op: Operation) -> Iterator[str]:
    shape, (a, b) = op.attribute("shape", ShapeAttr), (case_of(op, n) for n in FACTOR_ELEMENTS)
    layouts = case_of(op, "layoutA"), case_of(op, "layoutB")
    if layouts != ("row", "col") and (shape.m, a) != (8, "f16"):
        yield (
            f"requires layoutA = {LAYOUT('row')} and layoutB = {LAYOUT('col')} for shape "
            f"<{shape.m}, {shape.n}, {shape.k}> with element types {a} and {b}. "
            "Only m8n8k4 with f16 supports other layouts."
        )


def _dense_needs(op: Operation) -> list[Need]:
    shape, element = op.attribute("shape", ShapeAttr), case_of(op, FACTOR_ELEMENTS[0])
    is_late = element in ("bf16", "f64") or case_of(op, "b1Op") == "and_popc"
    return [
        CUDA,
        NvidiaChips(80 if is_late else dense_mma_version(shape.m, shape.k, _BITS[element])),
    ]


def _sparse_needs(op: Operation) -> list[Need]:
    element = case_of(op, FACTOR_ELEMENTS[0])
    if element in _TINY_FLOATS:
        return [CUDA, SparseUnits(FloatType(_TINY_FLOATS[element]))]
    return [CUDA, NvidiaChips(89 if element in _SMALL_FLOATS else 80)]


_OPERANDS = dict.fromkeys(MATRICES, variadic(LLVM_TYPE))
_ELEMENTS = dict.fromkeys(FACTOR_ELEMENTS, optional(ELEMENT.constraint))

_MATRICES = "A[%operandA, ...] B[%operandB, ...] C[%operandC, ...]"
dialect.op(
    "mma.sync",
    operands=_OPERANDS,
    results={"res": STRUCT},
    attributes={
        "shape": ShapeAttr.constraint,
        "b1Op": optional(BIT_OPERATION.constraint),
        "intOverflowBehavior": optional(OVERFLOW.constraint),
        **dict.fromkeys(["layoutA", "layoutB"], LAYOUT.constraint),
        **_ELEMENTS,
    },
    traits=[NEEDS_CHIP(_dense_needs)],
    parse=parse_product,
    print=print_product,
    synopsis=f"{_MATRICES} {{...}} : (TYPE, TYPE, TYPE) -> TYPE",
    implied_results=lambda op: StructType(tuple(op.types("operandC"))),
    checks=[registers_suit_the_shape, integers_say_how_they_add_up, multiplies_rows_by_columns],
)

dialect.op(
    "mma.sp.sync",
    operands={**_OPERANDS, "sparseMetadata": I32, "sparsitySelector": I32},
    results={"res": STRUCT},
    attributes={
        "shape": ShapeAttr.constraint,
        "intOverflowBehavior": optional(OVERFLOW.constraint),
        **_ELEMENTS,
        "orderedMetadata": FLAG,
        "kind": optional(KIND.constraint),
    },
    traits=[NEEDS_CHIP(_sparse_needs)],
    parse=parse_product,
    print=print_product,
    synopsis=f"{_MATRICES} sparseMetadata[%sparseMetadata] selector[%sparsitySelector] "
    "{...} : (TYPE, TYPE, TYPE) -> TYPE",
    implied_results=lambda op: StructType(tuple(op.types("operandC"))),
    checks=[registers_suit_the_shape, integers_say_how_they_add_up],
)
