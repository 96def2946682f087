"""Finds the values that stand in for others, so that a change does not spread to their users."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Container, Iterable

from irtext.analysis.diff.pairing import Pairing
from irtext.analysis.diff.sequences import in_order
from irtext.analysis.regions import owner_of
from irtext.core.tree.operations import Block, Operation, Value


def find_heirs(
    pairing: Pairing, rewired: Iterable[Operation], inside: Container[Operation]
) -> dict[Value, Value]:
    """For an old value, the new one that all its users take instead of it or of its twin.

    Each has a cause that the diff tells anyway: an op, a result or an argument came or went.
    `rewired` are the paired ops with other operands, and `inside` all ops of the two trees.
    """
    heirs: dict[Value, Value] = {}
    siblings: dict[Operation | Block, list[tuple[int, int]]] = defaultdict(list)
    for value, (heir, user_count) in _agreed(pairing, rewired).items():
        owner, is_new = value.owner, not pairing.is_taken(heir)
        if owner_of(value) not in inside:
            continue
        if value in pairing.values:
            # An op was put behind it. A lone user is shown, as it says where the new value goes.
            op = heir.defining_op
            is_added = op and op not in pairing.origins and op.parent in pairing.taken_blocks
            if is_added and user_count > 1:
                heirs[value] = heir
        elif twin := _twin_of(owner, pairing):
            if twin is heir.owner:
                places = _values_of(owner).index(value), _values_of(twin).index(heir)
                siblings[owner].append(places)
        elif is_new or isinstance(owner, Operation):  # which has a line on which to name its heir
            heirs[value] = heir
    for owner, pairs in siblings.items():  # some were added or removed, and the rest keep order
        ours, theirs = _values_of(owner), _values_of(_twin_of(owner, pairing) or owner)
        heirs |= {ours[one]: theirs[other] for one, other in in_order(sorted(pairs))}
    return heirs


def _agreed(pairing: Pairing, rewired: Iterable[Operation]) -> dict[Value, tuple[Value, int]]:
    """Each value whose paired users all take one other value now, that one, and their number."""
    taken: dict[Value, Value | None] = {}
    users: dict[Value, set[Operation]] = defaultdict(set)
    for op in rewired:
        ours, theirs = op.operand_list, pairing.ops[op].operand_list
        for value, heir in zip(ours, theirs, strict=True) if len(ours) == len(theirs) else ():
            if pairing.values.get(value) is not heir:
                users[value].add(op)
                if taken.setdefault(value, heir) is not heir:
                    taken[value] = None
    if kept := {pairing.values[it]: it for it in taken if it in pairing.values}:
        for op in pairing.origins:
            for value in op.operand_list:
                if value in kept:
                    taken[kept[value]] = None
    return {value: (heir, len(users[value])) for value, heir in taken.items() if heir}


def _twin_of(owner: Operation | Block, pairing: Pairing) -> Operation | Block | None:
    return pairing.blocks.get(owner) if isinstance(owner, Block) else pairing.ops.get(owner)


def _values_of(owner: Operation | Block) -> list[Value]:
    return owner.arguments if isinstance(owner, Block) else owner.results
