"""Decides which op of the new tree each op of the old one has become.

Any pairing gives a true diff, since `changes` compares each pair in full. A good one gives a short
diff. The surest evidence is used first:

1. From the root down, the ops of paired blocks are lined up: symbols by name, then ops that compute
   the same, then equal ops, then ops whose regions hold much the same.
2. An op that is left over finds an equal one elsewhere in its function. It has moved.
3. Among equal ops, the users decide which is which.
4. Ops of one name that are left in the same place are taken for one op that has changed.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import product
from operator import attrgetter

from irtext.analysis.diff.fingerprints import Fingerprints
from irtext.analysis.diff.sequences import Pairs, aligned, gaps, in_order, line_up, unique_pairs
from irtext.core.tree.operations import Block, Operation, Region, Value
from irtext.core.tree.symbols import symbol_name

Ops = list[Operation]
Gap = tuple[Ops, Ops]
"""Old and new ops that stand in the same place."""
Label = Callable[[Operation], Hashable]

_MOST_CANDIDATES = 2500
"""Of pairs of ops with regions, in one gap, whose contents are compared."""
_ALIKE = 0.5
_name = attrgetter("name")


class Matching:
    """Each map leads from old to new. Two ops with regions may be paired despite their names."""

    def __init__(self, old: Operation, new: Operation, prints: Fingerprints) -> None:
        self.ops: dict[Operation, Operation] = {}
        self.blocks: dict[Block, Block] = {}
        self.values: dict[Value, Value] = {}
        self.origins: dict[Operation, Operation] = {}
        """`ops` the other way round."""
        self._taken: set[Value] = set()
        self._shapes, self._histories = prints.shapes, prints.histories
        self._gaps: list[Gap] = []
        self._unopened: list[Operation] = []
        self._pair([(old, new)])
        self._open_regions()
        if len(self.ops) * 2 != len(self._shapes):
            self._find_moved(old, new)
            self._follow_users(old)
            self._pair_changed()

    def _pair(self, pairs: Iterable[tuple[Operation, Operation]]) -> None:
        ops, origins, values, taken = self.ops, self.origins, self.values, self._taken
        for old, new in pairs:
            ops[old], origins[new] = new, old
            if len(old.results) == 1 == len(new.results):
                values[old.results[0]] = new.results[0]
                taken.add(new.results[0])
            else:
                self._pair_values(old.results, new.results)
            if old.regions:
                self._unopened.append(old)

    def _pair_values(self, old: list[Value], new: list[Value]) -> None:
        """If one was added or removed, only their users can tell which is which."""
        if len(old) == len(new):
            self.values.update(zip(old, new, strict=True))
            self._taken.update(new)

    def _unpair(self, old: Operation | None) -> None:
        if old in self.ops:
            del self.origins[self.ops.pop(old)]
            self._taken.difference_update([self.values.pop(it, None) for it in old.results])

    def _unpaired(self, gap: Gap) -> Gap:
        ops, origins = self.ops, self.origins
        return [op for op in gap[0] if op not in ops], [op for op in gap[1] if op not in origins]

    # Labels

    def _sources(self, op: Operation, is_old: bool) -> tuple[Hashable, ...]:
        """Each operand as the new tree has it or, if it is not paired yet, what kind it is."""
        paired, shapes = self.values if is_old else self._taken, self._shapes
        return tuple(
            [
                self.values.get(it, it) if it in paired else shapes.get(it.owner)  # type: ignore[arg-type]
                for it in op.operand_list
            ]
        )

    def _labels(self, gap: Gap, label: Label, with_sources: bool) -> list[list[Hashable]]:
        if not with_sources:
            return [list(map(label, ops)) for ops in gap]
        return [
            [(label(op), self._sources(op, is_old)) for op in ops]
            for ops, is_old in zip(gap, (True, False), strict=True)
        ]

    def _split(self, gap: Gap, pairs: Pairs) -> list[Gap]:
        old, new = gap
        self._pair([(old[one], new[other]) for one, other in pairs])
        return [(old[ours], new[theirs]) for ours, theirs in gaps(pairs, len(old), len(new))]

    def _line_up(self, places: list[Gap], label: Label, *, with_sources: bool = False) -> list[Gap]:
        """Pair the ops that have equal labels, in order. Gives the gaps that remain."""
        left = []
        for gap in places:
            if set(map(label, gap[0])).isdisjoint(map(label, gap[1])):
                left.append(gap)
            else:
                left += self._split(gap, aligned(*self._labels(gap, label, with_sources)))
        return left

    # 1. From the root down

    def _open_regions(self) -> None:
        while self._unopened:
            holders, self._unopened = self._unopened, []
            for old in holders:
                for ours, theirs in zip(old.regions, self.ops[old].regions, strict=False):
                    blocks = self._like_blocks(ours, theirs)
                    for block, twin in blocks:
                        self.blocks[block] = twin
                        self._pair_values(block.arguments, twin.arguments)
                    for block, twin in blocks:
                        self._match_ops(block.operations, twin.operations)

    def _like_blocks(self, old: Region, new: Region) -> list[tuple[Block, Block]]:
        pairs = list(zip(old.blocks[:1], new.blocks[:1], strict=False))
        if len(old.blocks) < 2 or len(new.blocks) < 2:
            return pairs
        labels: list[Callable[[Block], Hashable]] = [
            lambda block: tuple(map(self._shapes.get, block.operations)),
            lambda block: tuple(map(_name, block.operations)),
            lambda block: (len(block.arguments), *map(_name, block.operations[-1:])),
            lambda block: None,
        ]
        return pairs + line_up(old.blocks[1:], new.blocks[1:], labels)

    def _match_ops(self, old: Ops, new: Ops) -> None:
        history = self._histories.__getitem__
        if list(map(history, old)) == list(map(history, new)):
            self._pair(zip(old, new, strict=True))
            return
        self._pair_symbols(old, new)
        gap = self._unpaired((old, new))
        ours, theirs = self._labels(gap, history, with_sources=False)
        unique = unique_pairs(ours, theirs)
        self._pair([(gap[0][one], gap[1][other]) for one, other in unique])
        places = [
            self._unpaired((gap[0][a], gap[1][b]))
            for a, b in gaps(in_order(unique), len(ours), len(theirs))
        ]
        places = self._line_up(places, self._shapes.__getitem__, with_sources=True)
        places = self._line_up(places, self._shapes.__getitem__)
        for place in places:
            self._pair_holders(place, is_same_place=True)
        self._pair_holders(gap, is_same_place=False)
        self._gaps += places

    def _pair_symbols(self, old: Ops, new: Ops) -> None:
        ours, theirs = (
            [op for op in ops if not op.results and symbol_name(op) is not None]
            for ops in (old, new)
        )
        if ours and theirs:
            pairs = unique_pairs(list(map(symbol_name, ours)), list(map(symbol_name, theirs)))
            self._pair([(ours[one], theirs[other]) for one, other in pairs])

    def _pair_holders(self, gap: Gap, *, is_same_place: bool) -> None:
        """Ops with regions go by what they hold, the most alike first."""
        old, new = self._unpaired(
            ([o for o in gap[0] if o.regions], [o for o in gap[1] if o.regions])
        )
        if not old or not new:
            return
        if len(old) * len(new) > _MOST_CANDIDATES:
            self._line_up([(old, new)] if is_same_place else [], _title)
            return
        if is_same_place and list(map(_title, old)) == list(map(_title, new)):
            self._pair(zip(old, new, strict=True))
            return
        contents = {op: self._contents(op) for op in old + new}
        scored = []
        for one, other in product(old, new):
            likeness = _likeness(contents[one], contents[other])
            is_namesake = _title(one) == _title(other)
            if likeness >= _ALIKE or (is_same_place and is_namesake):
                scored.append((likeness + is_namesake, one, other))
        for _, one, other in sorted(scored, key=lambda each: -each[0]):
            if one not in self.ops and other not in self.origins:
                self._pair([(one, other)])

    def _contents(self, holder: Operation) -> Counter[Hashable]:
        inner = list(holder.walk())[1:]
        return Counter([*map(_name, inner), *map(self._shapes.get, inner)])

    # 2. Moves

    def _find_moved(self, old: Operation, new: Operation) -> None:
        waiting: dict[tuple[Operation, int], Ops] = defaultdict(list)
        for op, scope in _left_over(new, self.origins):
            waiting[scope, self._shapes[op]].append(op)
        found: dict[tuple[Operation, int], dict[Hashable, Ops]] = {}
        for op, scope in _left_over(old, self.ops) if waiting else ():
            kind = self.ops[scope], self._shapes[op]
            if kind not in waiting or op in self.ops:
                continue
            if kind not in found:  # not sooner, so that the ops before it have been paired
                found[kind] = defaultdict(list)
                for each in reversed(waiting[kind]):
                    found[kind][tuple(each.operand_list)].append(each)
            twins = found[kind].get(tuple([self.values.get(it, it) for it in op.operand_list]))
            if twins and (twin := twins.pop()) not in self.origins:
                self._pair([(op, twin)])
                self._open_regions()

    # 3. Users

    def _follow_users(self, root: Operation) -> None:
        ops, values = self.ops, self.values
        pending = [
            op
            for op, twin in ops.items()
            if list(map(values.get, op.operand_list)) != twin.operand_list
        ]
        users: dict[Operation | Block, Ops] = defaultdict(list)
        for op in root.walk() if pending else ():
            for value in op.operand_list:
                users[value.owner].append(op)
        settled: set[Operation] = set()

        def is_free(op: Operation | None) -> bool:
            """Whether no user speaks for the twin that it has."""
            if op is None or op not in ops:
                return True
            if op in settled or op.regions:
                return False
            twin = ops[op]
            for user in users[op]:
                if user in ops and any(it.owner is twin for it in ops[user].operand_list):
                    settled.add(op)
                    return False
            return True

        while pending:
            user = pending.pop()
            taken = ops[user].operand_list if user in ops else []
            for ours, theirs in zip(user.operand_list, taken, strict=False):
                op, twin = ours.owner, theirs.owner
                if not (isinstance(op, Operation) and isinstance(twin, Operation)):
                    continue
                rival = self.origins.get(twin)
                if self._may_be(op, twin) and is_free(op) and is_free(rival):
                    self._unpair(op)
                    self._unpair(rival)
                    self._pair([(op, twin)])
                    self._open_regions()
                    settled.add(op)
                    pending += [op, *(users[rival] if rival else ())]

    def _may_be(self, old: Operation, new: Operation) -> bool:
        if old not in self._shapes or self._shapes[old] != self._shapes.get(new):
            return False
        if old not in self.ops and new not in self.origins:
            return True
        return self._histories[old] == self._histories[new] or (
            self._sources(old, is_old=True) == self._sources(new, is_old=False)
        )

    # 4. Changes

    def _pair_changed(self) -> None:
        while self._gaps:
            places, self._gaps = [self._unpaired(gap) for gap in self._gaps], []
            places = [
                ([o for o in a if not o.regions], [o for o in b if not o.regions])
                for a, b in places
            ]
            self._line_up(self._line_up(places, _name, with_sources=True), _title)


def _title(op: Operation) -> Hashable:
    return op.name if op.results else (op.name, symbol_name(op))


def _likeness(one: Counter[Hashable], other: Counter[Hashable]) -> float:
    return 2 * (one & other).total() / (one.total() + other.total() or 1)


def _left_over(
    root: Operation, paired: dict[Operation, Operation]
) -> Sequence[tuple[Operation, Operation]]:
    """The ops without a twin, each with the function around it. A new function has none."""
    found: list[tuple[Operation, Operation]] = []

    def visit(holder: Operation, scope: Operation) -> None:
        for region in holder.regions:
            for block in region.blocks:
                for op in block.operations:
                    if op not in paired:
                        found.append((op, scope))
                    if op.regions and symbol_name(op) is None:
                        visit(op, scope)
                    elif op.regions and op in paired:
                        visit(op, op)

    visit(root, root)
    return found
