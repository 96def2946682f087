"""Ops with regions of code: branches, loops, unknown operators and shape calculations."""

from __future__ import annotations

from irtext.core.declarations.constraints import ANY_REGION, ONE_BLOCK, TypeConstraint, variadic
from irtext.core.declarations.definition import Check, Directive
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation, Region
from irtext.dialects.common.attributes import STRING_ATTR
from irtext.dialects.common.formulas import same_as, yielded
from irtext.dialects.common.regions import check_edge, terminator_of
from irtext.dialects.torch.base import dialect
from irtext.dialects.torch.types import ANY_TORCH, BOOL, INT, INT_LIST

_VALUES = variadic(ANY_TORCH)


def _declare_yield(parent: str, name: str, yielded: TypeConstraint, *checks: Check) -> None:
    dialect.op(
        f"{parent}.{name}",
        operands={"results": variadic(yielded)},
        traits=[Trait.TERMINATOR],
        parents=[f"torch.{parent}"],
        format="attr-dict ($results^ `:` type($results))?",
        context_checks=checks,
    )


def _check_yield(op: Operation, region: Region) -> None:
    last = terminator_of(region)
    if last.name == f"{op.name}.yield":
        check_edge(op, last, last.operands, None)


def _branches_yield_the_results(op: Operation) -> None:
    for region in op.regions:
        _check_yield(op, region)


dialect.directives["Results"] = Directive(
    lambda reader: reader.result_types(), lambda printer, types: f"({printer.joined(types)})"
)
dialect.op(
    "prim.If",
    operands={"condition": BOOL},
    results={"results": _VALUES},
    regions={"thenRegion": ONE_BLOCK, "elseRegion": ONE_BLOCK},
    format="""
        $condition `->` custom<Results>(type($results)) $thenRegion `else` $elseRegion attr-dict
    """,
    implied_results=yielded,
    region_checks=[_branches_yield_the_results],
)
_declare_yield("prim.If", "yield", ANY_TORCH)


def _loop_carries_its_values(op: Operation) -> None:
    """The body's first argument counts the iterations."""
    body = op.regions[0]
    if not op.body.arguments:
        raise op.error("expects the iteration's number as its body's first argument")
    check_edge(op, op, op.values("iterArgsInit"), body, skipped=1)
    last = terminator_of(body)
    if last.name == "torch.prim.Loop.condition":
        check_edge(op, last, last.values("iterArgs"), body, skipped=1)
        check_edge(op, last, last.values("iterArgs"), None)


dialect.op(
    "prim.Loop",
    operands={"maxTripCount": INT, "initialCondition": BOOL, "iterArgsInit": _VALUES},
    results={"results": _VALUES},
    regions={"region": ONE_BLOCK},
    format="""
        $maxTripCount `,` $initialCondition `,` `init` `(` $iterArgsInit `)` $region attr-dict
        `:` functional-type(operands, results)
    """,
    implied_results=same_as("iterArgsInit"),
    implied_arguments=lambda op, _: [op.type("maxTripCount"), *op.types("iterArgsInit")],
    region_checks=[_loop_carries_its_values],
)
dialect.op(
    "prim.Loop.condition",
    operands={"shouldContinue": BOOL, "iterArgs": _VALUES},
    traits=[Trait.TERMINATOR],
    parents=["torch.prim.Loop"],
    format="$shouldContinue `,` `iter` `(` ($iterArgs^ `:` type($iterArgs))? `)` attr-dict",
)

dialect.op(
    "operator",
    attributes={"name": STRING_ATTR},
    operands={"operands": _VALUES},
    results={"results": _VALUES},
    regions={"regions": variadic(ANY_REGION)},
    format="$name `(` $operands `)` attr-dict `:` functional-type($operands, $results) $regions",
)
dialect.op(
    "operator_terminator",
    operands={"operands": _VALUES},
    traits=[Trait.TERMINATOR],
    parents=["torch.operator"],
    format="$operands attr-dict `:` type($operands)",
)


def _declare_calculation(subject: str, answer: TypeConstraint) -> None:
    """An op whose second region works out the shape or dtype of each result of the first."""

    def one_for_each_result(op: Operation) -> None:
        if op.parent_op and len(op.operands) != len(op.parent_op.results):
            raise op.error(f"expected number of {subject}s to match number of results")

    name = f"{subject}.calculate"
    dialect.op(
        name,
        results={"results": _VALUES},
        regions={"body": ONE_BLOCK, "calculation": ONE_BLOCK},
        format=f"$body `{subject}s` $calculation attr-dict `:` type($results)",
        implied_results=yielded,
        region_checks=[lambda op: _check_yield(op, op.regions[0])],
    )
    _declare_yield(name, "yield", ANY_TORCH)
    _declare_yield(name, f"yield.{subject}s", answer, one_for_each_result)


_declare_calculation("shape", INT_LIST)
_declare_calculation("dtype", INT)
