"""Finds each element's place in an encoding, level by level, and refuses data that does not fit.

The work and the memory here grow with the number of elements, never with the shape.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import prod
from typing import NamedTuple

import numpy as np

from irtext.core.values.types import TensorType
from irtext.diagnostics import Error
from irtext.sparse import layout
from irtext.sparse.elements import (
    Array,
    Elements,
    convert,
    has_zero,
    run_starts,
    sort_and_merge,
)
from irtext.sparse.encoding import Encoding
from irtext.sparse.maps import LevelSource

_MAX_ENTRIES = 2**63 - 1


class Level(NamedTuple):
    """A level has `length` entries in each batch. Entries are numbered through all batches.

    A level with coordinates lists its entries that hold data: the `slots` that they take, their
    `coordinates`, and their `parents` in the level above.
    """

    length: int
    slots: Array | None = None
    coordinates: Array | None = None
    parents: Array | None = None


class Placement(NamedTuple):
    """Where the `values` go: each to one of the `slots` of the last level."""

    type: TensorType
    batch_shape: tuple[int, ...]
    levels: Sequence[Level]
    slots: Array
    values: Array

    @property
    def entries(self) -> dict[int, int]:
        """The entry counts that `storage_of` takes."""
        pairs = enumerate(layout.sparse_encoding(self.type).lvl_types)
        return {at: self.levels[at].length for at, level in pairs if level.has_positions}


def place(elements: Elements, target: Encoding | TensorType) -> Placement:
    tensor = _type_for(elements, target)
    encoding = layout.sparse_encoding(tensor)
    if any(each.offset != 0 or each.stride != 1 for each in encoding.dim_slices):
        raise Error("a slice has no buffers of its own", hint="pack the tensor that it is cut from")
    sources = layout.invertible_sources(encoding)
    if uneven := layout.uneven_block(encoding, tensor.shape):
        raise Error(uneven, hint="pad the array, or choose another block size")
    return _Placer(tensor, sources, sort_and_merge(_in_level_space(elements, sources))).run()


def _type_for(elements: Elements, target: Encoding | TensorType) -> TensorType:
    shape = elements.shape
    if isinstance(target, Encoding):
        if target.dim_rank != len(shape):
            raise Error(f"the encoding has {target.dim_rank} dimensions, the data {len(shape)}")
        return TensorType(shape, elements.element_type, target)
    encoding = layout.sparse_encoding(target)
    sizes = zip(target.shape, shape, strict=False)
    if target.rank != len(shape) or any(ours not in (None, theirs) for ours, theirs in sizes):
        ours = "x".join("?" if size is None else str(size) for size in target.shape)
        raise Error(f"the type has shape {ours}, the data {'x'.join(map(str, shape))}")
    return TensorType(shape, target.element_type, encoding)


def _in_level_space(elements: Elements, sources: Sequence[LevelSource]) -> Elements:
    sizes, columns = [], []
    for dim, block, is_inner in sources:
        axis = elements.coordinates[dim]
        if block > np.iinfo(axis.dtype).max:
            axis = axis.astype(np.int64)
        outer = axis // block if block > 1 else axis
        sizes.append(block if is_inner else elements.shape[dim] // block)
        # NumPy vectorises division by a constant, but not the remainder.
        columns.append(axis - outer * block if is_inner else outer)
    return Elements(tuple(sizes), columns, elements.values)


def to_dimensions(sources: Sequence[LevelSource], columns: Sequence[Array]) -> list[Array]:
    """The coordinates in each dimension, given those in each level."""
    parts = dict(zip(sources, columns, strict=True))  # a repeated level counts once
    dims: dict[int, Array] = {}
    for (dim, block, is_inner), column in parts.items():
        share = column if is_inner or block == 1 else column * block
        dims[dim] = dims[dim] + share if dim in dims else share
    return [dims[dim] for dim in sorted(dims)]


class _Placer:
    """Goes down the levels. `slots` has each element's entry in the level that was placed last."""

    def __init__(
        self, tensor: TensorType, sources: Sequence[LevelSource], sorted_: Elements
    ) -> None:
        self.tensor = tensor
        self.encoding = encoding = layout.sparse_encoding(tensor)
        self.sources = sources
        self.has_nonzero_value = bool(encoding.explicit_val and encoding.explicit_val.value)
        drops_zeros = encoding.lvl_types[-1].is_structured or self.has_nonzero_value
        self.elements = sorted_.without_zeros() if drops_zeros else sorted_
        self.batch_shape = sorted_.shape[: encoding.batch_rank]
        self.batches = prod(self.batch_shape)
        self.slots: Array = np.zeros(len(self.elements.values), np.int64)
        self.count = 1

    def run(self) -> Placement:
        levels = []
        for at, level_type in enumerate(self.encoding.lvl_types):
            if level_type.has_dense_semantics:
                level = self._dense(at)
            elif level_type.has_positions:
                level = self._compressed(at)
            else:
                level = self._singleton(at) if level_type.is_singleton else self._structured(at)
            if level_type.has_coordinates:
                self._check_coordinate_width(at)
            self.count = level.length
            levels.append(level)
        return Placement(self.tensor, self.batch_shape, levels, self.slots, self._values())

    def _checked(self, at: int, count: int) -> int:
        if count * max(self.batches, 1) > _MAX_ENTRIES:
            raise Error(f"level {at} would have {count} entries, which no machine can address")
        return count

    def _dense(self, at: int) -> Level:
        size, column = self.elements.shape[at], self.elements.coordinates[at]
        count = self._checked(at, 1 if at < len(self.batch_shape) else self.count * size)
        if at:
            self.slots = self.slots * size
            self.slots += column
        else:
            self.slots = column
        return Level(count)

    def _compressed(self, at: int) -> Level:
        parents, column = self.slots, self.elements.coordinates[at]
        last = layout.last_merged_level(self.encoding, at)
        owners = None
        if last < self.encoding.lvl_rank - 1:
            starts = run_starts([parents, *self.elements.coordinates[at : last + 1]])
            parents, column, owners = parents[starts], column[starts], np.cumsum(starts)
            owners -= 1
        slots, count = np.arange(len(column)), len(column)
        if self.batches > 1 and count:
            # Every batch gets as much room as the fullest one needs.
            batch = parents // self.count
            ranks = _ranks_in_runs(batch)
            count = self._checked(at, int(ranks.max()) + 1)
            slots = batch * count + ranks
        if owners is None:
            self.slots = slots
        else:
            self.slots = slots[owners] if self.batches > 1 else owners
        self._check_position_width(at, count)
        return Level(count, slots, column, parents)

    def _singleton(self, at: int) -> Level:
        column = self.elements.coordinates[at]
        clashes = run_starts([column]) & ~run_starts([self.slots])
        if clashes.any():
            raise self._misfit(
                clashes,
                f"singleton level {at} already has another coordinate there",
                hint="make the levels above it nonunique",
            )
        return Level(self.count, self.slots, column)

    def _structured(self, at: int) -> Level:
        level, column = self.encoding.lvl_types[at], self.elements.coordinates[at]
        n, m, size = level.n, level.m, self.elements.shape[at]
        if size < n:
            raise Error(f"level {at} has size {size}, too small to store {n} of {m}")
        if size > m and (column >= m).any():
            raise self._misfit(column >= m, f"{level} has only the coordinates 0 to {m - 1}")
        groups, ranks = self.slots, _ranks_in_runs(self.slots)
        if (ranks >= n).any():
            found = np.count_nonzero(groups == groups[np.argmax(ranks >= n)])
            raise self._misfit(ranks >= n, f"its {n}:{m} group has {found} non-zeros")
        # A short group is padded with its lowest free coordinates, and stays in order.
        lengths = np.diff(np.flatnonzero(ranks == 0), append=len(ranks))
        padding = n - np.repeat(lengths, lengths)
        count = self._checked(at, self.count * n)
        self.slots = groups * n + ranks + np.minimum(column - ranks, padding)
        return Level(count, self.slots, column)

    def _check_position_width(self, at: int, count: int) -> None:
        width = self.encoding.pos_width
        if width and count >> width:
            limit = (1 << width) - 1
            reason = f"level {at} has {count} entries, and posWidth = {width} counts to {limit}"
            raise self._misfit(self.slots % count >= limit, reason)

    def _check_coordinate_width(self, at: int) -> None:
        width, column = self.encoding.crd_width, self.elements.coordinates[at]
        limit = (1 << width) - 1
        if width and self.elements.shape[at] - 1 > limit and (too_wide := column > limit).any():
            found = column[np.argmax(too_wide)]
            reason = f"its coordinate in level {at} is {found}, too wide for crdWidth = {width}"
            raise self._misfit(too_wide, reason)

    def _values(self) -> Array:
        given = self.elements.values
        values, lost = convert(given, self.tensor.element_type)
        if lost.any():
            raise self._misfit(lost, f"{self.tensor.element_type} cannot hold {given[lost][0]}")
        if len(values) < self.count * self.batches and not has_zero(values):
            raise Error(
                f"{self.tensor.element_type} has no zero to fill dense levels and padding with",
                hint="use a format that stores only the non-zeros, such as CSR",
            )
        explicit = self.encoding.explicit_val
        if explicit is not None:
            others = values != np.array(explicit.value).astype(values.dtype)
            if others.any():
                raise self._misfit(
                    others, f"it is {values[others][0]}, but explicitVal = {explicit}"
                )
        last = self.encoding.lvl_types[-1]
        is_padded = last.has_dense_semantics or last.is_structured
        if self.has_nonzero_value and is_padded and len(values) < self.count * self.batches:
            raise Error(
                f"{last} would store zeros, which are read as explicitVal = {explicit}",
                hint="drop explicitVal, or use a format that stores only the non-zeros",
            )
        return values

    def _misfit(self, culprits: Array, reason: str, hint: str | None = None) -> Error:
        first = int(np.argmax(culprits))
        columns = [column[first : first + 1] for column in self.elements.coordinates]
        where = ", ".join(str(axis[0]) for axis in to_dimensions(self.sources, columns))
        return Error(f"the element at ({where}) does not fit: {reason}", hint=hint)


def _ranks_in_runs(keys: Array) -> Array:
    """How many equal keys stand before each of these sorted ones."""
    indices = np.arange(len(keys))
    return np.asarray(indices - np.maximum.accumulate(indices * run_starts([keys])))
