"""Reads the attributes and types of a file, each when it is first asked for."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any, Final, TypeVar

from irtext.bytecode.container import Container, decoded
from irtext.bytecode.cursor import ByteCursor, Unreadable
from irtext.bytecode.encoding import find_encoding
from irtext.core.context.registry import find_dialect
from irtext.core.declarations.definition import DYNAMIC
from irtext.core.dialect_names import FRAMEWORK_DIALECTS, PORTABLE_FORMS
from irtext.core.values.attributes import FloatAttr, StringAttr
from irtext.core.values.nesting import nesting_fault
from irtext.core.values.nodes import MAX_NESTING, Attribute, Node, Type
from irtext.core.values.types import Shape, f64
from irtext.diagnostics import Diagnostic, Error, Source
from irtext.syntax.expansion import MAX_EXPANDED_VALUES
from irtext.syntax.reading.values import ValueReader

T = TypeVar("T")

IMPORT_HINT = "`irtext import-dialect` makes a file for --load-dialect from its ODS"

_DEEPEST_CALL: Final = 200
"""A longer chain of entries is read in stretches, from its far end, to spare Python's stack."""
_BYTES_PER_VALUE: Final = 64
_BYTES_BETWEEN_RELEASES: Final = 1 << 23
_FILE_LOCATION: Final = 11 << 1 | 1
_TEXT_SEPARATOR = "\n;"


class _TooDeep(Exception):
    pass


