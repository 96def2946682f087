"""Comparing values, and choosing between them."""

from __future__ import annotations

from irtext.core.declarations.definition import Directive
from irtext.core.interfaces import ADDS_TO, Trait
from irtext.core.tree.operations import Operation
from irtext.core.values.nodes import Type
from irtext.core.values.types import i1, i64
from irtext.dialects.arith.base import dialect
from irtext.dialects.common.arithmetic import FAST, PLAIN, booleans_like, may_hold_unknown_elements
from irtext.dialects.common.enums import Enumeration
from irtext.dialects.common.relations import derived_type, same_type, unchecked
from irtext.dialects.common.rules import elementwise
from irtext.dialects.common.types import ANY_TYPE, BOOL_LIKE, FLOAT_LIKE, INTEGER_LIKE
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.reader import Reader

_INTEGER_PREDICATES = "eq ne slt sle sgt sge ult ule ugt uge"
_FLOAT_PREDICATES = "false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true"

_BOOLEANS = derived_type("result", "lhs", by=booleans_like)


def result_has_a_bit_for_each_element(op: Operation) -> None:
    if not may_hold_unknown_elements(op.type("lhs")):
        _BOOLEANS.check(op)


for _name, _operand, _predicates, _modifiers in (
    ("cmpi", INTEGER_LIKE, _INTEGER_PREDICATES, PLAIN),
    ("cmpf", FLOAT_LIKE, _FLOAT_PREDICATES, FAST),
):
    dialect.op(
        _name,
        operands={"lhs": _operand, "rhs": _operand},
        results={"result": BOOL_LIKE},
        attributes={
            "predicate": Enumeration("arith", "predicate", _predicates.split()).stored_as(i64),
            **_modifiers.attributes,
        },
        types=[same_type("lhs", "rhs"), unchecked(_BOOLEANS)],
        checks=[result_has_a_bit_for_each_element],
        traits=[Trait.PURE],
        format=f"$predicate `,` $lhs `,` $rhs {_modifiers.format} attr-dict `:` type($lhs)",
    )


def condition_is_one_bit_or_one_for_each_element(op: Operation) -> None:
    condition, mask = op.operands[0].type, booleans_like(op.result.type)
    if condition not in (i1, mask) and not may_hold_unknown_elements(op.result.type):
        raise op.error(
            "failed to verify that condition is signless i1 or has matching shape",
            hint="expected i1" if mask is i1 else f"expected i1 or {mask}",
        )


def _read_select_types(reader: Reader) -> tuple[Type, Type]:
    first = reader.type()
    return (first, reader.type()) if reader.accept(",") else (i1, first)


def _print_select_types(printer: Printer, condition: Type, result: Type) -> str:
    return printer.joined([result] if condition is i1 else [condition, result])


dialect.directives["SelectTypes"] = Directive(_read_select_types, _print_select_types)

dialect.op(
    "select",
    operands={"condition": BOOL_LIKE, "true_value": ANY_TYPE, "false_value": ANY_TYPE},
    results={"result": ANY_TYPE},
    types=[same_type("true_value", "false_value", "result")],
    traits=[Trait.PURE, ADDS_TO((1, 2))],
    format="$condition `,` $true_value `,` $false_value attr-dict "
    "`:` custom<SelectTypes>(type($condition), type($result))",
    checks=[condition_is_one_bit_or_one_for_each_element, elementwise],
)
