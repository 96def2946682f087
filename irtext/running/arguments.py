"""Brings what the user passes to the type that the function takes."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import Any, NamedTuple

import numpy as np

from irtext.core.values.nodes import Type
from irtext.core.values.types import RankedType, TensorType, element_type_of
from irtext.diagnostics import Error
from irtext.dtype import DataType
from irtext.sparse import torch_tensors
from irtext.sparse.arrays import Packed, pack, untouched_buffers
from irtext.sparse.arrays.unpacking import to_dense
from irtext.sparse.elements import (
    Array,
    Elements,
    convert,
    elements_of,
    is_sparse_array,
    sort_and_merge,
)
from irtext.sparse.encoding import encoding_of


class Argument(NamedTuple):
    type: Type
    shape: tuple[int, ...]
    buffers: Sequence[Array]
    given_dtype: np.dtype[Any]
    is_scipys: bool = False
    is_borrowed: bool = False
    """Whether the buffers belong to the user's `Packed`."""

    @property
    def sparse_shape(self) -> tuple[int, ...] | None:
        return self.shape if encoding_of(self.type) else None


@lru_cache(maxsize=64)
def dtype_of(element: Type) -> np.dtype[Any]:
    return DataType.from_mlir(element).to_numpy()


def as_argument(data: Any, type: Type, earlier: Argument | None) -> Argument:
    """A sparse one has the very buffers of the `earlier` call only if its data is the same."""
    is_scipys = data.__class__.__module__.startswith("scipy.")
    if isinstance(data, Elements) and isinstance(type, RankedType) and type.rank == 1:
        data = _column_as_vector(data)
    if isinstance(type, TensorType) and encoding_of(type):
        if isinstance(data, Packed):
            return _from_packed(data, type, earlier)
        elements = elements_of(data)
        buffers = pack(elements, type).buffers
        return Argument(type, elements.shape, buffers, elements.values.dtype, is_scipys)
    array = _as_array(data, type)
    buffer = _converted(array, element_type_of(type))
    return Argument(type, array.shape, [buffer], array.dtype, is_scipys)


def _converted(array: Array, element: Type) -> Array:
    if array.dtype == dtype_of(element):
        return array
    values, lost = convert(array.ravel(), element)
    if lost.any():
        raise Error(f"{element} cannot hold {array.ravel()[lost][0]}")
    return values.reshape(array.shape)


def _column_as_vector(elements: Elements) -> Elements:
    """Matrix Market has no vectors."""
    shape, coordinates, values = elements
    return Elements(shape[:1], coordinates[:1], values) if shape[1:] == (1,) else elements


def _from_packed(packed: Packed, type: TensorType, earlier: Argument | None) -> Argument:
    """Buffers that the user may have written to are packed again, which checks them."""
    _check_shape(packed.shape, type)
    is_alike = packed.encoding is type.encoding and packed.type.element_type is type.element_type
    if is_alike and (buffers := untouched_buffers(packed)):
        return Argument(type, packed.shape, buffers, buffers[-1].dtype, is_borrowed=True)
    is_comparable = is_alike and earlier and not earlier.is_borrowed
    if is_comparable and earlier and _is_same(packed, earlier):
        return earlier._replace(is_scipys=False)
    return Argument(type, packed.shape, pack(packed, type).buffers, packed.values.dtype)


def _is_same(packed: Packed, earlier: Argument) -> bool:
    return (packed.shape, packed.values.dtype) == (earlier.shape, earlier.given_dtype) and all(
        np.array_equal(_bits(new), _bits(old))
        for new, old in zip_longest(packed.buffers, earlier.buffers, fillvalue=np.empty(0))
    )


def _bits(buffer: Array) -> Array:
    """As numbers, NaN would differ from itself, and -0.0 would not from 0.0."""
    return buffer.ravel().view(f"u{min(buffer.itemsize, 8)}")


def _as_array(data: Any, type: Type) -> Array:
    if isinstance(data, Packed):
        _check_shape(data.shape, type)
        return data.to_dense()
    if isinstance(data, Elements) or is_sparse_array(data):
        elements = elements_of(data)
        _check_shape(elements.shape, type)
        return to_dense(sort_and_merge(elements))
    if torch_tensors.is_torch_tensor(data):
        data = torch_tensors.dense_array(data)
    try:
        array = np.asarray(np.ma.filled(data, 0))
    except ValueError as failure:
        raise Error(f"it is no array: {failure}") from None
    if array.dtype.kind in "OSUMm":
        raise Error(f"expected numbers, not {data.__class__.__name__} of dtype {array.dtype}")
    _check_shape(array.shape, type)
    return array if array.dtype.isnative else array.astype(array.dtype.newbyteorder("="))


def _check_shape(shape: Sequence[int], type: Type) -> None:
    wanted = type.shape if isinstance(type, RankedType) else ()
    sizes = zip(wanted, shape, strict=False)
    if len(wanted) != len(shape) or any(ours not in (None, theirs) for ours, theirs in sizes):
        ours, theirs = (_in_words(each) for each in (wanted, shape))
        raise Error(f"the type has {ours}, the data {theirs}")


def _in_words(shape: Sequence[int | None]) -> str:
    sizes = "x".join("?" if size is None else str(size) for size in shape)
    return f"shape {sizes}" if shape else "no dimensions"
