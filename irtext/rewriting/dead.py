"""Removes the ops and the private symbols that nothing needs."""

from __future__ import annotations

from irtext.core.interfaces import Trait
from irtext.core.tree.effects import has_effects
from irtext.core.tree.operations import Operation
from irtext.core.tree.symbols import symbol_name, visibility_of
from irtext.rewriting.references import References


def remove_dead(root: Operation) -> int:
    """Returns how many ops went, not counting those within them."""
    count = _remove_dead_ops(root)
    while symbols := _dead_symbols(root):
        for symbol in symbols:
            symbol.detach()
        count += len(symbols) + _remove_dead_ops(root)
    return count


def _remove_dead_ops(root: Operation) -> int:
    pending = list(root.walk(post_order=True))[:-1]
    alive, count = set(pending), 0
    while pending:
        op = pending.pop()
        if op in alive and _is_dead(op):
            inner = list(op.detach().walk())
            alive.difference_update(inner)
            pending += filter(None, (it.defining_op for each in inner for it in each.operands))
            count += 1
    return count


def _is_dead(op: Operation) -> bool:
    if op.has_trait(Trait.TERMINATOR) or symbol_name(op) is not None:
        return False
    return not any(result.users() for result in op.results) and has_effects(op) is False


def _dead_symbols(root: Operation) -> list[Operation]:
    """Those that no live op leads to, so also functions that only call each other."""
    top = [root, *root.ancestors()][-1]
    private = dict.fromkeys(op for op in root.walk() if op is not root and _is_discardable(op))
    references, pending, live = References(top), [top], {top}
    while pending:
        op = pending.pop()
        inner = (each for r in op.regions for block in r.blocks for each in block.operations)
        needed = {each for each in inner if each not in private}
        for symbol in references.named_by(op):
            needed.update((symbol, *symbol.ancestors()))
        pending += needed - live
        live |= needed
    return [op for op in private if op not in live and op.parent_op in live]


def _is_discardable(op: Operation) -> bool:
    return symbol_name(op) is not None and visibility_of(op) == "private" and not op.results
