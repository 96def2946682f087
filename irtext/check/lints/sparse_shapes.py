"""Encodings that do not suit the shape of their tensor. Each type is judged once."""

from collections.abc import Iterator

from irtext.check.linting import Findings, LintedChunk, Suspicions, lint
from irtext.core.values.types import Shape, TensorType
from irtext.diagnostics import Error
from irtext.sparse.encoding import Encoding, encoding_of
from irtext.sparse.maps import block_placements


@lint("narrow-crd-width", "A crdWidth is too small for a level's coordinates")
def narrow_crd_width(chunk: LintedChunk) -> Findings:
    """Coordinates would wrap around, and values land in other places. Widen `crdWidth`."""
    for encoding, shape, span in _sparse_tensors(chunk):
        yield from (chunk.warning(*each, span) for each in narrow_levels(encoding, shape))


def narrow_levels(encoding: Encoding, shape: Shape) -> Suspicions:
    """Coordinates are unsigned, so w bits serve a level of up to 2**w."""
    try:
        sizes = encoding.lvl_shape(shape)
    except Error:  # a map with symbols can overflow
        return
    for at, (level, size) in enumerate(zip(encoding.lvl_types, sizes, strict=True)):
        bits = (size - 1).bit_length() if size and level.has_coordinates else 0
        if size and 0 < encoding.crd_width < bits:
            message = f"crdWidth = {encoding.crd_width} is too small for level {at}"
            hint = f"use crdWidth = {1 << (bits - 1).bit_length()}"
            yield f"{message}, whose coordinates reach {size - 1}", hint


@lint("uneven-blocks", "Blocks do not divide the shape")
def uneven_blocks(chunk: LintedChunk) -> Findings:
    """MLIR sizes a block's level by the last block, so a short one loses values. Pad the shape."""
    for encoding, shape, span in _sparse_tensors(chunk):
        for dim, placement in (block_placements(encoding.dim_to_lvl) or {}).items():
            size, block = shape[dim], placement.size
            if size and block and size % block:
                message = f"blocks of {block} do not divide dimension {dim}, of size {size}"
                yield chunk.warning(message, f"pad it to {size + -size % block}", span)


def _sparse_tensors(chunk: LintedChunk) -> Iterator[tuple[Encoding, Shape, tuple[int, int]]]:
    for value, spans in chunk.sparse_values.items():
        if isinstance(value, TensorType) and (encoding := encoding_of(value)):
            yield encoding, value.shape, spans[0]
