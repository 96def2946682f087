"""Meshes of devices, and references to their axes."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import prod
from typing import NamedTuple

from irtext.core.declarations.dialect_values import DialectAttribute
from irtext.core.values.spelling import quoted
from irtext.diagnostics import Error
from irtext.dialects.sdy.base import dialect
from irtext.syntax.formats.declaring import declare, parameter
from irtext.syntax.formats.parameters import ParameterKind, list_of
from irtext.syntax.reading.values import ValueReader


class MeshAxis(NamedTuple):
    """`"x"=4`."""

    name: str
    size: int

    def __str__(self) -> str:
        return f"{quoted(self.name)}={self.size}"


class Axis(NamedTuple):
    """`"x"`, or its part `"x":(2)4`: the factor of 4 that follows factors whose product is 2."""

    name: str
    pre_size: int = 1
    size: int | None = None
    """None for the whole axis."""

    def __str__(self) -> str:
        return quoted(self.name) + ("" if self.size is None else f":({self.pre_size}){self.size}")

    def leads_into(self, other: Axis) -> bool:
        """Whether both are parts of one axis, and could be written as one."""
        if self.name != other.name or self.size is None or other.size is None:
            return False
        return self.pre_size * self.size == other.pre_size

    def overlaps(self, other: Axis) -> bool:
        if self.name != other.name or self.size is None or other.size is None:
            return self.name == other.name
        start = max(self.pre_size, other.pre_size)
        return start < min(self.pre_size * self.size, other.pre_size * other.size)


Axes = tuple[Axis, ...]


def _read_mesh_axis(reader: ValueReader) -> MeshAxis | None:
    name = reader.optional_string()
    if name is None:
        return None
    reader.expect("=")
    return MeshAxis(name, reader.integer())


def read_axis(reader: ValueReader) -> Axis:
    name = reader.string()
    if not reader.accept(":"):
        return Axis(name)
    reader.expect("(")
    pre_size = reader.integer()
    reader.expect(")")
    return Axis(name, pre_size, reader.integer())


def read_axes(reader: ValueReader) -> Axes:
    return tuple(reader.delimited("{}", lambda: read_axis(reader)))


def joined(items: Iterable[object]) -> str:
    return ", ".join(map(str, items))


def spell_axes(axes: Axes) -> str:
    return f"{{{joined(axes)}}}"


_MESH_AXIS = ParameterKind(
    "a name and a size", _read_mesh_axis, lambda axis, _: str(axis), MeshAxis._make
)


@declare(
    dialect, "mesh", format="`<` `` $axes (`,` `device_ids` `` `=` `` `[` $device_ids^ `]`)? `>`"
)
class Mesh(DialectAttribute):
    """`#sdy.mesh<["x"=2, "y"=4]>`. Without `device_ids`, the devices come in order."""

    axes: tuple[MeshAxis, ...] = parameter(list_of(_MESH_AXIS, "[]"))
    device_ids: tuple[int, ...] = parameter([int], default=())

    def __attrs_post_init__(self) -> None:
        count = len(self.device_ids)
        is_complete = self.axes and count == prod(size for _, size in self.axes)
        if is_complete and self.device_ids == tuple(range(count)):
            object.__setattr__(self, "device_ids", ())

    def validate(self) -> None:
        names: set[str] = set()
        for name, size in self.axes:
            if size < 1:
                raise Error(f"axis size must be at least 1, got: {size}")
            if name in names:
                raise Error(f"duplicate axis name: {quoted(name)}")
            names.add(name)
        if self.device_ids:
            self._check_device_ids(list(self.device_ids))

    def _check_device_ids(self, ids: list[int]) -> None:
        count = prod(size for _, size in self.axes)
        if min(ids) < 0:
            raise Error(f"device id must be non-negative, got: {min(ids)}")
        if not self.axes:
            if len(ids) > 1:
                raise Error("axes is empty and device_ids has more than one element")
        elif len(ids) != count:
            raise Error(
                "total product of axis sizes must match total number of device ids, "
                f"got: {count} != {len(ids)}"
            )
        elif sorted(ids) != list(range(count)):
            raise Error(
                f"sorted device ids must be iota(product(axes)), got: {joined(sorted(ids))}"
            )

    @property
    def sizes(self) -> dict[str, int]:
        return dict(self.axes)

    @property
    def is_maximal(self) -> bool:
        """It is one device, which holds a whole tensor."""
        return not self.axes and bool(self.device_ids)

    @property
    def is_placeholder(self) -> bool:
        return not self.axes and not self.device_ids

    def size_of(self, axes: Iterable[Axis]) -> int:
        """Into how many pieces these axes cut a dimension."""
        return prod(self.sizes.get(name, 1) if size is None else size for name, _, size in axes)

    def end_of(self, axis: Axis) -> int:
        return axis.pre_size * self.size_of([axis])

    def in_order(self, axes: Iterable[Axis]) -> Axes:
        """For axes that the mesh has."""
        names = list(self.sizes)
        return tuple(
            sorted(
                axes, key=lambda each: (names.index(each.name), each.pre_size, self.end_of(each))
            )
        )

    def merged(self, axes: Sequence[Axis]) -> Axes:
        """With each run of consecutive parts written as one."""
        result: list[Axis] = []
        for axis in axes:
            if result and result[-1].leads_into(axis):
                size = self.size_of([result[-1], axis])
                is_whole = size == self.sizes.get(axis.name)
                result[-1] = result[-1]._replace(size=None if is_whole else size)
            else:
                result.append(axis)
        return tuple(result)
