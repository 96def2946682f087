"""A kernel's results as the content of files, or as text for a terminal."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import scipy.io
import scipy.sparse

from irtext.core.values.types import FunctionType
from irtext.diagnostics import Error, counted
from irtext.running.program import results_of
from irtext.sparse.arrays import Packed
from irtext.sparse.arrays.unpacking import to_scipy
from irtext.sparse.elements import Array, elements_of, is_numpys_own


def check_paths(paths: Sequence[str], function: FunctionType) -> None:
    if paths and len(paths) != (count := len(results_of(function))):
        given = counted(len(paths), "file")
        raise Error(f"the function has {counted(count, 'result')}, but -o names {given}")
    if len({*map(os.path.realpath, paths)}) < len(paths):
        raise Error("-o names one file twice")
    for path in paths:
        if _extension(path) not in _WRITERS:
            hint = f"end it with one of {', '.join(_WRITERS)}"
            raise Error(f"the name '{path}' does not tell its format", hint=hint)
        if not os.path.isdir(folder := os.path.dirname(path) or "."):
            raise Error(f"cannot write output file '{path}': there is no folder '{folder}'")


def content(result: Any, path: str) -> bytes:
    file = io.BytesIO()
    _WRITERS[_extension(path)](file, result)
    return file.getvalue()


def as_text(result: Any) -> str:
    """With all elements and all their digits."""
    if isinstance(result, Packed):
        return content(result, "result.tns").decode()
    return np.array2string(_dense(result), threshold=sys.maxsize, floatmode="unique") + "\n"


def _extension(path: str) -> str:
    return os.path.splitext(path)[1].lower()


def _dense(result: Any) -> Array:
    """NumPy would save bfloat16 without its type."""
    array = result.to_dense() if isinstance(result, Packed) else np.asarray(result)
    return array if is_numpys_own(array) else array.astype(np.float32)


def _sparse(result: Any) -> Any:
    return result.to_scipy() if isinstance(result, Packed) else to_scipy(elements_of(result))


def _npy(file: io.BytesIO, result: Any) -> None:
    np.save(file, _dense(result))


def _npz(file: io.BytesIO, result: Any) -> None:
    if isinstance(result, Packed):
        scipy.sparse.save_npz(file, result.to_scipy())
    else:
        np.savez(file, _dense(result))


def _matrix_market(file: io.BytesIO, result: Any) -> None:
    """A vector becomes a column."""
    if len(result.shape) > 2:
        raise Error(f"Matrix Market has no tensors of rank {len(result.shape)}", hint="use .tns")
    data = result.to_scipy() if isinstance(result, Packed) else _dense(result)
    wide = {"f": np.float64, "c": np.complex128, "u": np.uint64}.get(data.dtype.kind, np.int64)
    shape = (*data.shape, 1, 1)[:2]
    scipy.io.mmwrite(file, data.reshape(shape).astype(wide), symmetry="general")


def _frostt(file: io.BytesIO, result: Any) -> None:
    """With the two header lines that MLIR's runtime reads."""
    if not result.shape:
        raise Error("FROSTT has no scalars", hint="use .npy")
    tensor = _sparse(result)
    values = tensor.data.astype(np.uint8) if tensor.dtype == bool else tensor.data
    entries = zip(*((axis + 1).tolist() for axis in tensor.coords), values.tolist(), strict=True)
    lines = [(tensor.ndim, tensor.nnz), tensor.shape, *entries]
    file.write(b"# extended FROSTT format\n")
    file.writelines((" ".join(map(_number, line)) + "\n").encode() for line in lines)


def _number(number: complex) -> str:
    return f"{number.real} {number.imag}" if isinstance(number, complex) else str(number)


_WRITERS: dict[str, Callable[[io.BytesIO, Any], None]] = {
    ".npy": _npy,
    ".npz": _npz,
    ".mtx": _matrix_market,
    ".tns": _frostt,
}
