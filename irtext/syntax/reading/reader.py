"""Reads operations, blocks and regions."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Final

from irtext.compiling import mypyc_attr
from irtext.core.context.registry import find_op
from irtext.core.declarations.definition import Groups, OpDefinition
from irtext.core.tree.operations import Block, Metadata, Operation, Region, Value
from irtext.core.values.attributes import DictionaryAttr
from irtext.core.values.elements import DenseArrayAttr
from irtext.core.values.locations import Location
from irtext.core.values.nodes import Attribute, Type
from irtext.core.values.types import FunctionType, i32
from irtext.diagnostics import Error, Source
from irtext.syntax.cursor import BARE_ID, SPACE, SUFFIX_ID, Token, cached_token, lazy_token, token
from irtext.syntax.reading.draft import Draft
from irtext.syntax.reading.lines import LineReader
from irtext.syntax.reading.metadata import read_metadata
from irtext.syntax.reading.scopes import Scopes, Use
from irtext.syntax.reading.undeclared import (
    check_may_be_undeclared,
    unknown_custom_op,
    with_hint_for_old_syntax,
)
from irtext.syntax.reading.values import ValueReader

_NAME_AND_NUMBER = rf"(%{SUFFIX_ID})(?:{SPACE}#([0-9]++)|)"
_USE: Final = token(_NAME_AND_NUMBER)
_USE_IN_LIST: Final = re.compile(rf"({_NAME_AND_NUMBER}){SPACE}(,{SPACE}|)").match
_RESULTS = lazy_token(rf"(%{SUFFIX_ID})(?:{SPACE}:{SPACE}(0x[0-9a-fA-F]++|[0-9]++))?")
_ONE_RESULT: Final = token(rf"(%{SUFFIX_ID}) =")
_OP_NAME: Final = token(BARE_ID)
_NAME_AND_COLON: Final = token(rf"(%{SUFFIX_ID}):")
_LABEL = lazy_token(rf"\^{SUFFIX_ID}")
_LOCATION_ALIAS: Final = rf"loc{SPACE}\({SPACE}(#{SUFFIX_ID}){SPACE}\)"
_BLOCK_ENDS: Final = ("}", "^")
_at_location = re.compile(r"loc(?![A-Za-z0-9_$.])").match


class Argument:
    """An argument of a region's entry block, which a custom form names ahead of the region."""

    __slots__ = ("location", "name", "type")

    def __init__(self, name: Use, type: Type, location: Location | Use | None = None) -> None:
        self.name = name
        self.type = type
        self.location = location
        """A token if it is an alias that is defined further on."""