class Entries:
    """Attributes and types are numbered apart in the file. Here the types follow the attributes."""

    def __init__(self, container: Container, *, allow_unregistered: bool, allow_unknown: bool):
        self.container = container
        self.type_base = len(container.attributes)
        self.places = container.attributes + container.types
        self.values: list[Any] = [None] * len(self.places)
        """None for what has not been read."""
        self.sizes = [1] * len(self.places)
        """How many values each one stands for when it is printed."""
        self._most_values = MAX_EXPANDED_VALUES + len(container.file.data) // 8
        self._open: dict[int, None] = {}
        """Those that are being read, outermost first."""
        self._deepest = _DEEPEST_CALL
        self._unreleased = 0
        self.encoding = cache(find_encoding)
        self._text_spans: dict[int, tuple[int, int]] = {}
        self.text = ValueReader(self._all_texts(), allow_unregistered=allow_unregistered)
        self.text.later_syntax = allow_unknown
        self.text.allow_unregistered |= allow_unknown
        self.text.resources.update((each.key, each) for each in container.resources if each)
        if not allow_unregistered or self._writer_knew_a_framework():
            self.text.dialects.switch_frameworks_on()

    def _all_texts(self) -> Source:
        """One reader takes them all, since the name of an LLVM struct holds throughout a file."""
        texts, length, data = [], 0, self.container.file.data
        for number, (_, is_binary, start, end) in enumerate(self.places):
            if not is_binary:
                texts.append(decoded(data[start : max(start, end - 1)]) + _TEXT_SEPARATOR)
                self._text_spans[number] = length, length + len(texts[-1]) - 1
                length += len(texts[-1])
        return Source("".join(texts))

    def _writer_knew_a_framework(self) -> bool:
        """Otherwise mlir-opt can read the file, and frameworks pass through as they do there."""
        known = {name.dialect for name in self.container.op_names if name.was_registered}
        known |= {dialect for dialect, is_binary, _, _ in self.places if is_binary}
        return not known.isdisjoint([*FRAMEWORK_DIALECTS, *PORTABLE_FORMS])

    def file_locations(self) -> dict[int, tuple[str, int, int]]:
        """Most attributes are a file, a line and a column, as each op has its own. This reads
        their fields in bulk, and leaves any that is unusual to `resolve`.
        """
        cursor = EntryReader(self, 0, self.container.file.end)
        data, numbers, file_named, found = cursor.data, cursor.numbers, cache(cursor.attribute), {}
        for number, (dialect, is_binary, start, end) in enumerate(self.container.attributes):
            if (
                is_binary
                and start < end < start + 20
                and data[start] == _FILE_LOCATION
                and dialect == "builtin"
            ):
                cursor.pos = start + 1
                file, line, column = numbers(3)
                if cursor.pos == end and not (line | column) >> 32:
                    found[number] = file_named(StringAttr, file).value, line, column
        return found

    def note_weight(self, size: int) -> None:
        """A look at a weight's first bytes may map megabytes of it. Give those back in time."""
        self._unreleased += size
        if self._unreleased > _BYTES_BETWEEN_RELEASES:
            self._unreleased = 0
            self.container.file.release_pages()

    def resolve(self, number: int, user: ByteCursor) -> Any:
        """Read an entry that has not been read."""
        if self._open:
            return self._read(number, user)
        try:
            return self._read(number, user)
        except _TooDeep:
            return self._read_from_the_far_end(number, user)
        finally:
            self._open.clear()
            self._deepest = _DEEPEST_CALL

    def _read_from_the_far_end(self, number: int, user: ByteCursor) -> Any:
        """Each open entry waits for the next. The last is tried again, with room for its parts."""
        while self._open:
            last = self._open.popitem()[0]
            self._deepest = len(self._open) + _DEEPEST_CALL
            with suppress(_TooDeep):
                self._read(last, user)
        return self.values[number]

    def _read(self, number: int, user: ByteCursor) -> Any:
        if number in self._open:
            raise user.damaged("an attribute or type contains itself")
        if len(self._open) >= self._deepest:
            raise _TooDeep
        self._open[number] = None
        dialect, is_binary, start, end = self.places[number]
        entry, is_type = EntryReader(self, start, end), number >= self.type_base
        try:
            if is_binary:
                encoding, code = self.encoding(dialect), entry.number()
                decode = encoding and (encoding.types if is_type else encoding.attributes).get(code)
                if not decode:
                    raise self._lacking(dialect, "type" if is_type else "attribute", code)
                value = decode(entry)
                if entry.pos != end:
                    raise entry.damaged(f"unexpected bytes after a value of '{dialect}'")
            else:
                entry.size += (end - start) // _BYTES_PER_VALUE
                value = self._parse(number, is_type)
            if entry.size > 1:
                self._measure(number, value, entry.size)
        except Unreadable:
            raise
        except (TypeError, ValueError) as fault:  # the parts that the file gives break a rule
            first = fault.diagnostics[0] if isinstance(fault, Error) else Diagnostic(str(fault))
            raise entry.error(first.message, start, hint=first.hint) from None
        del self._open[number]
        self.values[number] = value
        return value

    def _measure(self, number: int, value: object, size: int) -> None:
        """A few bytes can stand for a value that is too deep or too vast to print."""
        if size > self._most_values:
            raise Error(f"a value expands to more than the limit of {self._most_values} values")
        self.sizes[number] = size
        if isinstance(value, Node):
            if value.is_of_a_dialect and value.alias_stem:
                self.sizes[number] = 1
            if value.levels_within > MAX_NESTING and (fault := nesting_fault([value])):
                raise Error(fault)

    def _lacking(self, dialect: str, kind: str, code: int) -> Error:
        hint = "only C++ can read it, so have the producer print the module as text"
        if not find_dialect(PORTABLE_FORMS.get(dialect, dialect)):
            hint += f"; then {IMPORT_HINT}"
        return Error(
            f"irtext lacks the binary form of {kind} {code} of the dialect '{dialect}', "
            f"which {self.container.producer} wrote",
            hint=hint,
        )

    def _parse(self, number: int, is_type: bool) -> Node:
        reader, (start, end) = self.text, self._text_spans[number]
        text = reader.text[start : end - 1]
        if "distinct" in text:  # each entry numbers them anew
            reader.distinct.clear()
            reader.mentioned_distinct.clear()
            for memo in reader.memos:
                memo.local.clear()
        reader.move_to(start)
        reader.depth = 0
        try:
            value = reader.type() if is_type else reader.attribute()
            if reader.pos != end:
                raise Error("unexpected text after the value")
        except Error as error:
            first, excerpt = error.diagnostics[0], text if len(text) < 200 else f"{text[:200]}..."
            message = f"{first.message}, in '{excerpt}', which {self.container.producer} wrote"
            raise Error(message, hint=first.hint) from None
        return value


