"""Turns Python's numbers, nested lists of them and NumPy arrays into constants."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from irtext.building.conversion import Meaning, check_encoding, converted, floats_in_range
from irtext.core.values.attributes import ArrayAttr, FloatAttr, IntegerAttr
from irtext.core.values.elements import DenseElementsAttr
from irtext.core.values.nodes import Attribute, Type
from irtext.core.values.types import (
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
    index,
)
from irtext.diagnostics import Error

_WIDTHS = (64, 32, 16, 8)
_INTEGERS = [*map(IntegerType, _WIDTHS), index]
_INTEGERS += [
    IntegerType(n, sign) for sign in (Signedness.SIGNED, Signedness.UNSIGNED) for n in _WIDTHS
]
_FLOATS = [f64, f32, f16, bf16]
_AS_GIVEN = Meaning("signed", hint="use a wider type, or give the value that you mean")


def constant_of(value: Any, type_: Type | None = None) -> Attribute:
    """A number, nested lists or an array as a constant. A number fills a shaped type."""
    if hasattr(value, "asformat") or hasattr(value, "tocoo"):
        raise Error("a sparse array is no dense constant", hint="use pack(...).assemble(builder)")
    if is_array(value) and hasattr(value, "mask") and value.mask.any():
        raise Error("a constant cannot have masked elements", hint="use array.filled(value)")
    constant = _constant(value, type_)
    check_encoding(constant)
    return constant


def _constant(value: Any, type_: Type | None) -> Attribute:
    if is_array(value) and (value.shape or type_ is None):
        dense = DenseElementsAttr.from_numpy(value)
        if not value.shape and not hasattr(value, "__setitem__"):  # a NumPy scalar
            return constant_of(value.tolist(), dense.type.element_type)
        if type_ is None:
            return dense
        type_ = _type_for(dense.type.shape, type_)
        return converted(dense, {"type": type_}, _AS_GIVEN) or DenseElementsAttr(type_, dense.data)
    value = as_lists(value)
    type_ = type_ or scalar_types(leaves(value))[0]
    if is_list(value):
        type_ = _type_for(shape_of_lists(value), type_)
    if isinstance(type_, RankedType):
        return DenseElementsAttr.of(type_, checked_numbers(leaves(value), type_.element_type))
    (number,) = checked_numbers([value], type_)
    if isinstance(type_, ComplexType):
        half, parts = type_.element_type, (number.real, number.imag)
        if isinstance(half, FloatType):  # one half may round to zero
            return ArrayAttr([FloatAttr.of(float(each), half) for each in parts])
        return ArrayAttr([constant_of(each, half) for each in parts])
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


def checked_numbers(numbers: Sequence[Any], type_: Type) -> list[Any]:
    """The numbers of one constant. It is an error if the type would do more than round them."""
    checked = [_checked_number(each, type_) for each in numbers]
    if isinstance(type_, FloatType):
        floats_in_range(list(map(float, checked)), type_, _AS_GIVEN)
    elif isinstance(type_, ComplexType) and isinstance(type_.element_type, FloatType):
        halves = [float(half) for each in checked for half in (each.real, each.imag)]
        floats_in_range(halves, type_.element_type, _AS_GIVEN)
    return checked


def _checked_number(number: Any, type_: Type) -> Any:
    """A signless integer holds the bits of either sign, but no number is cut short."""
    if not isinstance(number, int | float | complex):
        raise TypeError(f"expected a number, not {number!r}")
    if isinstance(type_, IntegerType | IndexType):
        sign, half = getattr(type_, "signedness", None), 1 << type_.width >> 1
        low = 0 if sign is Signedness.UNSIGNED else -half
        high = half if sign is Signedness.SIGNED else 2 * half
        if not isinstance(number, complex) and low <= number < high and number == int(number):
            return int(number)
    elif isinstance(type_, ComplexType if isinstance(number, complex) else ComplexType | FloatType):
        is_huge = isinstance(number, int) and abs(number) > f64.format.largest
        if not is_huge:
            return number
    raise Error(f"{number} is no value of type '{type_}'")


def scalar_types(numbers: Sequence[Any]) -> Sequence[Type]:
    """The types that these numbers may be meant to have, the likeliest first."""
    if any(isinstance(each, complex) for each in numbers):
        return [ComplexType(f64), ComplexType(f32)]
    if any(isinstance(each, float) for each in numbers):
        return _FLOATS
    if numbers and all(isinstance(each, bool) for each in numbers):
        return [i1]
    is_huge = any(isinstance(each, int) and each.bit_length() > 64 for each in numbers)
    return _INTEGERS if is_huge else [*_INTEGERS, *_FLOATS, i1]


def is_array(value: Any) -> bool:
    return hasattr(value, "dtype") and hasattr(value, "tolist")


def is_list(value: Any) -> bool:
    return isinstance(value, list | tuple | range)


def as_lists(value: Any) -> Any:
    return value.tolist() if is_array(value) else value


def leaves(value: Any) -> list[Any]:
    value = as_lists(value)
    return [leaf for each in value for leaf in leaves(each)] if is_list(value) else [value]


def shape_of_lists(value: Any) -> list[int]:
    value = as_lists(value)
    if not is_list(value):
        return []
    first, *others = [*map(shape_of_lists, value)] or [[]]
    if any(each != first for each in others):
        raise Error("the rows of a constant must be equally long")
    return [len(value), *first]
