"""Compares the ops of two trees whose types and attributes are the same objects."""

from __future__ import annotations

from collections.abc import Iterator

from irtext.core.tree.operations import Block, Operation, Region, Value
from irtext.core.values.affine import IntegerSet
from irtext.core.values.elements import SparseElementsAttr
from irtext.core.values.locations import UNKNOWN_LOCATION, Location
from irtext.core.values.nodes import Attribute

Counterparts = dict[Value | Block, Value | Block]


def is_alike(new: Operation, old: Operation, *, as_printed: bool = False) -> bool:
    """Apart from which values and blocks they use, their locations and what their regions hold."""
    stated = _printed if as_printed else _stated
    return (
        new.name == old.name
        and new.result_types == old.result_types
        and new.operand_types == old.operand_types
        and new.stated_properties is old.stated_properties
        and (len(new.regions), len(new.successors)) == (len(old.regions), len(old.successors))
        and (new.attributes == old.attributes or stated(new) == stated(old))
    )


def _stated(op: Operation) -> dict[str, Attribute]:
    """Those that the generic form has, less the defaults."""
    declared = op.definition.attributes if op.definition else {}
    derive = op.definition.derived_attributes if op.definition else None
    return {
        name: value
        for name, value in (op.attributes | derive(op) if derive else op.attributes).items()
        if name not in declared or value is not declared[name].default
    }


def _printed(op: Operation) -> dict[str, object]:
    """Some values, such as a set without constraints, read back as another that means the same."""
    return {
        name: str(value) if isinstance(value, IntegerSet | SparseElementsAttr) else value
        for name, value in _stated(op).items()
    }


def used_by(op: Operation) -> list[Value | Block]:
    return [*op.operands, *op.successors]


def stated_location(holder: Operation | Value) -> Location | None:
    found = holder.origin if isinstance(holder, Value) else holder.stated_location
    return found if isinstance(found, Location) else None


def has_same_location(new: Operation | Value, old: Operation | Value) -> bool:
    return (stated_location(new) or UNKNOWN_LOCATION) is (stated_location(old) or UNKNOWN_LOCATION)


def has_same_arguments(new: Block, old: Block) -> bool:
    return new.argument_types == old.argument_types and all(
        map(has_same_location, new.arguments, old.arguments)
    )


def differing_ops(new: Operation, old: Operation) -> Iterator[Operation]:
    """The ops of `new` that `old` has otherwise. Of two modules, the locations do not count."""
    comparison = Comparison({}, as_printed=True)
    comparison.ops(new, old)
    return comparison.differing()


class Comparison:
    """`outside` gives the counterparts of what is defined around the parts that are compared."""

    def __init__(self, outside: Counterparts, *, as_printed: bool = False) -> None:
        self._outside, self._as_printed = outside, as_printed
        self._within: Counterparts = {}
        self._pairs: list[tuple[Operation, Operation]] = []
        self._differing: list[Operation] = []

    def ops(self, new: Operation, old: Operation) -> None:
        self._within.update(zip(new.results, old.results, strict=False))
        is_placed_alike = not new.parent or not new.stated_location or has_same_location(new, old)
        if not is_alike(new, old, as_printed=self._as_printed) or not is_placed_alike:
            self._differing.append(new)
            return
        self._pairs.append((new, old))
        for new_region, old_region in zip(new.regions, old.regions, strict=True):
            self.regions(new_region, old_region)

    def regions(self, new: Region, old: Region) -> None:
        assert new.parent
        if [len(each.operations) for each in new.blocks] != [len(b.operations) for b in old.blocks]:
            self._differing.append(new.parent)
            return
        for new_block, old_block in zip(new.blocks, old.blocks, strict=True):
            if not has_same_arguments(new_block, old_block):
                self._differing.append(new.parent)
            self._within[new_block] = old_block
            self._within.update(zip(new_block.arguments, old_block.arguments, strict=False))
            for new_op, old_op in zip(new_block.operations, old_block.operations, strict=True):
                self.ops(new_op, old_op)

    def differing(self) -> Iterator[Operation]:
        yield from self._differing
        for new, old in self._pairs:
            found = [self._within.get(each) or self._outside.get(each) for each in used_by(new)]
            if found != used_by(old):
                yield new
