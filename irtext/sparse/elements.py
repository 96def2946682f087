"""An array as a list of its stored elements, whatever it came as."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from irtext.core.values.nodes import Type
from irtext.core.values.types import IntegerType
from irtext.diagnostics import Error
from irtext.dtype import DataType, UInt
from irtext.sparse import torch_tensors

Array = NDArray[Any]


class Elements(NamedTuple):
    """`coordinates` has an array for each axis, each as long as `values`."""

    shape: tuple[int, ...]
    coordinates: Sequence[Array]
    values: Array

    @property
    def element_type(self) -> Type:
        return DataType.from_numpy(self.values.dtype).to_mlir()

    def select(self, which: Array) -> Elements:
        return Elements(self.shape, [axis[which] for axis in self.coordinates], self.values[which])

    def without_zeros(self) -> Elements:
        kept = is_nonzero(self.values)
        return self if kept.all() else self.select(kept)


def is_nonzero(values: Array) -> Array:
    return np.asarray(values.astype(bool))


def is_sparse_array(array: Any) -> bool:
    """Whether it is one of SciPy, pydata/sparse or PyTorch."""
    if torch_tensors.is_torch_tensor(array):
        return torch_tensors.is_sparse(array)
    return hasattr(array, "asformat") or hasattr(array, "tocoo")


def elements_of(array: Any) -> Elements:
    """The non-zeros of a dense array that are not masked, or all that a sparse one stores."""
    if isinstance(array, Elements):
        return array
    if torch_tensors.is_torch_tensor(array):
        if torch_tensors.is_sparse(array):
            coordinates, values = torch_tensors.coordinates_and_values(array)
            return _within_shape(Elements(tuple(array.shape), coordinates, _as_numbers(values)))
        array = torch_tensors.dense_array(array)
    if is_sparse_array(array):
        if (absent := getattr(array, "fill_value", 0)) != 0:
            hint = "subtract the fill value first, or pack array.todense()"
            raise Error(f"the array's fill_value is {absent}, but MLIR's is zero", hint=hint)
        coo = array.tocoo() if hasattr(array, "tocoo") else array.asformat("coo")
        return Elements(tuple(map(int, coo.shape)), [*coo.coords], _as_numbers(coo.data))
    try:
        masked = np.ma.asarray(array)
    except ValueError as failure:  # rows of different lengths
        raise Error(f"the data is no array: {failure}") from None
    dense = _as_numbers(np.asarray(masked))
    if not dense.ndim:
        raise Error("expected an array with at least one dimension, but got a scalar")
    places = np.nonzero(is_nonzero(dense) & ~np.ma.getmask(masked))
    return Elements(dense.shape, places, dense[places])


def _within_shape(elements: Elements) -> Elements:
    """PyTorch does not check the indices that it is given."""
    for dim, (axis, size) in enumerate(zip(elements.coordinates, elements.shape, strict=True)):
        if (outside := (axis < 0) | (axis >= size)).any():
            raise Error(f"dimension {dim} has size {size}, but an index is {axis[outside][0]}")
    return elements


def _as_numbers(values: Array) -> Array:
    """In this machine's byte order. It is an error if MLIR has no such elements."""
    if not has_zero(values):
        raise Error("float8_e8m0fnu has no zero, so it cannot be stored sparsely")
    return values if values.dtype.isnative else values.astype(values.dtype.newbyteorder("="))


def has_zero(values: Array) -> bool:
    return DataType.from_numpy(values.dtype) != DataType("float8_e8m0fnu")


def is_numpys_own(values: Array) -> bool:
    """Whether the dtype is not one that ml_dtypes adds."""
    return issubclass(values.dtype.type, np.number | np.bool_)


def convert(values: Array, element: Type) -> tuple[Array, Array]:
    """The values as that type, and which of them lost more than rounding takes."""
    wanted = DataType.from_mlir(element)
    if wanted == DataType("tfloat32"):
        wanted = DataType("float32")  # which is how it is stored
    if values.dtype == object:
        return _convert_huge_sums(values, wanted, element)
    given, lost = DataType.from_numpy(values.dtype), np.zeros(len(values), bool)
    if given == wanted:
        return values, lost
    if isinstance(element, IntegerType) and element.is_signless and given == UInt(element.width):
        return values.astype(wanted.to_numpy()), lost  # it holds the bits of either sign
    if not is_numpys_own(values):  # ml_dtypes converts between its types only through NumPy's
        values = values.astype(np.complex64 if given.is_complex else np.float32)
    if given.is_complex and not wanted.is_complex:
        values, lost = values.real, values.imag != 0
    with np.errstate(all="ignore"):
        converted = values.astype(wanted.to_numpy())
        if not wanted.is_float and not wanted.is_complex:
            changed = converted.astype(values.dtype) != values
            return converted, lost | changed | ((converted < 0) != (values < 0))
        if wanted.bits < 8:  # these have no infinity and no NaN
            return converted, lost | ~(np.abs(values) <= wanted.max())
        result = converted.astype(np.complex128 if wanted.is_complex else np.float64)
        for part in (np.real, np.imag) if given.is_complex else (np.real,):
            before, after = part(values), part(result)
            lost |= (np.isnan(before) != np.isnan(after)) | (np.isinf(before) != np.isinf(after))
        return converted, lost


