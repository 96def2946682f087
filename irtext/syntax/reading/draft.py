"""What has been read of an op in custom form, by the names in its declaration."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from irtext.core.declarations.definition import OpDefinition
from irtext.core.tree.assembly import assemble
from irtext.core.tree.operations import Block, Operation, Region
from irtext.core.values.nodes import Attribute, Type
from irtext.syntax.reading.scopes import Use

if TYPE_CHECKING:
    from irtext.syntax.reading.reader import Reader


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
        uses: list[Use] = []
        operand_types: list[Type] = []
        for name in definition.operands:
            group, group_types = self.operands.get(name, ()), types.get(name, ())
            if len(group) != len(group_types):
                raise reader.error(
                    "number of operands and types do not match: "
                    f"got {len(group)} operands and {len(group_types)} types",
                    group[0].start() if group else self.offset,
                )
            uses += group
            operand_types += group_types
        operands = reader.scopes.resolve_all(uses, operand_types) if uses else ()
        op = assemble(
            definition,
            operands,
            self.operands,
            types,
            attributes,
            self.regions,
            self.successors,
            reader.source,
            self.offset,
        )
        return op, uses

    def implied(self, reader: Reader, op: Operation) -> Operation:
        """Give an op that the custom form implies the position of the op that implies it."""
        op.source, op.offset = reader.source, self.offset
        return op
