"""Remembers what the functions of a module were when it was parsed, to tell which are untouched.

Nothing hears of `value.type = ...` or of a change to `block.arguments`, so edits are not tracked.
A snapshot holds every object that a function is made of, and later they are compared by identity.
"""

from __future__ import annotations

from collections.abc import Iterable
from operator import is_
from typing import TYPE_CHECKING, NamedTuple

from irtext.core.interfaces import Trait
from irtext.core.values.resources import Resource
from irtext.diagnostics import Source

if TYPE_CHECKING:
    from irtext.core.tree.operations import Operation, Signature


class Outline(NamedTuple):
    """What the text of a module holds."""

    source: Source
    offsets: list[int]
    """Of the ops in the module's body."""
    resumptions: list[int]
    """Where ops start at the top level: first, and again after aliases or a `{-# #-}` section."""
    keys: dict[Resource, str]
    is_verified: bool
    may_have_undeclared: bool


class Snapshot:
    """The body of the module holds it. It keeps what is erased from being freed."""

    def __init__(self, outline: Outline, ops: Iterable[Operation]) -> None:
        self.outline = outline
        self._states = {op: _State(op) for op in ops}

    def untouched(self, module: Operation) -> list[Operation]:
        """The ops of the module's body that are as they were, with all that is within them."""
        return [op for op in module.body.operations if self._is_untouched(op)]

    def _is_untouched(self, op: Operation) -> bool:
        if op not in self._states:
            return False
        then = self._states[op]
        try:
            now = _State(op)
        except (AttributeError, TypeError):  # a part of the wrong class, which verifying names
            return False
        return (
            len(now.parts) == len(then.parts)
            and all(map(is_, now.parts, then.parts))
            and now.offsets == then.offsets
        )

    def restore_signatures(self, op: Operation) -> None:
        """For an untouched op. It may have been edited, verified, and changed back."""
        state = self._states[op]
        for each, signature in zip(state.ops, state.signatures, strict=True):
            each.signature = signature


def is_one_block(module: Operation) -> bool:
    return len(module.regions) == 1 and len(module.regions[0].blocks) == 1


def snapshot_of(module: Operation) -> Snapshot | None:
    """That of a whole module which is still the one that was parsed, or a copy of it."""
    snapshot = module.body.snapshot if not module.parent and is_one_block(module) else None
    return snapshot if snapshot and snapshot.outline.source is module.source else None


def take_snapshot(module: Operation, outline: Outline) -> None:
    """Only an op that shares no value with its neighbours can be judged alone."""
    ops = module.body.operations
    if len(ops) > 1 and not any(op.results for op in ops):
        alone = (op for op in ops if not op.regions or op.has_trait(Trait.ISOLATED_FROM_ABOVE))
        module.body.snapshot = Snapshot(outline, alone)


class _State:
    """All that an op is made of, with the ops within it."""

    __slots__ = ("offsets", "ops", "parts", "signatures")

    def __init__(self, root: Operation) -> None:
        self.parts: list[object] = []
        self.ops = [root]
        self.offsets: list[int] = []
        self.signatures: list[Signature | None] = []
        parts, ops, offsets, signatures = self.parts, self.ops, self.offsets, self.signatures
        for op in ops:
            offsets.append(op.offset)
            signatures.append(op.signature)
            parts += op.operand_list
            parts += op, op.name, op.definition, op.parent, op.source, op.held_location
            if op.attribute_dict or op.stated_properties is not None or op.successors:
                parts += op.attribute_dict
                parts += op.attribute_dict.values()
                parts += op.stated_properties, *op.successors
            for value in op.results:
                parts += value.type, value
            for region in op.regions:
                parts += region, region.parent
                for block in region.blocks:
                    for value in block.arguments:
                        parts += value.origin, value.type, value
                    parts += block, block.parent
                    ops += block.operations
            parts.append(None)  # or a result could pass for an operand of the next op
