"""Converts a constant to another type, and refuses to change a number by more than rounding."""

from __future__ import annotations

from collections.abc import Sequence
from math import copysign, inf, isfinite
from typing import Any, Literal, NamedTuple

from irtext.building.signs import has_no_sign
from irtext.core.values import packing
from irtext.core.values.attributes import FloatAttr, IntegerAttr, wrap_integer
from irtext.core.values.elements import (
    DenseArrayAttr,
    DenseElementsAttr,
    DenseResourceElementsAttr,
    ElementsAttr,
)
from irtext.core.values.nodes import Attribute, Node, Type
from irtext.core.values.resources import Resource
from irtext.core.values.types import (
    SCALAR_TYPES,
    ComplexType,
    FloatType,
    RankedType,
    TensorType,
    element_type_of,
)
from irtext.diagnostics import Error

Sign = Literal["signed", "unsigned"]
OutOfRange = Literal["clamp", "round"]

_CONSTANTS = (IntegerAttr, FloatAttr, DenseArrayAttr, DenseElementsAttr, DenseResourceElementsAttr)


class Meaning(NamedTuple):
    """What the caller means, where a conversion could go two ways."""

    signless: Sign | None = None
    out_of_range: OutOfRange | None = None
    hint: str | None = None
    """What to tell a caller whose float is out of range."""


def converted(old: Node, changes: dict[str, Any], meaning: Meaning) -> Attribute | None:
    """The constant under the type in `changes`; None if no number needs converting for that."""
    if not isinstance(old, _CONSTANTS):
        return None
    (type_,) = changes.values()
    if isinstance(old, IntegerAttr | FloatAttr):
        (number,) = _numbers(old, type_, meaning)
        return (FloatAttr.of if isinstance(type_, FloatType) else IntegerAttr)(number, type_)
    if isinstance(old, DenseArrayAttr):
        numbers = _numbers(old, type_, meaning)
        is_float = isinstance(type_, FloatType)
        item = type_.format.from_float if is_float else lambda each: wrap_integer(each, type_)
        return DenseArrayAttr(type_, map(item, numbers))
    if isinstance(old, DenseElementsAttr):
        is_kept = element_type_of(type_) is old.type.element_type
        return None if is_kept else _dense(old, type_, meaning)
    if old.resource.data is None:
        return None
    if getattr(type_, "element_count", None) != getattr(old.type, "element_count", None):
        raise _cannot_convert(old, type_)
    if element_type_of(type_) is old.type.element_type:
        return None
    new = _dense(old.to_dense(), type_, meaning)
    data = new.data * len(new.values) if new.is_splat else new.data
    alignment = max(old.resource.alignment, packing.byte_size(scalar_of(new)))
    return DenseResourceElementsAttr(type_, Resource(old.resource.key, data, alignment))


def check_encoding(constant: Node) -> None:
    """An encoding such as 2:4 is a claim about the data, which a compiler relies on."""
    type_ = constant.type if isinstance(constant, ElementsAttr) else None
    if isinstance(type_, TensorType) and type_.encoding:
        type_.encoding.check_as_encoding_of(constant)


def scalar_of(constant: Any) -> Any:
    """The type of each number in a constant; None for any other value."""
    if not isinstance(constant, _CONSTANTS):
        return None
    if isinstance(constant, DenseArrayAttr):
        return constant.element_type
    return _scalar_in(constant.type)


def numbers_in(constant: Any) -> Sequence[Any]:
    """A splat has one, and a complex element two."""
    if isinstance(constant, IntegerAttr | FloatAttr):
        return [constant.value]
    if isinstance(constant, DenseArrayAttr):
        return constant.values
    data = constant.data if isinstance(constant, DenseElementsAttr) else constant.resource.data
    return packing.unpack_numbers(data or b"", scalar_of(constant))


def _scalar_in(type_: Type) -> Any:
    element = element_type_of(type_)
    return element.element_type if isinstance(element, ComplexType) else element


def _cannot_convert(old: ElementsAttr, type_: Type) -> Error:
    return Error(f"a constant of type '{old.type}' cannot be converted to '{type_}'")


