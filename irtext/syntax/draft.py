"""What has been read of an op in custom form, by the names in its declaration."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from irtext.ir.building import assemble
from irtext.ir.definition import OpDefinition
from irtext.ir.nodes import Attribute, Type
from irtext.ir.operations import Block, Operation, Region
from irtext.ir.registry import find_op
from irtext.syntax.scopes import Use

if TYPE_CHECKING:
    from irtext.syntax.reader import Reader


class Draft:
    """A parser fills this in. Groups that it leaves out are empty, and types that follow from the
    declaration are inferred. Segment sizes, defaults and implicit terminators are added too.
    """

    __slots__ = ("attributes", "definition", "offset", "operands", "regions", "successors", "types")

    def __init__(self, definition: OpDefinition, offset: int) -> None:
        self.definition = definition
        self.offset = offset
        """Where the op's name stands."""
        self.operands: dict[str, Sequence[Use]] = {}
        self.types: dict[str, Sequence[Type]] = {}
        """Of operand groups and result groups alike."""
        self.attributes: dict[str, Attribute] = {}
        self.regions: dict[str, Sequence[Region]] = {}
        self.successors: list[Block] = []

    def finish(self, reader: Reader) -> Operation:
        definition, types = self.definition, self.types
        if len(types) < len(definition.operands) + len(definition.results):
            definition.complete_types(types, self.operands, self.attributes)
        resolve = reader.scopes.resolve
        operands = {}
        for name in definition.operands:
            uses, group_types = self.operands.get(name, ()), types.get(name, ())
            if len(uses) != len(group_types):
                raise reader.error(
                    "number of operands and types do not match: "
                    f"got {len(uses)} operands and {len(group_types)} types",
                    uses[0].start() if uses else self.offset,
                )
            operands[name] = list(map(resolve, uses, group_types))
        for name, regions in self.regions.items():
            for region in regions:
                if definition.implicit_terminator:
                    self._ensure_terminator(reader, region, definition.implicit_terminator)
                elif not region.blocks and definition.regions[name].min_blocks:
                    region.append(Block())
        return assemble(definition, operands, types, self.attributes, self.regions, self.successors)

    def _ensure_terminator(self, reader: Reader, region: Region, name: str) -> None:
        block = region.blocks[-1] if region.blocks else region.append(Block())
        last = block.operations[-1].definition if block.operations else None
        if last is None or not last.is_terminator:
            block.append(self.implied(reader, _plain_terminator(name)))

    def implied(self, reader: Reader, op: Operation) -> Operation:
        """Give an op that the custom form implies the position of the op that implies it."""
        op.source, op.offset = reader.source, self.offset
        return op


def _plain_terminator(name: str) -> Operation:
    """One such as `scf.forall.in_parallel` has an empty block of its own."""
    definition = find_op(name)
    return Operation(
        name, regions=[Region([Block()]) for _ in definition.regions] if definition else ()
    )
