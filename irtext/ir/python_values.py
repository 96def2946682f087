"""Turns Python values into the attributes that a declaration asks for.

A constraint is only a test, so each attribute that the value could stand for is offered to it in
turn. That serves every declared op, whoever declared it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any

from irtext.diagnostics import Error
from irtext.ir.affine import AffineMap
from irtext.ir.attributes import (
    UNIT,
    ArrayAttr,
    DictionaryAttr,
    FloatAttr,
    IntegerAttr,
    StringAttr,
    SymbolRefAttr,
    TypeAttr,
)
from irtext.ir.constraints import AttributeConstraint
from irtext.ir.conversion import converted
from irtext.ir.dialect_values import DialectAttribute
from irtext.ir.elements import DenseArrayAttr, DenseElementsAttr
from irtext.ir.nodes import Attribute, Type
from irtext.ir.operations import Operation
from irtext.ir.registry import find_dialect
from irtext.ir.symbols import symbol_name
from irtext.ir.types import (
    ComplexType,
    FloatType,
    IndexType,
    IntegerType,
    RankedType,
    Signedness,
    TensorType,
    bf16,
    f16,
    f32,
    f64,
    i1,
    i64,
    index,
)

DYNAMIC = -(2**63)
"""In a list of static sizes or offsets, it marks the place of an operand."""

_WIDTHS = (64, 32, 16, 8)
_INTEGERS = [*map(IntegerType, _WIDTHS), index]
_INTEGERS += [
    IntegerType(n, sign) for sign in (Signedness.SIGNED, Signedness.UNSIGNED) for n in _WIDTHS
]
_FLOATS = [f64, f32, f16, bf16]
_DOES_NOT_FIT = (Error, TypeError, OverflowError)

Way = Callable[[Any], Attribute]
"""One reading of a kind of Python value. It raises if it does not fit the value at hand."""

ANYTHING = AttributeConstraint("any attribute", lambda value: True)


def as_attribute(value: Any, constraint: AttributeConstraint, dialect: str) -> Attribute | None:
    """The likeliest reading of the value that the constraint allows, or None."""
    if isinstance(value, str | int):
        return _recall(value, constraint, dialect)
    return _search(value, constraint, dialect)


def _search(value: Any, constraint: AttributeConstraint, dialect: str) -> Attribute | None:
    for way in _ways(value, constraint, dialect):
        with suppress(*_DOES_NOT_FIT):
            if constraint.allows(found := way(value)):
                return found
    return None


_recall = lru_cache(1024, typed=True)(_search)


def _ways(value: Any, constraint: AttributeConstraint, dialect: str) -> Iterator[Way]:
    if _is_array(value):
        yield constant_of
        yield DenseElementsAttr.from_numpy
        for way in _ways(value.tolist(), constraint, dialect):
            yield partial(_through, way, _plain)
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
        yield from (partial(constant_of, type_=each) for each in _scalar_types([value]))
        yield lambda number: AffineMap(0, 0, [_whole(number)])
        yield lambda number: constant_of(number, TensorType([], _scalar_types([number])[0]))
    elif isinstance(value, Mapping):
        yield lambda entries: DictionaryAttr({k: _natural(v) for k, v in entries.items()})
    elif isinstance(value, Sequence):
        yield from _list_ways(value, dialect)


def _list_ways(items: Sequence[Any], dialect: str) -> Iterator[Way]:
    yield _array_of(_natural)
    numbers = _leaves(items)
    if all(isinstance(each, int | float | complex | None) for each in numbers):
        types = _scalar_types(numbers)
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
    return _array_of(partial(_nested, way))(value) if _is_list(value) else way(value)


def _reference_to(symbol: Operation) -> Attribute:
    name = symbol_name(symbol)
    if name is None:
        raise TypeError(f"'{symbol.name}' is no symbol")
    return SymbolRefAttr(name)


def _reference_named(name: str) -> Attribute:
    return _attribute_in(name) if name.startswith("@") else SymbolRefAttr(name)


def _read(read: Callable[[Any], Any], form: str, text: str) -> Any:
    from irtext.api import parse_value

    return parse_value(form.format(text), False, lambda reader: read(reader) or reader.attribute())


_attribute_in: Way = partial(_read, lambda reader: reader.attribute(), "{}")


def as_type(given: Type | str) -> Type:
    """A type, or its text."""
    if not isinstance(given, Type | str):
        raise TypeError(f"expected a Type or its text, not {given!r}")
    return _read(lambda reader: reader.type(), "{}", given) if isinstance(given, str) else given


def _is_array(value: Any) -> bool:
    return hasattr(value, "dtype") and hasattr(value, "tolist")


def _is_list(value: Any) -> bool:
    return isinstance(value, list | tuple | range)


def _plain(value: Any) -> Any:
    return value.tolist() if _is_array(value) else value


def _scalar(value: Any) -> Any:
    return value.tolist() if _is_array(value) and not value.shape else value


def _leaves(value: Any) -> list[Any]:
    value = _plain(value)
    return [leaf for each in value for leaf in _leaves(each)] if _is_list(value) else [value]


def _shape(value: Any) -> list[int]:
    value = _plain(value)
    if not _is_list(value):
        return []
    first, *others = [*map(_shape, value)] or [[]]
    if any(each != first for each in others):
        raise Error("the rows of a constant must be equally long")
    return [len(value), *first]


def _scalar_types(numbers: Sequence[Any]) -> Sequence[Type]:
    """The types that these numbers may be meant to have, the likeliest first."""
    if any(isinstance(each, complex) for each in numbers):
        return [ComplexType(f64), ComplexType(f32)]
    if any(isinstance(each, float) for each in numbers):
        return _FLOATS
    if numbers and all(isinstance(each, bool) for each in numbers):
        return [i1]
    is_huge = any(isinstance(each, int) and each.bit_length() > 64 for each in numbers)
    return _INTEGERS if is_huge else [*_INTEGERS, *_FLOATS, i1]


def _whole(number: Any) -> int:
    if not isinstance(number, int):
        raise TypeError(f"{number!r} is no integer")
    return number


def _checked(number: Any, type_: Type) -> Any:
    """A signless integer holds the bits of either sign, but no number is cut short."""
    if not isinstance(number, int | float | complex):
        raise TypeError(f"expected a number, not {number!r}")
    if isinstance(type_, IntegerType | IndexType):
        sign, half = getattr(type_, "signedness", None), 1 << type_.width >> 1
        low = 0 if sign is Signedness.UNSIGNED else -half
        high = half if sign is Signedness.SIGNED else 2 * half
        if not isinstance(number, complex) and low <= number < high and number == int(number):
            return int(number)
    elif isinstance(type_, ComplexType) or (
        isinstance(type_, FloatType) and not isinstance(number, complex)
    ):
        return number
    raise Error(f"{number} is no value of type '{type_}'")


def _dense_array(items: Sequence[Any], type_: Any) -> Attribute:
    numbers = [
        _checked(DYNAMIC if x is None and type_ is i64 else _scalar(x), type_) for x in items
    ]
    if isinstance(type_, FloatType):
        numbers = [type_.format.from_float(float(each)) for each in numbers]
    return DenseArrayAttr(type_, numbers)


def _dense_tensor(items: Sequence[Any], element: Type) -> Attribute:
    return constant_of(items, TensorType(_shape(items), element))


def constant_of(value: Any, type_: Type | None = None) -> Attribute:
    """A number, nested lists or an array as a constant. A number fills a shaped type."""
    if hasattr(value, "tocoo"):
        raise Error("a sparse array is no dense constant", hint="use pack(...).assemble(builder)")
    if _is_array(value) and (value.shape or type_ is None):
        dense = DenseElementsAttr.from_numpy(value)
        if not value.shape and not hasattr(value, "__setitem__"):  # a NumPy scalar
            return constant_of(value.tolist(), dense.type.element_type)
        if type_ is None:
            return dense
        type_ = _type_for(dense.type.shape, type_)
        return converted(dense, {"type": type_}) or DenseElementsAttr(type_, dense.data)
    value = _plain(value)
    type_ = type_ or _scalar_types(_leaves(value))[0]
    if _is_list(value):
        type_ = _type_for(_shape(value), type_)
    if isinstance(type_, RankedType):
        numbers = [_checked(each, type_.element_type) for each in _leaves(value)]
        return DenseElementsAttr.of(type_, numbers)
    number = _checked(value, type_)
    if isinstance(type_, ComplexType):
        return ArrayAttr([constant_of(x, type_.element_type) for x in (number.real, number.imag)])
    if isinstance(type_, FloatType):
        return FloatAttr.of(float(number), type_)
    assert isinstance(type_, IntegerType | IndexType)
    return IntegerAttr(number, type_)


def _type_for(shape: Sequence[int | None], given: Type) -> RankedType:
    """`given` is the whole type, or that of the elements."""
    if not isinstance(given, RankedType):
        return TensorType(shape, given)
    if tuple(shape) != given.shape:
        raise Error(f"data of shape {list(shape)} is no value of type '{given}'")
    return given
