"""Turns a literal into the dense elements of a type."""

from __future__ import annotations

from irtext.core.values import packing
from irtext.core.values.elements import (
    BytewiseBooleans,
    DenseElementsAttr,
    DenseStringElementsAttr,
    element_size,
    is_bit,
    scalar_type_of,
    spell_shape,
    static_count,
)
from irtext.core.values.packing import ScalarType
from irtext.core.values.spelling import Speller
from irtext.core.values.types import ComplexType, FloatType, IndexType, IntegerType, RankedType
from irtext.diagnostics import Error
from irtext.syntax.cursor import Cursor
from irtext.syntax.reading.literals import Literal
from irtext.syntax.reading.numbers import float_bits, integer_fits, is_unsigned

NOT_A_BIT = "expected i1 type for 'true' or 'false' values"


def dense_elements(
    cursor: Cursor, literal: Literal, type: RankedType
) -> DenseElementsAttr | DenseStringElementsAttr:
    """An error about the literal as a whole is raised without a position."""
    scalar = scalar_type_of(type.element_type)
    if scalar is not None and cursor.text.startswith('"', literal.start):
        return _from_hexadecimal(cursor, literal, type)
    if literal.start == literal.end and static_count(type):
        raise Error(f"parsed zero elements, but type ('{type}') expected at least 1")
    if literal.shape and literal.shape != type.shape:
        raise Error(
            f"inferred shape of elements literal ({spell_shape(literal.shape)}) "
            f"does not match type ({spell_shape(type.shape)})"
        )
    if scalar is None:
        return DenseStringElementsAttr(type, _strings(cursor, literal))
    return numeric_elements(cursor, literal, type, scalar)


def numeric_elements(
    cursor: Cursor, literal: Literal, type: RankedType, scalar: ScalarType
) -> DenseElementsAttr:
    """The numbers of a literal whose shape suits the type."""
    data = _packed_in_bulk(literal, scalar)
    scalars = list(literal.scalars(cursor.text)) if data is None else []
    if isinstance(type.element_type, ComplexType):
        _check_halves(len(literal.numbers or scalars), literal, type)
    if data is None:
        if isinstance(scalar, FloatType):
            patterns = [float_bits(cursor, word, minus, scalar, at) for word, minus, at in scalars]
        else:
            patterns = [_integer(cursor, word, minus, scalar, at) for word, minus, at in scalars]
        data = packing.pack_integers(patterns, scalar)
    return DenseElementsAttr(type, data)


def _check_halves(found: int, literal: Literal, type: RankedType) -> None:
    count = static_count(type)
    owner, expected = (type, 2 * count) if literal.shape else (type.element_type, 2)
    if found != expected and (count or found):
        raise Error(f"parsed {found} elements, but type ('{owner}') expected {expected} elements")


def _packed_in_bulk(literal: Literal, type: ScalarType) -> bytes | None:
    """None if some number may need an error or a lint finding, and so its position."""
    numbers = literal.numbers
    if not numbers or isinstance(numbers[0], float) != isinstance(type, FloatType):
        return None
    if isinstance(type, FloatType):
        if type.format.holds(numbers):
            return packing.pack_floats(numbers, type)
        return None
    least, greatest = min(numbers), max(numbers)
    fits = all(integer_fits(abs(each), each < 0, type) for each in (least, greatest))
    if fits and not (least < 0 and is_unsigned(type)):
        return packing.pack_integers(numbers, type)
    return None


def _integer(
    cursor: Cursor, word: str, negative: bool, type: IntegerType | IndexType, offset: int
) -> int:
    if negative and is_unsigned(type):
        raise cursor.error("expected unsigned integer elements, but parsed negative value", offset)
    if word in ("true", "false"):
        if not is_bit(type):
            raise cursor.error(NOT_A_BIT, offset)
        return int(word == "true")
    if not word.startswith('"'):
        if "." in word:
            raise cursor.error("expected integer elements, but parsed floating-point", offset)
        magnitude = cursor.integer_value(word, offset)
        if integer_fits(magnitude, negative, type):
            return -magnitude if negative else magnitude
    raise cursor.error("integer constant out of range for type", offset)


def _strings(cursor: Cursor, literal: Literal) -> list[str]:
    strings = []
    for word, _, offset in literal.scalars(cursor.text):
        if not word.startswith('"'):
            raise Error(f"expected string token, got {word}")
        strings.append(cursor.string_value(word, offset))
    return strings


def _from_hexadecimal(cursor: Cursor, literal: Literal, type: RankedType) -> DenseElementsAttr:
    if literal.data is None:
        raise cursor.error(
            "expected string containing hex digits starting with `0x`", literal.start
        )
    return from_raw_data(type, literal.data)


def from_raw_data(type: RankedType, data: bytes) -> DenseElementsAttr:
    """From the bytes that C++ holds, which a hex string and bytecode both give."""
    count = static_count(type)
    if not is_bit(type.element_type):
        size = element_size(type)
        if len(data) in (size, size * count):
            return DenseElementsAttr(type, data)
    elif data in (b"\0", b"\xff") or count == len(data) == 1:
        return DenseElementsAttr(type, bytes([any(data)]))
    elif len(data) == (count + 7) // 8:
        return DenseElementsAttr(type, packing.bitmap_to_flags(data, count))
    elif len(data) == count or data == b"\1":  # a byte for each, which mlir-opt 22 refuses
        flags = packing.as_flags(data)
        prints_in_hex = count > Speller.hex_above and len(set(flags)) > 1
        return (BytewiseBooleans if prints_in_hex else DenseElementsAttr)(type, flags)
    raise Error(f"elements hex data size is invalid for provided type: '{type}'")
