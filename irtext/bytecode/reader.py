"""Reads a file's operations, regions and blocks."""

from __future__ import annotations

from typing import Any, Final

from irtext.bytecode.container import Container
from irtext.bytecode.cursor import Unreadable
from irtext.bytecode.entries import Entries, EntryReader
from irtext.bytecode.layout import (
    HAS_ATTRIBUTES,
    HAS_OPERANDS,
    HAS_PROPERTIES,
    HAS_REGIONS,
    HAS_RESULTS,
    HAS_SUCCESSORS,
    HAS_USE_ORDERS,
    Section,
    Version,
)
from irtext.bytecode.op_forms import Form, OpKind
from irtext.core.dialect_names import PORTABLE_FORMS
from irtext.core.tree.operations import Block, Operation, Region, Signature, Value
from irtext.core.values.attributes import DictionaryAttr
from irtext.core.values.custom_syntax import UNKNOWN_TYPE
from irtext.core.values.locations import UNKNOWN_LOCATION, FileLocation, Location
from irtext.core.values.nodes import MAX_NESTING, TOO_DEEP, Type
from irtext.diagnostics import Error, Position

_ABSENT: Final = -1
_USUAL_PARTS: Final = HAS_ATTRIBUTES | HAS_PROPERTIES | HAS_RESULTS | HAS_OPERANDS
_HEAD_LENGTHS: Final = [
    1 + (parts & ~HAS_OPERANDS if parts & HAS_RESULTS else parts).bit_count()
    for parts in range(_USUAL_PARTS + 1)
]
"""How many numbers an op has up to its first count: that of its results, or else its operands."""

_Pattern = tuple[Form, list[Type], dict[tuple[Type, ...], Signature]]
"""For ops that differ only in location and operands: their form, the types of their results, and
the signature for each list of operand types."""


def read_operations(
    container: Container, *, allow_unregistered: bool, allow_unknown: bool, implicit_module: bool
) -> Operation:
    """The file's one `builtin.module`, or a new one around its operations. Not yet verified."""
    entries = Entries(container, allow_unregistered=allow_unregistered, allow_unknown=allow_unknown)
    module = Operation("builtin.module", regions=[Region([Block()])])
    module.location = FileLocation(container.file.name, 0)
    _OpReader(entries).read_top_level(module.body)
    ops = module.body.operations
    if len(ops) == 1 and (not implicit_module or ops[0].name == module.name):
        module = ops[0].detach()
    elif not implicit_module:
        raise container.ir.error(
            f"source must contain a single top-level operation, found: {len(ops)}"
        )
    for dialect in PORTABLE_FORMS.keys() & container.dialects:
        if (encoding := entries.encoding(dialect)) and encoding.finish:
            encoding.finish(module)
    module.metadata = container.metadata
    if allow_unknown:
        _mark_as_foreign(module, container.file.name)
    return module


def _mark_as_foreign(module: Operation, file: str) -> None:
    """Later verifications must give the benefit of the doubt too, and learn that from a source."""
    for op in module.walk():
        if op is module or not op.definition:
            op.source = op.place[0] or Position(file, 0, 0)
            op.source.allows_unknown = True


