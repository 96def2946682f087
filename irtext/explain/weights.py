"""What sparsity would save in a model: the facts about each of its constants, and their totals."""

from __future__ import annotations

from contextlib import suppress
from functools import partial, reduce
from math import prod

import numpy as np

from irtext.core.values.elements import DenseElementsAttr, element_size, static_count
from irtext.core.values.types import TensorType, VectorType, i8
from irtext.diagnostics import Error
from irtext.explain.constants import Constant, Inventory, constants_of_bytecode, find_constants
from irtext.explain.data import measured_format, ranked_formats
from irtext.explain.facts import Facts, ranking_notes
from irtext.progress import progress_bar
from irtext.sparse import layout
from irtext.sparse.elements import Array, is_nonzero
from irtext.sparse.encoding import Encoding
from irtext.syntax.binary_files import find_bytecode

_LARGEST_BLOCK = 32 * 32


def weight_facts(data: bytes, file: str) -> Facts:
    if bytecode := find_bytecode(data, file):
        return _weigh(constants_of_bytecode(bytecode), file)
    with suppress(Error):
        return _weigh(find_constants(data, file, defers=True), file)
    # The placeholders for deferred data must neither show in a message nor be its cause.
    return _weigh(find_constants(data, file, defers=False), file)


def _weigh(inventory: Inventory, file: str) -> Facts:
    constants, unread = inventory
    weights = []
    with progress_bar("Weighing", len(constants)) as show:
        for done, constant in enumerate(constants):
            show(done)
            weights.append(_about(constant))
    weights.sort(key=lambda weight: -weight["bytes"])
    formats = [weight["smallest"] for weight in weights if weight["smallest"]]
    totals = {**_totals(weights), "unread": unread}
    return {"file": file, "weights": weights, "totals": totals, "notes": [*ranking_notes(formats)]}


def _about(constant: Constant) -> Facts:
    type = constant.type
    count = static_count(type)
    facts: Facts = {
        "name": constant.name,
        "op": constant.op,
        "line": constant.line,
        "storage": constant.storage,
        "type": str(type),
        "shape": list(type.shape),
        "element_type": str(type.element_type),
        "elements": count,
        "bytes": count * element_size(type),
        **dict.fromkeys(("zeros", "zero_share", "is_2_4", "axes_2_4", "smallest")),
    }
    if constant.load is None:
        return facts
    try:
        value = constant.load()
    except Error as error:
        raise error.placed(constant.source, constant.offset) from None
    if constant.storage == "splat":
        return facts | _about_splat(value)
    mask = _nonzeros(value)
    del value
    axes = [axis for axis in range(mask.ndim) if mask.ndim > 1 and _is_2_4(mask.swapaxes(axis, -1))]
    zeros = count - int(np.count_nonzero(mask))
    return facts | {
        "zeros": zeros,
        "zero_share": zeros / (count or 1),
        "is_2_4": bool(axes) or (mask.ndim > 2 and _is_2_4(_as_matrix(mask))),
        "axes_2_4": axes,
        "smallest": _smallest(mask, axes, element_size(type)),
    }


def _about_splat(value: DenseElementsAttr) -> Facts:
    """Only one element is looked at, since the shape may be beyond any memory."""
    type = value.type
    is_zero = not _nonzeros(DenseElementsAttr(TensorType([1], type.element_type), value.data))[0]
    even_axes = [axis for axis, size in enumerate(type.shape) if size and size % 4 == 0]
    axes = even_axes if is_zero and type.rank > 1 else []
    return {
        "zeros": is_zero * static_count(type),
        "zero_share": float(is_zero),
        "is_2_4": bool(axes),
        "axes_2_4": axes,
        "smallest": _unencoded("splat", element_size(type)),
    }


def _nonzeros(value: DenseElementsAttr) -> Array:
    """-0.0, which pruning by a mask leaves behind, is a zero."""
    mask = is_nonzero(value.to_numpy())
    has_halves = mask.ndim > value.type.rank  # as complex integers do
    return mask[..., 0] | mask[..., 1] if has_halves else mask


