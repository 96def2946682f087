"""The shapes that the ops of `arith`, `math` and `complex` share."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from attrs import evolve

from irtext.core.declarations.constraints import AttributeConstraint, TypeConstraint, optional
from irtext.core.declarations.dialect import Dialect
from irtext.core.interfaces import ADDS_TO, VALUE_SEMANTICS, Listed, Trait, may_list
from irtext.core.tree.operations import Operation
from irtext.core.values.nodes import Type
from irtext.core.values.types import ShapedType, i1
from irtext.dialects.common.fastmath import FASTMATH, FASTMATH_ATTR, FASTMATH_CLAUSE
from irtext.dialects.common.relations import same_type
from irtext.dialects.common.types import own_element_type


class Modifiers:
    """Attributes that adjust an operation, and the part of a format that spells them."""

    def __init__(self, format: str = "", **attributes: AttributeConstraint) -> None:
        self.format = format
        self.attributes: Mapping[str, AttributeConstraint] = attributes

    def __add__(self, other: Modifiers) -> Modifiers:
        return Modifiers(f"{self.format} {other.format}", **self.attributes, **other.attributes)


PLAIN = Modifiers()
FAST = Modifiers(FASTMATH_CLAUSE, fastmath=FASTMATH_ATTR)
OPTIONALLY_FAST = Modifiers(FASTMATH_CLAUSE, fastmath=optional(FASTMATH.constraint))

UNARY = ("operand",)
BINARY = ("lhs", "rhs")


SUM = Trait.PURE, ADDS_TO((0, 1))
DIFFERENCE = Trait.PURE, ADDS_TO((0,))


def declare_uniform(
    dialect: Dialect,
    names: str,
    operands: Sequence[str],
    constraint: TypeConstraint,
    modifiers: Modifiers = PLAIN,
    result_names: Callable[[Operation], Sequence[str]] | None = None,
    traits: Sequence[Listed] = (Trait.PURE,),
) -> None:
    """Declare an op for each word of `names`, with one type for its operands and its result."""
    traits = [*traits, Trait.NAMED_BY_CONTEXT] if result_names else traits
    uses = " `,` ".join(f"${operand}" for operand in operands)
    for name in names.split():
        dialect.op(
            name,
            operands=dict.fromkeys(operands, constraint),
            results={"result": constraint},
            attributes=modifiers.attributes,
            types=[same_type(*operands, "result")],
            traits=traits,
            format=f"{uses} {modifiers.format} attr-dict `:` type($result)",
            result_names=result_names,
        )


def booleans_like(type_: Type) -> Type:
    """`i1`, in the same container as `type_` if that is one."""
    if VALUE_SEMANTICS in type_.interfaces and own_element_type(type_):
        return evolve(type_, element_type=i1)  # type: ignore[misc]
    return type_.with_element_type(i1) if isinstance(type_, ShapedType) else i1


def may_hold_unknown_elements(type_: Type) -> bool:
    """Whether it may be a dialect's own container, of which `booleans_like` can make nothing."""
    return may_list(type_, VALUE_SEMANTICS) and own_element_type(type_) is None
