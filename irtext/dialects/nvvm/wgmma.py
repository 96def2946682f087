"""The asynchronous product of a warpgroup, and what orders it."""

from __future__ import annotations

from collections.abc import Iterator

from irtext.core.declarations.constraints import optional
from irtext.core.tree.operations import Operation
from irtext.dialects.common.attributes import I64_ATTR
from irtext.dialects.common.devices import HOPPER, is_warpgroup_width, on_nvidia
from irtext.dialects.common.enums import Enumeration
from irtext.dialects.common.relations import same_type
from irtext.dialects.common.types import signless
from irtext.dialects.llvm.constraints import STRUCT
from irtext.dialects.llvm.types import StructType
from irtext.dialects.nvvm.base import LAYOUT, OVERFLOW, ShapeAttr, case_of, dialect, only_on, rule

ELEMENT = Enumeration(
    dialect, "wgmma_type", ["f16", "tf32", "u8", "s8", "b1", "bf16", "e4m3", "e5m2", "f32", "s32"]
)
FACTOR_SCALE = Enumeration(dialect, "wgmma_scale_in", {"one": 1, "neg": -1})
SUM_SCALE = Enumeration(dialect, "wgmma_scale_out", ["zero", "one"])

_PRODUCTS = (
    ({"f16"}, ("f16", "f32"), 16),
    ({"bf16"}, ("f16", "f32"), 16),
    ({"tf32"}, ("f32",), 8),
    ({"e4m3", "e5m2"}, ("f16", "f32"), 32),
    ({"u8", "s8"}, ("s32",), 32),
    ({"b1"}, ("s32",), 256),
)
"""The elements that both factors may have, those of the sum, and k."""

for _name in ("fence.aligned", "commit.group.sync.aligned"):
    dialect.op(f"wgmma.{_name}", traits=only_on(HOPPER), format="attr-dict")

dialect.op(
    "wgmma.wait.group.sync.aligned",
    attributes={"group": I64_ATTR},
    traits=only_on(HOPPER),
    format="attr-dict $group",
)


@rule()
def sum_is_alike_throughout(op: Operation) -> Iterator[str]:
    elements, total = op.type("results", StructType).elements, case_of(op, "typeD")
    for element in elements:
        if element is not elements[0]:
            yield f"all elements in struct must be same type but there is '{element}'"
    if total not in ("f16", "f32", "s32"):
        yield f"does not support the given output type {total}"
    if total == "s32" and "neg" in (case_of(op, "scaleA"), case_of(op, "scaleB")):
        yield "has s32 output, scaleA and scaleB cannot be neg"


@rule()
def hardware_has_the_product(op: Operation) -> Iterator[str]:
    a, b, total = (case_of(op, f"type{name}") for name in "ABD")
    shape = op.attribute("shape", ShapeAttr)
    depths = [k for factors, sums, k in _PRODUCTS if {a, b} <= factors and total in sums]
    if not depths:
        yield f"{total} += {a} * {b}, it is not supported."
    if shape.m != 64:
        yield "shape 'm' must be 64"
    if shape.k != depths[0]:
        yield f"shape 'k' must be {depths[0]} for input type {a}"
    if not is_warpgroup_width(shape.n, of_integers=total == "s32"):
        yield f"has input type {a} n is set to {shape.n}, it is not supported."
    layouts = case_of(op, "layoutA"), case_of(op, "layoutB")
    if a not in ("f16", "bf16") and layouts != ("row", "col"):
        yield (
            f"given layouts layout_a = {layouts[0]} and layout_b = {layouts[1]} for input types "
            f"{a} and {b} requires transpose. However, this is only supported for: f16 and bf16"
        )


@rule()
def registers_hold_the_sum(op: Operation) -> Iterator[str]:
    total, found = case_of(op, "typeD"), len(op.type("results", StructType).elements)
    expected = op.attribute("shape", ShapeAttr).n // (4 if total == "f16" else 2)
    if found != expected:
        yield f"results {expected}, however output struct has {found} elements"
    if total != "s32" and case_of(op, "satfinite") == "satfinite":
        yield (
            "`satfinite` can be only used with s32 accumulator, "
            f"however the current accumulator is {total}"
        )


dialect.op(
    "wgmma.mma_async",
    operands={"inouts": STRUCT, "descriptorA": signless(64), "descriptorB": signless(64)},
    results={"results": STRUCT},
    attributes={
        "shape": ShapeAttr.constraint,
        **dict.fromkeys(["typeA", "typeB", "typeD"], ELEMENT.constraint),
        "scaleD": SUM_SCALE.constraint,
        **dict.fromkeys(["scaleA", "scaleB"], FACTOR_SCALE.constraint),
        **dict.fromkeys(["layoutA", "layoutB"], LAYOUT.constraint),
        "satfinite": optional(OVERFLOW.constraint),
    },
    types=[same_type("inouts", "results")],
    traits=[on_nvidia(HOPPER)],
    format="""
        $descriptorA `,` $descriptorB `,` $inouts `,` $shape `,`
        `D` `[` $typeD `,` $scaleD (`,` $satfinite^)? `]` `,`
        `A` `[` $typeA `,` $scaleA `,` $layoutA `]` `,`
        `B` `[` $typeB `,` $scaleB `,` $layoutB `]`
        attr-dict `:` type($inouts) `->` type($results)
    """,
    checks=[sum_is_alike_throughout, hardware_has_the_product, registers_hold_the_sum],
)
