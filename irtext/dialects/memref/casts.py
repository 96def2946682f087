"""Ops that change what a type says about a buffer."""

from typing import Any

from attrs import evolve

from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.core.values.memref import MemRefType, StridedLayout, UnrankedMemRefType
from irtext.core.values.nodes import Type
from irtext.dialects.common.interfaces import KEEPS_SIZES
from irtext.dialects.common.rules import shapes_agree, sizes_agree
from irtext.dialects.common.shaped import declare_cast, shape_of
from irtext.dialects.common.slices import (
    OFFSETS,
    SIZES,
    SLICE_ATTRIBUTES,
    SLICE_OPERANDS,
    STRIDES,
    check_slice_lists,
    static_slice,
)
from irtext.dialects.common.strides import has_dialect_layout, strides_and_offset
from irtext.dialects.common.types import ANY_MEMREF
from irtext.dialects.memref.base import (
    STRIDED_MEMREF,
    check_same_elements,
    check_same_space,
    dialect,
    spaces_agree,
    view_type,
)

AnyMemRefType = MemRefType | UnrankedMemRefType


def _layouts_agree(source: MemRefType, dest: MemRefType) -> bool:
    if source.layout is dest.layout or has_dialect_layout(source, dest):
        return True
    old, new = strides_and_offset(source), strides_and_offset(dest)
    return old is not None and new is not None and sizes_agree((*old[0], old[1]), (*new[0], new[1]))


def can_cast(source: AnyMemRefType, dest: AnyMemRefType) -> bool:
    if source.element_type is not dest.element_type or not spaces_agree(source, dest):
        return False
    if isinstance(source, MemRefType) and isinstance(dest, MemRefType):
        return shapes_agree([source, dest]) and _layouts_agree(source, dest)
    return type(source) is not type(dest)


def differ_only_in_space(source: AnyMemRefType, dest: AnyMemRefType) -> bool:
    if has_dialect_layout(source, dest):
        return source.element_type is dest.element_type and shape_of(source) == shape_of(dest)
    return evolve(source, memory_space=dest.memory_space) is dest


declare_cast(dialect, "cast", ANY_MEMREF, can_cast, "cast", [KEEPS_SIZES])
declare_cast(dialect, "memory_space_cast", ANY_MEMREF, differ_only_in_space, "memspacecast")


def _check_stated(
    op: Operation, noun: str, stated: int | None, given: int | None, place: str = ""
) -> None:
    """A number that the result's type states is the one that the op gives."""
    if stated is not None and stated != given:
        raise op.error(
            f"expected result type with {noun} = {'dynamic' if given is None else given} "
            f"instead of {stated}{place}",
            named=False,
        )


def result_has_the_given_layout(op: Operation) -> None:
    result = op.type("result", MemRefType)
    check_slice_lists(op, result.rank, offset_count=1)
    check_same_space(op, "source", "result memref")
    check_same_elements(op, "source")
    (offset,), sizes, strides = static_slice(op)
    for dim, size in enumerate(sizes):
        _check_stated(op, "size", result.shape[dim], size, f" in dim = {dim}")
    if not has_dialect_layout(result) and (layout := strides_and_offset(result)):
        _check_stated(op, "offset", layout[1], offset)
        for dim, stride in enumerate(strides):
            _check_stated(op, "stride", layout[0][dim], stride, f" in dim = {dim}")


def _reinterpreted(op: Operation) -> Type:
    source: Any = op.type("source")
    offsets, sizes, strides = static_slice(op)
    return view_type(source, sizes, StridedLayout(strides, offsets[0]))


dialect.op(
    "reinterpret_cast",
    operands={"source": ANY_MEMREF, **SLICE_OPERANDS},
    results={"result": STRIDED_MEMREF},
    attributes=SLICE_ATTRIBUTES,
    traits=[Trait.PURE],
    format=f"$source `to` `offset` `` `:` {OFFSETS} `,` `sizes` `` `:` {SIZES} `,` "
    f"`strides` `` `:` {STRIDES} attr-dict `:` type($source) `to` type($result)",
    result_names="reinterpret_cast",
    implied_results=_reinterpreted,
    checks=[result_has_the_given_layout],
)
