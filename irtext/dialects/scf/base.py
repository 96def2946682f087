"""The dialect, `scf.yield`, and the rule for values that flow into and out of regions."""

from __future__ import annotations

from collections.abc import Sequence

from irtext.diagnostics import Error
from irtext.dialects.common.types import ANY_TYPE
from irtext.ir.constraints import variadic
from irtext.ir.definition import Trait
from irtext.ir.operations import Operation, Region, Value
from irtext.ir.registry import Dialect

dialect = Dialect("scf")

VALUES = variadic(ANY_TYPE)

dialect.op(
    "yield",
    operands={"results": VALUES},
    traits=[Trait.TERMINATOR, Trait.PURE],
    parents=["scf.execute_region", "scf.for", "scf.if", "scf.index_switch", "scf.while"],
    format="attr-dict ($results^ `:` type($results))?",
)


def terminator_of(region: Region) -> Operation:
    """The last op of a region that is known to have one block, which is not empty."""
    return region.blocks[0].operations[-1]


def check_terminator(op: Operation, region: Region, expected: str, noun: str) -> None:
    operations = region.blocks[0].operations
    if not operations:
        raise op.error("expects a non-empty block")
    if operations[-1].name != expected:
        error = op.error(f"expects {noun} to terminate with '{expected}'")
        raise error.with_note("terminator here", *operations[-1].place)


def check_edge(
    op: Operation, source: Operation, sent: Sequence[Value], target: Region | None, skipped: int = 0
) -> None:
    """`source`, which is `op` or a terminator in it, sends what `target` takes.

    A region takes the values as its arguments, after the `skipped` ones. With no target they
    become the op's results.
    """
    received = target.blocks[0].arguments[skipped:] if target else op.results
    if len(sent) != len(received):
        problem = (
            f"region branch point has {len(sent)} operands, "
            f"but region successor needs {len(received)} inputs"
        )
        raise _edge_error(op, source, target, problem)
    for position, (value, slot) in enumerate(zip(sent, received, strict=True)):
        if value.type is not slot.type:
            problem = (
                f"successor operand type #{position} '{value.type}' "
                f"should match successor input type #{position} '{slot.type}'"
            )
            raise _edge_error(op, source, target, problem)


def _edge_error(op: Operation, source: Operation, target: Region | None, problem: str) -> Error:
    start = "parent" if source is op else f"Operation {source.name}"
    end = f"Region #{op.regions.index(target)}" if target else "parent"
    error = op.error(f"along control flow edge from {start} to {end}: {problem}")
    return error if source is op else error.with_note("region branch point", *source.place)
