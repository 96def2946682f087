"""Memref types and their layouts."""

from __future__ import annotations

from attrs import field, frozen

from irtext.core.interfaces import MEMREF_ELEMENT, is_unknown, may_implement
from irtext.core.values.affine import AffineMap
from irtext.core.values.attributes import DictionaryAttr, IntegerAttr, StringAttr, spell_briefly
from irtext.core.values.nodes import Attribute, Type
from irtext.core.values.spelling import Speller
from irtext.core.values.types import (
    ELEMENT_TYPES,
    RankedType,
    Shape,
    ShapedType,
    as_shape,
    check_sizes,
    is_builtin,
    spell_sizes,
)
from irtext.diagnostics import Error


@frozen(eq=False, repr=False)
class StridedLayout(Attribute):
    """`strided<[?, 1], offset: 4>`, with None for each `?`."""

    strides: Shape = field(converter=as_shape)
    offset: int | None = 0

    def spell(self, speller: Speller) -> str:
        strides = ", ".join(["?" if stride is None else str(stride) for stride in self.strides])
        offset = "?" if self.offset is None else self.offset
        return f"strided<[{strides}]{f', offset: {offset}' if offset else ''}>"


def _without_identity(layout: Attribute | None) -> Attribute | None:
    return None if isinstance(layout, AffineMap) and layout.is_identity else layout


def _without_default_space(space: Attribute | None) -> Attribute | None:
    return None if isinstance(space, IntegerAttr) and space.value == 0 else space


@frozen(eq=False, repr=False)
class MemRefType(RankedType):
    """`memref<4x?xf32, layout, space>`. The identity layout and space 0 are held as None."""

    shape: Shape = field(converter=as_shape)
    element_type: Type
    layout: Attribute | None = None
    memory_space: Attribute | None = field(default=None, converter=_without_default_space)

    def __attrs_post_init__(self) -> None:
        if self.layout is not None:
            _check_layout_rank(self.layout, self.rank)
            object.__setattr__(self, "layout", _without_identity(self.layout))

    def validate(self) -> None:
        check_sizes(self.shape, "invalid memref size")
        _check_contents(self.element_type, self.memory_space)

    def spell(self, speller: Speller) -> str:
        element = speller.text(self.element_type)
        layout = "" if self.layout is None else f", {speller.text(self.layout)}"
        space = _spell_space(self.memory_space, speller)
        return f"memref<{spell_sizes(self.shape)}{element}{layout}{space}>"


@frozen(eq=False, repr=False)
class UnrankedMemRefType(ShapedType):
    """`memref<*xf32, space>`."""

    element_type: Type
    memory_space: Attribute | None = field(default=None, converter=_without_default_space)

    def validate(self) -> None:
        _check_contents(self.element_type, self.memory_space)

    def spell(self, speller: Speller) -> str:
        element = speller.text(self.element_type)
        return f"memref<*x{element}{_spell_space(self.memory_space, speller)}>"


_MEMREF_ELEMENTS = (*ELEMENT_TYPES, MemRefType, UnrankedMemRefType)


def _spell_space(space: Attribute | None, speller: Speller) -> str:
    return "" if space is None else f", {spell_briefly(space, speller)}"


def _check_layout_rank(layout: Attribute, rank: int) -> None:
    if isinstance(layout, AffineMap) and layout.dim_count != rank:
        raise Error(
            f"memref layout mismatch between rank and affine map: {rank} != {layout.dim_count}"
        )
    if isinstance(layout, StridedLayout) and len(layout.strides) != rank:
        raise Error("expected the number of strides to match the rank")


def _check_contents(element: Type, space: Attribute | None) -> None:
    if not isinstance(element, _MEMREF_ELEMENTS) and not may_implement(element, MEMREF_ELEMENT):
        raise Error("invalid memref element type")
    if space is None or isinstance(space, IntegerAttr | StringAttr | DictionaryAttr):
        return
    # Any attribute of a dialect that mlir-opt knows will do.
    if is_builtin(space) or (space.undeclared_dialect and not is_unknown(space)):
        raise Error("unsupported memory space Attribute")
