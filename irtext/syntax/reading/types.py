"""Builds the builtin types from `types.lark`."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from irtext.core.interfaces import MEMREF_LAYOUT, is_unknown
from irtext.core.values.affine import AffineMap
from irtext.core.values.floats import FLOAT_FORMATS
from irtext.core.values.memref import MemRefType, StridedLayout, UnrankedMemRefType
from irtext.core.values.nodes import Attribute, Type, parts
from irtext.core.values.opaque import is_opaque
from irtext.core.values.types import (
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
from irtext.diagnostics import Error
from irtext.syntax.cursor import Token
from irtext.syntax.grammars.grammar import Grammar

if TYPE_CHECKING:
    from irtext.syntax.reading.values import ValueReader

TYPES = Grammar(
    "types.lark",
    ("type",),
    {
        "function": "expected '->' in function type",
        "types": "expected ')'",
        **{
            f"{kind} {bracket}": f"expected '{bracket}' in {kind} type"
            for kind in ("complex", "tuple", "tensor", "memref", "vector")
            for bracket in "<>"
        },
    },
)
COMPOSITE_KEYWORDS = frozenset(["complex", "tuple", "tensor", "memref", "vector"])

_integer_type = re.compile(r"([su]?i)([0-9]+)").fullmatch
_without_space = re.compile(r"\s++|//[^\n]*+").sub
_SAFE_DIGITS = 18  # so many are always below 2^63
_SIZE_STARTS = tuple("0123456789?*[")


def keyword_type(word: str) -> Type | None:
    """The type that this one word spells, if any."""
    if found := _integer_type(word):
        width = found[2].lstrip("0")[:12] or "0"
        return IntegerType(int(width), Signedness(found[1]))
    if word in FLOAT_FORMATS:
        return FloatType(word)
    return index if word == "index" else NoneType() if word == "none" else None


def _is_layout(attribute: Attribute) -> bool:
    """Only its name can tell an unknown layout from an unknown memory space."""
    if is_opaque(attribute):
        return is_unknown(attribute) and attribute.body.partition("<")[0].endswith("layout")
    return isinstance(attribute, AffineMap | StridedLayout) or MEMREF_LAYOUT in attribute.interfaces


def _judged_anew(type_: Type) -> Type:
    """A value's rules run when it is first made, but what is known of its parts can vary."""
    if any(map(is_opaque, parts(type_))):
        type_.validate()
    return type_


class TypeBuilder:
    def __init__(self, reader: ValueReader) -> None:
        self._reader = reader
        self.read_result_type = reader.type
        self.read_attribute = reader.attribute

    def read_type(self) -> Type:
        reader = self._reader
        if reader.text.startswith(_SIZE_STARTS, reader.pos):
            hint = "a shape reads 4x?x8xf32, and a vector's has no '?'"
            raise reader.error("expected 'x' in dimension list", hint=hint)
        return reader.type()

    def types(self, offset: int, *types: Type) -> tuple[Type, ...]:
        return types

    def function(self, offset: int, inputs: tuple[Type, ...], results: tuple[Type, ...]) -> Type:
        return FunctionType(inputs, results)

    def complex(self, offset: int, element: Type) -> Type:
        return ComplexType(element)

    def tensor(
        self, offset: int, sizes: Token | None, element: Type, encoding: Attribute | None = None
    ) -> Type:
        shape = self._shape(sizes)
        if shape is None and encoding is None:
            return UnrankedTensorType(element)
        try:
            # An encoding's own objection to a tensor without dimensions comes first.
            tensor = TensorType(shape or (), element, encoding)
        except Error as error:
            end = self._reader.previous_end() - 1
            raise error.placed(self._reader.source, end if encoding else offset) from None
        if shape is None:
            raise self._reader.error(
                "cannot apply encoding to unranked tensor", culprit=(offset, offset + len("tensor"))
            )
        return tensor

    def memref(
        self, offset: int, sizes: Token | None, element: Type, *attributes: Attribute
    ) -> Type:
        shape = self._shape(sizes)
        layout: Attribute | None = None
        space: Attribute | None = None
        for attribute in attributes:
            if not _is_layout(attribute):
                if space is None:
                    space = attribute
                elif layout is None and is_unknown(space):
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
            return _judged_anew(UnrankedMemRefType(element, space))
        return _judged_anew(MemRefType(shape, element, layout, space))

    def vector(self, offset: int, sizes: Token | None, element: Type) -> Type:
        words = self._words(sizes)
        shape = [self._size(word.strip("[]")) for word in words]
        return _judged_anew(VectorType(shape, element, [word.startswith("[") for word in words]))

    def _shape(self, sizes: Token | None) -> Shape | None:
        """None if the type is unranked."""
        words = self._words(sizes)
        if words == ["*"]:
            return None
        size = int if sizes and len(sizes[1]) <= _SAFE_DIGITS else self._size
        return (*[None if word == "?" else size(word) for word in words],)

    def _words(self, sizes: Token | None) -> list[str]:
        if sizes is None:
            return []
        return (sizes[1] if sizes[1].isalnum() else _without_space("", sizes[1])).split("x")[:-1]

    def _size(self, digits: str) -> int:
        if len(digits) > _SAFE_DIGITS and (
            len(digits.lstrip("0")) > 19 or int(digits[-19:]) >= 2**63
        ):
            raise Error("invalid dimension", hint="a size is below 2^63")
        return int(digits[-19:])

    def tuple(self, offset: int, *types: Type) -> Type:
        return TupleType(types)
