"""The record that holds an op's own attributes. It has no names: the declaration gives its layout.

Releases add attributes to ops without changing the format's version. So a record from another
release is matched against the layout in every way that such a change allows, and is taken only if
all ways that keep the attributes' constraints give the same result.
"""

from __future__ import annotations

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from irtext.bytecode.cursor import Unreadable
from irtext.bytecode.entries import EntryReader
from irtext.bytecode.layout import Version
from irtext.core.declarations.constraints import Arity, AttributeConstraint
from irtext.core.declarations.definition import OpDefinition
from irtext.core.values.attributes import (
    FALSE,
    TRUE,
    UNIT,
    ArrayAttr,
    IntegerAttr,
    StringAttr,
    TypeAttr,
    wrap_integer,
)
from irtext.core.values.elements import DenseArrayAttr
from irtext.core.values.nodes import Attribute
from irtext.core.values.types import i1, i8, i16, i32, i64
from irtext.diagnostics import Error
from irtext.history.properties import (
    FIRST_WITH_NATIVE_PROPERTIES,
    attributes_lost_since,
    came_later,
    was_always_there,
    was_optional,
)

Attributes = dict[str, Attribute]

_ANY = AttributeConstraint("any attribute", lambda value: True)
_MOST_EXTRA_BYTES = 256


class Storage(Enum):
    REQUIRED = auto()
    OPTIONAL = auto()
    FLAG = auto()
    NUMBER = auto()
    OPTIONAL_NUMBER = auto()
    STRING = auto()
    SEGMENTS = auto()
    UNKNOWN = auto()
    """A native property that only C++ can read and write."""


class Field(NamedTuple):
    name: str
    storage: Storage
    constraint: AttributeConstraint = _ANY
    may_be_missing: bool = False
    """Whether an earlier release may not have had it."""
    group_count: int = 0


def layout_of(definition: OpDefinition, version: int, release: int | None = None) -> list[Field]:
    """Attributes by name, then native properties as they are declared, then segment sizes."""
    has_native = release is None or release >= FIRST_WITH_NATIVE_PROPERTIES
    by_name, others = [], []
    for name, constraint in definition.attributes.items():
        if came_later(release, definition.name, name):
            continue
        is_required = name in definition.required_attributes
        may_be_missing = not is_required and not was_always_there(definition.name, name)
        if constraint.is_native and has_native:
            others.append(Field(name, _native_storage(constraint), constraint, may_be_missing))
        elif is_required and not was_optional(release, definition.name, name):
            by_name.append(Field(name, Storage.REQUIRED, constraint))
        else:
            by_name.append(Field(name, Storage.OPTIONAL, constraint, may_be_missing))
    for groups in (definition.operand_groups, definition.result_groups):
        if groups.segments and version >= Version.NATIVE_SEGMENT_SIZES:
            others.append(
                Field(groups.segments, Storage.SEGMENTS, group_count=len(groups.positions))
            )
        elif groups.segments:
            by_name.append(Field(groups.segments, Storage.REQUIRED))
    for name in attributes_lost_since(release, definition.name):
        by_name.append(Field(name, Storage.OPTIONAL, may_be_missing=True))
    return sorted(by_name, key=lambda field: field.name) + others


def _native_storage(constraint: AttributeConstraint) -> Storage:
    """It follows from the attributes that stand for the property in the generic form."""
    if constraint.allows(TypeAttr(i1)):
        return Storage.UNKNOWN
    if constraint.is_unit or constraint.allows(TRUE):
        return Storage.FLAG
    if constraint.allows(ArrayAttr([])):
        return Storage.OPTIONAL_NUMBER
    return Storage.STRING if constraint.allows(StringAttr("")) else Storage.NUMBER


def _read_field(record: EntryReader, field: Field) -> Attribute | None:
    value: Attribute | None
    match field.storage:
        case Storage.REQUIRED:
            value = record.attribute()
        case Storage.OPTIONAL:
            value = record.optional_attribute()
        case Storage.FLAG:
            value = (UNIT if field.constraint.is_unit else TRUE) if record.boolean() else FALSE
        case Storage.NUMBER:
            value = _as_allowed(record.number(), field, lambda number: number)
        case Storage.OPTIONAL_NUMBER:
            value = ArrayAttr([])
            if record.boolean():
                value = _as_allowed(record.number(), field, lambda number: ArrayAttr([number]))
        case Storage.STRING:
            value = StringAttr(record.string())
        case Storage.SEGMENTS:
            value = DenseArrayAttr(i32, _read_segments(record, field.group_count))
        case Storage.UNKNOWN:
            raise Error(f"only C++ can read its property '{field.name}'")
    return value


