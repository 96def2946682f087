"""Whether a sharding suits its mesh, its value's type and the ops around it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import pairwise

from irtext.core.tree.operations import Operation, Value
from irtext.core.tree.symbols import SymbolTables
from irtext.core.values.attributes import ArrayAttr, DictionaryAttr
from irtext.core.values.nodes import Attribute, Type
from irtext.core.values.spelling import quoted
from irtext.core.values.types import RankedType, ShapedType, TupleType
from irtext.dialects.sdy.base import SHARDS_RESULTS, Blame, blame_one_of
from irtext.dialects.sdy.meshes import Axes, Axis, Mesh
from irtext.dialects.sdy.shardings import ManualAxes, Sharding, ShardingPerValue


def mesh_of(sharding: Sharding, op: Operation) -> Mesh | None:
    """None if the nearest module has no such mesh. That module may not be verified yet."""
    if isinstance(sharding.mesh, Mesh):
        return sharding.mesh
    while op.parent_op and op.parent_op.name != "builtin.module":
        op = op.parent_op
    found = SymbolTables().lookup(op, sharding.mesh)
    mesh = found.attributes.get("mesh") if found and found.name == "sdy.mesh" else None
    return mesh if isinstance(mesh, Mesh) else None


def sharding_of(value: Value) -> Sharding | None:
    """What the op that defines a value, or that has it as an argument, says of it."""
    op, block = value.defining_op, value.block
    if op:
        name = SHARDS_RESULTS.behaviour_of(op) or "sdy.sharding"
        return _one_of(op.attributes.get(name), op.results.index(value))
    if not block or not block.parent_op:
        return None
    op, position = block.parent_op, block.arguments.index(value)
    slots = op.attributes.get("arg_attrs")
    if isinstance(slots, ArrayAttr) and position < len(slots.items):
        slot = slots.items[position]
        entries = dict(slot.entries) if isinstance(slot, DictionaryAttr) else {}
        return _one_of(entries.get("sdy.sharding"), 0)
    # A loop's body takes the values that become its results.
    name = "sdy.sharding" if op.name == "stablehlo.while" else "in_shardings"
    return _one_of(op.attributes.get(name), position)


def _one_of(stated: Attribute | None, position: int) -> Sharding | None:
    if isinstance(stated, ShardingPerValue) and position < len(stated.shardings):
        return stated.shardings[position]
    return stated if isinstance(stated, Sharding) else None


def common_mesh(shardings: Iterable[Sharding], op: Operation) -> Mesh | None:
    """The one mesh that they use, apart from placeholders."""
    meshes = {mesh_of(sharding, op) for sharding in shardings}
    real = {mesh for mesh in meshes if not mesh or not mesh.is_placeholder} or meshes
    return real.pop() if len(real) == 1 else None


class AxisUses:
    """The axes that one sharding or one collective names. Each may come once."""

    def __init__(self, mesh: Mesh, error: Blame) -> None:
        self._mesh = mesh
        self._error = error
        self._seen: dict[Axis, None] = {}

    def add(self, axes: Axes) -> None:
        sizes = self._mesh.sizes
        for position, axis in enumerate(axes):
            if axis.name not in sizes:
                raise self._error(f"unknown axis name: {quoted(axis.name)}")
            if axis in self._seen:
                raise self._error(f"duplicate axis ref: {axis}")
            if position and (before := axes[position - 1]).leads_into(axis):
                raise self._error(f"two consecutive sub-axes can be merged: {before}, {axis}")
            self._seen[axis] = None

    def add_ordered(self, axes: Axes, noun: str) -> None:
        self.add(axes)
        if axes and axes != self._mesh.in_order(axes):
            raise self._error(f"{noun} axes are not ordered w.r.t. mesh")

    def check_parts(self) -> None:
        parts = self._mesh.in_order(axis for axis in self._seen if axis.size is not None)
        for part in parts:
            if fault := self._fault_of(part):
                raise self._error(fault)
        for before, after in pairwise(parts):
            if before.overlaps(after):
                raise self._error(f"overlapping sub-axes: {before}, {after}")

    def _fault_of(self, part: Axis) -> str | None:
        whole, end = self._mesh.sizes[part.name], self._mesh.end_of(part)
        if Axis(part.name) in self._seen:
            return f"both sub-axis and full-axis are used for axis name: {quoted(part.name)}"
        if part.pre_size < 1:
            return f"sub-axis pre-size must be at least 1: {part}"
        if end <= part.pre_size:
            return f"sub-axis sizes must be greater than 1: {part}"
        if whole % end:
            return (
                f"sub-axis next pre-size {end} doesn't divide the size of the full axis "
                f"{whole}: {part}"
            )
        return (
            f"sub-axis size is equal to the full axis size: {part}" if part.size == whole else None
        )


def check_not_manual(op: Operation, names: Sequence[str], error: Blame) -> None:
    """Within a manual computation, its axes are gone."""
    for outer in op.ancestors():
        manual = outer.attributes.get("manual_axes")
        if isinstance(manual, ManualAxes) and (bound := [n for n in names if n in manual.names]):
            raise error(
                f"operates on axis {quoted(bound[0])} which is already bound by a parent "
                "sdy.manual_computation op"
            ).with_note("parent bounding this axis as manual", *outer.place)


def check_sharding(op: Operation, sharding: Sharding, type_: Type | None, error: Blame) -> Mesh:
    """Gives the mesh. The type is None for the sharding of an op that has no results."""
    mesh = mesh_of(sharding, op)
    if mesh is None:
        raise error(f"unknown mesh: {sharding.mesh}")
    says_anything = sharding.dimensions or sharding.replicated or sharding.unreduced
    if isinstance(type_, TupleType) and not mesh.is_maximal:
        if len(type_.types) != 1:
            raise error(f"ops can only have a sharding for a tuple of size 1: '{type_}'")
        (type_,) = type_.types
    if mesh.is_maximal or not isinstance(type_, ShapedType):
        if says_anything:
            subject = "a maximal sharding" if mesh.is_maximal or not type_ else "non-shaped tensors"
            raise error(
                f"{subject} can only have a sharding with rank 0 and no replicated or unreduced "
                "axes."
            )
    elif not isinstance(type_, RankedType):
        raise error(f"only ranked tensors can have a sharding. type: '{type_}'")
    elif len(sharding.dimensions) != type_.rank:
        ranks = f"{len(sharding.dimensions)} != {type_.rank}"
        raise error(f"sharding doesn't match tensor rank: {ranks}")
    else:
        _check_axes(op, sharding, mesh, error)
    return mesh


def _check_axes(op: Operation, sharding: Sharding, mesh: Mesh, error: Blame) -> None:
    uses = AxisUses(mesh, error)
    for position, (axes, is_closed, priority) in enumerate(sharding.dimensions):
        if priority is not None and is_closed and not axes:
            raise error(f"dim {position} is empty and closed but has a priority")
        uses.add(axes)
    uses.add_ordered(sharding.replicated, "replicated")
    uses.add_ordered(sharding.unreduced, "unreduced")
    uses.check_parts()
    named = (*sharding.sharding_axes(), *sharding.replicated, *sharding.unreduced)
    check_not_manual(op, [axis.name for axis in named], error)


def check_shardings(
    op: Operation, stated: ShardingPerValue, types: Sequence[Type], error: Blame
) -> list[Mesh]:
    """An op without values may still be placed, by one sharding that cuts nothing."""
    shardings = stated.shardings
    if not types and len(shardings) == 1 and shardings[0].is_fully_replicated:
        return [check_sharding(op, shardings[0], None, blame_one_of(error, 0, 1))]
    if len(shardings) != len(types):
        raise error(
            "shardings don't match number of values: "
            f"{len(shardings)} shardings vs {len(types)} values"
        )
    return [
        check_sharding(op, sharding, type_, blame_one_of(error, position, len(types)))
        for position, (sharding, type_) in enumerate(zip(shardings, types, strict=True))
    ]
