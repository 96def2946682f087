"""Reads a data file, and measures it in the common formats."""

from __future__ import annotations

import bz2
import gzip
import io
import warnings
from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from math import prod
from typing import Any

import numpy as np
from attrs import evolve

from irtext.cli.explain.facts import Facts, dense_bytes
from irtext.diagnostics import Error
from irtext.dtype import DataType
from irtext.extras import require
from irtext.ir.nodes import Type
from irtext.ir.types import TensorType
from irtext.sparse import layout
from irtext.sparse.arrays.elements import Elements, elements_of, sort_and_merge
from irtext.sparse.arrays.placement import place
from irtext.sparse.encoding import Encoding
from irtext.sparse.names import common_name
from irtext.sparse.rules import WIDTHS
from irtext.sparse.storage import Storage, storage_of

_BLOCKS = (*product((2, 3, 4, 8), repeat=2), (5, 5), (6, 6), (7, 7), (16, 16), (32, 32))
# mlir-opt inverts the map of blocks that are one column wide wrongly, so they are not offered.
_THIN_BLOCKS = ((1, 2), (1, 3), (1, 4))


def load(path: str) -> Elements:
    """A file's first bytes tell its format, whatever its name."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return sort_and_merge(elements_of(_read(path)))
    except ImportError:
        raise
    except Exception as failure:  # the readers have no one type for a damaged file
        reason = getattr(failure, "strerror", None) or str(failure) or type(failure).__name__
        raise Error(f"cannot read data file '{path}': {reason[:300]}") from None


def _read(path: str) -> Any:
    with open(path, "rb") as file:
        head = file.read(16)
    if head.startswith(b"\x93NUMPY"):
        return np.load(path, mmap_mode="r", allow_pickle=False)
    if head.startswith(b"PK"):
        return _read_archive(path)
    opener: Any = {b"\x1f\x8b": gzip.open, b"BZ": bz2.open}.get(head[:2], open)
    with opener(path, "rb") as file:
        if not file.read(64).lstrip().lower().startswith(b"%%matrixmarket"):
            raise Error("it is not a Matrix Market, .npy or .npz file")
        file.seek(0)
        return _read_matrix_market(file.read())


def _read_matrix_market(text: bytes) -> Any:
    """SciPy's reader crashes the process on each of the faults that are handled here."""
    reader = require("scipy.io")
    if b"\0" in text:
        raise Error("it has a null character")
    text += b"\n"
    rows, columns, _, form, _, symmetry = reader.mminfo(io.BytesIO(text))
    if symmetry != "general" and rows != columns:
        raise Error(f"a {symmetry} matrix must be square, not {rows}x{columns}")
    if form == "array" and (not rows * columns or (rows, symmetry) == (1, "skew-symmetric")):
        return np.zeros((rows, columns))
    return reader.mmread(io.BytesIO(text))


def _read_archive(path: str) -> Any:
    with np.load(path, allow_pickle=False) as archive:
        if len(archive.files) == 1:
            return archive[archive.files[0]]
        if "format" not in archive.files:
            raise Error(f"expected one array or a SciPy matrix, not {len(archive.files)} arrays")
    matrix = require("scipy.sparse").load_npz(path)
    if hasattr(matrix, "check_format"):
        matrix.check_format(full_check=True)  # SciPy's own routines trust the indices
    return matrix


def measure(data: Elements, tensor: TensorType) -> Storage:
    """The exact storage of the data in this type. It is an error if it does not fit."""
    placement = place(
        data, tensor if _has_numpy_dtype(tensor.element_type) else _like(data, tensor)
    )
    exact = evolve(tensor, shape=data.shape)
    return storage_of(exact, entries=placement.entries)


def _has_numpy_dtype(element: Type) -> bool:
    with suppress(Error):
        return DataType.from_mlir(element).to_numpy() is not None
    return False


def _like(data: Elements, tensor: TensorType) -> TensorType:
    """The type with the data's own elements, so that only their places are judged."""
    encoding = evolve(layout.sparse_encoding(tensor), explicit_val=None, implicit_val=None)
    return TensorType(tensor.shape, data.element_type, encoding)


def data_facts(path: str, data: Elements, element: Type) -> Facts:
    """The common formats, from the smallest to those that the data does not fit."""
    formats = [_candidate(data, element, encoding) for encoding in _unblocked(len(data.shape))]
    if len(data.shape) == 2:
        formats += [
            _best_blocks(data, element),
            _candidate(data, element, Encoding.n_out_of_m(2, 4)),
        ]
    formats.sort(key=_by_size)
    return {
        "file": path,
        "shape": list(data.shape),
        "dtype": str(DataType.from_numpy(data.values.dtype)),
        "nnz": len(data.values),
        "density": len(data.values) / (prod(data.shape) or 1),
        "element_type": str(element),
        "dense_bytes": dense_bytes(TensorType(data.shape, element)),
        "formats": formats,
    }


def _by_size(candidate: Facts) -> tuple[bool, int]:
    return candidate["bytes"] is None, candidate["bytes"] or 0


def _unblocked(rank: int) -> Iterator[Encoding]:
    if rank == 2:
        yield from (Encoding.csr(), Encoding.csc())
    if rank > 1:
        yield Encoding.coo(rank)
    yield Encoding.csf(rank)


def _best_blocks(data: Elements, element: Type) -> Facts:
    """BSR with the best of the usual block sizes. A single row is the last resort."""
    rows, columns = data.shape
    for sizes in (_BLOCKS, _THIN_BLOCKS):
        even = [Encoding.bsr(r, c) for r, c in sizes if rows % r == 0 and columns % c == 0]
        if tried := [_candidate(data, element, encoding) for encoding in even]:
            return min(tried, key=_by_size)
    return _misfit("BSR", f"no usual block size divides {rows}x{columns}")


def _candidate(data: Elements, element: Type, encoding: Encoding) -> Facts:
    name, _ = common_name(encoding)
    try:
        entries = place(data, encoding).entries
        narrow = _narrowest(encoding, data.shape, max(entries.values(), default=None))
        storage = storage_of(TensorType(data.shape, element, narrow), entries=entries)
    except Error as error:
        return _misfit(name, error.diagnostics[0].message)
    return {"name": name, "bytes": int(storage.nbytes), "encoding": str(narrow), "reason": None}


def _misfit(name: str, reason: str) -> Facts:
    return {"name": name, "bytes": None, "encoding": None, "reason": reason}


def _narrowest(encoding: Encoding, shape: tuple[int, ...], most_entries: int | None) -> Encoding:
    """Coordinates are wide enough for the whole shape, and positions for this data."""
    sizes = zip(encoding.lvl_types, encoding.lvl_shape(shape), strict=True)
    largest = max((size or 1) - 1 for level, size in sizes if level.has_coordinates)
    pos_width = 0 if most_entries is None else _width_for(most_entries)
    return evolve(encoding, pos_width=pos_width, crd_width=_width_for(largest))


def _width_for(number: int) -> int:
    return next(width for width in WIDTHS if width and not number >> width)
