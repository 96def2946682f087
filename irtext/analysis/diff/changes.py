"""What differs between paired ops, as plain data. The `Comparison` of `equivalent` judges it."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count, zip_longest
from typing import Any, Literal, NamedTuple

from irtext.analysis.diff.constants import summed_up
from irtext.analysis.diff.fingerprints import Fingerprints
from irtext.analysis.diff.heirs import find_heirs
from irtext.analysis.diff.pairing import Pairing
from irtext.analysis.diff.sequences import aligned, in_order
from irtext.analysis.regions import blocks_of, owner_of
from irtext.core.tree.equivalence import Comparison, Parts
from irtext.core.tree.operations import Block, Operation, Value
from irtext.core.values.attributes import DictionaryAttr
from irtext.core.values.custom_syntax import CustomSyntax
from irtext.core.values.elements import ElementsAttr
from irtext.core.values.nodes import Type

Kind = Literal["added", "removed", "changed", "moved"]


class Part(NamedTuple):
    """What differs in an op. `old` or `new` is None if only one of the two ops has it."""

    kind: Literal[
        "operand", "successor", "type", "attribute", "arguments", "regions", "text", "location"
    ]
    """`type` is that of a result, or one in an unknown op's syntax. The rest of that is `text`."""
    name: int | str | None = None
    """The position of an operand, successor or result, or the name of an attribute."""
    old: Any = None
    new: Any = None
    summary: str = ""
    """How two large constants differ."""


class Change(NamedTuple):
    """An added op has no `old`, and a removed one no `new`. Either stands for all within it."""

    kind: Kind
    old: Operation | None
    new: Operation | None
    parts: tuple[Part, ...] = ()
    """What differs in an op that has changed, or has moved and changed."""
    heirs: tuple[Value, ...] = ()
    """The values of the new tree that the users of a removed op now take."""
    takes_over: tuple[Value, ...] = ()
    """The values of the new tree whose former users all take an added op's results instead."""

    @property
    def op(self) -> Operation:
        """The new op or, if it was removed, the old one."""
        return self.new or self.old  # type: ignore[return-value]


