"""Encodings and sparse tensor types that mlir-opt accepts, but that are probably mistakes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import pairwise

from irtext.core.values.affine_expr import MOD, split_constant
from irtext.core.values.types import Shape, TensorType
from irtext.diagnostics import Error
from irtext.sparse.encoding import Encoding, encoding_of
from irtext.sparse.maps import block_placements

Suspicions = Iterator[tuple[str, str]]
"""Each is a message and a hint."""


def dense_under_nonunique(encoding: Encoding) -> Suspicions:
    """A coordinate that repeats would own several dense segments, which no loop can visit."""
    for at, (above, level) in enumerate(pairwise(encoding.lvl_types), 1):
        if level.is_dense and above.nonunique:
            message = f"dense level {at} lies under a nonunique level"
            yield message, f"make level {at - 1} unique, or level {at} a singleton"


def singleton_under_unique(encoding: Encoding) -> Suspicions:
    """A singleton stores one coordinate per parent entry, so the parent must be able to repeat."""
    for at, (above, level) in enumerate(pairwise(encoding.lvl_types), 1):
        if level.is_singleton and above.is_unique:
            message = f"singleton level {at} lies under a unique level"
            yield message, f"it holds one element per parent: make level {at - 1} nonunique"


def empty_structured(encoding: Encoding) -> Suspicions:
    for level in encoding.lvl_types:
        if level.is_structured and not level.n:
            yield f"{level} stores no elements", "n of every m elements are stored"


def misplaced_structured(encoding: Encoding) -> Suspicions:
    """`structured[n, m]` picks from a block of m, and only `d mod m` runs within such a block."""
    for at, level in enumerate(encoding.lvl_types):
        remainder = split_constant(encoding.dim_to_lvl.results[at], MOD)
        if level.is_structured and level.m and (not remainder or remainder[1] != level.m):
            message = f"{level} is on level {at}, which is not a dimension mod {level.m}"
            yield (
                message,
                f"end with (..., j floordiv {level.m} : dense, j mod {level.m} : {level})",
            )


def omitted_dimension(encoding: Encoding) -> Suspicions:
    placements = block_placements(encoding.dim_to_lvl)
    for dim in range(encoding.dim_rank):
        if placements and dim not in placements:
            message = f"no level of the block map stores dimension {dim}"
            yield message, "elements that differ only in that dimension share one place"


def repeated_mod(encoding: Encoding) -> Suspicions:
    if block_placements(encoding.dim_to_lvl):
        for expr, count in Counter(encoding.dim_to_lvl.results).items():
            if count > 1:
                yield f"the block map has {expr} on {count} levels", "one of them is enough"


def narrow_crd_width(encoding: Encoding, shape: Shape) -> Suspicions:
    """Coordinates are unsigned, so w bits serve a level of up to 2**w."""
    try:
        sizes = encoding.lvl_shape(shape)
    except Error:  # a map with symbols can overflow
        return
    for at, (level, size) in enumerate(zip(encoding.lvl_types, sizes, strict=True)):
        bits = (size - 1).bit_length() if size and level.has_coordinates else 0
        if size and 0 < encoding.crd_width < bits:
            message = (
                f"crdWidth = {encoding.crd_width} is too small for level {at}, "
                f"whose coordinates reach {size - 1}"
            )
            yield message, f"use crdWidth = {1 << (bits - 1).bit_length()}"


def uneven_blocks(encoding: Encoding, shape: Shape) -> Suspicions:
    """MLIR sizes a block's level by the last block, so a short one loses values."""
    for dim, placement in (block_placements(encoding.dim_to_lvl) or {}).items():
        size, block = shape[dim], placement.size
        if size and block and size % block:
            message = f"blocks of {block} do not divide dimension {dim}, of size {size}"
            yield message, f"pad it to {size + -size % block}"


_ENCODING_LINTS: dict[str, Callable[[Encoding], Suspicions]] = {
    "dense-under-nonunique": dense_under_nonunique,
    "singleton-under-unique": singleton_under_unique,
    "empty-structured": empty_structured,
    "misplaced-structured": misplaced_structured,
    "omitted-dimension": omitted_dimension,
    "repeated-mod": repeated_mod,
}
_TENSOR_LINTS: dict[str, Callable[[Encoding, Shape], Suspicions]] = {
    "narrow-crd-width": narrow_crd_width,
    "uneven-blocks": uneven_blocks,
}
NAMES = (*_TENSOR_LINTS, *_ENCODING_LINTS)
"""Users name these on the command line, so they never change."""


def suspicions(value: Encoding | TensorType) -> Iterator[tuple[str, str, str]]:
    """Each lint's name, message and hint. A tensor type gets only those that need its shape."""
    if isinstance(value, Encoding):
        for name, encoding_lint in _ENCODING_LINTS.items():
            yield from ((name, *found) for found in encoding_lint(value))
    elif encoding := encoding_of(value):
        for name, tensor_lint in _TENSOR_LINTS.items():
            yield from ((name, *found) for found in tensor_lint(encoding, value.shape))
