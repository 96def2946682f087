"""Whether a value is defined on every path to an operation that uses it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from irtext.ir.definition import Trait
from irtext.ir.operations import Block, Operation, Region, Value


class Dominance:
    """Settles the uses that do not simply follow their definition in the same or an entry block."""

    def __init__(self) -> None:
        self._trees: dict[Region, dict[Block, tuple[int, int]]] = {}

    def allows(self, value: Value, user: Operation) -> bool:
        home = value.block
        if home is None or home.parent is None:
            return False
        if user.parent and user.parent.parent and user.parent not in self._tree(user.parent.parent):
            return True  # code that cannot be reached may use anything
        blocks = (op.parent for op in (user, *user.ancestors()))
        block = next((each for each in blocks if each and each.parent is home.parent), None)
        if block is None:
            return False
        if block is home:
            return _is_graph(home.parent)
        tree = self._tree(home.parent)
        if block not in tree:
            return True
        return home in tree and tree[home][0] < tree[block][0] < tree[home][1]

    def _tree(self, region: Region) -> dict[Block, tuple[int, int]]:
        """When a walk of the dominator tree enters and leaves each block that can be reached."""
        if region not in self._trees:
            entry = region.blocks[0]
            children: dict[Block, list[Block]] = {}
            for block, dominator in _immediate_dominators(entry).items():
                children.setdefault(dominator, []).append(block)
            entered: dict[Block, int] = {}
            tree = self._trees[region] = {}
            for time, block in enumerate(_depth_first(entry, lambda b: children.get(b, ()))):
                if entered.setdefault(block, time) != time:
                    tree[block] = (entered[block], time)
        return self._trees[region]


def _is_graph(region: Region) -> bool:
    owner = region.parent
    if len(region.blocks) > 1 or owner is None:
        return False
    return owner.definition is None or owner.has_trait(Trait.GRAPH_REGIONS)


def _successors(block: Block) -> Sequence[Block]:
    return block.operations[-1].successors if block.operations else ()


def _depth_first(root: Block, edges: Callable[[Block], Sequence[Block]]) -> Iterator[Block]:
    """Yields each block twice: on entering it and on leaving it."""
    seen = {root}
    stack = [(root, iter(edges(root)))]
    yield root
    while stack:
        block = next((each for each in stack[-1][1] if each not in seen), None)
        if block is None:
            yield stack.pop()[0]
        else:
            seen.add(block)
            stack.append((block, iter(edges(block))))
            yield block


def _immediate_dominators(entry: Block) -> dict[Block, Block]:
    """The iterative method of Cooper, Harvey and Kennedy. The entry is left out."""
    finished = {block: time for time, block in enumerate(_depth_first(entry, _successors))}
    order = sorted(finished, key=finished.__getitem__, reverse=True)
    predecessors: dict[Block, list[Block]] = {block: [] for block in order}
    for block in reversed(order):  # deepest first, so that a wide join climbs the tree only once
        for successor in _successors(block):
            predecessors[successor].append(block)
    dominators = {entry: entry}

    def common(a: Block, b: Block) -> Block:
        while a is not b:
            if finished[a] < finished[b]:
                a = dominators[a]
            else:
                b = dominators[b]
        return a

    changed = True
    while changed:
        changed = False
        for block in order[1:]:
            best, *others = (each for each in predecessors[block] if each in dominators)
            for other in others:
                best = common(best, other)
            changed |= dominators.get(block) is not best
            dominators[block] = best
    del dominators[entry]
    return dominators
