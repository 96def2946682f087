"""From the buffers back to an array."""

from __future__ import annotations

from math import prod
from typing import Any

import numpy as np

from irtext.diagnostics import Error
from irtext.extras import require
from irtext.sparse import layout
from irtext.sparse.arrays import Packed
from irtext.sparse.elements import Array, Elements, has_zero, is_nonzero, is_numpys_own
from irtext.sparse.placement import to_dimensions


def to_dense(packed: Packed) -> Array:
    elements = _stored_elements(packed)
    if len(elements.values) < prod(packed.shape) and not has_zero(elements.values):
        element = packed.type.element_type
        raise Error(
            f"{element} has no zero for the elements that are not stored", hint="use to_scipy"
        )
    dense = np.zeros(packed.shape, elements.values.dtype)
    dense[tuple(elements.coordinates)] = elements.values
    return dense


def to_scipy(packed: Packed) -> Any:
    shape, coordinates, values = _stored_elements(packed)
    if not is_numpys_own(values) or values.dtype == np.float16:
        wider = (np.int8, np.float32, np.complex64)
        values = values.astype(next(each for each in wider if np.can_cast(values.dtype, each)))
    return require("scipy.sparse").coo_array((values, tuple(coordinates)), shape=shape)


def _stored_elements(packed: Packed) -> Elements:
    """Goes up from each value to the root. Zeros that only fill or pad are left out."""
    encoding, values = packed.encoding, packed.values.ravel()
    last = encoding.lvl_types[-1]
    may_be_filler = last.has_dense_semantics or last.is_structured or encoding.batch_rank
    slots = np.flatnonzero(is_nonzero(values)) if may_be_filler else np.arange(len(values))
    values = values[slots]
    sizes = encoding.lvl_shape(packed.shape)
    columns = []
    for at, level in reversed(list(enumerate(encoding.lvl_types))):
        if level.has_dense_semantics:
            slots, column = np.divmod(slots, sizes[at] or 1)
        else:
            column = packed.coordinates[at].ravel()[slots].astype(np.int64)
        if level.has_positions:
            slots = np.searchsorted(_segment_ends(packed, at), slots, side="right")
        elif level.is_structured:
            slots = slots // max(level.n, 1)
        columns.append(column)
    sources = layout.invertible_sources(encoding)
    return Elements(packed.shape, to_dimensions(sources, columns[::-1]), values)


def _segment_ends(packed: Packed, at: int) -> Array:
    """Where each parent's entries end, counting through all batches."""
    step = 2 if packed.encoding.lvl_types[at].is_loose_compressed else 1
    ends = packed.positions[at][..., 1::step].astype(np.int64)
    *batch_shape, count = packed.coordinates[at].shape
    starts = np.arange(prod(batch_shape)).reshape(*batch_shape, 1) * count
    return np.ravel(ends + starts)
