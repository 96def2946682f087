"""Makes data fit an n:m format."""

from __future__ import annotations

import numpy as np

from irtext.core.values.types import TensorType
from irtext.diagnostics import Error
from irtext.sparse import layout
from irtext.sparse.elements import Array


def pruned(array: Array, type: TensorType) -> Array:
    """Each group keeps its n largest magnitudes: of equal ones the first, and NaN before all."""
    encoding = layout.sparse_encoding(type)
    level = encoding.lvl_types[-1]
    if not level.is_structured:
        raise Error("only an n:m format, such as 2:4, says what to prune")
    if uneven := layout.uneven_block(encoding, array.shape):
        raise Error(uneven, hint="pad the array, or choose another block size")
    dim, block, is_inner = layout.invertible_sources(encoding)[-1]
    rows = np.moveaxis(array, dim, -1)
    groups = rows.reshape(-1, block if is_inner else rows.shape[-1] or 1).copy()
    magnitudes = np.abs(groups.astype(np.complex128 if groups.dtype.kind == "c" else np.float64))
    order = np.argsort(-np.nan_to_num(magnitudes, nan=np.inf), axis=1, kind="stable")
    np.put_along_axis(groups, order[:, level.n :], 0, axis=1)
    return np.moveaxis(groups.reshape(rows.shape), -1, dim)