@mypyc_attr(allow_interpreted_subclasses=True)
class Reader(ValueReader):
    """The cursor that an op's `parse` function gets."""

    def __init__(self, source: Source, *, allow_unregistered: bool = False) -> None:
        super().__init__(source, allow_unregistered=allow_unregistered)
        self.scopes = Scopes(self)
        self.default_dialect = "builtin"
        self.fill = LineReader(self).fill
        self.resumptions: list[int] = []
        """Where ops start at the top level, for the `Outline`."""
        self.op_without_parser: str | None = None
        """The declared op at which reading stopped, since its parser is C++."""
        self._late_locations: list[tuple[Operation | Value, Use]] = []

    def optional_use(self) -> Use | None:
        found = _USE(self.text, self.pos)
        if found:
            self.pos = found.end()
        return found

    def use(self) -> Use:
        """Read `%name` or `%name#1`."""
        found = _USE(self.text, self.pos)
        if not found:
            raise self.missing("expected SSA operand")
        self.pos = found.end()
        return found

    def uses(self) -> list[Use]:
        """Any number of values with commas between them."""
        text = self.text
        uses: list[Use] = []
        while found := _USE_IN_LIST(text, self.pos):
            uses.append(found)
            self.pos = found.end()
            if not found[4]:
                return uses
        if uses or text.startswith("%", self.pos):
            raise self.missing("expected SSA operand")
        return uses

    def successor(self) -> Block:
        """Read `^label`."""
        label = self.match(_LABEL)
        if not label:
            raise self.missing("expected block name")
        return self.scopes.use_block(label)

    def argument(self, type: Type | None = None) -> Argument:
        """Read `%name: type`, or `%name` alone if `type` is given, and perhaps a location."""
        name = None if type else _NAME_AND_COLON(self.text, self.pos)
        if name:
            self.pos = name.end()
        else:
            name = self.use()
            if name[3]:
                raise self.error("result number not allowed in argument list", name.start())
            if type is None:
                self.expect(":", "and type for SSA operand")
        type = type or self.type()
        has_location = self.text.startswith("loc", self.pos)
        return Argument(name, type, self.trailing_location() if has_location else None)

    def trailing_location(self) -> Location | Use | None:
        if not self.text.startswith("loc", self.pos):
            return None
        alias = cached_token(_LOCATION_ALIAS)(self.text, self.pos)
        if alias and "." not in alias[2]:
            self.pos = alias.end()
            return alias
        return self.location() if _at_location(self.text, self.pos) else None

    def locate_by_trailer(self, holder: Operation | Value) -> None:
        if location := self.trailing_location():
            self._locate(holder, location)

    def _locate(self, holder: Operation | Value, location: Location | Use) -> None:
        if isinstance(location, re.Match):
            self._late_locations.append((holder, location))
        else:
            _set_location(holder, location)

    def resolve_location_aliases(self) -> None:
        """A trailing location may name an alias that is defined at the end of the file."""
        for holder, alias in self._late_locations:
            location = self.aliases.get(alias[2])
            if location is None:
                raise self.error("operation location alias was never defined", alias.start(2))
            if not isinstance(location, Location):
                raise self.error(f"expected location, but found '{location}'", alias.start(2))
            _set_location(holder, location)

    def refuse_the_text(self, error: Error) -> None:
        """For a fault after which nothing is worth reading."""
        raise error

    def finish(self, module: Operation) -> None:
        """All of the text has been read."""

    def metadata(self) -> Metadata:
        """Read `{-# ... #-}`."""
        return read_metadata(self)

    def region(self, arguments: Sequence[Argument] = ()) -> Region:
        """Read `{...}`. `arguments` are those of the entry block, if the op has named them."""
        self.descend()
        self.expect("{", "to begin a region")
        text = self.text
        if arguments and text.startswith("^", self.pos):
            raise self.error("invalid block name in region with named arguments")
        region = Region()
        self.scopes.enter_region()
        if arguments or not text.startswith(_BLOCK_ENDS, self.pos):
            entry = region.append(Block())
            for argument in arguments:
                self._add_argument(entry, argument, is_named_ahead=True)
            self.fill(entry, _BLOCK_ENDS)
        while not text.startswith("}", self.pos):
            self.fill(region.append(self._block_header()), _BLOCK_ENDS)
        self.scopes.leave_region()
        self.expect("}")
        self.depth -= 1
        return region

    def _block_header(self) -> Block:
        label = self.match(_LABEL)
        if not label:
            raise self.missing("expected block name")
        block = self.scopes.define_block(label)
        if self.at("("):
            self.delimited("()", lambda: self._add_argument(block, self.argument()))
        self.expect(":", "after block name")
        return block

    def _add_argument(self, block: Block, argument: Argument, is_named_ahead: bool = False) -> None:
        name, value = argument.name[2], Value(argument.type, block)
        value.origin = offset = argument.name.start()
        block.arguments.append(value)
        if not self.scopes.define_if_new(name, value):
            if is_named_ahead:
                self.scopes.refuse_if_taken(name, offset)
            self.scopes.define(name, block, len(block.arguments) - 1, offset)
        if argument.location:
            self._locate(block.arguments[-1], argument.location)

    def operation(self, block: Block) -> tuple[Operation, list[Use], int]:
        """Read one op into a block. Also gives its operands' mentions and where its syntax ends."""
        text, start = self.text, self.pos
        names = None
        if single := _ONE_RESULT(text, start):
            self.pos = single.end()
        elif text.startswith("%", start):
            names = self.separated(self._result_name)
            self.expect("=", "after SSA name")
        offset = self.pos
        try:
            word = _OP_NAME(text, offset)
            count = sum([size for _, size, _ in names]) if names else 1 if single else 0
            op, uses = self._custom(word, start, count) if word else self._generic()
        except Error as error:
            raise self.placed(error, offset) from None
        op.source, op.offset, op.parent = self.source, offset, block
        block.operations.append(op)
        end = self.pos
        if text.startswith("loc", end):
            self.locate_by_trailer(op)
        if single and not (
            len(op.results) == 1 and self.scopes.define_if_new(single[2], op.results[0])
        ):
            names = [(single[2], 1, start)]
        if names:
            self._bind(op, names, start)
        return op, uses, end

    def _result_name(self) -> tuple[str, int, int]:
        """A name before the `=`, how many results it stands for, and its offset."""
        found = self.match(_RESULTS)
        if not found:
            raise self.missing("expected valid ssa identifier")
        count = self.integer_value(found[3] or "1", found.start())
        if count < 1:
            raise self.error("expected named operation to have at least 1 result", found.start())
        return found[2], count, found.start()

    def _bind(self, op: Operation, names: list[tuple[str, int, int]], start: int) -> None:
        if not op.results:
            raise self.error("cannot name an operation with no results", start)
        named = sum([count for _, count, _ in names])
        if named != len(op.results):
            raise self.error(
                f"operation defines {len(op.results)} results but was provided {named} to bind",
                start,
            )
        position = 0
        for name, count, offset in names:
            for number in range(count):
                self.scopes.define(f"{name}#{number}" if number else name, op, position, offset)
                position += 1

    def _custom(self, word: Token, start: int, result_count: int) -> tuple[Operation, list[Use]]:
        """`start` is where the names of the results stand. A known op needs neither."""
        written, offset, self.pos = word[1], self.pos, word.end()
        definition = find_op(written if "." in written else f"{self.default_dialect}.{written}")
        parse = definition.syntax()[0] if definition else None
        if definition is None or parse is None:
            self.op_without_parser = definition.name if definition else None
            raise unknown_custom_op(written, self.op_without_parser)
        draft = Draft(definition, offset)
        outer_dialect, self.default_dialect = self.default_dialect, definition.default_dialect
        try:
            parse(self, draft)
        except Error as error:
            raise with_hint_for_old_syntax(error, word) from None
        self.default_dialect = outer_dialect
        return draft.finish(self)

    def _generic(self) -> tuple[Operation, list[Use]]:
        start, name = self.pos, self.optional_string()
        if name is None:
            raise self.missing("expected operation name in quotes")
        definition = self.dialects.find_op(name)
        if definition is None:
            try:
                check_may_be_undeclared(name, allow_unregistered=self.allow_unregistered)
            except Error as error:
                if not self.later_syntax or "." not in name:
                    raise
                self.note_later_syntax(error, start)
        self.expect("(", "to start operand list")
        uses = self.uses()
        self.expect(")", "to end operand list")
        successors = []
        if self.at("["):
            if definition and not definition.is_terminator:
                raise self.error("successors in non-terminator")
            self.expect("[")
            successors = self.separated(self.successor)
            self.expect("]")
        properties = None
        if self.accept("<"):
            properties = self.attribute()
            self.expect(">", "to close properties")
        regions = []
        if self.accept("("):
            regions = self.separated(self.region)
            self.expect(")", "to end region list")
        attributes = self.dictionary()
        if definition and attributes:
            _check_none_is_native(attributes, definition)
        self.expect(":", "followed by operation type")
        signature = self._signature(len(uses))
        if definition and properties:
            attributes.update(_own_attributes(properties, name))
            properties = None
        if definition:
            normalise_generic(attributes, definition)
        operands = self.scopes.resolve_all(uses, signature.inputs)
        op = Operation(
            name,
            operands,
            signature.results,
            attributes,
            regions,
            successors,
            definition=definition,
        )
        op.stated_properties = properties
        return op, uses

    def _signature(self, operand_count: int) -> FunctionType:
        start = self.pos
        signature = self.type()
        if not isinstance(signature, FunctionType):
            raise self.error("expected function type", start)
        if len(signature.inputs) != operand_count:
            noun = "type" if operand_count == 1 else "types"
            raise self.error(
                f"expected {operand_count} operand {noun} but had {len(signature.inputs)}", start
            )
        return signature

    def merge_dictionary(self, draft: Draft, *, keyword: bool = False) -> None:
        """Add `{...}`, or `attributes {...}` if `keyword`, to the draft if it is next."""
        if keyword and not self.accept_keyword("attributes"):
            return
        if not self.text.startswith("{", self.pos):
            if keyword:
                raise self.missing("expected '{' in attribute dictionary")
            return
        start = self.pos
        for name, value in self.dictionary().items():
            # In a declared format, mlir-opt lets the dictionary override what was spelled.
            if name in draft.attributes and draft.definition.format is None:
                message = f"attribute '{name}' occurs more than once in the attribute list"
                raise self.error(message, draft.offset)
            draft.attributes[name] = value
            constraint = draft.definition.attributes.get(name) if draft.definition.format else None
            if constraint and not constraint.allows(value):
                raise self.error(
                    f"'{draft.definition.name}' op attribute '{name}' failed to satisfy "
                    f"constraint: {constraint.description}",
                    start,
                )


