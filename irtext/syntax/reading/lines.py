"""Reads an op by copying an earlier one whose line differs only in the names of its values."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Final

from irtext.compiling import mypyc_attr
from irtext.core.dialect_names import CORE_DIALECTS
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Block, Operation, Signature, Value
from irtext.core.values.custom_syntax import UNKNOWN_TYPE
from irtext.core.values.nodes import Type
from irtext.syntax.cursor import SPACE, SUFFIX_ID
from irtext.syntax.memo import MEMOS_ARE_ON, Lasting, Memo
from irtext.syntax.reading.scopes import Use, agree_on_type

if TYPE_CHECKING:
    from irtext.syntax.reading.reader import Reader

# A result's name, the rest of the line, and enough of the next token to tell whether it could
# continue the op. A dotted word never can.
LINE: Final = re.compile(
    rf"(?:(%{SUFFIX_ID}) = |)([a-z\"].{{0,1000}}+)(?<!{{)\n{SPACE}(?=(\w++(?!\.)|\W?))"
).match
split_at_values: Final = re.compile(rf"(%{SUFFIX_ID}(?:#[0-9]++|))").split


class Pattern(Signature):
    """All that a line says besides the names."""

    __slots__ = (
        "attributes",
        "contexts",
        "definition",
        "merges",
        "name",
        "operands",
        "properties",
        "result_types",
    )

    def __init__(self, op: Operation, uses: Sequence[Use]) -> None:
        self.definition = op.definition
        self.name = op.name
        self.merges = op.has_trait(Trait.MERGES_OPERANDS)
        self.attributes = op.attribute_dict.copy()
        self.properties = op.stated_properties
        self.result_types = op.result_types
        self.operands: list[tuple[int, Type]] = []
        """Where each operand's name is in the split line, and its type."""
        in_text_order = sorted(uses, key=re.Match.start) if len(uses) > 1 else uses
        for position, use in enumerate(uses):
            type_ = (
                op.operand_list[position].type if op.definition or not op.syntax else UNKNOWN_TYPE
            )
            self.operands.append((2 * in_text_order.index(use) + 1, type_))
        self.contexts: set[str] = set()
        """The next tokens and default dialects with which the line was read as a whole op."""


_LASTING: Lasting[Pattern] = Lasting()


def is_repeatable(op: Operation, uses: Sequence[Use], pieces: list[str], follower: str) -> bool:
    """For an op that was read from one line, which is split into `pieces` at its values."""
    return (
        MEMOS_ARE_ON
        and not op.regions
        and not op.successors
        and (op.definition is None or op.definition.is_cached)
        and (follower != "%" or pieces != [op.name])  # that may start an operand or a result
        and 2 * len(uses) + 1 == len(pieces)
    )


@mypyc_attr(allow_interpreted_subclasses=True)
class LineReader:
    """Leaves anything unusual, a fault above all, to the `Reader`, which alone knows syntax."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._memo = Memo(_LASTING)
        reader.memos.append(self._memo)

    def fill(self, block: Block, stops: tuple[str, ...]) -> None:
        """Read ops into the block, up to a token that starts with one of `stops` or the end."""
        reader, lasting, local = self._reader, self._memo.lasting, self._memo.local
        text = reader.text
        while True:
            line = LINE(text, reader.pos)
            if line is None:
                if text.startswith(stops, reader.pos) or reader.at_end:
                    return
                reader.operation(block)
                continue
            result, body, follower = line.groups()
            end = line.end()
            if body[-1] == ")" and (cut := body.rfind(" loc(")) > 0 and "//" not in body[:cut]:
                body, follower, end = body[:cut], "loc", line.start(2) + cut + 1
            pieces = split_at_values(body)
            spelling = "\n".join(pieces[::2])  # a line has no line break of its own
            context = follower + reader.default_dialect
            pattern = lasting.get(spelling) or local.get(spelling)
            if (
                pattern
                and context in pattern.contexts
                and (pattern.definition or self.is_whole_op(pattern, result, end))
            ):
                op = self._copy(pattern, pieces, result, block)
                if op:
                    op.offset = line.start(2)
                    reader.pos = end
                    if follower == "loc":
                        reader.locate_by_trailer(op)
                    continue
            op, uses, op_end = reader.operation(block)
            if op_end == end and is_repeatable(op, uses, pieces, follower):
                pattern = pattern or self._learn(spelling, op, uses)
                if pattern.name == op.name:  # not so if the default dialect has changed its meaning
                    pattern.contexts.add(context)
                    op.signature = pattern

    def is_whole_op(self, pattern: Pattern, result: str | None, end: int) -> bool:
        """For an op without a declaration. In generic form, the pattern tells all."""
        return True

    def _learn(self, spelling: str, op: Operation, uses: Sequence[Use]) -> Pattern:
        pattern = Pattern(op, uses)
        # Another chunk may refuse an unregistered op, or know any other dialect otherwise.
        may_last = op.definition is not None and op.dialect in CORE_DIALECTS
        self._memo.add(spelling, pattern, may_last=may_last)
        return pattern

    def _copy(
        self, pattern: Pattern, pieces: list[str], result: str | None, block: Block
    ) -> Operation | None:
        scopes = self._reader.scopes
        values = scopes.values
        operands = []
        for place, type_ in pattern.operands:
            value = values.get(pieces[place])
            if value is None or (value.type is not type_ and not agree_on_type(value, type_)):
                return None
            operands.append(value)
        if pattern.merges and len(set(operands)) != len(operands):
            return None
        if result and (len(pattern.result_types) != 1 or result in values or scopes.awaited):
            return None
        # This is `Operation.__init__` less the work that the pattern has done.
        op = Operation.__new__(Operation)
        op.name = pattern.name
        op.definition = pattern.definition
        op.operand_list = operands
        op.attribute_dict = pattern.attributes  # `op.attributes` gives each op its own
        op.stated_properties = pattern.properties
        op.regions = op.successors = ()
        op.held_location = None
        op.signature = pattern
        op.source = self._reader.source
        op.parent = block
        block.operations.append(op)
        if result:
            values[result] = value = Value(pattern.result_types[0], op)
            scopes.defined_here.append(result)
            op.results = [value]
        else:
            op.results = [Value(type_, op) for type_ in pattern.result_types]
        return op
