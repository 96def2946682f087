"""What has been read of an op in custom form, by the names in its declaration."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from irtext.ir.building import lay_out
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

    def finish(self, reader: Reader) -> tuple[Operation, list[Use]]:
        """The op, and the mentions of its operands."""
        definition, types, attributes = self.definition, self.types, self.attributes
        if len(types) < len(definition.spans):
            definition.complete_types(types, self.operands, attributes)
        operand_types: list[Type] = []
        for name in definition.operands:
            group, group_types = self.operands.get(name, ()), types.get(name, ())
            if len(group) != len(group_types):
                raise reader.error(
                    "number of operands and types do not match: "
                    f"got {len(group)} operands and {len(group_types)} types",
                    group[0].start() if group else self.offset,
                )
            operand_types += group_types
        if self.regions:
            self._complete_regions(reader)
        uses, results, regions = lay_out(definition, self.operands, types, attributes, self.regions)
        operands = reader.scopes.resolve_all(uses, operand_types) if uses else ()
        op = Operation(
            definition.name,
            operands,
            results,
            attributes,
            regions,
            self.successors,
            definition=definition,
        )
        return op, uses

    def _complete_regions(self, reader: Reader) -> None:
        terminator = self.definition.implicit_terminator
        for name, regions in self.regions.items():
            for region in regions:
                if terminator:
                    self._ensure_terminator(reader, region, terminator)
                elif not region.blocks and self.definition.regions[name].min_blocks:
                    region.append(Block())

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
    count = definition.region_groups.fixed_count if definition else 0
    return Operation(name, regions=[Region([Block()]) for _ in range(count)], definition=definition)
