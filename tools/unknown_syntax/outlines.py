"""What the text of a tree says without any declaration: ops, their nesting and their data flow."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from irtext.ir import Operation


class Entry(NamedTuple):
    name: str
    depth: int
    definers: frozenset[int]
    """The positions of the ops whose results it takes."""


def written_ops(module: Operation) -> list[Operation]:
    """An op that is only implied stands at the place of the one that implies it."""

    def is_implied(op: Operation) -> bool:
        parent = op.parent_op
        return bool(parent and parent.parent and op.source and op.place == parent.place)

    return [op for op in module.walk() if not is_implied(op)]


def outline(ops: Sequence[Operation]) -> list[Entry]:
    positions: dict[object, int] = {op: position for position, op in enumerate(ops)}
    return [
        Entry(
            op.name,
            sum(each in positions for each in op.ancestors()),
            frozenset(positions[each.owner] for each in op.operands if each.owner in positions),
        )
        for op in ops
    ]


def difference(found: Sequence[Entry], true: Sequence[Entry]) -> str | None:
    pairs = zip_longest(found, true)
    return next((f"found {ours}, not {theirs}" for ours, theirs in pairs if ours != theirs), None)
