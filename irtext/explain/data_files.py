"""Opens a data file. Its first bytes tell its format, whatever its name."""

from __future__ import annotations

import bz2
import gzip
import io
import lzma
import os
import sys
import tarfile
import warnings
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import numpy as np

from irtext.diagnostics import Error
from irtext.explain.text_data import read_text_data
from irtext.extras import require
from irtext.sparse.elements import Array, Elements, convert, elements_of, sort_and_merge
from irtext.syntax.files import decode

_NPY_MAGIC = b"\x93NUMPY"
_TAR_MAGIC = slice(257, 262)
_DECOMPRESSORS: dict[bytes, Callable[[bytes], bytes]] = {
    b"\x1f\x8b": gzip.decompress,
    b"BZ": bz2.decompress,
    b"\xfd7": lzma.decompress,
}
_NAMES_SHOWN = 3
_NO_TYPE = (
    "it does not say what type its elements have, since NumPy cannot save those of ml_dtypes: "
    "save array.astype('float32'), and name the real type, as in: irtext explain bf16 --data FILE"
)


def load(path: str) -> Elements:
    """The file's entries, with duplicates summed. `-` is standard input."""
    with _reading(path):
        return _merged(elements_of(_read(path)))


def load_argument(word: str) -> Elements | Array | complex:
    """A number, or else the data of a file. That of a dense one stays as it is."""
    for kind in () if os.path.exists(word) else (int, float, complex):
        with suppress(ValueError):
            return kind(word)
    with _reading(word):
        data = _read(word)
        return _merged(data) if isinstance(data, Elements) else data


@contextmanager
def _reading(path: str) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except ImportError:
        raise
    except Exception as failure:  # the readers have no one type for a damaged file
        reason = getattr(failure, "strerror", None) or str(failure) or type(failure).__name__
        raise Error(f"cannot read data file '{path}': {reason[:300]}") from None


def _merged(given: Elements) -> Elements:
    merged = sort_and_merge(given)
    values, lost = convert(merged.values, given.element_type)
    if lost.any():
        raise Error(f"its duplicates sum to {merged.values[lost][0]}, beyond {given.values.dtype}")
    return merged._replace(values=values)


def _read(path: str) -> Elements | Array:
    if path == "-":
        return _read_bytes(sys.stdin.buffer.read(), path, is_pipe=True)
    is_pipe = not os.path.isfile(path)
    with open(path, "rb") as file:
        if not is_pipe and file.peek().startswith(_NPY_MAGIC):
            return _typed(lambda: np.load(path, mmap_mode="r"))
        return _read_bytes(file.read(), path, is_pipe=is_pipe)


def _read_bytes(data: bytes, path: str, *, is_pipe: bool) -> Elements | Array:
    data = _DECOMPRESSORS.get(data[:2], bytes)(data)
    if data.startswith(_NPY_MAGIC):
        return _typed(lambda: np.load(io.BytesIO(data)))
    if data.startswith(b"PK"):
        return _read_npz(data)
    if data[_TAR_MAGIC] == b"ustar":
        with tarfile.open(fileobj=io.BytesIO(data)) as archive:
            raise _unpack_first("tar", [each.name for each in archive if each.isfile()])
    is_frostt = is_pipe or ".tns" in os.path.basename(path).lower()
    return read_text_data(decode(data, path), may_lack_header=is_frostt)


def _typed(load_array: Callable[[], Array]) -> Array:
    try:
        array = load_array()
    except ValueError as failure:
        if isinstance(failure.__cause__, TypeError):  # the header names a type that NumPy lacks
            raise Error(_NO_TYPE) from None
        raise
    if array.dtype.type is np.void and not array.dtype.names:
        raise Error(_NO_TYPE)
    return array


def _read_npz(data: bytes) -> Elements | Array:
    names = zipfile.ZipFile(io.BytesIO(data)).namelist()
    if any(name.endswith("/data.pkl") for name in names):
        raise Error("it is a PyTorch checkpoint: save one of its tensors with numpy.save")
    if not all(name.endswith(".npy") for name in names):
        raise _unpack_first("zip", [name for name in names if not name.endswith("/")])
    with np.load(io.BytesIO(data)) as archive:
        if len(names) == 1:
            return _typed(lambda: archive[names[0]])
    if "format.npy" not in names:
        raise _unpack_first("zip", names)
    matrix: Any = require("scipy.sparse").load_npz(io.BytesIO(data))
    if hasattr(matrix, "check_format"):
        matrix.check_format(full_check=True)  # SciPy's own routines trust the indices
    return elements_of(matrix)


def _unpack_first(kind: str, names: Sequence[str]) -> Error:
    shown = ", ".join([*names[:_NAMES_SHOWN], "..."][: len(names)]) or "it has none"
    return Error(f"it is a {kind} archive: unpack it, and give one of its files ({shown})")
