"""Ops that allocate and free buffers."""

from __future__ import annotations

from irtext.core.declarations.constraints import ONE_BLOCK, optional, variadic
from irtext.core.declarations.definition import Check
from irtext.core.interfaces import Listed, Trait, may_implement
from irtext.core.tree.operations import Operation
from irtext.core.values.memref import MemRefType
from irtext.dialects.common.clauses import parse_scope, print_scope
from irtext.dialects.common.formulas import with_shape, yielded
from irtext.dialects.common.hints import ALIGNMENT
from irtext.dialects.common.interfaces import ALLOCATES_OR_FREES, SIZED_BY_OPERANDS
from irtext.dialects.common.regions import (
    body_returns_the_results,
    declare_yield,
    regions_take_no_arguments,
)
from irtext.dialects.common.shaped import sized_by
from irtext.dialects.common.strides import layout_symbols_are_bound
from irtext.dialects.common.types import (
    ANY_MEMREF,
    ANY_TYPE,
    FLAT_MEMREF,
    INDEX,
    MEMREF,
    checked_late,
)
from irtext.dialects.memref.base import (
    check_same_elements,
    check_same_space,
    dialect,
    has_identity_layout,
)


def is_in_an_allocation_scope(op: Operation) -> None:
    if not any(may_implement(each, Trait.ALLOCATION_SCOPE) for each in op.ancestors()):
        raise op.error(
            "requires an ancestor op with AutomaticAllocationScope trait",
            hint="put it in a function or a 'memref.alloca_scope'",
        )


def _declare_allocation(name: str, traits: list[Listed], *context_checks: Check) -> None:
    dialect.op(
        name,
        operands={"dynamicSizes": variadic(INDEX), "symbolOperands": variadic(INDEX)},
        results={"memref": MEMREF},
        attributes={"alignment": ALIGNMENT},
        traits=[ALLOCATES_OR_FREES, *traits],
        format="`(` $dynamicSizes `)` (`` `[` $symbolOperands^ `]`)? attr-dict `:` type($memref)",
        result_names=name,
        checks=[sized_by("dynamicSizes"), layout_symbols_are_bound],
        context_checks=context_checks,
    )


_declare_allocation("alloc", [SIZED_BY_OPERANDS(lambda op: 0)])
_declare_allocation("alloca", [], is_in_an_allocation_scope)


def only_the_size_changes(op: Operation) -> None:
    for name in ("source", "result"):
        if not has_identity_layout(op.type(name)):
            message = f"unsupported layout for {name} memref type '{op.type(name)}'"
            raise op.error(message, named=False)
    check_same_space(op, "source memref", "result memref")
    check_same_elements(op, "source memref")


def dynamic_size_is_given(op: Operation) -> None:
    result = op.type("result", MemRefType)
    if result.has_static_shape == bool(op.values("dynamicResultSize")):
        fault = "unnecessary" if result.has_static_shape else "missing"
        raise op.error(f"{fault} dimension operand for result type '{result}'", named=False)


dialect.op(
    "realloc",
    operands={"source": FLAT_MEMREF, "dynamicResultSize": optional(INDEX)},
    results={"result": checked_late(FLAT_MEMREF)},
    attributes={"alignment": ALIGNMENT},
    traits=[ALLOCATES_OR_FREES],
    format="$source (`(` $dynamicResultSize^ `)`)? attr-dict `:` type($source) `to` type($result)",
    implied_results=lambda op: with_shape(op.type("source"), [None]) if op.operands[1:] else None,
    checks=[only_the_size_changes, dynamic_size_is_given],
)

dialect.op(
    "dealloc",
    operands={"memref": ANY_MEMREF},
    traits=[ALLOCATES_OR_FREES],
    format="$memref attr-dict `:` type($memref)",
)

dialect.op(
    "alloca_scope",
    results={"results": variadic(ANY_TYPE)},
    regions={"bodyRegion": ONE_BLOCK},
    traits=[Trait.ALLOCATION_SCOPE, Trait.AS_PURE_AS_ITS_BODY],
    implicit_terminator="memref.alloca_scope.return",
    parse=parse_scope,
    print=print_scope,
    synopsis="[-> (TYPES)] {...}",
    implied_results=yielded,
    checks=[regions_take_no_arguments],
    region_checks=[body_returns_the_results],
)

declare_yield(dialect, "alloca_scope.return", "results", parents=["memref.alloca_scope"])
