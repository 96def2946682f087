"""Makes the buffers, once every element has its place."""

from __future__ import annotations

from math import prod

import numpy as np
from numpy.typing import DTypeLike

from irtext.sparse import layout
from irtext.sparse.elements import Array
from irtext.sparse.layout import COORDINATES, POSITIONS
from irtext.sparse.placement import Placement


def fill(placement: Placement) -> tuple[Array, ...]:
    encoding = layout.sparse_encoding(placement.type)
    buffers = []
    for field in layout.fields_of(encoding):
        if field.kind is POSITIONS:
            buffers.append(_positions(placement, field.levels[0], _unsigned(encoding.pos_width)))
        elif field.kind is COORDINATES:
            dtype = _unsigned(encoding.crd_width)
            columns = [_coordinates(placement, level, dtype) for level in field.levels]
            buffers.append(np.stack(columns, axis=-1) if field.is_interleaved else columns[0])
        else:
            buffers.append(_values(placement))
    return tuple(buffers)


def _unsigned(width: int) -> DTypeLike:
    """MLIR reads narrow positions and coordinates without a sign. Width 0 is `index`."""
    return np.dtype(f"uint{width}" if width else "int64")


def _positions(placement: Placement, at: int, dtype: DTypeLike) -> Array:
    parents = placement.levels[at].parents
    assert parents is not None
    shape = (*placement.batch_shape, placement.levels[at - 1].length if at else 1)
    ends = np.bincount(parents, minlength=prod(shape)).reshape(shape).cumsum(axis=-1)
    if layout.sparse_encoding(placement.type).lvl_types[at].is_loose_compressed:
        ends = ends.repeat(2, axis=-1)  # each segment starts where the one before it ends
    positions = np.zeros((*placement.batch_shape, ends.shape[-1] + 1), dtype)
    positions[..., 1:] = ends
    return positions


def _coordinates(placement: Placement, at: int, dtype: DTypeLike) -> Array:
    count, slots, coordinates, _ = placement.levels[at]
    assert slots is not None and coordinates is not None
    level_type = layout.sparse_encoding(placement.type).lvl_types[at]
    shape = (*placement.batch_shape, count)
    if len(slots) == prod(shape) and not level_type.is_singleton:
        return coordinates.astype(dtype, copy=False).reshape(shape)
    buffer = np.zeros(prod(shape), dtype)
    if level_type.is_structured:
        # Padding takes the lowest free coordinates, so each one equals its place in the group.
        buffer.reshape(-1, level_type.n)[:] = np.arange(level_type.n)
    buffer[slots] = coordinates
    return buffer.reshape(shape)


def _values(placement: Placement) -> Array:
    shape = (*placement.batch_shape, placement.levels[-1].length)
    if len(placement.values) == prod(shape):
        return placement.values.reshape(shape)
    buffer = np.zeros(prod(shape), placement.values.dtype)
    buffer[placement.slots] = placement.values
    return buffer.reshape(shape)
