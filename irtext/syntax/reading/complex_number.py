"""Reads `#complex.number`."""

from __future__ import annotations

from irtext.core.values.attributes import FloatAttr
from irtext.core.values.complex_number import ComplexNumberAttr
from irtext.core.values.types import FloatType, f64
from irtext.syntax.cursor import Cursor
from irtext.syntax.reading.attributes import NUMBER_TOKEN
from irtext.syntax.reading.numbers import float_bits
from irtext.syntax.reading.values import ValueReader


def read_complex_number(reader: ValueReader) -> ComplexNumberAttr:
    """The `<:f32 1.0, 2.0>` after `#complex.number`."""
    reader.expect("<")
    reader.expect(":")
    offset, element_type = reader.pos, reader.type()
    if not isinstance(element_type, FloatType):
        raise reader.error("the parts of a complex number must have a float type", offset)
    real = _read_part(reader, element_type)
    reader.expect(",")
    imag = _read_part(reader, element_type)
    reader.expect(">")
    return ComplexNumberAttr(real, imag)


def _read_part(cursor: Cursor, type_: FloatType) -> FloatAttr:
    negative = cursor.accept("-")
    number = cursor.match(NUMBER_TOKEN)
    if not number:
        raise cursor.error("expected floating point literal")
    written_in = _type_of_bits(int(number[1], 16), type_) if number[1][:2] == "0x" else type_
    part = FloatAttr(
        float_bits(cursor, number[1], negative, written_in, number.start()), written_in
    )
    return part if written_in is type_ else FloatAttr.rounded(part.value, type_)


def _type_of_bits(bits: int, type_: FloatType) -> FloatType:
    """mlir-opt reads every bit pattern as a double's, though it prints those of the part's type.

    Here a pattern belongs to the narrower of the two types that it fits, so both kinds are read.
    """
    narrow, wide = sorted((type_, f64), key=lambda each: each.width)
    return wide if bits >> narrow.width else narrow
