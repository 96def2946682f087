"""Ops that regroup the dimensions of a buffer."""

from collections.abc import Callable
from functools import partial

from irtext.core.tree.operations import Operation
from irtext.core.values.memref import MemRefType, StridedLayout
from irtext.core.values.types import Shape
from irtext.dialects.common.index_lists import static_entries
from irtext.dialects.common.reshapes import (
    check_output_shape,
    declare_collapse_shape,
    declare_expand_shape,
    declare_reshape,
    reassociation_of,
)
from irtext.dialects.common.strides import has_dialect_layout, product, strides_and_offset, times
from irtext.dialects.common.types import ANY_MEMREF, MEMREF, SIGNLESS_INTEGER_OR_INDEX, containing
from irtext.dialects.memref.base import STRIDED_MEMREF, dialect, has_identity_layout, view_type


def layouts_are_the_identity(op: Operation) -> None:
    for name in ("source", "result"):
        if not has_identity_layout(op.type(name)):
            raise op.error(f"{name} memref type should have identity affine map")


declare_reshape(
    dialect,
    ANY_MEMREF,
    containing(MEMREF, SIGNLESS_INTEGER_OR_INDEX, rank=1),
    layouts_are_the_identity,
)


def _check_groups(op: Operation, expanded: Shape, collapsed: Shape) -> None:
    """The groups count through the expanded dimensions, and each has its collapsed size."""
    groups = reassociation_of(op)
    if len(groups) != len(collapsed):
        raise op.error(
            f"invalid number of reassociation groups: found {len(groups)}, "
            f"expected {len(collapsed)}"
        )
    covered = 0
    for position, group in enumerate(groups):
        for dim in group:
            if dim != covered:
                raise op.error("reassociation indices must be contiguous")
            if dim >= len(expanded):
                raise op.error(f"reassociation index {dim} is out of bounds")
            covered += 1
        _check_group_size(op, position, collapsed[position], [expanded[dim] for dim in group])
    if not collapsed and any(size != 1 for size in expanded):
        raise op.error("rank 0 memrefs can only be extended/collapsed with/from ones")
    if collapsed and covered != len(expanded):
        raise op.error(
            f"expanded rank ({len(expanded)}) inconsistent with number of reassociation indices "
            f"({covered})"
        )


def _check_group_size(op: Operation, dim: int, size: int | None, group: list[int | None]) -> None:
    if (size is None) != (None in group):
        raise op.error(
            f"collapsed dim ({dim}) must be dynamic if and only if reassociation group is dynamic"
        )
    if size is not None and size != product(group):
        raise op.error(
            f"collapsed dim size ({size}) must equal reassociation group size ({product(group)})"
        )


Rearrangement = Callable[[Operation, Shape, Shape], Shape]
"""Gives the strides of a result from its shape and the source's strides."""


def _regrouped(rearrange: Rearrangement, op: Operation, shape: Shape) -> MemRefType | None:
    """It has the identity layout if the source has, and else the rearranged strides, if known."""
    source = op.type("src", MemRefType)
    strided = strides_and_offset(source)
    if strided is None or has_dialect_layout(source):
        return None
    layout = None
    if not has_identity_layout(source):
        layout = StridedLayout(rearrange(op, shape, strided[0]), strided[1])
    return view_type(source, shape, layout)


def _check_result(op: Operation, noun: str, rearrange: Rearrangement) -> None:
    result = op.type("result", MemRefType)
    expected = None if has_dialect_layout(result) else _regrouped(rearrange, op, result.shape)
    if expected not in (None, result):
        raise op.error(f"expected {noun} type to be '{expected}' but found '{result}'")


def expanded_strides(op: Operation, shape: Shape, strides: Shape) -> Shape:
    expanded: list[int | None] = [1] * len(shape)
    for group, stride in zip(reassociation_of(op), strides, strict=True):
        for dim in reversed(group):
            expanded[dim], stride = stride, times(stride, shape[dim])
    return tuple(expanded)


def result_expands_the_source(op: Operation) -> None:
    source, result = op.type("src", MemRefType), op.type("result", MemRefType)
    if source.rank > result.rank:
        raise op.error(
            f"has source rank {source.rank} and result rank {result.rank}. "
            f"This is not an expansion ({source.rank} > {result.rank})."
        )
    _check_groups(op, result.shape, source.shape)
    _check_result(op, "expanded", expanded_strides)


def output_shape_is_that_of_the_result(op: Operation) -> None:
    check_output_shape(op, "bounds")
    given = static_entries(op, "static_output_shape")
    for dim, size in enumerate(op.type("result", MemRefType).shape):
        if size not in (None, given[dim]):
            raise op.error(f"invalid output shape provided at pos {dim}")


declare_expand_shape(
    dialect,
    STRIDED_MEMREF,
    "expand_shape",
    partial(_regrouped, expanded_strides),
    result_expands_the_source,
    output_shape_is_that_of_the_result,
)


def _group_stride(group: list[int], shape: Shape, strides: Shape) -> int | None:
    """That of the innermost dimension whose size is not 1, unless its size may turn out to be."""
    innermost = next((dim for dim in reversed(group) if shape[dim] != 1), group[0])
    return None if shape[innermost] is None and innermost != group[0] else strides[innermost]


def _may_be_contiguous(group: list[int], shape: Shape, strides: Shape) -> bool:
    expected = _group_stride(group, shape, strides)
    for dim in reversed(group[:-1]):
        expected = times(expected, shape[dim + 1])
        if shape[dim] != 1 and expected is not None and strides[dim] not in (None, expected):
            return False
    return True


def collapsed_strides(op: Operation, _: Shape, strides: Shape) -> Shape:
    shape, groups = op.type("src", MemRefType).shape, reassociation_of(op)
    if not all(group and _may_be_contiguous(group, shape, strides) for group in groups):
        raise op.error("invalid source layout map or collapsing non-contiguous dims")
    return tuple(_group_stride(group, shape, strides) for group in groups)


def result_collapses_the_source(op: Operation) -> None:
    source, result = op.type("src", MemRefType), op.type("result", MemRefType)
    if source.rank < result.rank:
        raise op.error(
            f"has source rank {source.rank} and result rank {result.rank}. "
            f"This is not a collapse ({source.rank} < {result.rank})."
        )
    _check_groups(op, source.shape, result.shape)
    _check_result(op, "collapsed", collapsed_strides)


declare_collapse_shape(
    dialect,
    STRIDED_MEMREF,
    "collapse_shape",
    partial(_regrouped, collapsed_strides),
    result_collapses_the_source,
)
