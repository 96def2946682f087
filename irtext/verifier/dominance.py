"""Whether a value is defined on every path to an operation that uses it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Block, Operation, Region, Value
from irtext.diagnostics import Error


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
    """The method of Lengauer and Tarjan, on the blocks' numbers. The entry is left out."""
    blocks, parents = _spanning_tree(entry)
    numbers = {block: number for number, block in enumerate(blocks)}
    predecessors: list[list[int]] = [[] for _ in blocks]
    for number, block in enumerate(blocks):
        for successor in _successors(block):
            predecessors[numbers[successor]].append(number)
    forest = _Forest(len(blocks))
    semi = forest.semidominators
    dominators = [0] * len(blocks)
    semidominated: list[list[int]] = [[] for _ in blocks]
    for number in range(len(blocks) - 1, 0, -1):
        semi[number] = min([semi[forest.least_above(each)] for each in predecessors[number]])
        semidominated[semi[number]].append(number)
        parent = forest.ancestors[number] = parents[number]
        while semidominated[parent]:
            each = semidominated[parent].pop()
            least = forest.least_above(each)
            dominators[each] = least if semi[least] < semi[each] else parent
    for number in range(1, len(blocks)):
        if dominators[number] != semi[number]:
            dominators[number] = dominators[dominators[number]]
    return {blocks[number]: blocks[dominators[number]] for number in range(1, len(blocks))}


def _spanning_tree(entry: Block) -> tuple[list[Block], list[int]]:
    """The blocks in depth-first order, and the number of each one's parent."""
    blocks: list[Block] = []
    parents: list[int] = []
    path = [0]
    for block in _depth_first(entry, _successors):
        if blocks and blocks[path[-1]] is block:
            path.pop()
        else:
            parents.append(path[-1])
            path.append(len(blocks))
            blocks.append(block)
    return blocks, parents


class _Forest:
    """The part of the spanning tree that has been dealt with. Walking a path shortens it."""

    def __init__(self, size: int) -> None:
        self.semidominators = list(range(size))
        self.ancestors = [-1] * size
        self._least = list(range(size))

    def least_above(self, start: int) -> int:
        """The block with the least semidominator on the way from `start` up to its root."""
        ancestors, least, semi = self.ancestors, self._least, self.semidominators
        path, number = [], start
        while ancestors[number] >= 0 and ancestors[ancestors[number]] >= 0:
            path.append(number)
            number = ancestors[number]
        for number in reversed(path):
            above = ancestors[number]
            if semi[least[above]] < semi[least[number]]:
                least[number] = least[above]
            ancestors[number] = ancestors[above]
        return least[start]


def not_dominated(user: Operation, value: Value) -> Error:
    position = user.operands.index(value)
    error = user.error(f"operand #{position} does not dominate this use", named=False)
    home, op = value.block, value.defining_op
    if home is user.parent:
        place = "in the same block"
    elif home and user.parent and home.parent is user.parent.parent:
        place = "in the same region"
    elif home and any(
        each.parent and each.parent.parent is home.parent for each in user.ancestors()
    ):
        place = "in a parent region"
    elif home and (holder := home.parent_op) and user.parent_op in list(holder.ancestors()):
        place = "in a child region"
    else:
        place = "neither in a parent nor in a child region"
    if op:
        return error.with_note(f"operand defined here (op {place})", *op.place)
    number = home.parent.blocks.index(home) if home and home.parent else 0
    anchor = home.operations[0] if home and home.operations else user
    note = f"operand defined as a block argument (block #{number} {place})"
    return error.with_note(note, *anchor.place)
