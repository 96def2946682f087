"""The one question about side effects: yes, no, or unknown."""

from __future__ import annotations

from collections.abc import Iterator

from irtext.core.context.registry import find_op
from irtext.core.interfaces import EFFECTS_IF, Trait, is_unknown
from irtext.core.tree.operations import Operation


def has_effects(op: Operation) -> bool | None:
    """Whether the op may do more than give its results; None if irtext cannot know.

    As in MLIR, a declared op has effects unless it says otherwise, and passing control on is not
    one. So a terminator or a symbol may be needed although it has no effects.
    """
    answers = {answer for _, answer in _own_effects(op)}
    return True in answers or (None if None in answers else False)


def may_be_pure(op: Operation) -> bool:
    """For rules: an unknown op has the benefit of the doubt, unless mlir-opt lacks it too."""
    return all(
        not answer and (each.definition or is_unknown(each)) for each, answer in _own_effects(op)
    )


def _own_effects(root: Operation) -> Iterator[tuple[Operation, bool | None]]:
    """The answer for the op itself, and for each op within it that counts towards it."""
    pending = [root]
    while pending:
        op = pending.pop()
        if is_recursive := op.has_trait(Trait.AS_PURE_AS_ITS_BODY):
            pending += [each for r in op.regions for block in r.blocks for each in block.operations]
        if test := EFFECTS_IF.behaviour_of(op):
            yield op, bool(test(op))
        elif op.has_trait(Trait.PURE) or _is_declared_pure(op):
            yield op, False
        elif op.definition is None or EFFECTS_IF in op.interfaces:
            yield op, None
        else:
            yield op, not is_recursive


def _is_declared_pure(op: Operation) -> bool:
    """Of an imported op that lacks only its syntax.

    Not of a terminator or a symbol: as an unknown op, it would pass for dead code.
    """
    if op.syntax is None:
        return False
    with op.context.in_force():
        declared = find_op(op.name)
    if declared is None or declared.syntax()[0] or declared.regions or declared.is_terminator:
        return False
    return Trait.PURE in declared.traits and Trait.SYMBOL not in declared.traits
