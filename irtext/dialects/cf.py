"""The `cf` dialect: branches between blocks, and assertions."""

from __future__ import annotations

from typing import Any

from irtext.core.declarations.constraints import Arity, optional, variadic
from irtext.core.declarations.definition import Directive
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.core.values.elements import DenseElementsAttr
from irtext.core.values.nodes import Type
from irtext.core.values.spelling import decimal
from irtext.core.values.types import IntegerType
from irtext.dialects.common.attributes import DENSE_I32_ARRAY, STRING_ATTR
from irtext.dialects.common.branches import (
    both_destinations_take_their_operands,
    destination,
    destination_takes_the_operands,
    print_target,
    read_case_value,
    read_target,
    weights_favour_some_successor,
)
from irtext.dialects.common.switches import cases_by_part, declare_switch, integer_flag
from irtext.dialects.common.types import ANY_TYPE, I1, INTEGER
from irtext.syntax.formats.ops import FormatDialect
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.reader import Reader

dialect = FormatDialect("cf")

_BRANCH = [Trait.TERMINATOR, Trait.PURE]

dialect.op(
    "assert",
    operands={"arg": I1},
    attributes={"msg": STRING_ATTR},
    format="$arg `,` $msg attr-dict",
)


dialect.op(
    "br",
    operands={"destOperands": variadic(ANY_TYPE)},
    successors={"dest": Arity.ONE},
    traits=_BRANCH,
    format=f"{destination('dest')} attr-dict",
    checks=[destination_takes_the_operands],
)


dialect.op(
    "cond_br",
    operands={
        "condition": I1,
        "trueDestOperands": variadic(ANY_TYPE),
        "falseDestOperands": variadic(ANY_TYPE),
    },
    attributes={"branch_weights": optional(DENSE_I32_ARRAY)},
    successors={"trueDest": Arity.ONE, "falseDest": Arity.ONE},
    traits=_BRANCH,
    format="$condition (`weights` `(` $branch_weights^ `)`)? "
    f"`,` {destination('trueDest')} `,` {destination('falseDest')} attr-dict",
    checks=[both_destinations_take_their_operands, weights_favour_some_successor],
)


def _read_cases(reader: Reader, type_: Type) -> tuple[Any, ...]:
    flag, start, cases = integer_flag(type_), reader.pos, []
    reader.expect_keyword("default")
    default = read_target(reader, start)
    while reader.accept(","):
        cases.append((read_case_value(reader, flag), read_target(reader, start)))
    return *default, *cases_by_part(cases, flag)


def _print_cases(printer: Printer, flag: IntegerType, *parts: Any) -> str:
    default, default_operands, _, values, blocks, operands, _ = parts
    modulus = 1 << flag.width  # mlir-opt prints every case as unsigned
    labels = [decimal(value % modulus) for value in (values.values if values else ())]
    cases = [("default", default, default_operands), *zip(labels, blocks, operands, strict=True)]
    lines = [f"  {label}: {print_target(printer, *target)}" for label, *target in cases]
    return f",{printer.newline}".join(lines) + printer.newline * (values is not None)


dialect.directives["SwitchCases"] = Directive(_read_cases, _print_cases)


def each_case_has_a_value_like_the_flag(op: Operation) -> None:
    values, flag = op.attributes.get("case_values"), op.operands[0].type
    count, cases = 0, len(op.successors) - 1
    if isinstance(values, DenseElementsAttr):
        count = values.type.element_count or 0
        if values.type.element_type is not flag:
            raise op.error(
                f"'flag' type ('{flag}') should match case value type "
                f"('{values.type.element_type}')"
            )
    if count != cases:
        raise op.error(
            f"number of case values ({count}) should match number of case destinations ({cases})"
        )


declare_switch(
    dialect,
    {"flag": INTEGER},
    format="$flag `:` type($flag) `,` `[` `\\n` custom<SwitchCases>(ref(type($flag)), "
    "$defaultDestination, $defaultOperands, type($defaultOperands), $case_values, "
    "$caseDestinations, $caseOperands, type($caseOperands)) `]` attr-dict",
    checks=[each_case_has_a_value_like_the_flag],
)
