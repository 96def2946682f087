"""The rules for symbols and their tables."""

from __future__ import annotations

from collections.abc import Iterator

from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.core.tree.symbols import symbol_name, symbols_in, visibility_of
from irtext.diagnostics import Error


def check_symbol(op: Operation) -> None:
    if symbol_name(op) is None:
        return
    if visibility_of(op) not in ("public", "private", "nested"):
        raise op.error(
            'visibility expected to be one of ["public", "private", "nested"], '
            f"but got {op.attributes['sym_visibility']}"
        )
    parent = op.parent_op
    if parent and parent.definition and not parent.has_trait(Trait.SYMBOL_TABLE):
        raise op.error("symbol's parent must have the SymbolTable trait")


def redefinitions(table: Operation) -> Iterator[tuple[Operation, Error]]:
    defined: dict[str, Operation] = {}
    for name, op in symbols_in(table):
        first = defined.setdefault(name, op)
        if first is not op:
            error = op.error(f"redefinition of symbol named '{name}'", named=False)
            yield op, error.with_note("see existing symbol definition here", *first.place)


def in_order_of_lookup(table: Operation) -> Iterator[Operation]:
    """mlir-opt checks a region's own ops first, and then the regions within, last to first."""
    yield table
    regions = list(table.regions)
    while regions:
        for block in regions.pop().blocks:
            for op in block.operations:
                yield op
                regions += op.regions