class EntryReader(ByteCursor):
    """What a dialect's decoders get: a cursor that also follows references to other entries."""

    __slots__ = ("entries", "size")

    def __init__(self, entries: Entries, start: int, end: int) -> None:
        self.file = file = entries.container.file
        self.data = file.data
        self.pos = start
        self.end = end
        self.entries = entries
        self.size = 1

    def attribute(self, kind: Any = Attribute, index: int | None = None) -> Any:
        """The attribute at this index, or at the one that comes next. It must be a `kind`."""
        entries = self.entries
        if index is None:
            index = self.number()
        if index >= entries.type_base:
            raise self.damaged(f"there is no attribute with the index {index}")
        value = entries.values[index]
        if value is None:
            value = entries.resolve(index, self)
        if value.__class__ is not kind and not isinstance(value, kind):
            raise self.damaged(f"unexpected {value.__class__.__name__}")
        self.size += entries.sizes[index]
        return value

    def optional_attribute(self, kind: Any = Attribute) -> Any:
        index, is_present = self.flagged()
        return self.attribute(kind, index) if is_present else None

    def attributes(self, kind: Any = Attribute) -> tuple[Any, ...]:
        return tuple([self.attribute(kind) for _ in range(self.count())])

    def type(self, kind: Any = None, index: int | None = None) -> Any:
        entries = self.entries
        number = entries.type_base + (self.number() if index is None else index)
        if number >= len(entries.values):
            raise self.damaged(f"there is no type with the index {number - entries.type_base}")
        value = entries.values[number] or entries.resolve(number, self)
        if kind and not isinstance(value, kind):
            raise self.damaged(f"unexpected {value.__class__.__name__}")
        self.size += entries.sizes[number]
        return value

    def types(self) -> tuple[Type, ...]:
        return tuple([self.type(None, index) for index in self.numbers(self.number())])

    def string(self) -> str:
        text = self.entries.container.string(self)
        self.size += len(text) // _BYTES_PER_VALUE
        return text

    def name(self) -> str:
        """A string that is stored as an attribute."""
        text: str = self.attribute(StringAttr).value
        return text

    def optional_number(self) -> int | None:
        number, is_present = self.flagged()
        return number if is_present else None

    def if_present(self, read: Callable[[], T]) -> T | None:
        """A boolean, and then the thing if that is true."""
        return read() if self.boolean() else None

    def shape(self) -> Shape:
        return tuple([None if size == DYNAMIC else size for size in self.signed_list()])

    def bits(self, width: int) -> int:
        """An integer of this width, as one that is not negative."""
        if width <= 8:
            bits = self.byte()
        elif width <= 64:
            bits = self.signed() % 2**64
        else:
            words = [word.to_bytes(8, "little", signed=True) for word in self.signed_list()]
            bits = int.from_bytes(b"".join(words), "little")
        if bits >> width:
            raise self.damaged(f"a number does not fit its {width} bits")
        return bits

    def double(self) -> FloatAttr:
        return FloatAttr(self.bits(64), f64)


def always(value: object) -> Callable[[EntryReader], Any]:
    """The decoder of a value that has no parts."""
    return lambda entry: value


def in_order(make: Callable[..., T], *reads: Any) -> Callable[[EntryReader], T]:
    """The decoder of a value whose parts come in the order of `make`'s arguments."""
    return lambda entry: make(*[read(entry) for read in reads])
