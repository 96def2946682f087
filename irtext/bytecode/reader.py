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
_RARER_PARTS: Final = 0xFF & ~(HAS_ATTRIBUTES | HAS_PROPERTIES | HAS_RESULTS | HAS_OPERANDS)
_HEAD_LENGTHS: Final = [1 + parts.bit_count() + bool(parts & HAS_RESULTS) for parts in range(256)]
"""How many numbers stand before the operands of an op with at most one result."""

_Pattern = tuple[Form, Type | None, int, dict[tuple[Type, ...], Signature]]
"""What those numbers say besides the location: the form, the result's type and the count of
operands. Then the signature for each list of operand types."""


def read_operations(
    container: Container, *, allow_unregistered: bool, allow_unknown: bool, implicit_module: bool
) -> Operation:
    """The file's one `builtin.module`, or a new one around its operations. Not yet verified."""
    entries = Entries(container, allow_unregistered=allow_unregistered, allow_unknown=allow_unknown)
    entries.read_file_locations()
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


def _new_op(form: Form, location: Location, block: Block) -> Operation:
    """This is `Operation.__init__` less the work that the form has done."""
    op = Operation.__new__(Operation)
    op.name, op.definition, attributes, op.stated_properties, _ = form
    op.attribute_dict = attributes.copy()
    op.stated_location = location
    op.results = []
    op.operand_list = []
    op.regions = op.successors = ()
    op.source = op.signature = None
    op.offset = 0
    op.parent = block
    block.operations.append(op)
    return op


class _OpReader(EntryReader):
    def __init__(self, entries: Entries) -> None:
        self._container = container = entries.container
        super().__init__(entries, container.ir.pos, container.ir.end)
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
        while op_count := self._read_plain_ops(block, op_count):
            self._read_op(block)
            op_count -= 1

    def _read_arguments(self, block: Block) -> None:
        version = self._container.version
        for _ in range(self.count()):
            if version >= Version.OPTIONAL_ARGUMENT_LOCATIONS:
                index, has_location = self.flagged()
            else:
                index, has_location = self.number(), True
            argument = self._define(self.type(None, index), block)
            argument.origin = self.attribute(Location) if has_location else UNKNOWN_LOCATION
            block.arguments.append(argument)
        if version >= Version.USE_ORDERS and self.byte():
            self._skip_use_orders(len(block.arguments))

    def _define(self, type_: Type, owner: Operation | Block) -> Value:
        number = self._next_value
        if number >= self._value_limit:
            raise self.damaged("a region defines more values than it says")
        self._next_value = number + 1
        value = self._values[number]
        if value is None:
            value = self._values[number] = Value(type_, owner)
        else:
            value.type, value.owner = type_, owner
        return value

    def _read_op(self, block: Block) -> None:
        start, name, parts = self.pos, self.number(), self.byte()
        location = self.attribute(Location)
        dictionary = self.number() if parts & HAS_ATTRIBUTES else _ABSENT
        record = self.number() if parts & HAS_PROPERTIES else _ABSENT
        key = name, dictionary, record
        form = self._forms.get(key) or self._new_form(key, start, location)
        op = _new_op(form, location, block)
        if parts & HAS_RESULTS:
            op.results = [self._define(type_, op) for type_ in self.types()]
        if parts & HAS_OPERANDS:
            op.operand_list = [self._use(number, op) for number in self.numbers(self.number())]
        if parts & _RARER_PARTS:
            self._read_rarer_parts(op, parts)

    def _read_plain_ops(self, block: Block, count: int) -> int:
        """Read up to `count` ops, and say how many are left. This does what `_read_op` does, for
        ops with at most one result and no rarer parts. It stops at any other, and at any fault.
        """
        data, numbers, patterns, values = self.data, self.numbers, self._patterns, self._values
        entries = self.entries.values
        while count and (start := self.pos) + 2 < self.end:
            name, parts = data[start], data[start + 1]
            if not name & 1 or parts & _RARER_PARTS:
                break
            self.pos = start + 2
            head = numbers(_HEAD_LENGTHS[parts])
            try:
                location = entries[head[0]]
                head[0] = name << 8 | parts
                pattern = patterns.get(key := tuple(head)) or self._new_pattern(key)
                if pattern is None or not isinstance(location, Location):
                    raise LookupError
                form, result_type, operand_count, signatures = pattern
                operands, types = [], []
                for number in numbers(operand_count):
                    operands.append(value := values[number])
                    types.append(value.type)
            except (LookupError, AttributeError):
                self.pos = start
                break
            op = _new_op(form, location, block)
            op.operand_list = operands
            if result_type:
                op.results = [self._define(result_type, op)]
            if form.is_cached and UNKNOWN_TYPE not in types:
                shape = tuple(types)
                op.signature = signatures.get(shape) or signatures.setdefault(shape, Signature())
            count -= 1
        return count

    def _new_pattern(self, key: tuple[int, ...]) -> _Pattern | None:
        """`_read_op` makes the form, since it has the location for a message."""
        name, parts, rest = key[0] >> 9, key[0] & 0xFF, iter(key[1:])
        dictionary = next(rest) if parts & HAS_ATTRIBUTES else _ABSENT
        form = self._forms.get(
            (name, dictionary, next(rest) if parts & HAS_PROPERTIES else _ABSENT)
        )
        if form is None or (parts & HAS_RESULTS and next(rest) != 1):
            return None
        result_type = self.type(None, next(rest)) if parts & HAS_RESULTS else None
        pattern = self._patterns[key] = form, result_type, next(rest, 0), {}
        return pattern

    def _use(self, number: int, user: Operation) -> Value:
        if number >= len(self._values):
            raise self.damaged(f"there is no value with the number {number}")
        value = self._values[number]
        if value is None:
            value = self._values[number] = Value(UNKNOWN_TYPE, user)
        return value

    def _new_form(self, key: tuple[int, int, int], start: int, location: Location) -> Form:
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
            if found := location.resolve():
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
