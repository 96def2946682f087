"""Shardings: which axes of a mesh cut each dimension of a tensor."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple, Self

from irtext.core.declarations.dialect_values import DialectAttribute
from irtext.core.interfaces import JUDGED_IN_CONTEXT
from irtext.core.values.attributes import SymbolRefAttr
from irtext.core.values.spelling import Speller
from irtext.dialects.sdy.base import dialect
from irtext.dialects.sdy.meshes import Axes, Axis, Mesh, joined, read_axes, read_axis, spell_axes
from irtext.syntax.formats.declaring import declare, parameter
from irtext.syntax.formats.parameters import list_of
from irtext.syntax.reading.values import ValueReader

_is_priority = re.compile(r"p(?:0|[1-9][0-9]{0,18})").fullmatch


class DimSharding(NamedTuple):
    """`{"x", ?}p1`. Propagation may add axes to one that is open, by order of `priority`."""

    axes: Axes = ()
    is_closed: bool = True
    priority: int | None = None

    def __str__(self) -> str:
        entries = joined(self.axes if self.is_closed else (*self.axes, "?"))
        return f"{{{entries}}}{'' if self.priority is None else f'p{self.priority}'}"


def _read_dimension(reader: ValueReader) -> DimSharding:
    reader.expect("{")
    axes: list[Axis] = []
    is_closed = True
    while is_closed and not reader.at("}"):
        if axes:
            reader.expect(",")
        if reader.accept("?"):
            is_closed = False
        else:
            axes.append(read_axis(reader))
    reader.expect("}")
    start, word = reader.pos, reader.optional_keyword()
    if word and not (_is_priority(word) and int(word[1:]) < 2**63):
        raise reader.error(f"expecting priority in format 'p<number>', got: {word}", start)
    return DimSharding(tuple(axes), is_closed, int(word[1:]) if word else None)


def _read_mesh(reader: ValueReader) -> Mesh | SymbolRefAttr:
    if reader.accept_keyword("mesh"):
        return Mesh.read(reader)
    start, reference = reader.pos, reader.attribute_of_kind(SymbolRefAttr)
    if reference.nested:
        raise reader.error("expected a mesh or a flat symbol reference", start)
    return reference


@declare(dialect, "sharding")
class Sharding(DialectAttribute):
    """`#sdy.sharding<@mesh, [{"x"}, {}], replicated={"y"}>`. The mesh may stand in place."""

    mesh: Mesh | SymbolRefAttr
    dimensions: tuple[DimSharding, ...] = ()
    replicated: Axes = ()
    unreduced: Axes = ()
    """Along these, the devices hold partial sums."""

    @property
    def is_fully_replicated(self) -> bool:
        return not any(self.axes_by_dimension)

    @property
    def axes_by_dimension(self) -> list[Axes]:
        return [dimension.axes for dimension in self.dimensions]

    def sharding_axes(self) -> Iterator[Axis]:
        return (axis for dimension in self.dimensions for axis in dimension.axes)

    @classmethod
    def read(cls, reader: ValueReader) -> Self:
        reader.expect("<")
        mesh = _read_mesh(reader)
        reader.expect(",")
        dimensions = reader.delimited("[]", lambda: _read_dimension(reader))
        lists: dict[str, Axes] = {}
        while reader.accept(","):
            start, name = reader.pos, reader.optional_keyword()
            if name not in ("replicated", "unreduced") or name in lists:
                hint = "replicated={...} and unreduced={...} may each follow once"
                raise reader.error("expected valid named axis list after comma", start, hint=hint)
            reader.expect("=")
            lists[name] = read_axes(reader)
            if not lists[name]:
                raise reader.error(f"expected an axis in '{name}'", start, hint="leave it out")
        reader.expect(">")
        return cls(mesh, tuple(dimensions), **lists)

    def spell_parameters(self, speller: Speller) -> str:
        mesh = self.mesh.body if isinstance(self.mesh, Mesh) else speller.text(self.mesh)
        lists = {"replicated": self.replicated, "unreduced": self.unreduced}
        named = "".join([f", {name}={spell_axes(axes)}" for name, axes in lists.items() if axes])
        return f"<{mesh}, [{joined(self.dimensions)}]{named}>"


SHARDING_LIST = list_of(Sharding, "[]")


@declare(
    dialect, "sharding_per_value", format="`<` `` $shardings `>`", interfaces=[JUDGED_IN_CONTEXT]
)
class ShardingPerValue(DialectAttribute):
    """`#sdy.sharding_per_value<[<@mesh, [{}]>]>`: one for each operand, or for each result."""

    shardings: tuple[Sharding, ...] = parameter(SHARDING_LIST)


@declare(dialect, "manual_axes", format="`` $names")
class ManualAxes(DialectAttribute):
    """`#sdy<manual_axes{"x"}>`: the axes along which a body sees only its own device's piece."""

    names: tuple[str, ...] = parameter(list_of(str, "{}"))
