"""From the buffers back to an array."""

from __future__ import annotations

from math import prod
from typing import Any

import numpy as np

from irtext.core.values.types import TensorType
from irtext.diagnostics import Error
from irtext.extras import require
from irtext.sparse import layout
from irtext.sparse.decoding import decode
from irtext.sparse.elements import Array, Elements, has_zero, is_numpys_own


def to_dense(elements: Elements) -> Array:
    if len(elements.values) < prod(elements.shape) and not has_zero(elements.values):
        raise Error(
            f"{elements.element_type} has no zero for the elements that are not stored",
            hint="use to_scipy",
        )
    dense = np.zeros(elements.shape, elements.values.dtype)
    dense[tuple(elements.coordinates)] = elements.values
    return dense


def to_scipy(elements: Elements) -> Any:
    shape, coordinates, values = elements
    if not is_numpys_own(values) or values.dtype == np.float16:
        wider = (np.int8, np.float32, np.complex64)
        values = values.astype(next(each for each in wider if np.can_cast(values.dtype, each)))
    return require("scipy.sparse").coo_array((values, tuple(coordinates)), shape=shape)


def stored_elements(type: TensorType, buffers: tuple[Array, ...]) -> Elements:
    """Zeros that only fill or pad are left out."""
    elements, last = decode(type, buffers), layout.sparse_encoding(type).lvl_types[-1]
    return elements.without_zeros() if last.has_dense_semantics or last.is_structured else elements
