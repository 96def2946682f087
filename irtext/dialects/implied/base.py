"""The rules that ops of many dialects share."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from attrs import evolve

from irtext.building.implied import Results
from irtext.building.ops import build
from irtext.building.python_numbers import constant_of
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.core.tree.symbols import SymbolTables
from irtext.core.values.attributes import (
    ArrayAttr,
    IntegerAttr,
    StringAttr,
    SymbolRefAttr,
    TypeAttr,
)
from irtext.core.values.elements import DenseArrayAttr
from irtext.core.values.nodes import Type
from irtext.core.values.types import (
    RankedType,
    ShapedType,
    TensorType,
    UnrankedTensorType,
    element_type_of,
)
from irtext.dialects.common.functions import signature_of

Rule = Callable[[Operation], Results]
Arguments = Callable[[Operation, int], Sequence[Type]]


def always(type_: Type) -> Rule:
    return lambda op: type_


def same_as(name: str) -> Rule:
    return lambda op: op.types(name)


def as_first_operand(op: Operation) -> Type:
    return op.operands[0].type


def element_of_first_operand(op: Operation) -> Type:
    return element_type_of(op.operands[0].type)


def tensors_among(*names: str) -> Rule:
    """An op that writes to these operands returns those that are tensors."""
    return lambda op: [
        type_
        for name in names
        for type_ in op.types(name)
        if isinstance(type_, TensorType | UnrankedTensorType)
    ]


def sized_by(name: str) -> Rule:
    """The first operand's elements, in as many dimensions as this operand lists."""

    def rule(op: Operation) -> Results:
        (rank, *_), element = ranked(op, name).shape, element_of_first_operand(op)
        return None if rank is None else TensorType([None] * rank, element)

    return rule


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


def results_of_callee(name: str) -> Rule:
    def rule(op: Operation) -> Results:
        callee = symbol_in(op, name)
        return (
            signature_of(callee).results
            if callee and "function_type" in callee.attributes
            else None
        )

    return rule


def type_of_symbol(name: str, attribute: str) -> Rule:
    def rule(op: Operation) -> Results:
        symbol = symbol_in(op, name)
        return symbol.attribute(attribute, TypeAttr).value if symbol else None

    return rule


def type_of_attribute(name: str) -> Rule:
    return lambda op: getattr(op.attributes[name], "type", None)


def constants_of(name: str, attribute: str) -> Callable[[Any, Type | None], Operation]:
    return lambda value, type_: build(name, **{attribute: constant_of(value, type_)})


def number(op: Operation, name: str) -> int:
    return op.attribute(name, IntegerAttr).value


def numbers(op: Operation, name: str) -> list[int]:
    found = op.attributes[name]
    if isinstance(found, ArrayAttr):
        return [each.value for each in found if isinstance(each, IntegerAttr)]
    return list(op.attribute(name, DenseArrayAttr).items)


def ranked(op: Operation, name: str) -> RankedType:
    return op.type(name, RankedType)


def reshaped(type_: Any, shape: Iterable[int | None], **changes: Any) -> Type:
    return evolve(type_, shape=tuple(shape), **changes)  # type: ignore[no-any-return]


def with_elements(type_: Any, element: Type) -> Type:
    """The type of this shape, or the scalar, with such elements."""
    return evolve(type_, element_type=element) if isinstance(type_, ShapedType) else element  # type: ignore[misc]
