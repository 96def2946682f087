"""The `implied_results` that ops of many dialects share, and what their own are made of."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from attrs import evolve

from irtext.core.declarations.definition import Formula
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.core.tree.symbols import SymbolTables
from irtext.core.values.attributes import StringAttr, SymbolRefAttr, TypeAttr
from irtext.core.values.nodes import Type
from irtext.core.values.types import RankedType, ShapedType, TensorType, element_type_of
from irtext.dialects.common.types import TENSORS


def always(type_: Type) -> Formula:
    return lambda op: type_


def same_as(name: str) -> Formula:
    return lambda op: op.types(name)


def as_first_operand(op: Operation) -> Type:
    return op.operands[0].type


def element_of_first_operand(op: Operation) -> Type:
    return element_type_of(op.operands[0].type)


def tensors_among(name: str) -> Formula:
    """An op that writes to this group of operands returns the tensors among them."""
    return lambda op: [type_ for type_ in op.types(name) if isinstance(type_, TENSORS)]


def ranked_by(name: str) -> Formula:
    """The first operand's elements, in as many dimensions as this operand lists."""

    def formula(op: Operation) -> Type | None:
        (rank, *_), element = op.type(name, RankedType).shape, element_of_first_operand(op)
        return None if rank is None else TensorType([None] * rank, element)

    return formula


def yielded(op: Operation, *, skip: int = 0) -> list[Type] | None:
    """What the first region that has been filled hands back, less the first `skip` values."""
    blocks = (block for region in op.regions for block in region.blocks if block.operations)
    ends = (block.operations[-1] for block in blocks)
    exits = (end for end in ends if end.has_trait(Trait.TERMINATOR) and not end.successors)
    return next((end.operand_types[skip:] for end in exits), None)


def symbol_in(op: Operation, name: str) -> Operation | None:
    """The op that the attribute names, if the op is being built where that can be seen."""
    reference = op.attributes.get(name)
    if isinstance(reference, StringAttr):
        reference = SymbolRefAttr(reference.value)
    return SymbolTables().lookup(op, reference) if isinstance(reference, SymbolRefAttr) else None


def type_of_symbol(name: str, attribute: str) -> Formula:
    def formula(op: Operation) -> Type | None:
        symbol = symbol_in(op, name)
        return symbol.attribute(attribute, TypeAttr).value if symbol else None

    return formula


def with_shape(type_: Any, shape: Iterable[int | None]) -> Type:
    return evolve(type_, shape=tuple(shape))  # type: ignore[no-any-return]


def with_elements(type_: Type | None, element: Type) -> Type:
    """The type of this shape, or the scalar, with such elements."""
    return type_.with_element_type(element) if isinstance(type_, ShapedType) else element
