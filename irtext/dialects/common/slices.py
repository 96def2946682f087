"""Ops that describe a part of a tensor or memref by its offsets, sizes and strides."""

from __future__ import annotations

from irtext.core.declarations.constraints import variadic
from irtext.core.tree.operations import Operation
from irtext.core.values.types import Shape
from irtext.diagnostics import Error
from irtext.dialects.common.attributes import DENSE_I64_ARRAY
from irtext.dialects.common.index_lists import check_index_list, static_entries
from irtext.dialects.common.strides import plus, times
from irtext.dialects.common.types import INDEX

_LISTS = ("offsets", "sizes", "strides")

SLICE_OPERANDS = dict.fromkeys(_LISTS, variadic(INDEX))
SLICE_ATTRIBUTES = {f"static_{name}": DENSE_I64_ARRAY for name in _LISTS}
OFFSETS, SIZES, STRIDES = (f"custom<DynamicIndexList>(${name}, $static_{name})" for name in _LISTS)
SLICE = f"`` {OFFSETS} {SIZES} {STRIDES}"


def static_slice(op: Operation) -> tuple[Shape, Shape, Shape]:
    """The offsets, sizes and strides, with None for each that is an operand."""
    offsets, sizes, strides = (static_entries(op, name) for name in SLICE_ATTRIBUTES)
    return offsets, sizes, strides


def check_slice_lists(op: Operation, rank: int, offset_count: int) -> None:
    """The lists have these lengths, an operand for each dynamic entry, and no negative extent."""
    offsets, sizes, strides = lists = static_slice(op)
    for name, entries in zip(_LISTS, lists, strict=True):
        if (count := len(op.values(name))) != entries.count(None):
            raise op.error(
                f"expected the number of '{name}' to match the number of dynamic entries in "
                f"'static_{name}' ({count} vs {entries.count(None)})",
                named=False,
            )
    if len(offsets) != len(sizes) and not len(offsets) == offset_count == 1:
        raise _unequal_lengths(op, "offsets", len(offsets), "sizes", len(sizes))
    if len(sizes) != len(strides):
        raise _unequal_lengths(op, "sizes", len(sizes), "strides", len(strides))
    for name, length in zip(_LISTS, (offset_count, rank, rank), strict=True):
        check_index_list(op, name.removesuffix("s"), name, f"static_{name}", length)
    for name, entries in (("offsets", offsets), ("sizes", sizes)):
        for entry in entries:
            if entry is not None and entry < 0:
                raise op.error(f"expected {name} to be non-negative, but got {entry}", named=False)


def _unequal_lengths(op: Operation, first: str, length: int, second: str, other: int) -> Error:
    return op.error(
        f"expected mixed {first} rank to match mixed {second} rank ({length} vs {other}) "
        "so the rank of the result type is well-formed.",
        named=False,
    )


def check_slice_bounds(op: Operation, shape: Shape) -> None:
    """As far as its numbers are known, the slice starts and ends within `shape`."""
    for dim, (bound, offset, size, stride) in enumerate(zip(shape, *static_slice(op), strict=True)):
        if bound is None or offset is None:
            continue
        if offset >= bound:
            raise op.error(f"offset {dim} is out-of-bounds: {offset} >= {bound}", named=False)
        last = plus(offset, times(plus(size, -1), stride))
        if last is not None and last >= bound:
            message = f"slice along dimension {dim} runs out-of-bounds: {last} >= {bound}"
            raise op.error(message, named=False)


def is_rank_reduction(full: Shape, reduced: Shape) -> bool:
    """Whether `reduced` is `full` without some of its sizes of 1."""
    kept = 0
    for size in full:
        if kept < len(reduced) and size == reduced[kept]:
            kept += 1
        elif size != 1:
            return False
    return kept == len(reduced)
