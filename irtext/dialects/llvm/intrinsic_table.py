"""How a row of the tables of intrinsics becomes ops."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from irtext.core.declarations.constraints import AttributeConstraint, TypeConstraint
from irtext.core.declarations.definition import Check, Formula, TypeRelation
from irtext.core.interfaces import Trait
from irtext.core.values.nodes import Type
from irtext.core.values.types import i32
from irtext.dialects.common.attributes import integer_of
from irtext.dialects.common.formulas import always
from irtext.dialects.common.relations import same_type
from irtext.dialects.llvm.base import dialect
from irtext.dialects.llvm.constraints import LLVM_TYPE

Parts = Mapping[str, TypeConstraint | AttributeConstraint]

I32_ATTR = integer_of(i32)
TYPED = "attr-dict `:` functional-type(operands, results)"
LIKE_A_CALL = f"`(` operands `)` {TYPED}"


def intrinsics(
    names: str,
    parts: Parts,
    format: str | None = None,
    *,
    result: TypeConstraint | None = LLVM_TYPE,
    pure: bool = False,
    one_type: bool = False,
    types: Sequence[TypeRelation] = (),
    gives: Type | Formula | None = None,
    checks: Sequence[Check] = (),
) -> None:
    """Declare `llvm.intr.NAME` for each name. `parts` are its operands and attributes.

    Where LLVM overloads an intrinsic on its result, `gives` is the type that `build` takes.
    """
    operands = {name: part for name, part in parts.items() if isinstance(part, TypeConstraint)}
    attributes = {
        name: part for name, part in parts.items() if isinstance(part, AttributeConstraint)
    }
    for name in names.split():
        dialect.op(
            f"intr.{name}",
            operands=operands,
            results={"res": result} if result else {},
            attributes=attributes,
            types=[same_type(*operands, "res")] if one_type else types,
            traits=[Trait.PURE] if pure else [],
            format=format,
            implied_results=always(gives) if isinstance(gives, Type) else gives,
            checks=checks,
        )


def each(names: str, constraint: TypeConstraint | AttributeConstraint) -> Parts:
    return dict.fromkeys(names.split(), constraint)
