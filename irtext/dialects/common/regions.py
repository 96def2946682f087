"""Rules on an op's regions: their arguments, their terminators, and what flows through them."""

from __future__ import annotations

from collections.abc import Sequence

from irtext.core.declarations.constraints import variadic
from irtext.core.declarations.definition import Check
from irtext.core.declarations.dialect import Dialect
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation, Region, Value
from irtext.dialects.common.types import ANY_TYPE
from irtext.verifier.declared import check_implicit_terminators


def declare_yield(
    dialect: Dialect,
    name: str,
    group: str,
    *,
    parents: Sequence[str] = (),
    context_checks: Sequence[Check] = (),
) -> None:
    """A terminator that hands its operands, which are called `group`, to the op around it."""
    dialect.op(
        name,
        operands={group: variadic(ANY_TYPE)},
        traits=[Trait.TERMINATOR, Trait.PURE],
        parents=parents,
        format=f"attr-dict (${group}^ `:` type(${group}))?",
        context_checks=context_checks,
    )


def regions_take_no_arguments(op: Operation) -> None:
    for position, region in enumerate(op.regions):
        if region.blocks and region.blocks[0].arguments:
            number = f" #{position}" if len(op.regions) > 1 else ""
            raise op.error(f"region{number} should have no arguments")


def ends_with(terminator: str) -> Check:
    """For an op whose custom form, unlike one with an `implicit_terminator`, never adds it."""
    return lambda op: check_implicit_terminators(op, terminator)


def terminator_of(region: Region) -> Operation:
    """The last op of a region that is known to have one block, which is not empty."""
    return region.blocks[0].operations[-1]


def body_returns_the_results(op: Operation) -> None:
    end = terminator_of(op.regions[0])
    check_edge(op, end, end.operands, None)


def check_edge(
    op: Operation,
    source: Operation,
    sent: Sequence[Value],
    target: Region | None,
    *,
    skipped: int = 0,
    hint: str | None = None,
) -> None:
    """`source`, which is `op` or a terminator in it, sends what `target` takes.

    A region takes the values as its arguments, after the `skipped` ones. With no target they
    become the op's results.
    """
    if fault := _edge_fault(sent, target.blocks[0].arguments[skipped:] if target else op.results):
        start = "parent" if source is op else f"Operation {source.name}"
        end = f"Region #{op.regions.index(target)}" if target else "parent"
        error = op.error(f"along control flow edge from {start} to {end}: {fault}", hint=hint)
        raise error.with_note("region branch point", *source.place)


def _edge_fault(sent: Sequence[Value], received: Sequence[Value]) -> str | None:
    if len(sent) != len(received):
        return (
            f"region branch point has {len(sent)} operands, "
            f"but region successor needs {len(received)} inputs"
        )
    for position, (value, slot) in enumerate(zip(sent, received, strict=True)):
        if value.type is not slot.type:
            return (
                f"successor operand type #{position} '{value.type}' "
                f"should match successor input type #{position} '{slot.type}'"
            )
    return None


def check_carried_values(
    op: Operation, initials: Sequence[Value], carried: Sequence[Value], yielded: Sequence[Value]
) -> None:
    """Each has one type as initial value, block argument, yielded value and the loop's result."""
    steps = (
        ("init", initials, "region iter_arg", carried),
        ("region iter_arg", carried, "yielded value", yielded),
        ("region iter_arg", carried, "loop result", op.results),
    )
    for noun, values, other_noun, others in steps:
        if len(values) != len(others):
            raise op.error(
                f"different number of {noun}s and {other_noun}s: {len(values)} != {len(others)}"
            )
    for position in range(len(carried)):
        for noun, values, other_noun, others in steps:
            if values[position].type is not others[position].type:
                raise op.error(
                    f"{position}-th {noun} and {position}-th {other_noun} have different type: "
                    f"'{values[position].type}' != '{others[position].type}'"
                )
