"""A small tensor in an encoding, and the buffers that hold it.

The buffers are built element by element, so that the drawing needs no NumPy. A test holds them
to what `pack` gives.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, product
from math import isfinite, prod
from typing import Any

from attrs import evolve

from irtext.core.values.affine import AffineDim, AffineMap
from irtext.diagnostics import Error
from irtext.explain.facts import Facts
from irtext.sparse import layout
from irtext.sparse.encoding import Encoding
from irtext.sparse.maps import LevelSource

Point = tuple[int, ...]
Entry = list[tuple[Point, int]]
"""The elements under one entry of a level: the coordinates of each in all levels, and its value."""

_MAX_CELLS = 128
_MAX_COLUMNS = 24
_MAX_BLOCK = 4
_SHAPES = {1: (8,), 2: (4, 6), 3: (2, 3, 4)}
# One row is empty and one is short, because that is where the formats differ.
_PATTERN = ("x..x..x.", ".x......", "........", "..x.xx..")


def example_facts(encoding: Encoding) -> Facts | None:
    """None if the encoding's map cannot be inverted, or no example would be small."""
    try:
        sources = layout.invertible_sources(encoding)
    except Error:
        return None
    small = [_shrunk(source, encoding) for source in sources]
    shape = _shape(small, encoding)
    if prod(shape) > _MAX_CELLS or shape[-1] > _MAX_COLUMNS:
        return None
    drawn = evolve(encoding, dim_to_lvl=_as_map(small, len(shape)), dim_slices=())
    cells: dict[Point, Any] = {}
    for point in _candidates(shape, small, drawn):
        if _buffers(drawn, shape, {**cells, point: 1}) is not None:
            cells[point] = len(cells) + 1
    if explicit := encoding.explicit_val:
        cells = dict.fromkeys(_with_padding(drawn, shape, cells), _shown(explicit.value))
    buffers = _buffers(drawn, shape, cells)
    if not any(cells.values()) or buffers is None:
        return None
    return {
        "shape": list(shape),
        "map": drawn.dim_to_lvl.body,
        "has_smaller_blocks": small != sources,
        "elements": [cells.get(point, 0) for point in product(*map(range, shape))],
        "buffers": buffers,
    }


def _shown(number: complex) -> float | str:
    """As JSON can hold it, and without a needless fraction."""
    if isinstance(number, complex):
        return f"{number:g}"
    if isinstance(number, int):
        return number
    if not isfinite(number):
        return str(number)
    return int(number) if number.is_integer() and abs(number) < 1e6 else float(f"{number:g}")


def _with_padding(encoding: Encoding, shape: Point, cells: Mapping[Point, int]) -> list[Point]:
    """Every cell that is stored: filling one of these changes no position or coordinate."""

    def structure(filled: Mapping[Point, int]) -> object:
        buffers = _buffers(encoding, shape, filled)
        return buffers and {**buffers, "values": None}

    stored = structure(cells)
    return [at for at in product(*map(range, shape)) if structure({**cells, at: 1}) == stored]


def _shrunk(source: LevelSource, encoding: Encoding) -> LevelSource:
    keep = source.block <= _MAX_BLOCK or encoding.lvl_types[-1].is_structured
    return source if keep else source._replace(block=2)


def _as_map(sources: Sequence[LevelSource], rank: int) -> AffineMap:
    results = [
        AffineDim(d) % block if inner else AffineDim(d) // block for d, block, inner in sources
    ]
    return AffineMap(rank, 0, results)


def _shape(sources: Sequence[LevelSource], encoding: Encoding) -> Point:
    blocks = {source.dim: source.block for source in sources}
    shape = list(_SHAPES.get(len(blocks), (2,) * len(blocks)))
    for dim, block in blocks.items():
        if block > 1:
            shape[dim] = block * max(2, shape[dim] // block) if block <= 8 else block
    last = encoding.lvl_types[-1]
    if last.is_structured and not sources[-1].is_inner:
        shape[sources[-1].dim] = last.m
    return tuple(shape)


def _candidates(
    shape: Point, sources: Sequence[LevelSource], encoding: Encoding
) -> Iterator[Point]:
    """The cells to fill, in row order, as far as the encoding can hold them."""
    blocks = [
        block for _, block in sorted({source.dim: source.block for source in sources}.items())
    ]
    is_structured = encoding.lvl_types[-1].is_structured
    for point in product(*map(range, shape)):
        if is_structured:
            wanted = (sum(point[:-1]) * 2 + point[-1]) % 5 in (0, 2)
        elif max(blocks) > 1:
            outer = sum(at // block for at, block in zip(point, blocks, strict=True))
            wanted = outer % 2 == 0 and (sum(point) + point[-1]) % 4 != 3
        else:
            *planes, row, column = (0, *point)
            wanted = _PATTERN[(row + 3 * sum(planes)) % 4][column] == "x"
        if wanted:
            yield point


def _buffers(
    encoding: Encoding, shape: Point, cells: Mapping[Point, int]
) -> dict[str, list[list[int]]] | None:
    """Each buffer as a list for each batch. None if the cells do not fit."""
    sizes = [size or 0 for size in encoding.lvl_shape(shape)]
    elements = sorted((encoding.dim_to_lvl.evaluate(at), value) for at, value in cells.items())
    batches = [
        [[each for each in elements if each[0][: len(batch)] == batch]]
        for batch in product(*map(range, sizes[: encoding.batch_rank]))
    ]
    positions, coordinates = {}, {}
    for at in range(encoding.batch_rank, encoding.lvl_rank):
        splits = [[_split(encoding, at, sizes[at], entry) for entry in each] for each in batches]
        if any(children is None for each in splits for children in each):
            return None
        flat = [[child for children in each for child in children or ()] for each in splits]
        room = max(map(len, flat))
        padded = [each + [(0, [])] * (room - len(each)) for each in flat]
        is_loose = encoding.lvl_types[at].is_loose_compressed
        positions[at] = [_positions([len(c or ()) for c in each], is_loose) for each in splits]
        coordinates[at] = [[coordinate for coordinate, _ in each] for each in padded]
        batches = [[entry for _, entry in each] for each in padded]
    buffers = {}
    for field in layout.fields_of(encoding):
        if field.kind is layout.POSITIONS:
            rows = positions[field.levels[0]]
        elif field.kind is layout.COORDINATES:
            by_batch = zip(*(coordinates[at] for at in field.levels), strict=True)
            rows = [[c for entry in zip(*each, strict=True) for c in entry] for each in by_batch]
        else:
            rows = [[entry[0][1] if entry else 0 for entry in each] for each in batches]
        buffers[field.name] = rows
    return buffers


def _split(encoding: Encoding, at: int, size: int, entry: Entry) -> list[tuple[int, Entry]] | None:
    """The entries of a level under one entry above, each with its coordinate."""
    level = encoding.lvl_types[at]
    last = layout.last_merged_level(encoding, at) if level.has_positions else at
    runs = groupby(entry, key=lambda element: element[0][at : last + 1])
    children = [(key[0], list(run)) for key, run in runs]
    if level.has_positions:
        return children
    room = size if level.is_dense else level.n if level.is_structured else 1
    free = [c for c in range(size) if c not in dict(children)]
    if not len(children) <= room <= size:
        return None
    return sorted(children + [(c, []) for c in free[: room - len(children)]])


def _positions(lengths: Sequence[int], is_loose: bool) -> list[int]:
    positions = [0]
    for length in lengths:
        positions += [positions[-1] + length] * (2 if is_loose else 1)
    return positions
