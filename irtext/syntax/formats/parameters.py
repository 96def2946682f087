"""The kinds of parameter that a declared type or attribute can have, each with its syntax."""

from __future__ import annotations

from collections.abc import Callable
from operator import index as as_integer
from typing import Any, NamedTuple, TypeVar

from irtext.core.declarations.dialect_values import DialectValue
from irtext.core.values.attributes import FloatAttr
from irtext.core.values.elements import DenseArrayAttr
from irtext.core.values.nodes import Attribute, Node, Type
from irtext.core.values.spelling import Speller, decimal, quoted
from irtext.core.values.types import f64
from irtext.diagnostics import Error
from irtext.syntax.cursor import SPACE, lazy_token
from irtext.syntax.reading.values import ValueReader

V = TypeVar("V", bound=DialectValue)

_INTEGER = lazy_token(rf"(-{SPACE})?(0x[0-9a-fA-F]++|[0-9]++(?!\.))")


def _unchanged(value: Any) -> Any:
    return value


class ParameterKind(NamedTuple):
    """How a parameter is written. `read(reader)` returns None if no such value is next.

    `convert` gives the hashable form of what a constructor was given, or raises.
    """

    description: str
    read: Callable[[ValueReader], Any]
    spell: Callable[[Any, Speller], str]
    convert: Callable[[Any], Any] = _unchanged


def _instance_of(*classes: type) -> Callable[[Any], Any]:
    def checked(value: Any) -> Any:
        if not isinstance(value, classes):
            expected = " or ".join(each.__name__ for each in classes)
            raise TypeError(f"expected {expected}, not {type(value).__name__}")
        return value

    return checked


def integer(width: int, *, signed: bool = True) -> ParameterKind:
    """As in mlir-opt, a negative number stands for its bits where none is expected."""
    half = 1 << (width - 1)

    def convert(given: Any) -> int:
        value = as_integer(given)
        if not -half <= value < (half if signed else 2 * half):
            raise Error("integer value too large", hint=f"it must fit in {width} bits")
        return int(value if signed else value % (2 * half))

    def read(reader: ValueReader) -> int | None:
        found = reader.match(_INTEGER)
        if not found:
            truth = _read_boolean(reader)
            return None if truth is None else -truth  # to mlir-opt, `true` is all ones
        value = reader.integer_value(found[3], found.start())
        return -value if found[2] else value

    return ParameterKind("an integer", read, lambda value, _: decimal(value), convert)


def _read_boolean(reader: ValueReader) -> bool | None:
    if reader.at(("0", "1")):
        return bool(reader.integer())
    return reader.keyword() == "true" if reader.peek_keyword() in ("true", "false") else None


def read_double(reader: ValueReader) -> FloatAttr:
    """A bare number, which has a dot unless it is a bit pattern."""
    if not reader.at(tuple("-0123456789")):
        raise reader.error("expected floating point literal")
    return reader.attribute_of_kind(FloatAttr, f64)


BOOLEAN = ParameterKind("true or false", _read_boolean, lambda value, _: str(value).lower(), bool)
STRING = ParameterKind(
    "a string",
    lambda reader: reader.optional_string(),
    lambda value, _: quoted(value),
    _instance_of(str),
)


def read_short(reader: ValueReader, kind: type[V]) -> V:
    """A declared type or attribute, in full or without its `!dialect.mnemonic`."""
    found: Any
    if reader.at(kind.sigil) or not kind.has_syntax:
        read: Any = reader.type_of_kind if issubclass(kind, Type) else reader.attribute_of_kind
        found = read(kind)
    else:
        start = reader.pos
        reader.descend()
        try:
            found = kind.read(reader)
        except Error as error:
            raise error.placed(reader.source, start) from None
        reader.depth -= 1
    return found  # type: ignore[no-any-return]


def _spell_in_full(value: Node, speller: Speller) -> str:
    return speller.text(value)


def node_of(*classes: type[Node]) -> ParameterKind:
    """Any type, or any attribute, of these classes. It is always written in full."""
    description = " or ".join(each.__name__ for each in classes)

    def read(reader: ValueReader) -> Node | None:
        start, is_type = reader.pos, issubclass(classes[0], Type)
        found = reader.optional_type() if is_type else reader.optional_attribute()
        if found is not None and not isinstance(found, classes):
            noun = "type" if is_type else "attribute"
            raise reader.error(f"invalid kind of {noun} specified: expected {description}", start)
        return found

    return ParameterKind(description, read, _spell_in_full, _instance_of(*classes))


def _declared(kind: type[DialectValue]) -> ParameterKind:
    def read(reader: ValueReader) -> Node | None:
        return None if reader.at((",", ">", ")", "]", "}")) else read_short(reader, kind)

    return ParameterKind(kind.__name__, read, kind.spell_short, _instance_of(kind))


def list_of(item: Any, brackets: str = "") -> ParameterKind:
    """A tuple of such items with commas between them, within `brackets` if a pair is given."""
    kind = as_kind(item)

    def read_bare(reader: ValueReader) -> list[Any] | None:
        items, end = [], reader.pos
        while (found := kind.read(reader)) is not None:
            items.append(found)
            end = reader.pos
            if not reader.accept(","):
                break
        reader.pos = end  # a comma that no item follows belongs to the format
        return items or None

    def read(reader: ValueReader) -> list[Any] | None:
        if not brackets:
            return read_bare(reader)
        if not reader.accept(brackets[0]):
            return None
        items = read_bare(reader) or []
        reader.expect(brackets[1])
        return items

    def spell(items: tuple[Any, ...], speller: Speller) -> str:
        return f"{brackets[:1]}{', '.join([kind.spell(v, speller) for v in items])}{brackets[1:]}"

    description = f"a list, each item {kind.description}"
    return ParameterKind(description, read, spell, lambda items: tuple(map(kind.convert, items)))


def dense_array(element_type: Any) -> ParameterKind:
    """A `DenseArrayAttr` of integers, written `[1, 2]`."""
    items, whole = list_of(integer(element_type.width), "[]"), node_of(DenseArrayAttr)

    def read(reader: ValueReader) -> Attribute | None:
        found = items.read(reader)
        if found is None:
            return whole.read(reader) if reader.at("#") else None
        return DenseArrayAttr(element_type, items.convert(found))

    return ParameterKind(items.description, read, DenseArrayAttr.spell_parameters, whole.convert)


_PYTHON_KINDS: dict[Any, ParameterKind] = {int: integer(64), bool: BOOLEAN, str: STRING}


def as_kind(given: Any) -> ParameterKind:
    """The kind that `parameter` documents for this argument."""
    if isinstance(given, ParameterKind):
        return given
    if isinstance(given, list) and len(given) == 1:
        return list_of(given[0])
    if isinstance(given, type) and issubclass(given, Node):
        is_declared = issubclass(given, DialectValue) and hasattr(given, "mnemonic")
        return _declared(given) if is_declared else node_of(given)  # type: ignore[arg-type]
    kind = _PYTHON_KINDS.get(given) or getattr(given, "parameter_kind", None)
    if not isinstance(kind, ParameterKind):
        raise TypeError(f"{given!r} is no kind of parameter")
    return kind
