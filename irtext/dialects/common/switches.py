"""What every op has that picks a successor by an integer's value."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from irtext.core.declarations.constraints import (
    Arity,
    AttributeConstraint,
    TypeConstraint,
    optional,
    variadic,
)
from irtext.core.declarations.definition import Check
from irtext.core.declarations.dialect import Dialect
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Block
from irtext.core.values.elements import DenseElementsAttr
from irtext.core.values.nodes import Type
from irtext.core.values.types import IntegerType, VectorType
from irtext.diagnostics import Error
from irtext.dialects.common.attributes import DENSE_I32_ARRAY
from irtext.dialects.common.branches import INTEGER_ELEMENTS, each_case_takes_its_operands
from irtext.dialects.common.types import ANY_TYPE
from irtext.syntax.reading.scopes import Use

Target = tuple[Block, list["Use"], list[Type]]


def declare_switch(
    dialect: Dialect,
    flag: Mapping[str, TypeConstraint],
    *,
    attributes: Mapping[str, AttributeConstraint] | None = None,
    format: str,
    checks: Sequence[Check],
) -> None:
    dialect.op(
        "switch",
        operands={
            **flag,
            "defaultOperands": variadic(ANY_TYPE),
            "caseOperands": variadic(ANY_TYPE, group_sizes="case_operand_segments"),
        },
        attributes={
            "case_values": optional(INTEGER_ELEMENTS),
            "case_operand_segments": DENSE_I32_ARRAY,
            **(attributes or {}),
        },
        successors={"defaultDestination": Arity.ONE, "caseDestinations": Arity.VARIADIC},
        traits=[Trait.TERMINATOR, Trait.PURE],
        format=format,
        checks=[each_case_takes_its_operands, *checks],
    )


def integer_flag(flag: Type) -> IntegerType:
    if not isinstance(flag, IntegerType):
        raise Error(f"expected an integer to switch on, but got '{flag}'")
    return flag


def targets_by_part(targets: Sequence[Target]) -> tuple[list[Any], ...]:
    """All the blocks, all the operands, and all their types."""
    return tuple([target[part] for target in targets] for part in range(3))


def cases_by_part(cases: Sequence[tuple[int, Target]], flag: Type) -> tuple[Any, ...]:
    """The same, after the attribute with all the values."""
    numbers = [number for number, _ in cases]
    values = DenseElementsAttr.of(VectorType([len(numbers)], flag), numbers) if numbers else None
    return values, *targets_by_part([target for _, target in cases])