def _as_matrix(mask: Array) -> Array:
    return mask.reshape(len(mask), prod(mask.shape[1:])) if mask.ndim > 2 else mask


def _is_2_4(mask: Array) -> bool:
    """Along the last axis."""
    if not mask.size or mask.shape[-1] % 4 or 2 * np.count_nonzero(mask) > mask.size:
        return False
    groups = np.ascontiguousarray(mask).view(np.uint32)  # four truth values each
    return bool(np.bitwise_count(groups).max() <= 2)


def _unencoded(name: str, size: int) -> Facts:
    return {"name": name, "bytes": size, "shape": None, "encoding": None, "turns_off_gpu": False}


def _smallest(mask: Array, axes_2_4: list[int], itemsize: int) -> Facts:
    dense_bytes = mask.size * itemsize
    candidates = [_unencoded("dense", dense_bytes)]
    # No format does without the values themselves and a coordinate for each block.
    stored = int(np.count_nonzero(mask))
    if stored * itemsize + stored // _LARGEST_BLOCK >= dense_bytes:
        return candidates[0]
    matrix = _as_matrix(mask)
    # Only the size of an element matters, and not every type has a known one.
    element = VectorType([itemsize], i8)
    views = [(matrix.shape, ranked_formats(matrix.shape, element, partial(_entries, matrix)))]
    if axes_2_4 and not _is_2_4(matrix):
        # The hardware's groups run along whichever axis is summed over.
        shape = (mask.size // (size := mask.shape[axes_2_4[0]]), size)
        turned = measured_format(shape, element, Encoding.n_out_of_m(2, 4), lambda _: {})
        views.append((shape, [turned]))
    for shape, formats in views:
        candidates += [
            {key: each.get(key) for key in candidates[0]} | {"shape": list(shape)}
            for each in formats
            if each["bytes"] is not None
        ]
    return min(candidates, key=lambda candidate: candidate["bytes"])


def _entries(mask: Array, encoding: Encoding) -> dict[int, int]:
    """What `place` would count. Coordinates would take many times the memory of the weight."""
    if encoding.lvl_types[-1].is_structured:
        if not _is_2_4(mask):
            raise Error("the data is not 2:4")
        return {}
    sources = layout.invertible_sources(encoding)
    for dim, block, is_inner in sources:
        if is_inner:  # a block is stored if any of its elements is
            parts = mask.reshape(*mask.shape[:dim], -1, block, *mask.shape[dim + 1 :])
            mask = reduce(np.logical_or, np.moveaxis(parts, dim + 1, 0))
    levels = mask.transpose([source.dim for source in sources if not source.is_inner])
    counts = {}
    for at, level in enumerate(encoding.lvl_types):
        if level.has_positions:
            below = tuple(range(layout.last_merged_level(encoding, at) + 1, levels.ndim))
            counts[at] = int(np.count_nonzero(levels.any(axis=below) if below else levels))
    return counts


def _totals(weights: list[Facts]) -> Facts:
    """A splat is one element already, and elided data is unknown, so neither saves anything."""
    weighed = [each for each in weights if each["storage"] in ("inline", "resource")]
    size, zeros = (sum(each[key] for each in weighed) for key in ("bytes", "zeros"))
    smallest = sum(each["smallest"]["bytes"] for each in weighed)
    return {
        "constants": len(weights),
        "bytes": sum(each["bytes"] for each in weights),
        "splat_bytes": sum(each["bytes"] for each in weights if each["storage"] == "splat"),
        "elided_bytes": sum(each["bytes"] for each in weights if each["storage"] == "elided"),
        "weighed_bytes": size,
        "zeros": zeros,
        "zero_share": zeros / (sum(each["elements"] for each in weighed) or 1),
        "constants_2_4": sum(each["is_2_4"] for each in weighed),
        "smallest_bytes": smallest,
        "saved_bytes": size - smallest,
    }
