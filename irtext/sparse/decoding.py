"""Reads buffers as MLIR's loops do, and refuses those that contradict their encoding."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod

import numpy as np

from irtext.core.values.types import TensorType
from irtext.diagnostics import Error
from irtext.sparse import layout
from irtext.sparse.elements import Array, Elements
from irtext.sparse.layout import COORDINATES, POSITIONS, Field
from irtext.sparse.placement import to_dimensions


def decode(type: TensorType, buffers: Sequence[Array]) -> Elements:
    """All that the buffers store, with the zeros of dense levels and of n:m groups."""
    encoding = layout.sparse_encoding(type)
    if len(buffers) != len(fields := layout.fields_of(encoding)):
        raise Error(f"the encoding has {len(fields)} buffers, but {len(buffers)} are given")
    descent = _Descent(type)
    descent.read(buffers)
    coordinates = to_dimensions(layout.invertible_sources(encoding), descent.columns)
    return Elements(tuple(size or 0 for size in type.shape), coordinates, descent.values)


def check_leading_buffers(type: TensorType, buffers: Sequence[Array]) -> None:
    """For when only the first buffers are known."""
    _Descent(type).read(buffers)


class _Descent:
    """Goes down the levels, with a row for each entry that can be reached from the top.

    An entry has one of the `slots` of its batch, and its coordinates so far are in `columns`.
    """

    values: Array

    def __init__(self, type: TensorType) -> None:
        self.encoding = layout.sparse_encoding(type)
        self.sizes = [size or 0 for size in self.encoding.lvl_shape(type.shape)]
        self.batch_shape = tuple(self.sizes[: self.encoding.batch_rank])
        self.slots: Array = np.zeros(1, np.int64)
        self.columns: list[Array] = []
        self.is_tied: Array = np.zeros(0, bool)
        """Whether the entry after this one has the same parent and coordinates so far."""

    def read(self, buffers: Sequence[Array]) -> None:
        for field, buffer in zip(layout.fields_of(self.encoding), buffers, strict=False):
            width = len(field.levels) if field.is_interleaved else 1
            if buffer.size % ((prod(self.batch_shape) or 1) * width):
                raise Error(f"{field.name} cannot have the shape {buffer.shape}")
            length = buffer.size // ((prod(self.batch_shape) or 1) * width)
            rows = buffer.reshape(*self.batch_shape, length, width)
            self._pass_levels_without_buffers(field, length)
            if field.kind is POSITIONS:
                self._positions(field, rows[..., 0])
            elif field.kind is COORDINATES:
                self._coordinates(field, rows)
            else:
                self.values = self._gather(field, rows[..., 0], self.slots)

    def _pass_levels_without_buffers(self, field: Field, length: int) -> None:
        """Down to the field's level. Its length is checked first, as a shape may be vast."""
        stop = field.levels[0] if field.levels else self.encoding.lvl_rank
        start = max(len(self.columns), len(self.batch_shape))
        if not all(self.sizes[len(self.columns) : stop]):
            self.slots, self.columns = self.slots[:0], [self.slots[:0]] * stop
        elif start < stop:
            per_batch = len(self.slots) // (prod(self.batch_shape[: len(self.columns)]) or 1)
            _require(field, length, per_batch * prod(self.sizes[start:stop]))
        for at in range(len(self.columns), stop):
            size, count = self.sizes[at], len(self.slots)
            self._fan_out(size, 0 if at < len(self.batch_shape) else 1)
            self.columns.append(np.tile(np.arange(size), count))

    def _fan_out(self, count: int, step: int) -> None:
        self.slots = np.add.outer(self.slots * count, np.arange(count) * step).ravel()
        self._repeat_rows(count)

    def _repeat_rows(self, counts: Array | int) -> None:
        self.columns = [column.repeat(counts) for column in self.columns]

    def _gather(self, field: Field, rows: Array, slots: Array) -> Array:
        _require(field, rows.shape[len(self.batch_shape)], int(slots.max(initial=-1)) + 1)
        return np.asarray(rows[(*self.columns[: len(self.batch_shape)], slots)])

    def _positions(self, field: Field, buffer: Array) -> None:
        is_loose = self.encoding.lvl_types[field.levels[0]].is_loose_compressed
        places = self.slots * 2 if is_loose else self.slots
        ends = self._gather(field, buffer, places + 1).astype(np.int64)
        starts = self._gather(field, buffer, places).astype(np.int64)
        if (faults := (ends < starts) | (starts < 0)).any():
            at = np.argmax(faults)
            if starts[at] < 0:
                raise Error(f"{field.name} has the negative position {starts[at]}")
            raise Error(
                f"{field.name} falls from {starts[at]} to {ends[at]} at index {places[at] + 1}"
            )
        self._segments = starts, ends

    def _coordinates(self, field: Field, rows: Array) -> None:
        level = self.encoding.lvl_types[field.levels[0]]
        if not level.is_singleton:
            parents = np.arange(len(self.slots))
            if level.is_structured:
                self._fan_out(level.n, 1)
                parents = parents.repeat(level.n)
            else:
                starts, ends = self._segments
                counts = ends - starts
                _require(field, rows.shape[-2], int(ends[counts > 0].max(initial=0)))
                parents = parents.repeat(counts)
                self.slots = np.arange(len(parents)) + (ends - counts.cumsum()).repeat(counts)
                self._repeat_rows(counts)
            self.is_tied = parents[1:] == parents[:-1]
        for place, at in enumerate(field.levels):
            column = self._gather(field, rows[..., place], self.slots).astype(np.int64)
            self._check_column(at, column)
            self.columns.append(column)

    def _check_column(self, at: int, column: Array) -> None:
        level, size = self.encoding.lvl_types[at], self.sizes[at]
        if (outside := (column < 0) | (column >= size)).any():
            first = np.argmax(outside)
            raise Error(
                f"entry {self.slots[first]} of level {at} has the coordinate {column[first]}, "
                f"but the level has size {size}"
            )
        steps = np.diff(column)
        falls = self.is_tied & (steps < 0) & level.is_ordered
        self.is_tied = self.is_tied & (steps == 0)
        if (faults := falls | (self.is_tied & level.is_unique)).any():
            first = np.argmax(faults)
            fault, lacking = ("falls", "nonordered") if falls[first] else ("repeats", "nonunique")
            raise Error(
                f"the coordinate {fault} at entry {self.slots[first + 1]} of level {at} "
                f"({column[first]}, then {column[first + 1]}), but the level is not {lacking}"
            )


def _require(field: Field, length: int, needed: int) -> None:
    if length < needed:
        raise Error(f"{field.name} has {length} entries, but at least {needed} are read")
