"""The dialect, `scf.yield`, and the rule for the terminators that are not implied."""

from __future__ import annotations

from irtext.core.tree.operations import Operation, Region
from irtext.dialects.common.regions import declare_yield
from irtext.syntax.formats.ops import FormatDialect

dialect = FormatDialect("scf")


declare_yield(
    dialect,
    "yield",
    "results",
    parents=["scf.execute_region", "scf.for", "scf.if", "scf.index_switch", "scf.while"],
)


def check_terminator(op: Operation, region: Region, expected: str, noun: str) -> None:
    operations = region.blocks[0].operations
    if not operations:
        raise op.error("expects a non-empty block")
    if operations[-1].name != expected:
        error = op.error(f"expects {noun} to terminate with '{expected}'")
        raise error.with_note("terminator here", *operations[-1].place)
