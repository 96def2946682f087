"""The dialect, what its modules share, and `nvgpu.rcp`."""

from __future__ import annotations

from irtext.core.declarations.constraints import optional, with_default
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.core.values.attributes import IntegerAttr
from irtext.core.values.memref import MemRefType
from irtext.core.values.types import FloatType, IntegerType, ShapedType, f32
from irtext.diagnostics import Error
from irtext.dialects.common.attributes import FLAG
from irtext.dialects.common.devices import on_nvidia
from irtext.dialects.common.enums import Enumeration
from irtext.dialects.common.relations import same_type
from irtext.dialects.common.types import I1, VECTOR, containing, exactly
from irtext.dialects.gpu.base import ADDRESS_SPACE
from irtext.syntax.formats.ops import FormatDialect

dialect = FormatDialect("nvgpu")

ROUNDING = Enumeration(
    dialect, "rcp_rounding_mode", ["approx", "rn", "rz", "rm", "rp"], brackets=False
)

PREDICATE = {"predicate": optional(I1)}
IF_PREDICATE = "(`,` `predicate` `=` $predicate^)?"
SHARED_SPACES = "IntegerAttr(3) or gpu::AddressSpaceAttr(Workgroup)"


def is_shared(memory: MemRefType) -> bool:
    space = memory.memory_space
    return (
        space.value == 3 if isinstance(space, IntegerAttr) else space is ADDRESS_SPACE("workgroup")
    )


def element_width(type_: ShapedType) -> int:
    element = type_.element_type
    if not isinstance(element, IntegerType | FloatType) or not element.width:
        raise Error(f"expected integers or floats of a known width, but got '{type_}'")
    return element.width


def is_approximate_and_flushes(op: Operation) -> None:
    rounding = op.attributes.get("rounding", ROUNDING("approx"))
    if rounding is not ROUNDING("approx") or "ftz" not in op.attributes:
        raise op.error(f"has a limitation. {rounding} or non-ftz is not supported yet.")


_FLOATS = containing(VECTOR, exactly(f32, "32-bit float"))

dialect.op(
    "rcp",
    operands={"in": _FLOATS},
    results={"out": _FLOATS},
    attributes={"rounding": with_default(ROUNDING.constraint, ROUNDING("approx")), "ftz": FLAG},
    types=[same_type("in", "out")],
    traits=[Trait.PURE, on_nvidia()],
    format="$in `{` `rounding` `=` $rounding (`,` `ftz` $ftz^)? `}` attr-dict `:` type($out)",
    checks=[is_approximate_and_flushes],
)
