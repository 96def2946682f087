"""The special registers that place a thread, and what the threads of a warp exchange."""

from __future__ import annotations

from irtext.core.declarations.constraints import optional
from irtext.core.interfaces import Listed, Trait
from irtext.core.tree.operations import Operation
from irtext.core.values.attributes import TRUE
from irtext.core.values.nodes import Type
from irtext.core.values.types import IntegerType, f32, i1, i32
from irtext.dialects.common.attributes import FLAG
from irtext.dialects.common.devices import NvidiaChips, on_nvidia
from irtext.dialects.common.enums import Enumeration
from irtext.dialects.common.formulas import always
from irtext.dialects.common.relations import same_type
from irtext.dialects.common.types import exactly
from irtext.dialects.llvm.attributes import ConstantRangeAttr
from irtext.dialects.llvm.constraints import I32, LLVM_TYPE, STRUCT
from irtext.dialects.llvm.types import StructType
from irtext.dialects.nvvm.base import OFF, case_of, dialect, only_on

SHUFFLE = Enumeration(dialect, "shfl_kind", ["bfly", "up", "down", "idx"], brackets=False)
REDUCTION = Enumeration(
    dialect,
    "redux_kind",
    {
        case: number
        for number, case in enumerate(
            ["add", "and", "max", "min", "or", "umax", "umin", "xor", "fmin", "fmax"], 1
        )
    },
    brackets=False,
)

_F32 = exactly(f32, "32-bit float")
_OF_THE_GRID = ("tid", "ntid", "ctaid", "nctaid")
_AXES_WITH_A_CHECKED_CHIP = {
    "clusterid": "x",
    "nclusterid": "",
    "cluster.ctaid": "xyz",
    "cluster.nctaid": "xy",
}
"""The registers of clusters. All need sm_90, but mlir-opt knows that only of some."""


def range_is_not_ambiguous(op: Operation) -> None:
    """Equal bounds mean no value or every value, and must be all zeros or all ones."""
    bounds = op.attributes.get("range")
    if not isinstance(bounds, ConstantRangeAttr) or bounds.lower != bounds.upper:
        return
    highest = 2**bounds.width - 1
    if bounds.lower & highest not in (0, highest):
        raise op.error(
            f"invalid range attribute: Lower == Upper, but they aren't min (0) or max ({highest}) "
            "value! This is an invalid constant range."
        )


def _declare_register(name: str, *traits: Listed) -> None:
    dialect.op(
        f"read.ptx.sreg.{name}",
        results={"res": LLVM_TYPE},
        attributes={"range": optional(ConstantRangeAttr.constraint)},
        traits=[Trait.PURE, *traits],
        format="(`range` $range^)? attr-dict `:` type($res)",
        implied_results=always(i32),
        checks=[range_is_not_ambiguous],
    )


for _name in ("laneid", "warpsize", *(f"{each}.{axis}" for each in _OF_THE_GRID for axis in "xyz")):
    _declare_register(_name, on_nvidia())
for _name, _checked in _AXES_WITH_A_CHECKED_CHIP.items():
    for _axis in "xyz":
        _traits = only_on(NvidiaChips(90)) if _axis in _checked else [on_nvidia(90)]
        _declare_register(f"{_name}.{_axis}", *_traits)

dialect.op("barrier0", traits=[on_nvidia()], format="attr-dict")

dialect.op(
    "rcp.approx.ftz.f",
    operands={"arg": _F32},
    results={"res": _F32},
    traits=[Trait.PURE, on_nvidia()],
    format="$arg attr-dict `:` type($res)",
)


def gives_the_value_and_perhaps_a_flag(op: Operation) -> None:
    value, result = op.type("val"), op.result.type
    has_flag = "return_value_and_is_valid" in op.attributes
    if isinstance(result, StructType) and not has_flag:
        raise op.error(
            '"return_value_and_is_valid" attribute must be specified when the return type is a '
            "struct type"
        )
    if not has_flag:
        parts = [("return type", value, result)]
    elif isinstance(result, StructType) and len(result.elements) == 2:
        parts = [
            ("first element in the returned struct", value, result.elements[0]),
            ("second element in the returned struct", IntegerType(1), result.elements[1]),
        ]
    else:
        raise op.error("expected return type to be a two-element struct")
    for noun, expected, found in parts:
        if found is not expected:
            raise op.error(f"expected {noun} to be of type '{expected}' but got '{found}' instead")


def _shuffled(op: Operation) -> Type:
    has_flag = "return_value_and_is_valid" in op.attributes
    return StructType((op.type("val"), i1)) if has_flag else op.type("val")


dialect.op(
    "shfl.sync",
    operands={"thread_mask": I32, "val": I32 | _F32, "offset": I32, "mask_and_clamp": I32},
    results={"res": I32 | _F32 | STRUCT},
    attributes={"kind": SHUFFLE.constraint, "return_value_and_is_valid": FLAG},
    traits=only_on(NvidiaChips(30)),
    format="$kind $thread_mask `,` $val `,` $offset `,` $mask_and_clamp attr-dict "
    "`:` type($val) `->` type($res)",
    implied_results=_shuffled,
    checks=[gives_the_value_and_perhaps_a_flag],
)


def reduction_suits_the_type(op: Operation) -> None:
    kind, found = case_of(op, "kind"), op.result.type
    for option in ("abs", "nan"):
        if found is not f32 and op.attributes.get(option) is TRUE:
            raise op.error(f"{option} attribute is supported only for f32 type")
    if found is not (expected := f32 if kind in ("fmin", "fmax") else i32):
        raise op.error(
            f"'{kind}' redux kind unsupported with '{found}' type. "
            f"Only supported type is '{expected}'."
        )


dialect.op(
    "redux.sync",
    operands={"val": I32 | _F32, "mask_and_clamp": I32},
    results={"res": I32 | _F32},
    attributes={"kind": REDUCTION.constraint, "abs": OFF, "nan": OFF},
    types=[same_type("res", "val")],
    traits=only_on(NvidiaChips(80)),
    format="$kind $val `,` $mask_and_clamp attr-dict `:` type($val) `->` type($res)",
    checks=[reduction_suits_the_type],
)
