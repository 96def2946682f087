"""PyTorch's tensors as NumPy's arrays. PyTorch is never imported: its user has done that."""

from __future__ import annotations

import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

from irtext.diagnostics import Error
from irtext.dtype import DataType


def is_torch_tensor(array: object) -> bool:
    return isinstance(array, getattr(sys.modules.get("torch"), "Tensor", ()))


def is_sparse(tensor: Any) -> bool:
    return tensor.layout is not sys.modules["torch"].strided


def dense_array(tensor: Any) -> NDArray[Any]:
    """Types that NumPy lacks, such as bfloat16, become those of ml_dtypes."""
    if tensor.is_quantized or tensor.is_meta or tensor.is_nested:
        raise Error("expected a tensor with plain data, not a quantized, meta or nested one")
    dtype = DataType(str(tensor.dtype).removeprefix("torch.")).to_numpy()
    flat = tensor.detach().cpu().resolve_conj().resolve_neg().reshape(-1)
    raw = flat.new_empty(flat.shape).copy_(flat) if flat.stride() != (1,) else flat
    return np.asarray(
        raw.view(sys.modules["torch"].uint8).numpy().view(dtype).reshape(tensor.shape)
    )


def coordinates_and_values(tensor: Any) -> tuple[list[NDArray[Any]], NDArray[Any]]:
    """Of any sparse layout. Dense dimensions within each entry get coordinates too."""
    coo = tensor.detach().cpu().to_sparse_coo()
    # Unlike `indices`, these need no `coalesce`, whose sums may overflow.
    indices, values = dense_array(coo._indices()), dense_array(coo._values())
    entry, *inner = np.indices(values.shape).reshape(values.ndim, values.size)
    return [*indices[:, entry], *inner], values.ravel()
