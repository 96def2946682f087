"""Groups of devices that are given by the axes of a mesh."""

from __future__ import annotations

from irtext.core.declarations.dialect_values import DialectAttribute
from irtext.core.values.attributes import ArrayAttr, SymbolRefAttr
from irtext.core.values.elements import DenseElementsAttr
from irtext.core.values.nodes import Attribute
from irtext.diagnostics import Error
from irtext.dialects.stablehlo.attributes import STRUCT
from irtext.dialects.stablehlo.base import dialect
from irtext.syntax.formats.declaring import declare, parameter


@declare(dialect, "sub_axis_info", format="`(` $pre_size `)` `` $size")
class SubAxisAttr(DialectAttribute):
    """`(2)4`: four devices of an axis, after two."""

    pre_size: int = parameter(int)
    size: int = parameter(int)


@declare(dialect, "axis_ref", format=STRUCT)
class AxisReferenceAttr(DialectAttribute):
    """`#stablehlo.axis_ref<name = "x">`."""

    name: str = parameter(str)
    sub_axis_info: SubAxisAttr | None = parameter(SubAxisAttr, default=None)


@declare(dialect, "mesh_axis", format=STRUCT)
class MeshAxisAttr(DialectAttribute):
    """`#stablehlo.mesh_axis<name = "x", size = 2>`."""

    name: str = parameter(str)
    size: int = parameter(int)


@declare(
    dialect,
    "mesh",
    format="`<` `axes` `` `=` `` `[` $axes `]` (`,` `device_ids` `` `=` `` $device_ids^)? `>`",
)
class MeshAttr(DialectAttribute):
    """`#stablehlo.mesh<axes=[<name = "x", size = 2>]>`."""

    axes: tuple[MeshAxisAttr, ...] = parameter([MeshAxisAttr])
    device_ids: DenseElementsAttr | None = parameter(DenseElementsAttr, default=None)


@declare(dialect, "replica_group_mesh_axes", format=STRUCT)
class MeshGroupsAttr(DialectAttribute):
    """The devices that differ only along these axes form a group."""

    mesh: Attribute = parameter(Attribute)
    axes: ArrayAttr = parameter(ArrayAttr)

    def validate(self) -> None:
        if isinstance(self.mesh, SymbolRefAttr) and not self.mesh.nested:
            return
        if not isinstance(self.mesh, MeshAttr):
            raise Error("mesh must be a FlatSymbolRefAttr or MeshAttr")
        for axis in self.axes:
            if not isinstance(axis, AxisReferenceAttr):
                raise Error("expected AxisRefAttr in axes list")
            if all(axis.name != each.name for each in self.mesh.axes):
                raise Error(f"axis '{axis.name}' not found in mesh definition")
