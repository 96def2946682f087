"""The one comparison of trees: the same ops, types, attributes and data flow."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping
from typing import Any

from irtext.core.tree.operations import Block, Operation, Region, Value
from irtext.core.values.attributes import DistinctAttr
from irtext.core.values.custom_syntax import UNKNOWN_TYPE, Role
from irtext.core.values.nodes import Node, Type, bottom_up, swap

Parts = tuple[Any, ...]
"""Values and plain data, in nested tuples."""
Counterparts = dict[Value | Block, Value | Block]


def equivalent(a: Operation, b: Operation, *, locations: bool = False) -> bool:
    """Whether two ops have the same ops, types, attributes and data flow.

    The names of values, blocks, aliases and resources do not count, and locations only on request.
    A value or block from outside the two ops is equal to itself alone.
    """
    for each in (a, b):
        if not isinstance(each, Operation):
            raise TypeError(f"expected an Operation, not {type(each).__name__}")
    return not any(Comparison(locations=locations).differing(a, b))


def own_parts(op: Operation) -> Parts:
    """All but the op's location, which values and blocks it uses, and what its regions hold."""
    attributes, definition = op.attribute_dict, op.definition
    if definition and definition.derived_attributes:
        attributes = attributes | definition.derived_attributes(op)
    declared = definition.attributes if definition else {}
    stated = [
        (name, value)
        for name, value in sorted(attributes.items())
        if name not in declared or value is not declared[name].default
    ]
    types: Parts = tuple(op.operand_types), tuple(op.result_types)
    if definition is None and op.syntax:  # its text has its types, and a value only what users say
        types = len(op.operand_list), len(op.results)
    return op.name, types, tuple(stated), op.stated_properties, len(op.regions), len(op.successors)


def stated_argument_types(block: Block) -> list[Type]:
    """An unknown op may name an argument and leave its type to the users, which may come and go."""
    op, region = block.parent_op, block.parent
    if op and op.syntax and region and block is region.blocks[0]:
        number = op.regions.index(region)
        if op.syntax.argument_names(number):
            places = op.syntax.placeholders(Role.ARGUMENT_TYPE)
            typed = {each.index for each in places if each.region == number}
            return [
                it if at in typed else UNKNOWN_TYPE for at, it in enumerate(block.argument_types)
            ]
    return block.argument_types


def used_by(op: Operation) -> list[Value | Block]:
    return [*op.operand_list, *op.successors]


class Keys:
    """Gives one key to all values that mean the same, whichever text they are from.

    A key leaves out which `distinct` attribute is which, since only a pairing can tell that.
    """

    def __init__(self) -> None:
        self.leading_to_distinct: dict[Node | Parts, list[Node]] = {}
        """For what is or holds a `distinct` attribute, those of its values that do so too."""
        self._keys: dict[Node | Parts, Hashable] = {}
        self._by_meaning: dict[Parts, Hashable] = {}
        self._seen: set[Node] = set()

    def of(self, subject: Node | Parts) -> Hashable:
        """For a value, or for parts such as `own_parts(op)`. Keys of other `Keys` are unequal."""
        if key := self._keys.get(subject):
            return key
        if isinstance(subject, Node):
            for value in bottom_up(subject, self._seen):
                self._enter(value, value.compared_parts())
        else:
            self._enter(subject, subject)
        return self._keys[subject]

    def _enter(self, subject: Node | Parts, parts: Parts) -> None:
        leading: list[Node] = []

        def key_of(value: Node) -> Hashable:
            key = self.of(value)
            if value in self.leading_to_distinct:
                leading.append(value)
            return key

        self._keys[subject] = self._by_meaning.setdefault(swap(parts, Node, key_of), object())
        if leading or isinstance(subject, DistinctAttr):
            self.leading_to_distinct[subject] = leading


class Comparison:
    """Goes through two trees side by side. A subclass may say what counts of an op or a block."""

    def __init__(
        self, outside: Mapping[Value | Block, Value | Block] | None = None, locations: bool = False
    ) -> None:
        """`outside` gives the counterparts of what is defined around the first tree."""
        self.keys = Keys()
        self._outside, self._locations = outside or {}, locations
        self._paired: set[tuple[Node | Parts, Node | Parts]] = set()
        self._partners: tuple[dict[object, object], dict[object, object]] = {}, {}

    def differing(self, a: Operation | Region, b: Operation | Region) -> Iterator[Operation]:
        """The ops of `a` that `b` has otherwise, without those within them."""
        within: Counterparts = {}
        alike: list[tuple[Operation, Operation]] = []
        pending: list[tuple[Any, Any]] = [(a, b)]
        while pending:
            one, other = pending.pop()
            if isinstance(one, Operation):
                within.update(zip(one.results, other.results, strict=False))
                if not self.are_ops_alike(one, other):
                    yield one
                    continue
                alike.append((one, other))
                pending += zip(one.regions[::-1], other.regions[::-1], strict=True)
            elif _lengths(one) != _lengths(other):
                yield one.parent
            else:
                for block, twin in zip(one.blocks[::-1], other.blocks[::-1], strict=True):
                    if not self.are_arguments_alike(block, twin):
                        yield one.parent
                    within[block] = twin
                    within.update(zip(block.arguments, twin.arguments, strict=False))
                    pending += zip(block.operations[::-1], twin.operations[::-1], strict=True)
        for op, twin in alike:  # last, since a use may stand ahead of its definition
            found = [within.get(each) or self._outside.get(each, each) for each in self.uses(op)]
            if found != self.uses(twin):
                yield op

    def uses(self, op: Operation) -> list[Value | Block]:
        return used_by(op)

    def are_ops_alike(self, a: Operation, b: Operation) -> bool:
        is_placed_alike = not self._locations or self.are_alike(a.location, b.location)
        return is_placed_alike and self.are_alike(own_parts(a), own_parts(b))

    def are_arguments_alike(self, a: Block, b: Block) -> bool:
        one, other = (
            (
                *stated_argument_types(block),
                *(it.location for it in block.arguments if self._locations),
            )
            for block in (a, b)
        )
        return self.are_alike(one, other)

    def are_alike(self, a: Node | Parts, b: Node | Parts) -> bool:
        """Two `distinct` attributes that meet become partners, and then equal no other."""
        if self.keys.of(a) != self.keys.of(b):
            return False
        leading, (forth, back) = self.keys.leading_to_distinct, self._partners
        pending: list[tuple[Node | Parts, Node | Parts]] = [(a, b)] if a in leading else []
        met: set[tuple[Node | Parts, Node | Parts]] = set()
        while pending:
            one, other = pair = pending.pop()
            if isinstance(one, DistinctAttr) and (
                forth.setdefault(one, other) is not other or back.setdefault(other, one) is not one
            ):
                return False
            if pair not in self._paired and pair not in met:
                met.add(pair)
                pending += zip(leading[one], leading[other], strict=True)
        self._paired |= met  # only now, so that a pair which fails also fails the next time
        return True


def _lengths(region: Region) -> list[int]:
    return [len(block.operations) for block in region.blocks]
