"""The strides and offset of a memref type, with None for each that is dynamic."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache

from irtext.core.interfaces import MEMREF_LAYOUT, may_implement
from irtext.core.tree.operations import Operation
from irtext.core.values.affine import AffineMap
from irtext.core.values.affine_expr import (
    ADD,
    MUL,
    AffineBinary,
    AffineConstant,
    AffineDim,
    AffineExpr,
)
from irtext.core.values.memref import MemRefType, StridedLayout
from irtext.core.values.nodes import Type
from irtext.core.values.types import Shape


def wrapped(number: int) -> int | None:
    """As mlir-opt holds it: in 64 bits, where the lowest number means dynamic."""
    biased = (number + 2**63) % 2**64
    return biased - 2**63 if biased else None


def plus(a: int | None, b: int | None) -> int | None:
    return None if a is None or b is None else wrapped(a + b)


def times(a: int | None, b: int | None) -> int | None:
    """Zero times a dynamic number is zero."""
    if a == 0 or b == 0:
        return 0
    return None if a is None or b is None else wrapped(a * b)


def product(factors: Iterable[int | None]) -> int | None:
    result: int | None = 1
    for factor in factors:
        result = times(result, factor)
    return result


def row_major_strides(shape: Shape) -> Shape:
    """Those of the identity layout. As in mlir-opt, a size of 0 counts as dynamic."""
    strides: list[int | None] = []
    stride: int | None = 1
    for size in reversed(shape):
        strides.append(stride)
        stride = times(stride, size or None)
    return tuple(reversed(strides))


@cache
def strides_and_offset(type: MemRefType) -> tuple[Shape, int | None] | None:
    """None if the layout is not strided."""
    layout = type.layout
    if layout is None:
        return row_major_strides(type.shape), 0
    if isinstance(layout, StridedLayout):
        return layout.strides, layout.offset
    if isinstance(layout, AffineMap) and len(layout.results) == 1:
        return _coefficients(layout.results[0], type.rank)
    return None


def has_dialect_layout(*types: Type) -> bool:
    """Whether one of them has a layout of some dialect's own, which may be any."""
    layouts = [type_.layout for type_ in types if isinstance(type_, MemRefType)]
    return any(layout is not None and may_implement(layout, MEMREF_LAYOUT) for layout in layouts)


def is_strided(type_: MemRefType) -> bool:
    return strides_and_offset(type_) is not None or has_dialect_layout(type_)


def has_adjacent_elements(type_: MemRefType) -> bool:
    """Whether its last dimension, if it has one, has a stride of 1."""
    if type_.layout is None or has_dialect_layout(type_):
        return True
    layout = strides_and_offset(type_)
    return layout is not None and layout[0][-1:] in ((), (1,))


def layout_symbols_are_bound(op: Operation) -> None:
    type_ = op.type("memref", MemRefType)
    layout, expected = type_.layout, 0
    if isinstance(layout, AffineMap):
        expected = layout.symbol_count
    elif isinstance(layout, StridedLayout):
        expected = (layout.offset, *layout.strides).count(None)
    count = len(op.values("symbolOperands"))
    if count != expected and not has_dialect_layout(type_):
        raise op.error(
            "symbol operand count does not equal memref symbol count: "
            f"expected {expected}, got {count}"
        )


def _coefficients(expr: AffineExpr, rank: int) -> tuple[Shape, int | None] | None:
    """The factor of each dimension in a linear expression, and the rest."""
    strides: list[int | None] = [0] * rank
    offset: int | None = 0
    pending: list[tuple[AffineExpr, int | None]] = [(expr, 1)]
    while pending:
        term, factor = pending.pop()
        if isinstance(term, AffineDim):
            strides[term.position] = plus(strides[term.position], factor)
        elif not isinstance(term, AffineBinary):
            offset = plus(offset, times(factor, _constant(term)))
        elif term.kind is ADD:
            pending += [(term.lhs, factor), (term.rhs, factor)]
        elif term.kind is MUL:
            scaled, scale = (term.rhs, term.lhs) if term.lhs.is_symbolic else (term.lhs, term.rhs)
            pending.append((scaled, times(factor, _constant(scale))))
        else:
            return None
    return tuple(strides), offset


def _constant(expr: AffineExpr) -> int | None:
    return expr.value if isinstance(expr, AffineConstant) else None
