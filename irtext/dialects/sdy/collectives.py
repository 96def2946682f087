"""Ops that move a tensor between devices. Each states the sharding that it must lead to."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from irtext.core.declarations.dialect_values import DialectAttribute
from irtext.core.tree.operations import Operation
from irtext.core.tree.symbols import SymbolTables
from irtext.dialects.common.relations import same_type
from irtext.dialects.common.types import SHAPED
from irtext.dialects.sdy.base import SHARDS_RESULTS, dialect
from irtext.dialects.sdy.meshes import Axes, Axis, joined, read_axes, spell_axes
from irtext.dialects.sdy.sharding_checks import AxisUses, check_sharding, mesh_of, sharding_of
from irtext.dialects.sdy.shardings import DimSharding, Sharding
from irtext.syntax.formats.declaring import declare, parameter
from irtext.syntax.formats.parameters import ParameterKind, list_of
from irtext.syntax.reading.values import ValueReader


class Move(NamedTuple):
    """`{"x"}: 0->1`: these axes go from one dimension to another."""

    axes: Axes
    source: int
    target: int

    def __str__(self) -> str:
        return f"{spell_axes(self.axes)}: {self.source}->{self.target}"


def _read_optional_axes(reader: ValueReader) -> Axes | None:
    return read_axes(reader) if reader.at("{") else None


def _read_move(reader: ValueReader) -> Move | None:
    if not (axes := _read_optional_axes(reader)):
        return None
    reader.expect(":")
    source = reader.integer()
    reader.expect("->")
    return Move(axes, source, reader.integer())


_AXES = ParameterKind("axes in braces", _read_optional_axes, lambda axes, _: spell_axes(axes))
_MOVE = ParameterKind("axes and two dimensions", _read_move, lambda move, _: str(move))


@declare(dialect, "axis_ref_list", format="`` $axes")
class AxisList(DialectAttribute):
    """`#sdy<axis_ref_list{"x", "y"}>`."""

    axes: Axes = parameter(_AXES)


@declare(dialect, "list_of_axis_ref_lists", format="`` $lists")
class AxesPerDimension(DialectAttribute):
    """`#sdy<list_of_axis_ref_lists[{"x"}, {}]>`."""

    lists: tuple[Axes, ...] = parameter(list_of(_AXES, "[]"))


@declare(dialect, "all_to_all_param_list", format="`` $moves")
class Moves(DialectAttribute):
    """`#sdy<all_to_all_param_list[{"x"}: 0->1]>`."""

    moves: tuple[Move, ...] = parameter(list_of(_MOVE, "[]"))


class _Transfer:
    """A collective with its two shardings, which are known to be sound and of one rank."""

    def __init__(self, op: Operation, *, needs_sharding: bool, keeps_mesh: bool) -> None:
        self.op = op
        stated = sharding_of(op.operands[0])
        if needs_sharding and not stated:
            raise op.error("collective on operand without sharding")
        self.after = after = op.attribute("out_sharding", Sharding)
        self.mesh = check_sharding(op, after, op.result.type, op.error)
        self.before = stated or Sharding(after.mesh, (DimSharding(),) * len(after.dimensions))
        self.mesh_before = mesh_of(self.before, op) or self.mesh
        self.uses = AxisUses(self.mesh, op.error)
        if keeps_mesh and self.mesh_before is not self.mesh:
            raise op.error("result mesh does not match operand mesh", hint=self.mesh_hint)
        self.check_rank(len(self.before.dimensions), "operand sharding")

    @property
    def mesh_hint(self) -> str:
        return f"the operand's is {self.mesh_before}"

    def check_rank(self, rank: int, noun: str) -> None:
        if rank != (own := len(self.after.dimensions)):
            raise self.op.error(f"result sharding has rank {own} but {noun} has rank {rank}")

    def removed(self, dimension: int, axes: Axes) -> Axes:
        """What cuts the dimension once these, which must be its last, are gathered."""
        left = list(self.before.dimensions[dimension].axes)
        for axis in reversed(axes):
            last = left.pop() if left else None
            if not last or not self._is_suffix(axis, last):
                raise self.op.error(
                    f"can't apply gathering axis {axis} to operand sharding "
                    f"on dimension {dimension}"
                )
            if last.pre_size < axis.pre_size:
                left.append(last._replace(size=axis.pre_size // last.pre_size))
        return tuple(left)

    def _is_suffix(self, part: Axis, whole: Axis) -> bool:
        ends_alike = self.mesh.end_of(part) == self.mesh.end_of(whole)
        return part.name == whole.name and ends_alike and 0 < whole.pre_size <= part.pre_size

    def added(self, dimension: int, axes: Axes) -> Axes:
        return self.mesh.merged(self.before.dimensions[dimension].axes + axes)

    def check_leads_to(self, expected: Sequence[Axes]) -> None:
        for dimension, axes in enumerate(expected):
            if axes != self.after.dimensions[dimension].axes:
                raise self.op.error(
                    f"result sharding doesn't match expected sharding [{joined(axes)}] "
                    f"on dimension {dimension}"
                )

    def check_each_dimension(
        self, lists: Sequence[Axes], step: Callable[[int, Axes], Axes]
    ) -> None:
        for axes in lists:
            self.uses.add(axes)
        self.check_rank(len(lists), "collective axes")
        self.check_leads_to([step(dimension, axes) for dimension, axes in enumerate(lists)])

    def check_become_unreduced(self, axes: Axes) -> None:
        known = [axis for axis in self.before.unreduced + axes if axis.name in self.mesh.sizes]
        if self.mesh.merged(self.mesh.in_order(known)) != self.after.unreduced:
            raise self.op.error(f"out_unreduced_axes should be in_unreduced_axes + {joined(axes)}")

    def check_apart(self, axes: Axes, others: Sequence[Axis], noun: str) -> None:
        for axis in axes:
            if any(map(axis.overlaps, others)):
                raise self.op.error(f"axis {axis} overlaps with {noun}")


def _gathers(transfer: _Transfer, stated: AxesPerDimension) -> None:
    transfer.check_each_dimension(stated.lists, transfer.removed)


def _slices(transfer: _Transfer, stated: AxesPerDimension) -> None:
    transfer.check_each_dimension(stated.lists, transfer.added)


def _moves(transfer: _Transfer, stated: Moves) -> None:
    op, expected = transfer.op, transfer.before.axes_by_dimension
    if not stated.moves:
        raise op.error("parameter list is empty")
    seen: set[int] = set()
    for axes, source, target in stated.moves:
        transfer.uses.add(axes)
        for noun, dimension in (("source", source), ("target", target)):
            if not 0 <= dimension < len(expected):
                raise op.error(f"{noun} dimension {dimension} is out of range [0, {len(expected)})")
            if dimension in seen:
                raise op.error(
                    f"overlapping source/target dimensions in all-to-all params: {dimension}"
                )
            seen.add(dimension)
    if (sources := [move.source for move in stated.moves]) != sorted(sources):
        raise op.error("source dimensions are not sorted in ascending order")
    for axes, source, target in stated.moves:
        expected[source] = transfer.removed(source, axes)
        expected[target] = transfer.added(target, axes)
    transfer.check_leads_to(expected)


def _permutes(transfer: _Transfer) -> None:
    """Only the order of the devices, or which axes cut a dimension, may change."""
    op, before, after, mesh = transfer.op, transfer.before, transfer.after, transfer.mesh
    if mesh.axes != transfer.mesh_before.axes:
        raise op.error("result mesh has different axes than operand mesh", hint=transfer.mesh_hint)
    if before.mesh is not after.mesh and mesh is transfer.mesh_before:
        raise op.error("result mesh name is different but same device ids as operand")
    for dimension, (old, new) in enumerate(zip(before.dimensions, after.dimensions, strict=True)):
        if mesh.size_of(old.axes) != mesh.size_of(new.axes):
            raise op.error(
                f"sharded size of result doesn't match operand on dimension {dimension}: "
                f"{mesh.size_of(new.axes)} != {mesh.size_of(old.axes)}"
            )


def _reduces(transfer: _Transfer, stated: AxisList) -> None:
    before, after = transfer.before, transfer.after
    is_on_one_mesh = before.mesh is after.mesh or before.is_fully_replicated
    if before.axes_by_dimension != after.axes_by_dimension or not is_on_one_mesh:
        raise transfer.op.error("operand and result shardings are not equivalent")
    transfer.uses.add_ordered(stated.axes, "reduction")
    taken = (*before.sharding_axes(), *before.replicated)
    transfer.check_apart(stated.axes, taken, "operand dimension sharding or replicated axes")
    transfer.check_apart(stated.axes, after.unreduced, "result unreduced axes")


def _unreduces_sharded(transfer: _Transfer, stated: AxesPerDimension) -> None:
    _gathers(transfer, stated)
    transfer.check_become_unreduced(tuple(axis for axes in stated.lists for axis in axes))


def _unreduces_replicated(transfer: _Transfer, stated: AxisList) -> None:
    before = transfer.before
    if before.dimensions != transfer.after.dimensions:
        raise transfer.op.error("input and output must share the same dimension shardings")
    if not stated.axes:
        raise transfer.op.error("r2u axes must not be empty")
    transfer.uses.add_ordered(stated.axes, "r2u")
    transfer.check_apart(stated.axes, [*before.sharding_axes()], "operand dimension sharding")
    transfer.check_apart(stated.axes, before.unreduced, "operand unreduced axes")
    transfer.check_become_unreduced(stated.axes)


def _declare(
    name: str,
    rule: Callable[..., None],
    *,
    needs_sharding: bool = True,
    keeps_mesh: bool = True,
    **own: type[DialectAttribute],
) -> None:
    """`own` is the attribute that says what it does, which `rule` gets too."""

    def check(op: Operation, _: SymbolTables) -> None:
        transfer = _Transfer(op, needs_sharding=needs_sharding, keeps_mesh=keeps_mesh)
        rule(transfer, *(op.attributes[key] for key in own))

    attributes: dict[str, type[DialectAttribute]] = {**own, "out_sharding": Sharding}
    dialect.op(
        name,
        operands={"tensor": SHAPED},
        attributes={key: kind.constraint for key, kind in attributes.items()},
        results={"result": SHAPED},
        types=[same_type("tensor", "result")],
        traits=[SHARDS_RESULTS("out_sharding")],
        format="".join(f"${key} " for key in own)
        + "$tensor `out_sharding` `` `=` `` $out_sharding attr-dict `:` type($result)",
        symbol_checks=[check],
    )


_declare("all_gather", _gathers, gathering_axes=AxesPerDimension)
_declare("all_slice", _slices, slicing_axes=AxesPerDimension, needs_sharding=False)
_declare("all_to_all", _moves, params=Moves)
_declare("collective_permute", _permutes, keeps_mesh=False)
_declare("all_reduce", _reduces, reduction_axes=AxisList, needs_sharding=False)
_declare("reduce_scatter", _slices, reduce_scatter_axes=AxesPerDimension, needs_sharding=False)
_declare("sharded_to_unreduced", _unreduces_sharded, axes=AxesPerDimension)
_declare("replicated_to_unreduced", _unreduces_replicated, axes=AxisList)
