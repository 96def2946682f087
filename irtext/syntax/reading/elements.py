"""Reads `dense`, `sparse`, `dense_resource` and `array` attributes."""

from __future__ import annotations

from typing import cast

from irtext.core.values.attributes import wrap_integer
from irtext.core.values.elements import (
    DenseArrayAttr,
    DenseResourceElementsAttr,
    SparseElementsAttr,
    check_array_element_type,
    is_bit,
    static_count,
)
from irtext.core.values.nodes import Attribute, Type
from irtext.core.values.types import FloatType, IntegerType, RankedType, ShapedType, TensorType, i64
from irtext.diagnostics import Error
from irtext.syntax.cursor import BARE_ID, Token, token
from irtext.syntax.grammars.grammar import Grammar
from irtext.syntax.reading.dense import NOT_A_BIT, dense_elements, numeric_elements
from irtext.syntax.reading.literals import (
    NUMBER,
    Literal,
    Shape,
    hexadecimal_literal,
    regular_literal,
)
from irtext.syntax.reading.numbers import float_bits, integer_fits
from irtext.syntax.reading.type_first import read_type_first
from irtext.syntax.reading.values import ValueReader

_NUMBER_OR_WORD = token(f"{NUMBER}|{BARE_ID}")
_NO_ELEMENT = "^expected element literal of primitive type"

_GRAMMAR = Grammar(
    "elements.lark",
    ("elements", "literal"),
    {
        "dense <": "expected '<' after 'dense'",
        "dense": "expected '>'",
        "sparse <": "Expected '<' after 'sparse'",
        "sparse ,": "expected ','",
        "sparse >": "expected '>'",
        "sparse": _NO_ELEMENT,
        "dense_resource <": "expected '<' after 'dense_resource'",
        "dense_resource KEY": "^expected identifier key for 'resource' entry",
        "dense_resource >": "expected '>'",
        "array <": "expected '<' after 'array'",
        "array :": "expected ':' after dense array type",
        "array >": "expected '>' to close an array attribute",
        "literal": _NO_ELEMENT,
        "list rows": _NO_ELEMENT,
        "list ]": "expected ']'",
        "next_row literal": _NO_ELEMENT,
        "complex element": _NO_ELEMENT,
        "complex ,": "expected ',' between complex elements",
        "complex )": "expected ')' after complex elements",
        "_scalar": "^expected integer or floating point literal",
    },
)


def read_elements(reader: ValueReader, type: Type | None) -> Attribute:
    """The attribute whose keyword is next. No `: type` follows it if `type` is given."""
    if typed := read_type_first(reader):
        return typed
    attribute: Attribute = _GRAMMAR.parse(reader, "elements", _AttributeBuilder(reader, type))
    return attribute


class _ShapeBuilder:
    """Gives each part of a literal its shape."""

    def __init__(self, reader: ValueReader) -> None:
        self._reader = reader

    def element(self, offset: int, *scalar: Token) -> Shape:
        return ()

    def complex(self, offset: int, real: Shape, imaginary: Shape) -> Shape:
        return ()

    def open(self, offset: int) -> None:
        self._reader.descend()

    def empty_list(self, offset: int, opening: None) -> Shape:
        return self.list(offset, opening, (0,))

    def list(self, offset: int, opening: None, rows: Shape) -> Shape:
        self._reader.depth -= 1
        return rows

    def first_row(self, offset: int, row: Shape) -> Shape:
        return (1, *row)

    def next_row(self, offset: int, rows: Shape, row: Shape) -> Shape:
        if rows[1:] != row:
            raise self._reader.error(
                "tensor literal is invalid; ranks are not consistent between elements"
            )
        return (rows[0] + 1, *row)


class _AttributeBuilder:
    _item_type: IntegerType | FloatType

    def __init__(self, reader: ValueReader, type: Type | None) -> None:
        self._reader = reader
        self._given_type = type
        self._suffix_offset = 0

    def read_literal(self) -> Literal | None:
        reader, start = self._reader, self._reader.pos
        if reader.at(">"):
            return None
        literal = hexadecimal_literal(reader) or regular_literal(reader)
        if literal:
            reader.move_to(literal.end)
            return literal
        shape = _GRAMMAR.parse(reader, "literal", _ShapeBuilder(reader))
        return Literal(start, reader.pos, shape)

    def read_type_suffix(self) -> Type:
        self._suffix_offset = self._reader.pos
        if self._given_type is not None:
            return self._given_type
        self._reader.expect(":")
        return self._reader.type()

    def dense(self, offset: int, literal: Literal | None, type: Type) -> Attribute:
        return dense_elements(self._reader, literal or Literal(offset, offset), _static(type))

    def sparse(
        self, offset: int, indices: Literal | None, values: Literal | None, type: Type
    ) -> Attribute:
        type = _static(type)
        if indices is None or values is None:
            indices, values = Literal(offset, offset, (0, type.rank)), Literal(offset, offset, (0,))
        indices_shape = indices.shape or (1, type.rank)
        values_type = TensorType(values.shape or indices_shape[:1], type.element_type)
        return SparseElementsAttr(
            type,
            numeric_elements(self._reader, indices, TensorType(indices_shape, i64), i64),
            dense_elements(self._reader, values, values_type),
        )

    def read_key(self) -> str | None:
        return self._reader.optional_keyword() or self._reader.optional_string()

    def dense_resource(self, offset: int, key: str, type: ShapedType) -> Attribute:
        try:
            return DenseResourceElementsAttr(type, self._reader.resource(key))
        except Error as error:
            raise error.placed(self._reader.source, self._suffix_offset) from None

    def read_item_type(self) -> Type:
        reader, offset = self._reader, self._reader.pos
        try:
            type = reader.type()
        except Error as error:
            summary = reader.error("expected an integer or floating point type", offset)
            raise Error(error.diagnostics + summary.diagnostics) from None
        try:
            self._item_type = check_array_element_type(type)
        except Error as error:
            raise error.placed(reader.source, offset) from None
        return type

    def read_item(self) -> int:
        reader, type = self._reader, self._item_type
        negative = reader.accept("-")
        offset = reader.pos
        found = reader.match(_NUMBER_OR_WORD)
        word = found[1] if found else ""
        if isinstance(type, FloatType):
            return float_bits(reader, word, negative, type, offset)
        if word in ("true", "false"):
            if not is_bit(type):
                raise reader.error(NOT_A_BIT, offset)
            return int(word == "true")
        if not word[:1].isdigit() or "." in word:
            raise reader.error("expected integer literal", offset)
        if is_bit(type):
            raise reader.error("expected 'true' or 'false' values for i1 type")
        magnitude = reader.integer_value(word, offset)
        if not integer_fits(magnitude, negative, type):
            raise reader.error("integer constant out of range")
        return wrap_integer(-magnitude if negative else magnitude, type)

    def array(self, offset: int, type: IntegerType | FloatType, *items: int) -> Attribute:
        return DenseArrayAttr(type, items)

    empty_array = array


def _static(type: Type) -> RankedType:
    static_count(type)
    return cast(RankedType, type)