class _OpReader(EntryReader):
    def __init__(self, entries: Entries) -> None:
        self._container = container = entries.container
        super().__init__(entries, container.ir.pos, container.ir.end)
        self._file_locations = entries.file_locations()
        self._kinds: dict[int, OpKind] = {}
        self._forms: dict[tuple[int, int, int], Form] = {}
        self._patterns: dict[tuple[int, ...], _Pattern] = {}
        self._values: list[Any] = []
        """By number, within the nearest isolated op. None until it is used or defined."""
        self._next_value = 0
        self._value_limit = 0
        """The numbers up to here are reserved for the region at hand."""
        self._unreserved = self.end - self.pos
        """No file defines more values than it has bytes."""
        self._blocks: list[Block] = []
        self._depth = 0

    def read_top_level(self, block: Block) -> None:
        self._read_block(block)
        self.expect_end("the operations")
        if block.arguments:
            raise self.damaged("the outermost block has arguments")

    def _read_block(self, block: Block) -> None:
        op_count, has_arguments = self.flagged()
        if has_arguments:
            self._read_arguments(block)
        self._read_ops(block, op_count)

    def _read_arguments(self, block: Block) -> None:
        version = self._container.version
        for _ in range(self.count()):
            if version >= Version.OPTIONAL_ARGUMENT_LOCATIONS:
                index, has_location = self.flagged()
            else:
                index, has_location = self.number(), True
            argument = self._define(self.type(None, index), block)
            argument.origin = self._location(self.number()) if has_location else UNKNOWN_LOCATION
            block.arguments.append(argument)
        if version >= Version.USE_ORDERS and self.byte():
            self._skip_use_orders(len(block.arguments))

    def _define(self, type_: Type, owner: Operation | Block) -> Value:
        number = self._next_value
        if number >= self._value_limit:
            raise self.damaged("a region defines more values than it says")
        self._next_value = number + 1
        value: Value | None = self._values[number]
        if value is None:
            value = self._values[number] = Value(type_, owner)
        else:
            value.type, value.owner = type_, owner
        return value

    def _location(self, index: int) -> Location:
        fields = self._file_locations.get(index)
        return FileLocation(*fields) if fields else self.attribute(Location, index)

    def _read_ops(self, block: Block, count: int) -> None:
        """Most of the time goes here, so whatever ops can share is in their `_Pattern`."""
        numbers, patterns, values = self.numbers, self._patterns, self._values
        for _ in range(count):
            start = self.pos
            if start + 2 <= self.end and (name := self.data[start]) & 1:
                name, parts, self.pos = name >> 1, self.data[start + 1], start + 2
            else:
                name, parts = self.number(), self.byte()
            location, *head = numbers(_HEAD_LENGTHS[parts & _USUAL_PARTS])
            if parts & HAS_RESULTS:
                head += numbers(head[-1] + bool(parts & HAS_OPERANDS))
            key = name, parts, *head
            form, result_types, signatures = patterns.get(key) or self._learn(key, start, location)
            # This is `Operation.__init__` less the work that the form has done.
            op = Operation.__new__(Operation)
            op.name, op.definition, attributes, op.stated_properties, is_cached = form
            op.attribute_dict = attributes.copy()
            op.held_location = self._file_locations.get(location) or self._location(location)
            op.results = results = []
            op.operand_list = operands = []
            op.regions = op.successors = ()
            op.source = op.signature = None
            op.offset = 0
            op.parent = block
            block.operations.append(op)
            for type_ in result_types:
                results.append(self._define(type_, op))
            types = []
            for number in numbers(head[-1]) if parts & HAS_OPERANDS else ():
                value = (number < len(values) and values[number]) or self._use_ahead(number, op)
                operands.append(value)
                types.append(value.type)
            if parts & ~_USUAL_PARTS:
                self._read_rarer_parts(op, parts)
            elif is_cached and UNKNOWN_TYPE not in types:
                shape = tuple(types)
                op.signature = signatures.get(shape) or signatures.setdefault(shape, Signature())

    def _learn(self, key: tuple[int, ...], start: int, location: int) -> _Pattern:
        name, parts, *rest = key
        dictionary = rest.pop(0) if parts & HAS_ATTRIBUTES else _ABSENT
        indices = name, dictionary, rest.pop(0) if parts & HAS_PROPERTIES else _ABSENT
        form = self._forms.get(indices) or self._new_form(indices, start, location)
        types = rest[1 : 1 + rest[0]] if parts & HAS_RESULTS else ()
        pattern = self._patterns[key] = form, [self.type(None, index) for index in types], {}
        return pattern

    def _use_ahead(self, number: int, user: Operation) -> Value:
        """It gets its type and its owner when it is defined."""
        if number >= len(self._values):
            raise self.damaged(f"there is no value with the number {number}")
        value = self._values[number] = Value(UNKNOWN_TYPE, user)
        return value

    def _new_form(self, key: tuple[int, int, int], start: int, location: int) -> Form:
        name, dictionary_index, record_index = key
        dictionary = record = None
        if dictionary_index != _ABSENT:
            dictionary = self.attribute(DictionaryAttr, dictionary_index)
        if record_index != _ABSENT:
            span = self.choose(self._container.records, "record of properties", record_index)
            record = EntryReader(self.entries, *span)
        try:
            if name not in self._kinds:
                written = self.choose(self._container.op_names, "op name", name)
                self._kinds[name] = OpKind(written, self.entries)
            self._forms[key] = self._kinds[name].form(dictionary, record)
        except Unreadable:
            raise
        except Error as fault:
            first = fault.diagnostics[0]
            error = self.error(first.message, start, hint=first.hint)
            if found := self._location(location).resolve():
                place = Position(found.file, found.line, found.column)
                error = error.with_note("the op comes from here", place, 0)
            raise error from None
        return self._forms[key]

    def _read_rarer_parts(self, op: Operation, parts: int) -> None:
        if parts & 0x80:
            raise self.damaged("an op has a part of an unknown kind")
        if parts & HAS_SUCCESSORS:
            op.successors = self.several(lambda: self.choose(self._blocks, "block"))
            if op.successors and op.definition and not op.definition.is_terminator:
                raise self.damaged(f"'{op.name}' has successors, but is no terminator")
        if parts & HAS_USE_ORDERS:
            self._skip_use_orders(len(op.results))
        if parts & HAS_REGIONS:
            self._read_regions(op)

    def _skip_use_orders(self, value_count: int) -> None:
        """They give the order of a value's users in C++'s memory, which no text shows."""
        for _ in range(self.count() if value_count > 1 else 1):
            if value_count > 1:
                self.number()
            for _ in range(self.bounded(self.flagged()[0])):
                self.number()

    def _read_regions(self, op: Operation) -> None:
        count, is_isolated = self.flagged()
        outer = self._values, self._next_value, self._value_limit, self._blocks, self.end
        self._depth += 1
        if self._depth > MAX_NESTING + 1:  # the outermost module does not count
            raise self.error(TOO_DEEP)
        has_section = is_isolated and self._container.version >= Version.NESTED_SECTIONS
        if has_section:
            kind, section = self.section()
            if kind != Section.IR:
                raise section.damaged("expected the section of an op's regions")
            self.pos, self.end = section.pos, section.end
        if is_isolated:
            self._values = []
        op.regions = tuple([self._read_region(op) for _ in range(self.bounded(count))])
        if has_section:
            self.expect_end("an op's regions")
        self._depth -= 1
        self._values, self._next_value, self._value_limit, self._blocks, self.end = outer

    def _read_region(self, owner: Operation) -> Region:
        """It reserves the numbers of all its values, and those of nested regions follow."""
        region = Region()
        block_count = self.count()
        value_count = self.number() if block_count else 0
        self._unreserved -= block_count + value_count
        if self._unreserved < 0:
            raise self.damaged("there are more blocks and values than the file can hold")
        first = self._next_value = len(self._values)
        self._value_limit = first + value_count
        self._values += [None] * value_count
        self._blocks = [region.append(Block()) for _ in range(block_count)]
        region.parent = owner
        for block in self._blocks:
            self._read_block(block)
        if self._next_value != self._value_limit:
            raise self.damaged("a region defines fewer values than it says")
        del self._values[first:]
        return region