def _set_location(holder: Operation | Value, location: Location) -> None:
    if isinstance(holder, Value):
        holder.origin = location
    else:
        holder.stated_location = location


def normalise_generic(attributes: dict[str, Attribute], definition: OpDefinition) -> None:
    """A generic form, or bytecode, may state an attribute in several ways. Only one is held."""
    for key, convert in definition.conversions:
        if key in attributes:
            attributes[key] = convert(attributes[key])
    _supply_sizes(attributes, definition.operand_groups, "operand_segment_sizes")
    _supply_sizes(attributes, definition.result_groups, "result_segment_sizes")


def _supply_sizes(attributes: dict[str, Attribute], groups: Groups, old_name: str) -> None:
    """Releases before 18 wrote the name in snake case. No sizes at all mean empty groups."""
    if groups.segments and groups.segments not in attributes:
        absent = DenseArrayAttr(i32, [0] * len(groups.positions))
        attributes[groups.segments] = attributes.pop(old_name, absent)


def _check_none_is_native(attributes: dict[str, Attribute], definition: OpDefinition) -> None:
    """In `{...}` it has no effect in mlir-opt, and here it would."""
    for name in attributes:
        if (constraint := definition.attributes.get(name)) and constraint.is_native:
            raise Error(
                f"'{name}' is a property of '{definition.name}', and has no effect in '{{...}}'",
                hint="move it to '<{...}>', or delete it",
            )


def _own_attributes(properties: Attribute, op_name: str) -> tuple[tuple[str, Attribute], ...]:
    if not isinstance(properties, DictionaryAttr):
        raise Error(
            f"invalid properties {properties} for op {op_name}: "
            "expected DictionaryAttr to set properties"
        )
    return properties.entries
