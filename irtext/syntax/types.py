"""Builds the builtin types from `types.lark`."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from irtext.diagnostics import Error
from irtext.ir.affine import AffineMap
from irtext.ir.floats import FLOAT_FORMATS
from irtext.ir.memref import MemRefType, StridedLayout, UnrankedMemRefType
from irtext.ir.nodes import Attribute, Type
from irtext.ir.types import (
    ComplexType,
    FloatType,
    FunctionType,
    IntegerType,
    NoneType,
    Shape,
    Signedness,
    TensorType,
    TupleType,
    UnrankedTensorType,
    VectorType,
    index,
)
from irtext.syntax.cursor import Token
from irtext.syntax.grammar import Grammar

if TYPE_CHECKING:
    from irtext.syntax.values import ValueReader

TYPES = Grammar(
    "types.lark",
    ("type",),
    {
        "function": "expected '->' in function type",
        "types": "expected ')'",
        "unranked": "expected 'x' in dimension list",
        **{
            f"{kind} {bracket}": f"expected '{bracket}' in {kind} type"
            for kind in ("complex", "tuple", "tensor", "memref", "vector")
            for bracket in "<>"
        },
    },
)
COMPOSITE_KEYWORDS = frozenset(["complex", "tuple", "tensor", "memref", "vector"])

_integer_type = re.compile(r"([su]?i)([0-9]+)").fullmatch
_digits = re.compile(r"[0-9]+").search


def keyword_type(word: str) -> Type | None:
    """The type that this one word spells, if any."""
    if found := _integer_type(word):
        width = found[2].lstrip("0")[:12] or "0"
        return IntegerType(int(width), Signedness(found[1]))
    if word in FLOAT_FORMATS:
        return FloatType(word)
    return index if word == "index" else NoneType() if word == "none" else None


Element = tuple[Type, int]
"""An element type and its offset."""


class TypeBuilder:
    def __init__(self, reader: ValueReader) -> None:
        self._reader = reader
        self.read_type = self.read_result_type = reader.type
        self.read_attribute = reader.attribute

    def types(self, offset: int, *types: Type) -> tuple[Type, ...]:
        return types

    def function(self, offset: int, inputs: tuple[Type, ...], results: tuple[Type, ...]) -> Type:
        return FunctionType(inputs, results)

    def element(self, offset: int, type_: Type) -> Element:
        return type_, offset

    def complex(self, offset: int, element: Element) -> Type:
        try:
            return ComplexType(element[0])
        except Error as error:
            raise error.placed(self._reader.source, element[1]) from None

    def tensor(
        self, offset: int, shape: Shape | None, element: Element, encoding: Attribute | None
    ) -> Type:
        if shape is not None:
            return TensorType(shape, element[0], encoding)
        if encoding is not None:
            # An encoding's own objection to a tensor without dimensions comes first.
            encoding.check_as_encoding(TensorType((), element[0]))
            raise self._reader.error(
                "cannot apply encoding to unranked tensor", culprit=(offset, offset + len("tensor"))
            )
        return UnrankedTensorType(element[0])

    def memref(
        self, offset: int, shape: Shape | None, element: Element, *attributes: Attribute
    ) -> Type:
        layout: Attribute | None = None
        space: Attribute | None = None
        for attribute in attributes:
            if not isinstance(attribute, AffineMap | StridedLayout):
                if space is None:
                    space = attribute
                elif layout is None and getattr(space, "is_foreign", False):
                    layout, space = space, attribute
                else:
                    raise Error("multiple memory spaces specified in memref type")
            elif shape is None:
                raise Error("cannot have affine map for unranked memref type")
            elif space is not None:
                raise Error("expected memory space to be last in memref type")
            else:
                layout = attribute
        if shape is None:
            return UnrankedMemRefType(element[0], space)
        return MemRefType(shape, element[0], layout, space)

    def vector(self, offset: int, sizes: list[Token], element: Element) -> Type:
        shape = [self._size(size) for size in sizes]
        if None in shape:
            raise Error("expected non-function type", hint="a vector has no dynamic sizes")
        scalable = [size[1].startswith("[") for size in sizes]
        return VectorType([size or 0 for size in shape], element[0], scalable)

    def shape(self, offset: int, *sizes: Token) -> Shape:
        self._refuse_size_without_x()
        return (*map(self._size, sizes),)

    def unranked(self, offset: int) -> None:
        return None

    def vector_shape(self, offset: int, *sizes: Token) -> list[Token]:
        self._refuse_size_without_x()
        return list(sizes)

    def _refuse_size_without_x(self) -> None:
        if self._reader.text[self._reader.pos : self._reader.pos + 1].isdigit():
            raise self._reader.error("expected 'x' in dimension list")

    def _size(self, size: Token) -> int | None:
        digits = None if size[1].startswith("?") else _digits(size[1])
        if digits is None:
            return None
        value = self._reader.integer_value(digits[0], size.start())
        if value >= 2**63:
            raise self._reader.error("invalid dimension", size.start())
        return value

    def tuple(self, offset: int, *types: Type) -> Type:
        return TupleType(types)