def _convert_huge_sums(sums: Array, wanted: DataType, element: Type) -> tuple[Array, Array]:
    """They are Python's integers, since some are beyond 64 bits."""
    if wanted.is_float or wanted.is_complex:
        return convert(sums.astype(np.float64), element)
    lost = (sums < wanted.min()) | (sums > wanted.max())
    return np.where(lost, 0, sums).astype(wanted.to_numpy()), lost


def sort_and_merge(elements: Elements) -> Elements:
    """In the order of their coordinates, with the values of equal coordinates summed.

    If the values' dtype cannot hold a sum, they come back in a wider one.
    """
    widths = [max(size - 1, 0).bit_length() for size in elements.shape]
    if sum(widths) > 63:
        ordered = elements.select(np.lexsort(elements.coordinates[::-1]))
        is_first = run_starts(ordered.coordinates)
        merged = [axis[is_first].astype(np.int64) for axis in ordered.coordinates]
        return Elements(elements.shape, merged, _sum_runs(ordered.values, is_first))
    keys = np.zeros(len(elements.values), np.int64)
    for axis, width in zip(elements.coordinates, widths, strict=True):
        keys <<= width
        keys |= axis
    keys, values = _sort_by_key(keys, sum(widths), elements.values)
    is_first = run_starts([keys])
    if not is_first.all():
        keys, values = keys[is_first], _sum_runs(values, is_first)
    coordinates: list[Array] = []
    for width in widths[:0:-1]:
        coordinates.append(keys & ((1 << width) - 1))
        keys >>= width
    return Elements(elements.shape, [keys, *coordinates[::-1]], values)


def _sort_by_key(keys: Array, key_width: int, values: Array) -> tuple[Array, Array]:
    if (keys[1:] >= keys[:-1]).all():
        return keys, values.copy()  # the caller keeps its own array
    index_width = (len(keys) - 1).bit_length()
    if key_width + index_width > 64:
        order = np.argsort(keys)
        return keys[order], values[order]
    # Sorting plain integers is several times as fast as argsort, so each key carries its index.
    tagged = keys.view(np.uint64)
    tagged <<= index_width
    tagged |= np.arange(len(keys), dtype=np.uint64)
    tagged.sort()
    order = keys & ((1 << index_width) - 1)
    tagged >>= index_width
    return keys, values.take(order)


def run_starts(columns: Sequence[Array]) -> Array:
    """Which rows differ from the row before them."""
    starts = np.zeros(len(columns[0]), bool)
    starts[:1] = True
    for column in columns:
        starts[1:] |= column[1:] != column[:-1]
    return starts


def _sum_runs(values: Array, is_first: Array) -> Array:
    repeats = np.flatnonzero(~is_first)
    owners, runs = np.unique(repeats - np.arange(1, len(repeats) + 1), return_inverse=True)
    merged = values[is_first]
    sums = merged[owners].astype(_dtype_for_sums(values))
    with np.errstate(all="ignore"):
        np.add.at(sums, runs, values[repeats].astype(sums.dtype))
        if sums.dtype == object:
            limits = np.iinfo(values.dtype)
            is_exact = all(limits.min <= each <= limits.max for each in sums)
        else:
            is_exact = np.array_equal(sums.astype(values.dtype).astype(sums.dtype), sums, True)
    merged = merged if is_exact else merged.astype(sums.dtype)
    merged[owners] = sums
    return merged


def _dtype_for_sums(values: Array) -> type:
    """Truth values are joined with `or`, as in SciPy."""
    given = DataType.from_numpy(values.dtype)
    if given.is_bool:
        return np.bool_
    if given.is_float or given.is_complex:
        return np.complex128 if given.is_complex else np.float64
    largest = max(int(values.max(initial=0)), -int(values.min(initial=0)))
    return np.int64 if largest * len(values) < 2**63 else object
