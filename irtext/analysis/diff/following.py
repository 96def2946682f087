"""Lets the users of an op say which op it has become.

If one of two equal constants was removed, their order cannot tell which. Their users can.
"""

from __future__ import annotations

from collections import defaultdict
from functools import cached_property
from itertools import islice

from irtext.analysis.diff.fingerprints import Fingerprints
from irtext.analysis.diff.pairing import Pairing
from irtext.core.tree.operations import Block, Operation, Value


class Follower:
    def __init__(
        self, pairing: Pairing, prints: Fingerprints, old: Operation, new: Operation
    ) -> None:
        self._pairing, self._prints, self._old, self._new = pairing, prints, old, new
        self._settled: set[Operation] = set()
        self._unsupported: set[Operation] = set()
        self._doubted: list[Operation] = []
        """The paired ops whose operands were not those of their twins."""
        self._count_seen = 0

    @cached_property
    def _users(self) -> dict[Operation | Block, list[Operation]]:
        """By the op that gives the value, for both trees."""
        users = defaultdict(list)
        for op in self._prints.shapes:
            for value in op.operand_list:
                users[value.owner].append(op)
        return users

    def follow(self) -> None:
        ops, value_of = self._pairing.ops, self._pairing.values.get
        self._doubted += [
            op
            for op, twin in islice(ops.items(), self._count_seen, None)
            if [*map(value_of, op.operand_list)] != twin.operand_list
        ]
        self._count_seen = len(ops)
        self._unsupported.clear()
        pending = self._doubted.copy()
        while pending:
            user = pending.pop()
            taken = ops[user].operand_list if user in ops else []
            for ours, theirs in zip(user.operand_list, taken, strict=False):
                if value_of(ours) is not theirs:
                    pending += self._pair_definers(ours, theirs)

    def _pair_definers(self, ours: Value, theirs: Value) -> list[Operation]:
        """Gives the ops whose operands are to be looked at again."""
        op, twin, pairing = ours.defining_op, theirs.defining_op, self._pairing
        if not op or not twin or op.name != twin.name or op is twin or op in self._settled:
            return []
        rival = pairing.origins.get(twin)
        if rival is op or not self._is_better(op, twin, rival):
            return []
        pairing.remove(op)
        pairing.remove(rival)
        pairing.add([(op, twin)])
        self._settled.add(op)
        self._unsupported -= {value.owner for value in op.operand_list}
        return [op, *self._users[rival]] if rival else [op]

    def _is_better(self, op: Operation, twin: Operation, rival: Operation | None) -> bool:
        """`rival` is the old op that `twin` is paired with now."""
        shapes, histories = self._prints.shapes, self._prints.histories
        former = self._pairing.ops.get(op)
        if op not in shapes or twin not in shapes:  # it is outside the trees
            return False
        if not former and not rival:
            is_near = op.parent is not None and self._pairing.blocks.get(op.parent) is twin.parent
            return is_near or shapes[op] == shapes[twin] or self._pairing.take_the_same(op, twin)
        displaced = [(op, former)] if former else []
        displaced += [(rival, twin)] if rival else []
        if any(old.regions or self._has_support(old) for old, _ in displaced):
            return False
        if histories[op] == histories[twin]:
            return True
        # An op that nothing uses cannot have users to speak for it, and is likelier to come or go.
        is_idle = len(displaced) == 1 and not self._users[former or rival]  # type: ignore[index]
        return self._agreement(op, twin) + is_idle >= max(self._agreement(*it) for it in displaced)

    def _agreement(self, op: Operation, twin: Operation) -> int:
        return (self._prints.shapes[op] == self._prints.shapes[twin]) + self._pairing.take_the_same(
            op, twin
        )

    def _has_support(self, op: Operation) -> bool:
        """Whether a user speaks for the twin that it has."""
        if op not in self._settled and op not in self._unsupported:
            ops = self._pairing.ops
            for user in self._users[op]:
                uses = zip(
                    user.operand_list, ops[user].operand_list if user in ops else (), strict=False
                )
                if any(ours.owner is op and theirs.owner is ops[op] for ours, theirs in uses):
                    self._settled.add(op)
                    break
            else:
                self._unsupported.add(op)
        return op in self._settled