def _dense(old: DenseElementsAttr, type_: Type, meaning: Meaning) -> DenseElementsAttr:
    was_complex, is_complex = (
        isinstance(element_type_of(t), ComplexType) for t in (old.type, type_)
    )
    if not isinstance(type_, RankedType) or (was_complex and not is_complex):
        raise _cannot_convert(old, type_)
    numbers = _numbers(old, _scalar_in(type_), meaning)
    if not is_complex:
        return DenseElementsAttr.of(type_, numbers)
    halves = (numbers[::2], numbers[1::2]) if was_complex else (numbers, [0] * len(numbers))
    return DenseElementsAttr.of(type_, list(zip(*halves, strict=True)))


def _numbers(old: Attribute, type_: Type, meaning: Meaning) -> Sequence[Any]:
    """Floats are rounded to a float type later. Any other conversion must be exact."""
    if not isinstance(type_, SCALAR_TYPES):
        raise Error(f"a number cannot be converted to '{type_}'")
    numbers, source = numbers_in(old), scalar_of(old)
    if isinstance(source, FloatType) and source.width > 64:
        _check_doubles_suffice(old, numbers, type_)
    if isinstance(source, FloatType) and isinstance(type_, FloatType):
        return floats_in_range(numbers, type_, meaning)
    is_unsigned = meaning.signless == "unsigned"
    if is_unsigned and has_no_sign(source):
        numbers = [each % (1 << source.width) for each in numbers]
    for number in dict.fromkeys(numbers):
        if not _survives(number, type_, is_unsigned):
            raise _loss(number, type_)
    return numbers if isinstance(type_, FloatType) else [int(number) for number in numbers]


def _check_doubles_suffice(old: Any, numbers: Sequence[float], type_: Type) -> None:
    """`f80` and `f128` are converted by way of Python's floats, which may not hold them."""
    source = scalar_of(old)
    if isinstance(old, DenseElementsAttr):
        patterns = packing.unpack_bits(old.data, source)
    else:
        patterns = [old.bits] if isinstance(old, FloatAttr) else old.items
    is_rounded_anyway = isinstance(type_, FloatType) and type_.width <= 64
    for bits, number in zip(patterns, numbers, strict=True):
        is_inexact = source.format.is_finite(bits) and source.format.from_float(number) != bits
        if is_inexact and not (is_rounded_anyway and 0 < abs(number) < inf):
            raise _loss(source.format.spell(bits), type_)


def floats_in_range(
    numbers: Sequence[float], type_: FloatType, meaning: Meaning
) -> Sequence[float]:
    """The numbers of one constant, ready to be rounded to the type.

    None may become infinite. Small weights may round to zero, but not a whole constant.
    """
    largest, least = type_.format.largest, type_.format.to_float(1)
    if meaning.out_of_range == "clamp":
        numbers = [copysign(largest, x) if largest < abs(x) < inf else x for x in numbers]
    has_infinity = _rounded(inf, type_) == inf
    for number in [each for each in numbers if not abs(each) <= largest]:
        is_allowed = meaning.out_of_range == "round" or isfinite(_rounded(number, type_))
        if not (has_infinity and is_allowed) and not _survives(number, type_):
            raise _loss(number, type_, meaning.hint)
    if _rounded(0.0, type_):  # a type without zero has no sign either
        for number in (each for each in numbers if each <= 0):
            raise _loss(number, type_)
    if meaning.out_of_range == "round":
        return [copysign(inf, x) if type_.format.overflows(x) else x for x in numbers]
    if any(_rounded(x, type_) for x in numbers if x):
        return numbers
    if meaning.out_of_range == "clamp":
        return [each and copysign(least, each) for each in numbers]
    for number in filter(None, numbers):
        raise _loss(number, type_, meaning.hint)
    return numbers


def _rounded(number: float, type_: FloatType) -> float:
    return type_.format.to_float(type_.format.from_float(number))


def _loss(number: object, type_: Type, hint: str | None = None) -> Error:
    return Error(f"the constant {number} would lose its value as '{type_}'", hint=hint)


def _survives(number: Any, type_: Any, is_unsigned: bool = False) -> bool:
    if isinstance(type_, FloatType):
        if isinstance(number, int) and number.bit_length() > 1000:
            return False
        kept = _rounded(float(number), type_)
        return bool(kept == number or (kept != kept and number != number))
    if not isinstance(number, int) and not (isfinite(number) and number.is_integer()):
        return False
    if is_unsigned and has_no_sign(type_):
        return bool(0 <= number < 1 << type_.width)
    return bool(wrap_integer(int(number), type_) == number)
