"""Reads `dense<tensor<2xi32> : [1 : i32, 2 : i32]>`, a spelling from after LLVM 22."""

from __future__ import annotations

from irtext.core.values import packing
from irtext.core.values.attributes import ArrayAttr, FloatAttr, IntegerAttr
from irtext.core.values.elements import DenseElementsAttr, scalar_type_of
from irtext.core.values.packing import ScalarType
from irtext.core.values.types import ComplexType, RankedType, ShapedType
from irtext.syntax.reading.values import ValueReader

_TYPE_STARTS = ("!", "tensor", "vector", "memref")


def read_type_first(reader: ValueReader) -> DenseElementsAttr | None:
    """None if the next attribute is spelled otherwise."""
    keyword = reader.pos
    if not (reader.accept_keyword("dense") and reader.accept("<") and reader.at(_TYPE_STARTS)):
        reader.pos = keyword
        return None
    start = reader.pos
    type = reader.type()
    if not isinstance(type, ShapedType):
        raise reader.error("expected a shaped type for dense elements", start)
    if not isinstance(type, RankedType) or not type.has_static_shape:
        raise reader.error("dense elements type must have static shape", start)
    scalar = scalar_type_of(type.element_type)
    if scalar is None:
        message = (
            "element type must implement DenseElementTypeInterface for type-first dense syntax"
        )
        raise reader.error(message, start, hint="irtext takes integers, floats and complex numbers")
    reader.expect(":", "after type in dense attribute")
    if reader.at("[") and not type.rank:
        raise reader.error("expected single element for scalar type, got list")
    patterns = _read_rows(reader, type, scalar, 0 if reader.at("[") else type.rank)
    reader.expect(">", "to close dense attribute")
    return DenseElementsAttr(type, packing.pack_integers(patterns, scalar))


def _read_rows(reader: ValueReader, type: RankedType, scalar: ScalarType, axis: int) -> list[int]:
    if axis == type.rank:
        return _read_element(reader, type, scalar)
    reader.descend()
    rows = reader.delimited("[]", lambda: _read_rows(reader, type, scalar, axis + 1))
    reader.depth -= 1
    if len(rows) != type.shape[axis]:
        message = f"expected {type.shape[axis]} elements in dimension, got {len(rows)}"
        raise reader.error(message, reader.previous_end())
    return [pattern for row in rows for pattern in row]


def _read_element(reader: ValueReader, type: RankedType, scalar: ScalarType) -> list[int]:
    """The bits of a number, or of both halves of a complex one."""
    start = reader.pos
    element = reader.attribute()
    count = 2 if isinstance(type.element_type, ComplexType) else 1
    halves = element.items if count == 2 and isinstance(element, ArrayAttr) else (element,)
    patterns = [
        half.bits if isinstance(half, FloatAttr) else half.value
        for half in halves
        if isinstance(half, IntegerAttr | FloatAttr) and half.type is scalar
    ]
    if not len(patterns) == len(halves) == count:
        hint = f"each number has its type, as in 1 : {scalar}"
        raise reader.error("incompatible attribute for element type", start, hint=hint)
    return patterns
