"""Loop nests: how an op's loops index its operands, and the rules that tie the two together."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from irtext.core.interfaces import is_unknown
from irtext.core.tree.operations import Operation
from irtext.core.values.affine import AffineDim, AffineExpr, AffineMap
from irtext.core.values.attributes import ArrayAttr
from irtext.core.values.memref import MemRefType
from irtext.core.values.nodes import Attribute, Type
from irtext.core.values.types import Shape, TensorType
from irtext.diagnostics import Error


class LoopNest(NamedTuple):
    """How many loops there are, and for each operand a map from the loops to its indices."""

    depth: int
    maps: tuple[AffineMap, ...]


def indexed_shape(type_: Type) -> Shape:
    """Whatever is not a ranked tensor or memref is a scalar here, even a vector."""
    return type_.shape if isinstance(type_, (TensorType, MemRefType)) else ()


def scalar_of(type_: Type) -> Type:
    """What one iteration sees of an operand."""
    return type_.element_type if isinstance(type_, (TensorType, MemRefType)) else type_


@lru_cache(1024)
def maps_in(array: Attribute) -> tuple[AffineMap, ...]:
    items = array.items if isinstance(array, ArrayAttr) else [array]
    maps = tuple(item for item in items if isinstance(item, AffineMap))
    if len(maps) != len(items):
        raise Error("element of indexing_maps array is not an affine_map")
    return maps


@lru_cache(1024)
def indexing_maps(
    notation: str, strides: Sequence[int] = (), dilations: Sequence[int] = ()
) -> ArrayAttr:
    """The maps that a text such as "mnk: mk, kn -> mn" stands for.

    Each letter is a loop, and their order is given first. `(h+y)` is a sliding window: the n-th
    one is `h * strides[n] + y * dilations[n]`.
    """
    loops, *operands = re.split(":|,|->", notation)

    def index(text: str, steps: list[tuple[int, int]]) -> AffineExpr:
        if len(text) == 1:
            return AffineDim(loops.index(text))
        stride, dilation = steps.pop(0) if steps else (1, 1)
        return index(text[0], steps) * stride + index(text[2], steps) * dilation

    steps = list(zip(strides, dilations, strict=True))
    return ArrayAttr(
        AffineMap(len(loops), 0, [index(text, steps) for text in re.findall(r"\w\+\w|\w", operand)])
        for operand in operands
    )


def depth_of(notation: str) -> int:
    return notation.index(":")


def check_loop_nest(op: Operation, nest: LoopNest) -> None:
    """Each operand has a map that fits it, and the operands agree on every loop's extent."""
    if len(nest.maps) != len(op.operand_list):
        raise op.error(
            f"expected the number of indexing_map ({len(nest.maps)}) to be equal to the number "
            f"of input/output operands ({len(op.operand_list)})"
        )
    shapes = list(map(_shape_under, nest.maps, op.operand_types))
    for position, (map_, shape) in enumerate(zip(nest.maps, shapes, strict=True)):
        if map_.symbol_count:
            raise op.error(f"unexpected symbols in indexing_map #{position}")
        if len(map_.results) != len(shape):
            raise op.error(
                f"expected operand #{position} rank ({len(shape)}) to match the result rank of "
                f"indexing_map ({len(map_.results)})"
            )
    extents = _extents(op, nest.maps, shapes)
    last = [extent - 1 for extent in extents if extent is not None]
    if len(last) == len(extents):
        for position, shape in enumerate(shapes):
            _check_bounds(op, position, nest.maps[position], shape, last)
    for position, map_ in enumerate(nest.maps):
        if map_.dim_count != nest.depth:
            raise op.error(
                f"expected indexing_map #{position} to have {nest.depth} dim(s) to match the "
                "number of loops"
            )


def _shape_under(map_: AffineMap, type_: Type) -> Shape:
    """A foreign type may have whatever shape its map asks for."""
    return (None,) * len(map_.results) if is_unknown(type_) else indexed_shape(type_)


@lru_cache(32)
def _loops(depth: int) -> tuple[AffineExpr, ...]:
    return AffineMap.identity(depth).results


def _extents(op: Operation, maps: Sequence[AffineMap], shapes: Sequence[Shape]) -> Shape:
    """A loop is as long as the first operand dimension that it alone indexes."""
    depth = max((map_.dim_count for map_ in maps), default=0)
    indices = [index for map_ in maps for index in map_.results]
    sizes = [size for shape in shapes for size in shape]
    extents = dict(zip(reversed(indices), reversed(sizes), strict=True))
    loops = _loops(depth)
    for loop in loops:
        if loop not in extents:
            raise op.error(
                f"invalid indexing maps are non-invertible: ({AffineMap(depth, 0, indices).body})",
                hint=f"no operand is indexed by {loop} alone, so its extent is unknown",
            )
    return tuple(extents[loop] for loop in loops)


def _check_bounds(
    op: Operation, position: int, map_: AffineMap, shape: Shape, last: Sequence[int]
) -> None:
    """As in mlir-opt, only the first and the last iteration are tried."""
    for dimension, (index, size) in enumerate(zip(map_.results, shape, strict=True)):
        is_exact = isinstance(index, AffineDim)
        if not size or (isinstance(index, AffineDim) and last[index.position] == size - 1):
            continue
        try:
            lowest, highest = sorted([index.evaluate([0] * len(last)), index.evaluate(last)])
        except (Error, ArithmeticError):
            raise op.error(f"cannot evaluate expression #{dimension} in {map_.body}") from None
        if lowest < 0:
            raise op.error(
                f"unexpected result less than 0 at expression #{dimension} in {map_.body}"
            )
        if highest >= size or (is_exact and highest + 1 != size):
            bound = "" if is_exact else "greater than or equal to "
            raise op.error(
                f"inferred input/output operand #{position} has shape's dimension #{dimension} "
                f"to be {bound}{highest + 1}, but found {size}"
            )
