"""Where an array's entries lie: as counts on a grid, and as a picture for a notebook."""

from __future__ import annotations

from collections import defaultdict
from html import escape

import numpy as np

from irtext.sparse.elements import Array, Elements

_MOST_CELLS = 96
_PIXELS = 288
_SHADES = 4


def count_in_cells(data: Elements, grid: tuple[int, int]) -> tuple[list[int], Array]:
    """A cell's size, and the entries in each, on a grid of at most this size. A vector is a row."""
    is_vector = len(data.shape) == 1
    shape = (1, *data.shape) if is_vector else data.shape[:2]
    axes = [0, *data.coordinates] if is_vector else data.coordinates[:2]
    cell = [-(-size // most) for size, most in zip(shape, grid, strict=True)]
    rows, columns = (-(-size // side) for size, side in zip(shape, cell, strict=True))
    row, column = (
        np.asarray(axis, np.int64) // side for axis, side in zip(axes, cell, strict=True)
    )
    counts = np.bincount(row * columns + column, minlength=rows * columns)
    return cell, counts.reshape(rows, columns)


def pattern_as_html(data: Elements, title: str) -> str:
    """It is drawn in the colour of the notebook's text, and so suits any theme."""
    caption = f"{title}, {len(data.values):,} entries"
    if not (data.shape and all(data.shape)):
        return f"<p>{escape(caption)}</p>"
    side = -(-max(data.shape[:2]) // _MOST_CELLS)  # square cells keep the array's proportions
    height, width = (1, *data.shape)[:2] if len(data.shape) == 1 else data.shape[:2]
    cell, counts = count_in_cells(data, (-(-height // side), -(-width // side)))
    fullest = int(counts.max())
    squares = defaultdict(list)
    for row, column in zip(*counts.nonzero(), strict=True):
        squares[-(-counts[row, column] * _SHADES // fullest)].append(f"M{column} {row}h1v1h-1z")
    paths = "".join(
        f'<path opacity="{shade / _SHADES}" d="{"".join(each)}"/>'
        for shade, each in squares.items()
    )
    if max(cell) > 1 or len(data.shape) > 2:
        axes = " of the first two dimensions" if len(data.shape) > 2 else ""
        caption += f". A cell is {cell[0]}x{cell[1]}{axes}; the fullest has {fullest:,}."
    rows, columns = counts.shape
    scale = min(_PIXELS // max(rows, columns), 24)
    return (
        f'<svg width="{columns * scale}" height="{rows * scale}" viewBox="0 0 {columns} {rows}" '
        'fill="currentColor" shape-rendering="crispEdges" style="outline: 1px solid #8888">'
        f"{paths}</svg><p>{escape(caption)}</p>"
    )
