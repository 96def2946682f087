"""`pack` cuts a tensor into tiles, which become its last dimensions. `unpack` joins them again."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from irtext.core.declarations.constraints import optional, variadic, with_default
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.core.values.elements import DenseArrayAttr
from irtext.core.values.types import Shape, TensorType, i64
from irtext.dialects.common.attributes import DENSE_I64_ARRAY
from irtext.dialects.common.constants import integers_in, may_be_any_constant
from irtext.dialects.common.index_lists import (
    check_index_list,
    index_list,
    known_entries,
    static_entries,
)
from irtext.dialects.common.relations import derived_type
from irtext.dialects.common.rules import sizes_agree
from irtext.dialects.common.types import ANY_TYPE, INDEX, RANKED_TENSOR
from irtext.dialects.linalg.base import dialect

_TILES = ("inner_tiles", "static_inner_tiles")


def _positions(op: Operation) -> Sequence[int]:
    return integers_in(op, "inner_dims_pos")


def _permutation(op: Operation) -> Sequence[int]:
    return integers_in(op, "outer_dims_perm")


def _are_distinct_dimensions(dimensions: Sequence[int], rank: int) -> bool:
    return len({each for each in dimensions if 0 <= each < rank}) == len(dimensions)


def tiles_are_not_empty(op: Operation) -> None:
    check_index_list(op, "tile", *_TILES)
    if 0 in known_entries(op, *_TILES):
        raise op.error("invalid zero tile factor", named=False)


def _check_dimension_lists(op: Operation, tile_count: int, rank: int) -> None:
    if not _are_distinct_dimensions(_positions(op), rank):
        problem = "invalid inner_dims_pos vector"
    elif not _are_distinct_dimensions(_permutation(op), rank):
        problem = "invalid outer_dims_perm vector"
    elif len(_permutation(op)) not in (0, rank):
        problem = "outer_dims_perm must be a permutation or empty"
    elif tile_count > rank:
        problem = (
            "tiling factors must be less than or equal to the input rank for pack or output rank "
            "for unpack"
        )
    elif tile_count != len(_positions(op)):
        problem = "tiling factors must equal the number of dimensions to tile"
    else:
        return
    raise op.error(problem, named=False)


def _packed_shape(op: Operation, plain: Shape, tiles: Shape) -> Shape:
    outer = list(plain)
    for position, tile in zip(_positions(op), tiles, strict=True):
        size = outer[position]
        outer[position] = None if size is None or tile is None else -(-size // tile)
    return (*([outer[each] for each in _permutation(op)] or outer), *tiles)


def packed_type_follows(plain_name: str, packed_name: str, op: Operation) -> None:
    plain, packed = op.type(plain_name, TensorType), op.type(packed_name, TensorType)
    tiles = static_entries(op, "static_inner_tiles")
    _check_dimension_lists(op, len(tiles), plain.rank)
    if packed.rank != plain.rank + len(tiles):
        raise op.error(
            "packed rank != (unpacked rank + num tiling factors), "
            f"got {packed.rank} != {plain.rank + len(tiles)}",
            named=False,
        )
    if packed.shape[plain.rank :] != tiles:
        raise op.error(
            "mismatch in inner tile sizes specified and shaped of tiled dimension in the packed "
            "type",
            named=False,
        )
    shape = _packed_shape(op, plain.shape, tiles)
    if not sizes_agree(shape, packed.shape):
        expected = TensorType(shape, plain.element_type)
        raise op.error(
            f"expected '{expected}' for the packed domain value, got '{packed}'", named=False
        )


def partial_tiles_are_padded(op: Operation) -> None:
    source = op.type("source", TensorType)
    for padding in op.types("padding_value"):
        if padding is not source.element_type:
            raise op.error(
                f"expected padding_value has '{source.element_type}' but got: '{padding}'"
            )
        return
    order = _permutation(op) or range(source.rank)
    tile_counts = dict(zip(order, op.type("dest", TensorType).shape, strict=False))
    tiles = zip(_positions(op), index_list(op, *_TILES), known_entries(op, *_TILES), strict=True)
    for position, given, tile in tiles:
        if not isinstance(given, int) and may_be_any_constant(given):
            continue
        size, divisor = source.shape[position], tile or tile_counts[position]
        if size and divisor and size % divisor:
            raise op.error(
                "invalid tile factor or output size provided. Only full tiles are supported when "
                "padding_value is not set"
            )


_TILING = {
    "outer_dims_perm": optional(with_default(DENSE_I64_ARRAY, DenseArrayAttr(i64, []))),
    "inner_dims_pos": DENSE_I64_ARRAY,
    "static_inner_tiles": DENSE_I64_ARRAY,
}
_TILING_FORMAT = """
    (`outer_dims_perm` `=` $outer_dims_perm^)? `inner_dims_pos` `=` $inner_dims_pos
    `inner_tiles` `=` custom<DynamicIndexList>($inner_tiles, $static_inner_tiles)
    `into` $dest attr-dict `:` type($source) `->` type($dest)
"""
_RESULT_IS_DEST = derived_type("result", "dest", by=lambda dest: dest)

dialect.op(
    "pack",
    operands={
        "source": RANKED_TENSOR,
        "dest": RANKED_TENSOR,
        "padding_value": optional(ANY_TYPE),
        "inner_tiles": variadic(INDEX),
    },
    results={"result": RANKED_TENSOR},
    attributes=_TILING,
    types=[_RESULT_IS_DEST],
    traits=[Trait.PURE],
    format="$source (`padding_value` `(` $padding_value^ `:` type($padding_value) `)`)?"
    + _TILING_FORMAT,
    result_names="pack",
    context_checks=[
        tiles_are_not_empty,
        partial(packed_type_follows, "source", "dest"),
        partial_tiles_are_padded,
    ],
)

dialect.op(
    "unpack",
    operands={"source": RANKED_TENSOR, "dest": RANKED_TENSOR, "inner_tiles": variadic(INDEX)},
    results={"result": RANKED_TENSOR},
    attributes=_TILING,
    types=[_RESULT_IS_DEST],
    traits=[Trait.PURE],
    format="$source" + _TILING_FORMAT,
    result_names="unpack",
    context_checks=[tiles_are_not_empty, partial(packed_type_follows, "dest", "source")],
)
