"""Converts a constant to another element type."""

from __future__ import annotations

from collections.abc import Sequence
from math import isfinite
from typing import Any

from irtext.diagnostics import Error
from irtext.ir import packing
from irtext.ir.attributes import FloatAttr, IntegerAttr, wrap_integer
from irtext.ir.elements import DenseArrayAttr, DenseElementsAttr, DenseResourceElementsAttr
from irtext.ir.nodes import Attribute, Node, Type
from irtext.ir.resources import Resource
from irtext.ir.types import SCALAR_TYPES, ComplexType, FloatType, RankedType, element_type_of

_CONSTANTS = (IntegerAttr, FloatAttr, DenseArrayAttr, DenseElementsAttr, DenseResourceElementsAttr)


def converted(old: Node, changes: dict[str, Any]) -> Attribute | None:
    """The constant under the type in `changes`; None if no number needs converting for that."""
    if not isinstance(old, _CONSTANTS):
        return None
    (type_,) = changes.values()
    if isinstance(old, IntegerAttr | FloatAttr):
        (number,) = _numbers([old.value], type_)
        return (FloatAttr.of if isinstance(type_, FloatType) else IntegerAttr)(number, type_)
    if isinstance(old, DenseArrayAttr):
        numbers = _numbers(old.values, type_)
        is_float = isinstance(type_, FloatType)
        return DenseArrayAttr(type_, map(type_.format.from_float, numbers) if is_float else numbers)
    if element_type_of(type_) is old.type.element_type:
        return None
    if isinstance(old, DenseElementsAttr):
        return _dense(old, type_)
    if old.resource.data is None:
        return None
    new = _dense(old.to_dense(), type_)
    data = new.data * len(new.values) if new.is_splat else new.data
    alignment = max(old.resource.alignment, packing.byte_size(_scalar_of(new.type)))
    return DenseResourceElementsAttr(type_, Resource(old.resource.key, data, alignment))


def _scalar_of(type_: Type) -> Any:
    element = element_type_of(type_)
    return element.element_type if isinstance(element, ComplexType) else element


def _dense(old: DenseElementsAttr, type_: Type) -> DenseElementsAttr:
    was_complex, is_complex = (
        isinstance(element_type_of(t), ComplexType) for t in (old.type, type_)
    )
    if not isinstance(type_, RankedType) or (was_complex and not is_complex):
        raise Error(f"a constant of type '{old.type}' cannot be converted to '{type_}'")
    numbers = _numbers(packing.unpack_numbers(old.data, _scalar_of(old.type)), _scalar_of(type_))
    if not is_complex:
        return DenseElementsAttr.of(type_, numbers)
    halves = (numbers[::2], numbers[1::2]) if was_complex else (numbers, [0] * len(numbers))
    return DenseElementsAttr.of(type_, list(zip(*halves, strict=True)))


def _numbers(numbers: Sequence[Any], type_: Type) -> Sequence[Any]:
    """Floats are rounded to a float type later. Any other conversion must be exact."""
    if not isinstance(type_, SCALAR_TYPES):
        raise Error(f"a number cannot be converted to '{type_}'")
    for number in _worth_checking(numbers, type_):
        if not _survives(number, type_):
            raise Error(f"the constant {number} would lose its value as '{type_}'")
    return numbers if isinstance(type_, FloatType) else [int(number) for number in numbers]


def _worth_checking(numbers: Sequence[Any], type_: Type) -> Sequence[Any]:
    if isinstance(type_, FloatType) and numbers and isinstance(numbers[0], float):
        has_infinity = type_.format.to_float(type_.format.from_float(float("inf"))) == float("inf")
        limit = type_.format.largest
        return () if has_infinity else [each for each in numbers if not abs(each) <= limit]
    return list(dict.fromkeys(numbers))


def _survives(number: Any, type_: Any) -> bool:
    if isinstance(type_, FloatType):
        if isinstance(number, int) and number.bit_length() > 1000:
            return False
        kept = type_.format.to_float(type_.format.from_float(float(number)))
        return bool(kept == number or (kept != kept and number != number))
    is_whole = isinstance(number, int) or (isfinite(number) and number.is_integer())
    return is_whole and wrap_integer(int(number), type_) == number
