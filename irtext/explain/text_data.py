"""Reads the text formats of MLIR's sparse runtime: Matrix Market and FROSTT.

SciPy's reader is not used. It refuses much that the runtime takes, and reads `0.5D+03` as 0.5.
"""

from __future__ import annotations

import re
from itertools import islice

import numpy as np

from irtext.diagnostics import Error
from irtext.explain.coordinate_lines import Line, lines_of, read_entries, whole_number
from irtext.sparse.elements import Array, Elements

# For each field, the type of a value and the numbers that it is written as.
_FIELDS = {
    "real": ("float64", 1),
    "double": ("float64", 1),
    "complex": ("float64", 2),
    "integer": ("int64", 1),
    "unsigned-integer": ("uint64", 1),
    "pattern": ("float64", 0),
}
_MIRRORS = {"symmetric": np.positive, "skew-symmetric": np.negative, "hermitian": np.conjugate}
_BANNER_WORDS = (("matrix",), ("coordinate", "array"), tuple(_FIELDS), ("general", *_MIRRORS))

_at_banner = re.compile(r"\s*%%?matrixmarket((?:\s+\S+){0,4}).*", re.IGNORECASE).match


def read_text_data(text: str, *, may_lack_header: bool) -> Elements:
    """Any table of numbers looks like FROSTT without its header, so that must be expected."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if banner := _at_banner(text):
        return _matrix_market(text, banner)
    if _has_frostt_header(text):
        return _extended_frostt(text)
    if may_lack_header and (first := next(lines_of(text), None)) and len(first.fields) > 1:
        coordinates, values = read_entries(text, 0, [None] * (len(first.fields) - 1), "float64", 1)
        return Elements(tuple(int(axis.max()) + 1 for axis in coordinates), coordinates, values)
    raise Error("it is not a Matrix Market, FROSTT (.tns), .npy or .npz file")


def _matrix_market(text: str, banner: re.Match[str]) -> Elements:
    words = banner[1].lower().split()
    for word, known in zip([*words, "", "", "", ""], _BANNER_WORDS, strict=False):
        if word not in known:
            raise Error(f"expected {' or '.join(known)} in its first line, not '{word}'")
    _, form, field, symmetry = words
    is_array = form == "array"
    if is_array and field == "pattern":
        raise Error("an array cannot be a pattern")
    wanted = ["rows", "columns"] if is_array else ["rows", "columns", "entries"]
    line = next(lines_of(text, banner.end()), None)
    if line is None or len(line.fields) != len(wanted):
        raise Error(f"expected a line with the numbers of {', '.join(wanted)} after its comments")
    rows, columns, *stated = _sizes(line)
    if symmetry != "general" and rows != columns:
        raise Error(f"a {symmetry} matrix must be square, not {rows}x{columns}")
    shape = (rows, columns)
    coordinates, values = read_entries(text, line.end, () if is_array else shape, *_FIELDS[field])
    if is_array:
        coordinates = _array_places(shape, symmetry, len(values))
    else:
        _check_count(len(values), *stated)
    elements = Elements(shape, coordinates, values)
    elements = elements.without_zeros() if is_array else elements
    return elements if symmetry == "general" else _mirrored(elements, symmetry)


def _array_places(shape: tuple[int, int], symmetry: str, found: int) -> list[Array]:
    """An array lists its columns in turn; with a symmetry, only their lower parts."""
    rows, columns = shape
    if symmetry == "general":
        _check_count(found, rows * columns)
        return list(np.divmod(np.arange(found), rows or 1))[::-1]
    skip = int(symmetry == "skew-symmetric")  # whose diagonal is zero
    _check_count(found, rows * (rows + 1) // 2 - skip * rows)
    return list(np.triu_indices(rows, skip))[::-1]


def _mirrored(half: Elements, symmetry: str) -> Elements:
    rows, columns = half.coordinates
    other = half.select(rows != columns)
    images = _MIRRORS[symmetry](other.values)
    if symmetry == "skew-symmetric" and ((images == other.values) & (images != 0)).any():
        raise Error(f"a mirrored value does not fit {images.dtype}")
    if symmetry == "skew-symmetric" and images.dtype.kind == "u":
        raise Error("a skew-symmetric matrix cannot be unsigned")
    pairs = zip(half.coordinates, other.coordinates[::-1], strict=True)
    return Elements(half.shape, list(map(np.concatenate, pairs)), np.append(half.values, images))


def _has_frostt_header(text: str) -> bool:
    """Its first line, the rank and the count, could also be an entry of a vector."""
    head = [line.fields for line in islice(lines_of(text), 3)]
    if len(head) < 2 or len(head[0]) != 2 or not all(map(str.isdecimal, head[0] + head[1])):
        return False
    is_empty_matrix = len(head) == 2 and head[0][0] == "2"
    return is_empty_matrix or any(len(line.fields) != 2 for line in lines_of(text))


def _extended_frostt(text: str) -> Elements:
    lines = lines_of(text)
    rank, count = _sizes(line := next(lines))
    shape: list[int] = []
    for line in lines:
        shape += _sizes(line)
        if len(shape) >= rank:
            break
    if len(shape) != rank:
        raise line.error(f"expected the sizes of {rank} dimensions, but found {len(shape)}")
    first = next(lines, None)
    field = "complex" if first and len(first.fields) == rank + 2 else "real"
    coordinates, values = read_entries(text, line.end, shape, *_FIELDS[field])
    _check_count(len(values), count)
    return Elements(tuple(shape), coordinates, values)


def _sizes(line: Line) -> list[int]:
    return [whole_number(line, field, range(2**63), "size") for field in line.fields]


def _check_count(found: int, stated: int) -> None:
    if found != stated:
        cause = "it is cut short: " if found < stated else ""
        raise Error(f"{cause}its header calls for {stated:,} entries, but it has {found:,}")
