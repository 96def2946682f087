"""Decides which op of the new tree each op of the old one has become.

Any pairing gives a true diff, since `changes` compares each pair in full. A good one gives a short
diff. The surest evidence is used first:

1. From the root down, the ops of paired blocks are lined up: symbols by name, then ops that compute
   the same, then equal ops, then ops whose regions hold much the same.
2. An op that is left over finds an equal one elsewhere in its function. It has moved.
3. Ops of one name that are left in the same place are taken for one op that has changed.

Before and after the last step, the users of an op may overrule the others (`following`).
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from itertools import product
from operator import attrgetter

from irtext.analysis.diff.fingerprints import Fingerprints
from irtext.analysis.diff.following import Follower
from irtext.analysis.diff.pairing import Pairing
from irtext.analysis.diff.sequences import Pairs, aligned, gaps, in_order, line_up, unique_pairs
from irtext.core.tree.operations import Block, Operation, Region
from irtext.core.tree.symbols import symbol_name

Ops = list[Operation]
Gap = tuple[Ops, Ops]
"""Old and new ops that stand in the same place."""

_MOST_CANDIDATES = 2500
"""Of pairs of ops with regions, in one gap, whose contents are compared."""
_ALIKE = 0.5
_ROUNDS = 2
"""Each pair is evidence for others. That is worth another look if `_FEW_LEFT` ops have no twin."""
_FEW_LEFT = 2000
_name = attrgetter("name")


def match(old: Operation, new: Operation, prints: Fingerprints) -> Pairing:
    matcher = _Matcher(prints)
    pairing = matcher.pairing
    pairing.add([(old, new)])
    matcher.open_regions()
    follower = Follower(pairing, prints, old, new)
    for _ in range(_ROUNDS if matcher.edited_blocks else 0):
        matcher.find_moved(old, new)
        follower.follow()
        matcher.pair_changed()
        follower.follow()
        matcher.open_regions()
        if not 0 < len(prints.shapes) - 2 * len(pairing.ops) < _FEW_LEFT:
            break
    return pairing


class _Matcher:
    def __init__(self, prints: Fingerprints) -> None:
        self.pairing = Pairing(prints.shapes)
        self.edited_blocks: list[Gap] = []
        self._ops, self._origins = self.pairing.ops, self.pairing.origins
        self._shapes, self._histories = prints.shapes, prints.histories

    def _unpaired(self, gap: Gap) -> Gap:
        ops, origins = self._ops, self._origins
        return [op for op in gap[0] if op not in ops], [op for op in gap[1] if op not in origins]

    def _pair(self, gap: Gap, pairs: Pairs) -> None:
        old, new = gap
        self.pairing.add([(old[one], new[other]) for one, other in pairs])

    def _line_up(
        self, places: list[Gap], label: Callable[[Operation], Hashable], *, by_sources: bool = False
    ) -> list[Gap]:
        """Pair the ops that have equal labels, in order. Gives the gaps that remain."""
        left = []
        for old, new in places:
            ours, theirs = list(map(label, old)), list(map(label, new))
            pairs = []
            if shared := set(ours).intersection(theirs):
                if by_sources:
                    ours = self.pairing.with_sources(old, ours, shared, are_old=True)
                    theirs = self.pairing.with_sources(new, theirs, shared, are_old=False)
                self._pair((old, new), pairs := aligned(ours, theirs))
            left += [(old[a], new[b]) for a, b in gaps(pairs, len(old), len(new))]
        return left

    # 1. From the root down

    def open_regions(self) -> None:
        pairing = self.pairing
        while pairing.unopened:
            holders, pairing.unopened = pairing.unopened, []
            for old in holders:
                for ours, theirs in zip(old.regions, self._ops[old].regions, strict=False):
                    blocks = self._like_blocks(ours, theirs)
                    for block, twin in blocks:
                        pairing.add_blocks(block, twin)
                    for block, twin in blocks:
                        self._match_ops(self._unpaired((block.operations, twin.operations)))

    def _like_blocks(self, old: Region, new: Region) -> list[tuple[Block, Block]]:
        entries = list(zip(old.blocks[:1], new.blocks[:1], strict=False))
        if len(old.blocks) < 2 or len(new.blocks) < 2:
            return entries
        if _branches(old) == _branches(new):
            return list(zip(old.blocks, new.blocks, strict=True))
        labels: list[Callable[[Block], Hashable]] = [
            lambda block: tuple(map(self._shapes.get, block.operations)),
            lambda block: tuple(map(_name, block.operations)),
            lambda block: (len(block.arguments), *map(_name, block.operations[-1:])),
            lambda block: None,
        ]
        return entries + line_up(old.blocks[1:], new.blocks[1:], labels)

    def _match_ops(self, whole: Gap) -> None:
        history, shape = self._histories.__getitem__, self._shapes.__getitem__
        if list(map(history, whole[0])) == list(map(history, whole[1])):
            self.pairing.add(zip(*whole, strict=True))
            return
        self.edited_blocks.append(whole)
        old, new = gap = self._unpaired(whole) if self._pair_symbols(whole) else whole
        unique = unique_pairs(list(map(history, old)), list(map(history, new)))
        self._pair(gap, unique)
        places = [(old[a], new[b]) for a, b in gaps(in_order(unique), len(old), len(new))]
        places = list(map(self._unpaired, places)) if unique else places
        places = self._line_up(places, shape, by_sources=True)
        for place in self._line_up(places, shape):
            self._pair_holders(place, is_same_place=True)
        self._pair_holders(gap, is_same_place=False)

    def _pair_symbols(self, gap: Gap) -> bool:
        old, new = ([op for op in ops if not op.results and symbol_name(op)] for ops in gap)
        pairs = unique_pairs(list(map(symbol_name, old)), list(map(symbol_name, new)))
        self._pair((old, new), pairs)
        return bool(pairs)

    def _pair_holders(self, gap: Gap, *, is_same_place: bool) -> None:
        """Ops with regions go by what they hold, the most alike first."""
        old, new = self._unpaired((_holders(gap[0]), _holders(gap[1])))
        if not old or not new:
            return
        is_large = len(old) * len(new) > _MOST_CANDIDATES
        if is_large:  # such as the functions of a module, all renamed
            self._pair((old, new), aligned(list(map(_outline, old)), list(map(_outline, new))))
        if is_same_place and (is_large or list(map(_title, old)) == list(map(_title, new))):
            self._line_up([self._unpaired((old, new))], _title)
        elif not is_large:
            contents = {op: self._contents(op) for op in old + new}
            scored = []
            for one, other in product(old, new):
                likeness = _likeness(contents[one], contents[other])
                is_namesake = _title(one) == _title(other)
                if likeness >= _ALIKE or (is_same_place and is_namesake):
                    scored.append((likeness + is_namesake, one, other))
            for _, one, other in sorted(scored, key=lambda each: -each[0]):
                if one not in self._ops and other not in self._origins:
                    self.pairing.add([(one, other)])

    def _contents(self, holder: Operation) -> Counter[Hashable]:
        inner = list(holder.walk())[1:]
        return Counter([*map(_name, inner), *map(self._shapes.get, inner)])

    # 2. Moves

    def find_moved(self, old: Operation, new: Operation) -> None:
        shapes, values = self._shapes, self.pairing.values
        theirs = _left_over(new, self._origins)
        for scope, ops in _left_over(old, self._ops).items():
            others = theirs.get(self._ops[scope], [])
            shared = set(map(shapes.get, ops)).intersection(map(shapes.get, others))
            waiting: dict[Hashable, Ops] = defaultdict(list)
            for op in reversed(others):
                if shapes[op] in shared:
                    waiting[shapes[op], *op.operand_list].append(op)
            for op in ops:
                if shapes[op] in shared and op not in self._ops:
                    twins = waiting.get((shapes[op], *map(values.get, op.operand_list)))
                    if twins and (twin := twins.pop()) not in self._origins:
                        self.pairing.add([(op, twin)])
                        self.open_regions()
            if shared:
                self._find_rehoused(self._unpaired((ops, others)))

    def _find_rehoused(self, gap: Gap) -> None:
        """Ops in a block that came or went, as when a loop is lowered, may take its arguments."""
        shape, blocks = self._shapes.__getitem__, self.pairing.blocks
        if evicted := [op for op in gap[0] if op.parent not in blocks]:
            self._line_up([(evicted, gap[1])], shape, by_sources=True)
        kept = self.pairing.taken_blocks
        if newcomers := [op for op in gap[1] if op.parent not in kept]:
            self._line_up([self._unpaired((gap[0], newcomers))], shape, by_sources=True)
        self.open_regions()

    # 3. Changes

    def pair_changed(self) -> None:
        self.open_regions()
        for old, new in self.edited_blocks:  # which grows meanwhile
            left = self._unpaired((old, new))
            if set(map(_name, left[0])).isdisjoint(map(_name, left[1])):
                continue
            positions = {op: at for at, op in enumerate(new)}
            twins = map(positions.get, map(self._ops.get, old))  # type: ignore[arg-type]
            stayed = in_order([(at, twin) for at, twin in enumerate(twins) if twin is not None])
            places = [self._unpaired((old[a], new[b])) for a, b in gaps(stayed, len(old), len(new))]
            if not any(op.regions for op in left[0]):
                places = self._line_up(places, _title, by_sources=True)
            self._line_up(places, _title)
            self._pair_by_operands(self._unpaired(left))
            self.open_regions()

    def _pair_by_operands(self, gap: Gap) -> None:
        """A move may have put a changed op out of its place."""
        old, new = ([op for op in ops if op.operand_list] for ops in gap)
        ours = [(op.name, *map(self.pairing.values.get, op.operand_list)) for op in old]
        self._pair((old, new), unique_pairs(ours, [(op.name, *op.operand_list) for op in new]))


def _branches(region: Region) -> list[list[int | None]]:
    """Its control flow: for each block, the positions of those that it leads to."""
    places = {block: at for at, block in enumerate(region.blocks)}
    return [
        [places.get(it) for op in block.operations[-1:] for it in op.successors] for block in places
    ]


def _holders(ops: Ops) -> Ops:
    return [op for op in ops if op.regions]


def _title(op: Operation) -> Hashable:
    """Two symbols of different names are not one op, unless they hold much the same."""
    return op.name if op.results else (op.name, symbol_name(op))


def _outline(op: Operation) -> Hashable:
    return tuple(map(_name, op.walk()))


def _likeness(one: Counter[Hashable], other: Counter[Hashable]) -> float:
    return 2 * (one & other).total() / (one.total() + other.total() or 1)


def _left_over(root: Operation, paired: dict[Operation, Operation]) -> dict[Operation, Ops]:
    """The ops without a twin, by the function around them. A function without a twin has none."""
    found: dict[Operation, Ops] = defaultdict(list)

    def visit(holder: Operation, scope: Operation) -> None:
        for region in holder.regions:
            for block in region.blocks:
                found[scope] += [op for op in block.operations if op not in paired]
                for op in _holders(block.operations):
                    if symbol_name(op) is None:
                        visit(op, scope)
                    elif op in paired:
                        visit(op, op)

    visit(root, root)
    return found
