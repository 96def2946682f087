"""The names that results are printed with."""

from __future__ import annotations

from irtext.ir.operations import Operation


def declared_names(op: Operation) -> list[str | None]:
    """Name each group of results after its declaration."""
    assert op.definition
    groups = [(name, op.values(name)) for name in op.definition.results]
    return [None if at else name for name, group in groups for at in range(len(group))]