def _as_allowed(number: int, field: Field, wrap: Callable[[IntegerAttr], Attribute]) -> Attribute:
    """The number as an integer of the type that the field takes."""
    for type_ in (i32, i64, i16, i8):
        value = wrap_integer(number, type_)
        is_exact = number in (value % 2**64, value % 2**type_.width)
        if is_exact and field.constraint.allows(found := wrap(IntegerAttr(value, type_))):
            return found
    raise Error(f"{number} is no value of its property '{field.name}'")


def _read_segments(record: EntryReader, group_count: int) -> list[int]:
    """If most sizes are 0, only the others are given, each with its position in its low bits."""
    count, is_sparse = record.flagged()
    if count > group_count or not (is_sparse or count == group_count):
        raise Error(f"it has {group_count} groups of values, not {count}")
    if not is_sparse:
        return [record.number() for _ in range(count)]
    sizes, width = [0] * group_count, record.number() if count else 0
    for _ in range(count):
        size, position = divmod(record.number(), 1 << min(width, 64))
        if position >= group_count:
            raise Error(f"it has {group_count} groups of values, and none at {position}")
        sizes[position] = size
    return sizes


def read_exactly(record: EntryReader, layout: list[Field]) -> Attributes:
    """For a record that was written with this very layout."""
    found = {it.name: value for it in layout if (value := _read_field(record, it)) is not None}
    if not record.at_end:
        raise Error("it has more fields than its declaration")
    return found


def read_matching(
    record: EntryReader, layout: list[Field], *, may_lack: bool, may_add: bool
) -> Attributes:
    """For a record that `may_lack` optional fields, or `may_add` others that are absent."""
    start = record.pos
    readings = _readings(record, layout, start, lacks=False, adds=False)
    if not readings and record.end - start <= 9 * len(layout) + _MOST_EXTRA_BYTES:
        if may_lack:
            readings |= _readings(record, layout, start, lacks=True, adds=False)
        if may_add:
            readings |= _readings(record, layout, start, lacks=False, adds=True)
    if len(readings) != 1:
        raise Error(f"they fit its declaration in {'several ways' if readings else 'no way'}")
    return dict(readings.pop())


_Reading = tuple[tuple[str, Attribute], ...]


def _readings(
    record: EntryReader, layout: list[Field], start: int, *, lacks: bool, adds: bool
) -> set[_Reading]:
    """Two are enough to know that it is ambiguous, so no more are kept for any offset."""
    reached: dict[int, set[_Reading]] = {start: {()}}

    def reach(table: dict[int, set[_Reading]], offset: int, readings: set[_Reading]) -> None:
        known = table.setdefault(offset, set())
        known.update(readings if len(known) < 2 else ())

    def pass_over_absent_fields() -> None:
        for offset in range(start, record.end) if adds else ():
            if offset in reached and record.data[offset] == 1:  # the number 0
                reach(reached, offset + 1, reached[offset])

    for field in layout:
        pass_over_absent_fields()
        after: dict[int, set[_Reading]] = {}
        for offset, readings in reached.items():
            if lacks and field.may_be_missing:
                reach(after, offset, readings)
            record.pos = offset
            if (entry := _try_field(record, field)) is not None:
                reach(after, record.pos, {reading + entry for reading in readings})
        reached = after
    pass_over_absent_fields()
    return reached.get(record.end, set())


def _try_field(record: EntryReader, field: Field) -> _Reading | None:
    start = record.pos
    try:
        if field.storage is Storage.OPTIONAL and (number := record.number()) and not number & 1:
            return None
        record.pos = start
        value = _read_field(record, field)
    except Error as error:
        if isinstance(error, Unreadable) and not start <= error.offset <= record.end:
            raise  # the fault is in an attribute that the record names
        return None
    if value is None:
        return ()
    if field.constraint.from_generic:
        value = field.constraint.from_generic(value)
    if not field.constraint.allows(value):
        return None
    is_implied = value is field.constraint.default and field.constraint.arity is Arity.ONE
    return () if is_implied else ((field.name, value),)
