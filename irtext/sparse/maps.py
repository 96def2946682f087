"""What a dimension-to-level map means: its blocks, its inverse and the sizes that it gives."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from attrs import define

from irtext.core.values.affine import AffineConstant, AffineDim, AffineExpr, AffineMap
from irtext.core.values.affine_expr import FLOORDIV, MOD, split_constant
from irtext.core.values.types import Shape

Inverse = list[AffineExpr | None]
"""Each dimension as an expression over the levels; None for one that no level mentions."""


@define
class Placement:
    """Where a dimension goes: whole to level `outer`, or in blocks of `size` to two levels."""

    outer: int
    size: int | None = None
    inner: int | None = None


def block_placements(dim_to_lvl: AffineMap) -> dict[int, Placement] | None:
    """The placement of each mentioned dimension, or None if this is not a block map.

    A block map has only results `d`, `d floordiv c` and a later `d mod c`, with at least one `mod`.
    """
    placements: dict[int, Placement] = {}
    for level, expr in enumerate(dim_to_lvl.results):
        remainder = split_constant(expr, MOD)
        dim, size = remainder or split_constant(expr, FLOORDIV) or (expr, None)
        if not isinstance(dim, AffineDim) or (size is not None and size <= 0):
            return None
        earlier = placements.get(dim.position)
        if not remainder and not earlier:
            placements[dim.position] = Placement(level, size)
        elif not remainder or not earlier or earlier.size != size:
            return None
        elif earlier.inner is None:
            earlier.inner = level
    return placements if any(each.inner is not None for each in placements.values()) else None


def invert(dim_to_lvl: AffineMap) -> Inverse | None:
    """The inverse of a permutation or a block map without symbols; None for any other map."""
    if dim_to_lvl.symbol_count:
        return None
    if dim_to_lvl.is_permutation:
        levels = {expr: level for level, expr in enumerate(dim_to_lvl.results)}
        return [AffineDim(levels[AffineDim(dim)]) for dim in range(dim_to_lvl.dim_count)]
    placements = block_placements(dim_to_lvl)
    if placements is None:
        return None
    inverse: Inverse = [None] * dim_to_lvl.dim_count
    for dim, placement in placements.items():
        if placement.size is None:
            inverse[dim] = AffineDim(placement.outer)
        elif placement.inner is None:
            return None
        else:
            inverse[dim] = AffineDim(placement.outer) * placement.size + AffineDim(placement.inner)
    return inverse


def mapped_shape(mapping: AffineMap, shape: Sequence[int | None]) -> Shape:
    """Each result's size: its value at the last coordinate, plus 1. None is a dynamic size."""
    last = [AffineDim(at) if size is None else size - 1 for at, size in enumerate(shape)]
    return tuple(_size(result.substitute(last)) for result in mapping.results)


def _size(last_coordinate: AffineExpr) -> int | None:
    if isinstance(last_coordinate, AffineConstant):
        return last_coordinate.value + 1
    remainder = split_constant(last_coordinate, MOD)
    return remainder[1] if remainder else None


class LevelSource(NamedTuple):
    """A level is `dim floordiv block`, or `dim mod block` if it `is_inner`."""

    dim: int
    block: int = 1
    is_inner: bool = False


def level_sources(dim_to_lvl: AffineMap) -> list[LevelSource | None]:
    """Where each level comes from; None for an expression of any other shape."""
    sources: list[LevelSource | None] = []
    for expr in dim_to_lvl.results:
        remainder = split_constant(expr, MOD)
        dim, block = remainder or split_constant(expr, FLOORDIV) or (expr, 1)
        if isinstance(dim, AffineDim) and block > 0:
            sources.append(LevelSource(dim.position, block, bool(remainder)))
        else:
            sources.append(None)
    return sources
