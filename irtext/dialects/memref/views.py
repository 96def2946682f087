"""Ops that show a part of a buffer, or show it in another order or as other elements."""

from collections import Counter
from functools import reduce

from attrs import evolve

from irtext.core.declarations.constraints import variadic
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.core.values.affine import AffineMap
from irtext.core.values.attributes import items_of
from irtext.core.values.memref import MemRefType, StridedLayout
from irtext.core.values.types import Shape, i8
from irtext.dialects.common.attributes import AFFINE_MAP_ATTR
from irtext.dialects.common.index_lists import DYNAMIC
from irtext.dialects.common.interfaces import SIZED_BY_OPERANDS
from irtext.dialects.common.shaped import sized_by
from irtext.dialects.common.slices import (
    SLICE,
    SLICE_ATTRIBUTES,
    SLICE_OPERANDS,
    check_slice_bounds,
    check_slice_lists,
    is_rank_reduction,
    static_slice,
)
from irtext.dialects.common.strides import (
    has_dialect_layout,
    plus,
    row_major_strides,
    strides_and_offset,
    times,
)
from irtext.dialects.common.types import INDEX, MEMREF, checked_late, containing, exactly
from irtext.dialects.memref.base import (
    STRIDED_MEMREF,
    check_same_space,
    dialect,
    has_identity_layout,
    view_type,
)
from irtext.syntax.reading.affine import read_bare_affine_map


def subview_type(op: Operation) -> MemRefType:
    """The type of the slice before any dimension is dropped."""
    source, (offsets, sizes, steps) = op.type("source", MemRefType), static_slice(op)
    if has_dialect_layout(source):
        return view_type(source, sizes, None)
    strided = strides_and_offset(source)
    if strided is None:
        raise op.error(f"base type '{source}' is not strided", named=False)
    strides, start = strided
    offset = reduce(plus, map(times, offsets, strides), start)
    return view_type(source, sizes, StridedLayout(map(times, strides, steps), offset))


def _without_dropped_dims(sizes: Shape, strides: Shape, reduced: Shape) -> Shape:
    """`strides` without those of the dimensions of size 1 that `reduced` has no use for."""
    if len(reduced) == len(strides):
        return strides
    drops_all = sizes.count(1) + len(reduced) == len(strides)
    spare = Counter(strides) - Counter(reduced)
    kept = []
    for size, stride in zip(sizes, strides, strict=True):
        if size == 1 and (drops_all or spare[stride] > 0):
            spare[stride] -= 1
        else:
            kept.append(stride)
    return tuple(kept)


def _has_reduced_layout(full: MemRefType, reduced: MemRefType) -> bool:
    expected, found = strides_and_offset(full), strides_and_offset(reduced)
    if expected is None or found is None:
        return False
    return found == (_without_dropped_dims(full.shape, expected[0], found[0]), expected[1])


def _subview_fault(source: MemRefType, full: MemRefType, result: MemRefType) -> str | None:
    mismatch = f"type to be '{full}' or a rank-reduced version. (mismatch of result"
    if result.rank > full.rank:
        return "rank to be smaller or equal to the source rank"
    if not is_rank_reduction(full.shape, result.shape):
        return f"{mismatch} sizes)"
    if result.element_type is not full.element_type:
        return f"element type to be '{full.element_type}'"
    if not has_dialect_layout(source, result) and not _has_reduced_layout(full, result):
        return f"{mismatch} layout)"
    return None


def result_is_the_described_slice(op: Operation) -> None:
    source, result = op.type("source", MemRefType), op.type("result", MemRefType)
    check_slice_lists(op, source.rank, source.rank)
    check_same_space(op, "base memref", "subview memref")
    if fault := _subview_fault(source, subview_type(op), result):
        raise op.error(f"expected result {fault}, but got '{result}'", named=False)
    check_slice_bounds(op, source.shape)


def _first_size(op: Operation) -> int:
    """The op may not have been verified yet."""
    return 1 + items_of(op.attributes.get("static_offsets")).count(DYNAMIC)


dialect.op(
    "subview",
    operands={"source": MEMREF, **SLICE_OPERANDS},
    results={"result": MEMREF},
    attributes=SLICE_ATTRIBUTES,
    traits=[SIZED_BY_OPERANDS(_first_size), Trait.PURE],
    format=f"$source {SLICE} attr-dict `:` type($source) `to` type($result)",
    result_names="subview",
    implied_results=subview_type,
    checks=[result_is_the_described_slice],
)


def map_permutes_the_dimensions(op: Operation) -> None:
    permutation = op.attribute("permutation", AffineMap)
    if not permutation.is_permutation:
        raise op.error("expected a permutation map")
    if permutation.dim_count != op.type("in", MemRefType).rank:
        raise op.error("expected a permutation map of same rank as the input")


def _canonical(type_: MemRefType) -> MemRefType:
    """One type for all spellings of a layout.

    mlir-opt leaves `strided<[1]>` as it is, and never takes two `?` strides for row-major ones.
    """
    strided = strides_and_offset(type_)
    if strided is None or has_identity_layout(type_):
        return type_
    is_row_major = strided == (row_major_strides(type_.shape), 0) and strided[0].count(None) < 2
    if not type_.rank and not is_row_major:
        return type_
    return view_type(type_, type_.shape, None if is_row_major else StridedLayout(*strided))


def transposed_type(op: Operation) -> MemRefType | None:
    """None if the input's strides are not known."""
    source = op.type("in", MemRefType)
    strided = strides_and_offset(source)
    if strided is None or has_dialect_layout(source):
        return None
    order = op.attribute("permutation", AffineMap).evaluate(range(source.rank))
    shape, strides = (tuple(each[dim] for dim in order) for each in (source.shape, strided[0]))
    return _canonical(view_type(source, shape, StridedLayout(strides, strided[1])))


def result_is_the_transposed_input(op: Operation) -> None:
    expected, result = transposed_type(op), op.type("result", MemRefType)
    if expected is None or has_dialect_layout(result):
        return
    if _canonical(result) is not expected:
        raise op.error(
            f"result type '{result}' is not equivalent to the canonical transposed input type "
            f"'{expected}'"
        )


dialect.op(
    "transpose",
    operands={"in": STRIDED_MEMREF},
    results={"result": STRIDED_MEMREF},
    attributes={
        "permutation": evolve(
            AFFINE_MAP_ATTR, read=read_bare_affine_map, spell=lambda value, _: value.body
        )
    },
    traits=[Trait.PURE],
    format="$in $permutation attr-dict `:` type($in) `to` type($result)",
    result_names="transpose",
    implied_results=transposed_type,
    checks=[map_permutes_the_dimensions, result_is_the_transposed_input],
)


def buffers_are_plain(op: Operation) -> None:
    for noun, type_ in (("base", op.type("source")), ("result", op.result.type)):
        if not has_identity_layout(type_):
            raise op.error(f"unsupported map for {noun} memref type '{type_}'", named=False)
    check_same_space(op, "base memref", "view memref")


dialect.op(
    "view",
    operands={
        "source": containing(MEMREF, exactly(i8, "8-bit signless integer"), rank=1),
        "byte_shift": INDEX,
        "sizes": variadic(INDEX),
    },
    results={"result": checked_late(MEMREF)},
    traits=[SIZED_BY_OPERANDS(lambda op: 2), Trait.PURE],
    format="$source `[` $byte_shift `]` `` `[` $sizes `]` attr-dict "
    "`:` type($source) `to` type($result)",
    result_names="view",
    checks=[buffers_are_plain, sized_by("sizes")],
)
