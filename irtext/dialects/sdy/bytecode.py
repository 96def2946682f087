"""Reads the binary form of Shardy's attributes. They are written as text.

To C++, parts such as an axis are attributes too. Here their entries are plain tuples.
"""

from __future__ import annotations

from typing import NamedTuple

from irtext.bytecode.encoding import Encoding
from irtext.bytecode.entries import EntryReader, in_order
from irtext.core.values.attributes import SymbolRefAttr
from irtext.diagnostics import Error
from irtext.dialects.sdy.collectives import AxesPerDimension, AxisList, Move, Moves
from irtext.dialects.sdy.factors import ShardingRule
from irtext.dialects.sdy.meshes import Axes, Axis, Mesh, MeshAxis
from irtext.dialects.sdy.shardings import DimSharding, ManualAxes, Sharding, ShardingPerValue


class _SubAxis(NamedTuple):
    pre_size: int
    size: int


class _Factors(NamedTuple):
    """Those of one dimension."""

    items: tuple[int, ...]


class _Mapping(NamedTuple):
    """Those of each dimension of a tensor."""

    items: tuple[tuple[int, ...], ...]


def _axes(entry: EntryReader) -> Axes:
    return entry.attributes(Axis)


def _axis(entry: EntryReader) -> Axis:
    return Axis(entry.string(), *(entry.optional_attribute(_SubAxis) or ()))


def _sharding(entry: EntryReader, *, has_unreduced: bool = False) -> Sharding:
    mesh, dimensions = entry.attribute(Mesh | SymbolRefAttr), entry.attributes(DimSharding)
    return Sharding(mesh, dimensions, _axes(entry), _axes(entry) if has_unreduced else ())


def _per_value(entry: EntryReader) -> ShardingPerValue:
    return ShardingPerValue(entry.attributes(Sharding))


def _factors(entry: EntryReader) -> tuple[int, ...]:
    factors = entry.signed_list()
    if min(factors, default=0) < 0:
        raise Error("a factor's index is negative")
    return factors


def _rule(entry: EntryReader) -> ShardingRule:
    sizes = entry.signed_list()
    operands, results = (tuple(it.items for it in entry.attributes(_Mapping)) for _ in range(2))
    reduction, replication, permutation, blocked = (_factors(entry) for _ in range(4))
    return ShardingRule(
        operands, results, sizes, reduction, replication, permutation, blocked, entry.boolean()
    )


ENCODING = Encoding(
    attributes={
        0: lambda entry: ManualAxes(entry.several(entry.name)),
        1: in_order(MeshAxis, EntryReader.string, EntryReader.signed),
        2: lambda entry: Mesh(entry.attributes(MeshAxis), entry.signed_list()),
        3: in_order(_SubAxis, EntryReader.signed, EntryReader.signed),
        4: _axis,
        5: in_order(DimSharding, _axes, EntryReader.boolean, EntryReader.optional_number),
        6: _sharding,
        7: _per_value,
        8: in_order(_Factors, _factors),
        9: lambda entry: _Mapping(tuple(each.items for each in entry.attributes(_Factors))),
        10: _rule,
        11: in_order(AxisList, _axes),
        12: lambda entry: AxesPerDimension(tuple(each.axes for each in entry.attributes(AxisList))),
        13: in_order(Move, _axes, EntryReader.signed, EntryReader.signed),
        14: lambda entry: Moves(entry.attributes(Move)),
        15: lambda entry: _sharding(entry, has_unreduced=True),
        16: _per_value,
    }
)
