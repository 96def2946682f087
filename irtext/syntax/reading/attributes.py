"""Builds the builtin attributes from `attributes.lark`."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from irtext.core.values.attributes import (
    FALSE,
    TRUE,
    UNIT,
    ArrayAttr,
    DictionaryAttr,
    DistinctAttr,
    FloatAttr,
    OwnFloatAttr,
    StringAttr,
    SymbolRefAttr,
)
from irtext.core.values.memref import StridedLayout
from irtext.core.values.nodes import Attribute, Type
from irtext.core.values.types import (
    FloatType,
    IndexType,
    IntegerType,
    NoneType,
    Shape,
    f64,
    i64,
    may_be_float,
)
from irtext.diagnostics import Error
from irtext.syntax.cursor import Token, token
from irtext.syntax.grammars.grammar import Grammar
from irtext.syntax.reading.numbers import float_bits, integer_attribute, own_float_literal

if TYPE_CHECKING:
    from irtext.syntax.reading.values import ValueReader

_EXPECTED_STRIDE = "^expected a 64-bit signed integer or '?'"
ATTRIBUTES = Grammar(
    "attributes.lark",
    ("attribute", "literal"),
    {
        "integer INTEGER": "expected constant integer or floating point value",
        "array ]": "expected ',' or ']'",
        "dictionary entry": "expected attribute name",
        "attribute": "^@ identifier expected to start with letter or '_'",
        "literal": "expected attribute value",
        "dictionary }": "expected '}' in attribute dictionary",
        "symbol_reference": "^expected nested symbol reference identifier",
        "distinct [": "expected '[' after 'distinct'",
        "distinct INTEGER": "expected distinct ID",
        "distinct ]": "expected ']' to close distinct ID",
        "distinct <": "expected '<' after distinct ID",
        "distinct >": "expected '>' to close distinct attribute",
        "strided <": "expected '<' after 'strided'",
        "strided offset": "expected 'offset' after comma",
        "strided :": "expected ':' after 'offset'",
        "strided stride": _EXPECTED_STRIDE,
        "strides stride": _EXPECTED_STRIDE,
        "stride": _EXPECTED_STRIDE,
    },
)
NUMBER_TOKEN = token(r"0x[0-9a-fA-F]++|[0-9]++(?:\.[0-9]*+(?:[eE][-+]?[0-9]++)?)?")
KEYWORDS = frozenset(["true", "false", "unit", "distinct", "strided"])

Literal = Callable[[Type | None], Attribute]
"""A number or string that becomes an attribute once it is known what type follows it."""

Entry = tuple[str, Attribute, int]


class AttributeBuilder:
    def __init__(self, reader: ValueReader) -> None:
        self._reader = reader
        self.read_attribute = reader.attribute

    def read_literal(self) -> Literal:
        """A lone number or string needs no grammar."""
        reader = self._reader
        if (string := reader.optional_string()) is not None:
            return lambda type_: StringAttr(string, None if isinstance(type_, NoneType) else type_)
        start = reader.pos
        minus = reader.text.startswith("-", start)
        if digits := NUMBER_TOKEN(reader.text, start + minus):
            reader.pos = digits.end()
            return (self.float if "." in digits[1] else self.integer)(start, minus, digits)
        literal: Literal = ATTRIBUTES.parse(reader, "literal", self)
        return literal

    def minus(self, offset: int) -> bool:
        return True

    def integer(self, offset: int, minus: bool | None, digits: Token) -> Literal:
        def of_type(type_: Type | None) -> Attribute:
            if type_ is not None and may_be_float(type_):
                return self.float(offset, minus, digits)(type_)
            if type_ is not None and not isinstance(type_, (IntegerType, IndexType)):
                raise Error("integer literal not valid for specified type")
            magnitude = self._reader.integer_value(digits[1], offset)
            return integer_attribute(magnitude, bool(minus), type_ or i64)

        return of_type

    def float(self, offset: int, minus: bool | None, digits: Token) -> Literal:
        def of_type(type_: Type | None) -> Attribute:
            type_ = type_ or f64
            if not isinstance(type_, FloatType):
                if may_be_float(type_):
                    return OwnFloatAttr(own_float_literal(digits[1], bool(minus)), type_)
                # mlir-opt points at the token after the type, which may be on the next line.
                raise self._reader.error(
                    "floating point value not valid for specified type", culprit=digits.span(1)
                )
            bits = float_bits(self._reader, digits[1], bool(minus), type_, digits.start())
            return FloatAttr(bits, type_)

        return of_type

    def true(self, offset: int) -> Attribute:
        return TRUE

    def false(self, offset: int) -> Attribute:
        return FALSE

    def unit(self, offset: int) -> Attribute:
        return UNIT

    def array(self, offset: int, *items: Attribute) -> Attribute:
        return ArrayAttr(items)

    def entry(self, offset: int, name: Token, value: Attribute | None) -> Entry:
        key = self._reader.string_value(name[1], offset) if name[1][0] == '"' else name[1]
        if not key:
            raise Error("expected valid attribute name")
        return key, UNIT if value is None else value, offset

    def dictionary(self, offset: int, *entries: Entry) -> Attribute:
        values: dict[str, Attribute] = {}
        for key, value, start in entries:
            if key in values:
                raise self._reader.error(f"duplicate key '{key}' in dictionary attribute", start)
            values[key] = value
        return DictionaryAttr(values)

    def symbol_reference(self, offset: int, *symbols: Token) -> Attribute:
        root, *nested = map(self._reader.symbol_value, symbols)
        return SymbolRefAttr(root, nested)

    def distinct(self, offset: int, digits: Token, value: Attribute | None) -> Attribute:
        number = self._reader.integer_value(digits[1], offset)
        if number >= 2**64:
            raise Error("expected an unsigned 64-bit integer")
        value = UNIT if value is None else value
        identity = (self._reader.mentioned_distinct.get(number) or DistinctAttr()).identity
        known = self._reader.distinct.setdefault(number, DistinctAttr(value, identity))
        if known.value is not value:
            raise Error(f"referenced attribute does not match previous definition: {known.value}")
        return known

    def stride(self, offset: int, minus: bool | None, digits: Token) -> list[int]:
        value = self._reader.integer_value(digits[1], offset)
        if value >= 2**63:
            raise Error(_EXPECTED_STRIDE[1:])
        return [-value if minus else value]

    def dynamic_stride(self, offset: int) -> list[None]:
        """A stride comes in a list, to tell `offset: ?` from an offset that is not written."""
        return [None]

    def strides(self, offset: int, *strides: list[int | None]) -> Shape:
        return tuple(stride for (stride,) in strides)

    def strided(self, offset: int, strides: Shape, start: list[int | None] | None) -> Attribute:
        return StridedLayout(strides, start[0] if start else 0)