class Judge:
    """Turns a pairing into changes, in the order of the new tree."""

    def __init__(
        self, pairing: Pairing, prints: Fingerprints, comparison: Comparison, locations: bool
    ) -> None:
        self._pairing, self._parts = pairing, prints.parts
        self._comparison, self._locations = comparison, locations
        self._own: dict[tuple[int, int], tuple[Part, ...] | None] = {}
        """What differs in each pair of `own_parts` so far, or None if they are alike."""
        value_of = pairing.values.get
        self._rewired = {
            op: None
            for op, twin in pairing.ops.items()
            if [*map(value_of, op.operand_list)] != twin.operand_list
        }
        self._heirs = find_heirs(pairing, self._rewired, prints.parts)
        self._relieved: dict[Operation | Block, tuple[Value, ...]] = {}
        for value, heir in self._heirs.items():
            if twin := value_of(value):
                self._relieved[heir.owner] = (*self._relieved.get(heir.owner, ()), twin)
        self._changed: set[Operation | Block] = set()
        self.changes: list[Change] = []

    def visit(self, old: Operation, new: Operation, *, is_moved: bool = False) -> None:
        if old.name != new.name:
            self.changes += Change("removed", old, None), Change("added", None, new)
        elif (parts := self._differences(old, new)) or is_moved:
            self.changes.append(Change("moved" if is_moved else "changed", old, new, parts))
            if parts:
                self._changed.add(old)
        if old.regions or new.regions:
            twins = {self._pairing.blocks.get(block): block for block in blocks_of(old)}
            for block in blocks_of(new):
                if block in twins:
                    self._visit_blocks(twins[block], block)
                else:
                    self._visit_added(block.operations, is_told=False)
            for block in blocks_of(old):
                if block not in self._pairing.blocks:
                    self._visit_removed(block.operations)

    def _visit_blocks(self, old: Block, new: Block) -> None:
        ops, ours, theirs = self._pairing.ops, old.operations, new.operations
        parts, own, rewired = self._parts, self._own, self._rewired
        places = dict(zip(theirs, count()))
        twins = map(places.get, map(ops.get, ours))  # type: ignore[arg-type]
        stayed = in_order([(at, place) for at, place in enumerate(twins) if place is not None])
        old_start = new_start = 0
        for one, other in stayed:
            if one > old_start or other > new_start:
                self._visit_removed(ours[old_start:one])
                self._visit_added(theirs[new_start:other], is_told=False)
            op, twin = ours[one], theirs[other]
            is_plain = not (op.regions or op.successors or op in rewired or self._locations)
            if not (is_plain and own.get((id(parts[op]), id(parts[twin])), ()) is None):
                self.visit(op, twin)
            old_start, new_start = one + 1, other + 1
        self._visit_removed(ours[old_start:])
        self._visit_added(theirs[new_start:], is_told=False)

    def _visit_removed(self, ops: list[Operation]) -> None:
        for op in ops:
            if op not in self._pairing.ops:
                heirs: tuple[Value, ...] = ()
                for result in op.results:
                    if heir := self._heirs.get(result):
                        heirs += (heir,)
                self.changes.append(Change("removed", op, None, (), heirs))

    def _visit_added(self, ops: list[Operation], *, is_told: bool) -> None:
        """`is_told` if they are within an added op."""
        for op in ops:
            if origin := self._pairing.origins.get(op):
                self.visit(origin, op, is_moved=True)
                continue
            if not is_told:
                self.changes.append(Change("added", None, op, (), (), self._relieved.get(op, ())))
            for block in blocks_of(op) if op.regions else ():
                self._visit_added(block.operations, is_told=True)

    # One pair

    def _differences(self, old: Operation, new: Operation) -> tuple[Part, ...]:
        parts: tuple[Part, ...] = ()
        if old in self._rewired:
            parts += tuple(self._operands(old, new))
        ours, theirs = self._parts[old], self._parts[new]
        pair = id(ours), id(theirs)
        if pair not in self._own:
            is_alike = self._comparison.are_alike(ours, theirs)
            self._own[pair] = None if is_alike else tuple(self._own_differences(ours, theirs))
        if (own := self._own[pair]) is not None:
            parts += own
            parts = parts or tuple(self._retyped_operands(old, new))
        if old.successors or new.successors:
            for at, (one, other) in enumerate(zip_longest(old.successors, new.successors)):
                if self._pairing.blocks.get(one, one) is not other:
                    parts += (Part("successor", at, one, other),)
        if old.regions or new.regions:
            parts += tuple(self._regions(old, new))
        if self._locations and not self._comparison.are_alike(old.location, new.location):
            parts += (Part("location", None, old.location, new.location),)
        return parts

    def _operands(self, old: Operation, new: Operation) -> Iterator[Part]:
        values, ours, theirs = self._pairing.values, old.operand_list, new.operand_list
        expected = [self._heirs.get(it) or values.get(it) or it for it in ours]
        if len(ours) == len(theirs):
            for at, value in enumerate(theirs):
                if expected[at] is not value:
                    yield Part("operand", at, ours[at], value)
            return
        kept = dict(aligned(expected, theirs))
        taken = set(kept.values())
        yield from (Part("operand", at, it, None) for at, it in enumerate(ours) if at not in kept)
        yield from (Part("operand", at, None, v) for at, v in enumerate(theirs) if at not in taken)

    def _retyped_operands(self, old: Operation, new: Operation) -> Iterator[Part]:
        """A new type is told where the value is defined, unless only its users spell it."""
        for at, (ours, theirs) in enumerate(zip(old.operand_list, new.operand_list, strict=True)):
            holder = owner_of(ours)
            is_told = holder in self._changed or self._pairing.values.get(ours) is not theirs
            twin = self._pairing.ops.get(holder) if holder else None
            if is_told or (holder and twin and holder.name != twin.name):
                continue
            if not self._are_alike(ours.type, theirs.type):
                yield Part("operand", at, ours, theirs)

    def _are_alike(self, old: Any, new: Any) -> bool:
        return self._comparison.are_alike((old,), (new,))

    def _own_differences(self, old: Parts, new: Parts) -> Iterator[Part]:
        _, (_, our_types), our_attributes, ours, _, _ = old
        _, (_, their_types), their_attributes, theirs, _, _ = new
        if isinstance(our_types, tuple) and isinstance(their_types, tuple):
            for at, (one, other) in enumerate(zip_longest(our_types, their_types)):
                if not self._are_alike(one, other):
                    yield Part("type", at, one, other)
        elif our_types != their_types and type(ours) is type(theirs):  # counts, for unknown ops
            yield Part("type")
        yield from self._attributes(dict(our_attributes), dict(their_attributes))
        if self._are_alike(ours, theirs):
            return
        if isinstance(ours, DictionaryAttr) and isinstance(theirs, DictionaryAttr):
            yield from self._attributes(dict(ours.entries), dict(theirs.entries))
        elif self._are_alike(_without_types(ours), _without_types(theirs)):
            yield Part("type")
        else:
            pairs = zip(_constants_in(ours), _constants_in(theirs), strict=False)
            told = (summed_up(*pair) for pair in pairs if not self._are_alike(*pair))
            yield Part("text", None, ours, theirs, "; ".join(filter(None, told)))

    def _attributes(self, old: dict[str, Any], new: dict[str, Any]) -> Iterator[Part]:
        for name in sorted(old | new):
            one, other = old.get(name), new.get(name)
            if not self._are_alike(one, other):
                yield Part("attribute", name, one, other, summed_up(one, other))

    def _regions(self, old: Operation, new: Operation) -> Iterator[Part]:
        blocks = self._pairing.blocks
        ours = [list(map(blocks.get, region.blocks)) for region in old.regions]
        if ours != [region.blocks for region in new.regions]:
            yield Part("regions", None, old.regions, new.regions)
        for block in blocks_of(old):
            twin = blocks.get(block)
            if twin and not self._comparison.are_arguments_alike(block, twin):
                yield Part("arguments", None, block, twin)


def _without_types(properties: object) -> object:
    if not isinstance(properties, CustomSyntax):
        return properties
    return tuple([it for it in properties.compared_parts() if not isinstance(it, Type)])


def _constants_in(properties: object) -> list[ElementsAttr]:
    values = properties.values if isinstance(properties, CustomSyntax) else []
    return [each for each in values if isinstance(each, ElementsAttr)]
