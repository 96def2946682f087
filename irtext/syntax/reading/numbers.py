"""Which number literals fit which types."""

from __future__ import annotations

from math import isfinite

from irtext.core.values.attributes import IntegerAttr
from irtext.core.values.types import FloatType, IndexType, IntegerType, Signedness
from irtext.diagnostics import Error
from irtext.syntax.cursor import Cursor


def is_unsigned(type: IntegerType | IndexType) -> bool:
    return isinstance(type, IntegerType) and type.signedness is Signedness.UNSIGNED


def integer_fits(magnitude: int, negative: bool, type: IntegerType | IndexType) -> bool:
    """A signless type takes both the signed and the unsigned range. No type takes `-0`."""
    if negative:
        return magnitude > 0 and (magnitude - 1).bit_length() < type.width
    is_signed = isinstance(type, IndexType) or type.signedness is Signedness.SIGNED
    return not magnitude or magnitude.bit_length() <= type.width - is_signed


def integer_attribute(magnitude: int, negative: bool, type: IntegerType | IndexType) -> IntegerAttr:
    """The attribute for an integer token, with or without a minus sign in front."""
    if negative and is_unsigned(type):
        raise Error("negative integer literal not valid for unsigned integer type")
    if not integer_fits(magnitude, negative, type):
        raise Error("integer constant out of range for attribute")
    return IntegerAttr(-magnitude if negative else magnitude, type)


def float_bits(cursor: Cursor, literal: str, negative: bool, type: FloatType, offset: int) -> int:
    """The bits for an unsigned float or integer token that stands at `offset`."""
    if not literal[:1].isdigit():
        raise cursor.error("expected floating point literal", offset)
    if "." in literal:
        if negative and type.name == "f8E8M0FNU":
            raise cursor.error(f"{type} has no sign, so it cannot hold -{literal}", offset)
        # mlir-opt reads every literal as a double first, even for wider types.
        value, form = -float(literal) if negative else float(literal), type.format
        bits = form.from_float(value)
        if not form.is_finite(bits) or (form.width < 8 and not form.holds([value])):
            cursor.note_overflow(offset, literal, type)
        return bits
    if not literal.startswith("0x"):
        error = cursor.error(
            "unexpected decimal integer literal for a floating point value", offset
        )
        raise error.with_note(
            "add a trailing dot to make the literal a float", cursor.source, offset
        )
    if negative:
        raise cursor.error("hexadecimal float literal should not have a leading minus", offset)
    bits = int(literal, 16)
    if bits >> type.width:
        raise cursor.error("hexadecimal float constant out of range for type", offset)
    return bits


def own_float_literal(digits: str, is_negative: bool) -> str:
    """As mlir-opt would print it if that is the same double, and otherwise as it is written."""
    if "." not in digits and (is_negative or not digits.startswith("0x")):
        raise Error("expected a float literal with a dot, or its bits in hexadecimal")
    if "." in digits and isfinite(value := float(digits)) and float(f"{value:e}") == value:
        digits = f"{value:e}"
    return "-" * is_negative + digits
