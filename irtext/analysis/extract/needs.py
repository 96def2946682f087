"""Leaves a module with some of its ops, and with all that those name."""

from __future__ import annotations

from collections.abc import Collection

from irtext.analysis.extract.structure import is_terminator, values_from_outside
from irtext.analysis.regions import ops_in
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.rewriting.references import References


def keep_only(module: Operation, wanted: Collection[Operation]) -> set[Operation]:
    """Returns the symbols that are named by what is left."""
    references, homes = References(module), {each for op in wanted for each in op.ancestors()}
    whole, around, named = set[Operation](), set[Operation](), set[Operation]()
    pending = list(wanted)
    while pending:
        if (op := pending.pop()) in whole:
            continue
        holders = [each for each in op.ancestors() if each not in around]
        inner = [each for each in op.walk() if each not in whole]
        whole.update(inner)
        around.update(holders)
        symbols = {it for each in (*inner, *holders) for it in references.named_by(each)}
        pending += (_with_its_unknown_holders(each, homes) for each in symbols - named)
        named |= symbols
        used = [*values_from_outside([op]), *(it for each in holders for it in each.operands)]
        pending += filter(None, (value.defining_op for value in used))
        pending += (each for holder in holders for each in ops_in(holder) if is_terminator(each))
    for holder in around - whole:
        for op in reversed(ops_in(holder)):
            if op not in whole and op not in around:
                op.detach()
    return named


def _with_its_unknown_holders(symbol: Operation, homes: set[Operation]) -> Operation:
    """In an op such as IREE's executable, one symbol needs another without naming it."""
    holders = (op for op in symbol.ancestors() if op not in homes)
    return [symbol, *(op for op in holders if not op.has_trait(Trait.SYMBOL_TABLE))][-1]
