"""Turns Python values into the attributes that a declaration asks for.

A constraint is only a test, so each attribute that the value could stand for is offered to it in
turn. That serves every declared op, whoever declared it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any

from irtext.building.python_numbers import (
    as_lists,
    checked_numbers,
    constant_of,
    is_array,
    is_list,
    leaves,
    scalar_types,
    shape_of_lists,
)
from irtext.core.context.registry import Context, current_context, find_dialect
from irtext.core.declarations.constraints import AttributeConstraint
from irtext.core.declarations.definition import DYNAMIC
from irtext.core.declarations.dialect_values import DialectAttribute
from irtext.core.tree.operations import Operation
from irtext.core.tree.symbols import symbol_name
from irtext.core.values.affine import AffineMap
from irtext.core.values.attributes import (
    UNIT,
    ArrayAttr,
    DictionaryAttr,
    StringAttr,
    SymbolRefAttr,
    TypeAttr,
)
from irtext.core.values.elements import DenseArrayAttr, DenseElementsAttr
from irtext.core.values.nodes import Attribute, Type
from irtext.core.values.types import FloatType, TensorType, i64
from irtext.diagnostics import Error
from irtext.syntax.reading.whole_value import parse_value

_DOES_NOT_FIT = (Error, TypeError, OverflowError)

Way = Callable[[Any], Attribute]
"""One reading of a kind of Python value. It raises if it does not fit the value at hand."""

ANYTHING = AttributeConstraint("any attribute", lambda value: True)


def as_attribute(value: Any, constraint: AttributeConstraint, dialect: str) -> Attribute | None:
    """The likeliest reading of the value that the constraint allows, or None."""
    if isinstance(value, str | int):
        return _recall(current_context(), value, constraint, dialect)
    return _search(value, constraint, dialect)


def _search(value: Any, constraint: AttributeConstraint, dialect: str) -> Attribute | None:
    for way in _ways(value, constraint, dialect):
        with suppress(*_DOES_NOT_FIT):
            if constraint.allows(found := way(value)):
                return found
    return None


@lru_cache(1024, typed=True)
def _recall(context: Context, *question: Any) -> Attribute | None:
    """A text may mean another attribute in another context."""
    return _search(*question)


def _ways(value: Any, constraint: AttributeConstraint, dialect: str) -> Iterator[Way]:
    if is_array(value):
        yield constant_of
        yield DenseElementsAttr.from_numpy
        for way in _ways(value.tolist(), constraint, dialect):
            yield partial(_through, way, as_lists)
        return
    yield from _builtin_ways(value, dialect)
    if isinstance(value, str) and constraint.read:
        yield from (partial(_read, constraint.read, form) for form in ("{}", "<{}>", '"{}"'))
    yield from _dialect_ways(value, dialect)


def _builtin_ways(value: Any, dialect: str) -> Iterator[Way]:
    if isinstance(value, Attribute):
        yield _itself
    elif isinstance(value, Type):
        yield TypeAttr
    elif isinstance(value, Operation):
        yield _reference_to
    elif isinstance(value, str):
        yield from (StringAttr, _reference_named, _attribute_in, lambda t: TypeAttr(as_type(t)))
    elif isinstance(value, int | float | complex):
        yield from (partial(constant_of, type_=each) for each in scalar_types([value]))
        yield lambda number: AffineMap(0, 0, [_whole(number)])
        yield lambda number: constant_of(number, TensorType([], scalar_types([number])[0]))
    elif isinstance(value, Mapping):
        yield lambda entries: DictionaryAttr({k: _natural(v) for k, v in entries.items()})
    elif isinstance(value, Sequence):
        yield from _list_ways(value, dialect)


def _list_ways(items: Sequence[Any], dialect: str) -> Iterator[Way]:
    yield _array_of(_natural)
    numbers = leaves(items)
    if all(isinstance(each, int | float | complex | None) for each in numbers):
        types = scalar_types(numbers)
        yield from (partial(_dense_array, type_=each) for each in types)
        yield from (_array_of(partial(_nested, partial(constant_of, type_=t))) for t in types)
        yield from (partial(_dense_tensor, element=each) for each in types)
        yield AffineMap.permutation
    sample = next((each for each in items if not isinstance(each, Attribute)), None)
    yield from map(_array_of, _ways(sample, ANYTHING, dialect))


def _dialect_ways(value: Any, name: str) -> Iterator[Way]:
    """A case of one of the dialect's enums, or the fields of one of its attributes."""
    dialect = find_dialect(name)
    for key in [key for key in dialect.reader_keys() if key[0] == "#"] if dialect else ():
        assert dialect
        kind = getattr(dialect.find_reader(key), "__self__", None)
        if isinstance(value, str):
            for form in (f"#{name}.{key[1:]}<{{}}>", f"#{name}<{key[1:]} {{}}>"):
                yield partial(_through, _attribute_in, form.format)
        elif isinstance(kind, type) and issubclass(kind, DialectAttribute):
            yield partial(_instance, kind)


def _instance(kind: Any, fields: Any) -> Any:
    return kind(**fields) if isinstance(fields, Mapping) else kind(fields)


def _through(way: Way, prepare: Callable[[Any], Any], value: Any) -> Attribute:
    return way(prepare(value))


def _itself(attribute: Attribute) -> Attribute:
    return attribute


def _natural(value: Any) -> Attribute:
    """What the value means where nothing is declared."""
    found = UNIT if value is None else as_attribute(_scalar(value), ANYTHING, "builtin")
    if found is None:
        raise TypeError(f"{value!r} is no attribute")
    return found


def _array_of(way: Way) -> Way:
    def item(value: Any) -> Attribute:
        if value is None:
            raise TypeError("None is no attribute")
        return value if isinstance(value, Attribute) else way(value)

    return lambda items: ArrayAttr(map(item, items))


def _nested(way: Way, value: Any) -> Attribute:
    return _array_of(partial(_nested, way))(value) if is_list(value) else way(value)


def _reference_to(symbol: Operation) -> Attribute:
    name = symbol_name(symbol)
    if name is None:
        raise TypeError(f"'{symbol.name}' is no symbol")
    return SymbolRefAttr(name)


def _reference_named(name: str) -> Attribute:
    return _attribute_in(name) if name.startswith("@") else SymbolRefAttr(name)


def _read(read: Callable[[Any], Any], form: str, text: str) -> Any:
    return parse_value(form.format(text), False, lambda reader: read(reader) or reader.attribute())


_attribute_in: Way = partial(_read, lambda reader: reader.attribute(), "{}")


def as_type(given: Type | str) -> Type:
    """A type, or its text."""
    if not isinstance(given, Type | str):
        raise TypeError(f"expected a Type or its text, not {given!r}")
    return _read(lambda reader: reader.type(), "{}", given) if isinstance(given, str) else given


def _scalar(value: Any) -> Any:
    return value.tolist() if is_array(value) and not value.shape else value


def _whole(number: Any) -> int:
    if not isinstance(number, int):
        raise TypeError(f"{number!r} is no integer")
    return number


def _dense_array(items: Sequence[Any], type_: Any) -> Attribute:
    given = [DYNAMIC if x is None and type_ is i64 else _scalar(x) for x in items]
    numbers = checked_numbers(given, type_)
    if isinstance(type_, FloatType):
        numbers = [type_.format.from_float(float(each)) for each in numbers]
    return DenseArrayAttr(type_, numbers)


def _dense_tensor(items: Sequence[Any], element: Type) -> Attribute:
    return constant_of(items, TensorType(shape_of_lists(items), element))
