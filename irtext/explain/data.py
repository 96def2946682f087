"""Measures data in the common formats."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import permutations, product
from math import prod

from attrs import evolve

from irtext.core.declarations.counterparts import as_builtin
from irtext.core.values.affine import AffineMap
from irtext.core.values.nodes import Type
from irtext.core.values.types import TensorType
from irtext.diagnostics import Error
from irtext.dtype import DataType
from irtext.explain.facts import Facts, as_stored, dense_bytes, turns_off_gpu
from irtext.sparse import layout
from irtext.sparse.elements import Elements
from irtext.sparse.encoding import Encoding
from irtext.sparse.names import common_name
from irtext.sparse.pattern import count_in_cells
from irtext.sparse.placement import place
from irtext.sparse.rules import WIDTHS
from irtext.sparse.storage import Storage, storage_of

_BLOCKS = (*product((2, 3, 4, 8), repeat=2), (5, 5), (6, 6), (7, 7), (16, 16), (32, 32))
# mlir-opt inverts the map of blocks that are one column wide wrongly, so they are not offered.
_THIN_BLOCKS = ((1, 2), (1, 3), (1, 4))
_MOST_ORDERED = 4
"""The highest rank for which every order of the dimensions is tried."""
_GRID = (16, 16)

_Shape = tuple[int, ...]
_Counter = Callable[[Encoding], dict[int, int]]
"""Gives the data's entries in each level that has positions, or raises `Error`."""


def measure(data: Elements, tensor: TensorType) -> Storage:
    """The exact storage of the data in this type. It is an error if it does not fit."""
    placement = place(data, tensor if _is_plain(tensor.element_type) else _like(data, tensor))
    exact = evolve(as_stored(tensor), shape=data.shape)
    return storage_of(exact, entries=placement.entries)


def _is_plain(element: Type) -> bool:
    """Whether NumPy has it. A quantized type stores other numbers than those it stands for."""
    with suppress(Error):
        dtype = DataType.from_mlir(element).to_numpy()
        return dtype is not None and as_builtin(element) is element
    return False


def _like(data: Elements, tensor: TensorType) -> TensorType:
    """The type with the data's own elements, so that only their places are judged."""
    encoding = evolve(layout.sparse_encoding(tensor), explicit_val=None, implicit_val=None)
    return TensorType(tensor.shape, data.element_type, encoding)


def data_facts(path: str, data: Elements, element: Type) -> Facts:
    formats = ranked_formats(data.shape, element, lambda encoding: place(data, encoding).entries)
    return {
        "file": path,
        "shape": list(data.shape),
        "dtype": str(DataType.from_numpy(data.values.dtype)),
        "nnz": len(data.values),
        "density": len(data.values) / (prod(data.shape) or 1),
        "element_type": str(element),
        "dense_bytes": dense_bytes(TensorType(data.shape, element)),
        "formats": formats,
        "pattern": _pattern(data) if prod(data.shape) else None,
    }


def _pattern(data: Elements) -> Facts:
    cell, counts = count_in_cells(data, _GRID)
    return {"cell": cell, "counts": counts.tolist()}


def ranked_formats(shape: _Shape, element: Type, count: _Counter) -> list[Facts]:
    """The common formats, from the smallest to those that the data does not fit."""
    formats = [measured_format(shape, element, each, count) for each in _unblocked(len(shape))]
    if len(shape) == 2:
        formats += [
            _best_blocks(shape, element, count),
            measured_format(shape, element, Encoding.n_out_of_m(2, 4), count),
        ]
    return sorted(formats, key=_by_size)


def _by_size(candidate: Facts) -> tuple[bool, int]:
    return candidate["bytes"] is None, candidate["bytes"] or 0


def _unblocked(rank: int) -> Iterator[Encoding]:
    if rank == 2:
        yield from (Encoding.csr(), Encoding.csc())
    if rank > 1:
        yield Encoding.coo(rank)
    for order in permutations(range(rank)) if rank <= _MOST_ORDERED else _rotations(rank):
        yield evolve(Encoding.csf(rank), dim_to_lvl=AffineMap.permutation(order))


def _rotations(rank: int) -> Iterator[list[int]]:
    """Each dimension leads once."""
    return ([(first + at) % rank for at in range(rank)] for first in range(rank))


def _best_blocks(shape: _Shape, element: Type, count: _Counter) -> Facts:
    """BSR with the best of the usual block sizes. A single row is the last resort."""
    rows, columns = shape
    for sizes in (_BLOCKS, _THIN_BLOCKS):
        even = [Encoding.bsr(r, c) for r, c in sizes if rows % r == 0 and columns % c == 0]
        if tried := [measured_format(shape, element, encoding, count) for encoding in even]:
            return min(tried, key=_by_size)
    return _misfit("BSR", f"no usual block size divides {rows}x{columns}")


def measured_format(shape: _Shape, element: Type, encoding: Encoding, count: _Counter) -> Facts:
    name, _ = common_name(encoding)
    if name == "CSF" and not encoding.dim_to_lvl.is_identity:
        name += f" ({', '.join(map(str, encoding.dim_to_lvl.results))})"
    try:
        entries = count(encoding)
        narrow = _narrowest(encoding, shape, max(entries.values(), default=None))
        storage = storage_of(TensorType(shape, element, narrow), entries=entries)
    except Error as error:
        return _misfit(name, error.diagnostics[0].message)
    return {
        "name": name,
        "bytes": int(storage.nbytes),
        "encoding": str(narrow),
        "turns_off_gpu": turns_off_gpu(narrow),
        "reason": None,
    }


def _misfit(name: str, reason: str) -> Facts:
    return {"name": name, "bytes": None, "encoding": None, "turns_off_gpu": None, "reason": reason}


def _narrowest(encoding: Encoding, shape: _Shape, most_entries: int | None) -> Encoding:
    """Coordinates are wide enough for the whole shape, and positions for this data."""
    sizes = zip(encoding.lvl_types, encoding.lvl_shape(shape), strict=True)
    largest = max((size or 1) - 1 for level, size in sizes if level.has_coordinates)
    pos_width = 0 if most_entries is None else _width_for(most_entries)
    return evolve(encoding, pos_width=pos_width, crd_width=_width_for(largest))


def _width_for(number: int) -> int:
    return next(width for width in WIDTHS if width and not number >> width)
