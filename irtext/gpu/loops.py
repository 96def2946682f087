"""Finds the loops of `scf.parallel`, `scf.forall` and `linalg.generic`, and their extents."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NamedTuple

from irtext.core.declarations.definition import DYNAMIC
from irtext.core.tree.operations import Operation, Value
from irtext.core.values.affine import AffineMap
from irtext.core.values.affine_expr import AffineDim
from irtext.core.values.attributes import ArrayAttr, IntegerAttr
from irtext.core.values.elements import DenseArrayAttr
from irtext.core.values.types import RankedType


class Loop(NamedTuple):
    """`extent` is None if it is dynamic. `axis` is 0, 1 or 2 if the op maps the loop to threads."""

    extent: int | None
    is_parallel: bool = True
    axis: int | None = None


def loops_of(op: Operation) -> list[Loop]:
    """An op's loops in its own order; none if it is not one of the three kinds."""
    find = _FINDERS.get(op.name)
    return find(op) if find else []


def _known(value: Value) -> int | None:
    op = value.defining_op
    number = op.attributes.get("value") if op and op.name == "arith.constant" else None
    return number.value if isinstance(number, IntegerAttr) else None


def _extent(op: Operation, lower: int | None, upper: int | None, step: int | None) -> int | None:
    if step is not None and step <= 0:
        raise op.error(
            f"has a step of {step}, so its extent is unknown", hint="use a positive step"
        )
    if lower is None or upper is None or step is None:
        return None
    return max(0, -((lower - upper) // step))


def _parallel_loops(op: Operation) -> list[Loop]:
    groups = [map(_known, op.values(name)) for name in ("lowerBound", "upperBound", "step")]
    return [Loop(_extent(op, *bounds)) for bounds in zip(*groups, strict=True)]


def _forall_loops(op: Operation) -> list[Loop]:
    groups = [_mixed(op, name) for name in ("LowerBound", "UpperBound", "Step")]
    if len(set(map(len, groups))) > 1:
        raise op.error("needs as many lower bounds as upper bounds and as steps")
    extents = [_extent(op, *bounds) for bounds in zip(*groups, strict=True)]
    axes = _thread_axes(op)
    if len(set(axes) - {None}) != len(extents) or len(axes) != len(extents):
        return [Loop(extent) for extent in extents]
    return [Loop(extent, axis=axis) for extent, axis in zip(extents, axes, strict=True)]


def _mixed(op: Operation, name: str) -> list[int | None]:
    operands = map(_known, op.values(f"dynamic{name}"))
    entries = op.attribute(f"static{name}", DenseArrayAttr).items
    return [next(operands, None) if entry == DYNAMIC else entry for entry in entries]


def _thread_axes(op: Operation) -> list[int | None]:
    mapping = op.attributes.get("mapping")
    entries = mapping.items if isinstance(mapping, ArrayAttr) else ()
    matches = [re.fullmatch(r"#gpu\.thread<\s*([xyz])\s*>", str(entry)) for entry in entries]
    return ["xyz".index(found[1]) if found else None for found in matches]


def _generic_loops(op: Operation) -> list[Loop]:
    sizes: dict[int, int] = {}
    for operand, map_ in zip(op.operands, op.attribute("indexing_maps", ArrayAttr), strict=False):
        if isinstance(operand.type, RankedType) and isinstance(map_, AffineMap):
            for size, result in zip(operand.type.shape, map_.results, strict=False):
                if isinstance(result, AffineDim) and size is not None:
                    sizes.setdefault(result.position, size)
    iterators = op.attribute("iterator_types", ArrayAttr)
    return [Loop(sizes.get(k), "parallel" in str(kind)) for k, kind in enumerate(iterators)]


_FINDERS: dict[str, Callable[[Operation], list[Loop]]] = {
    "scf.parallel": _parallel_loops,
    "scf.forall": _forall_loops,
    "linalg.generic": _generic_loops,
}
