"""The `cf` dialect: branches between blocks, and assertions."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from irtext.diagnostics import Error
from irtext.dialects.common.attributes import DENSE_I32_ARRAY, STRING_ATTR
from irtext.dialects.common.clauses import read_typed_operands
from irtext.dialects.common.constants import integers_in
from irtext.dialects.common.types import ANY_TYPE, I1, INTEGER
from irtext.ir.attributes import wrap_integer
from irtext.ir.constraints import Arity, AttributeConstraint, optional, variadic
from irtext.ir.definition import Directive
from irtext.ir.elements import DenseElementsAttr
from irtext.ir.interfaces import Trait
from irtext.ir.nodes import Type
from irtext.ir.operations import Block, Operation, Value
from irtext.ir.registry import Dialect
from irtext.ir.spelling import decimal
from irtext.ir.types import IndexType, IntegerType, VectorType
from irtext.syntax.cursor import token
from irtext.syntax.format_values import split

if TYPE_CHECKING:
    from irtext.syntax.printer import Printer
    from irtext.syntax.reader import Reader
    from irtext.syntax.scopes import Use

dialect = Dialect("cf")

_BRANCH = [Trait.TERMINATOR, Trait.PURE]
_MAGNITUDE = token(r"0x[0-9a-fA-F]++|[0-9]++(?!\.)")

dialect.op(
    "assert",
    operands={"arg": I1},
    attributes={"msg": STRING_ATTR},
    format="$arg `,` $msg attr-dict",
)


def _check_arguments(op: Operation, passed: Sequence[Sequence[Value]]) -> None:
    """Each successor takes the values that are passed to it."""
    for number, (block, values) in enumerate(zip(op.successors, passed, strict=True)):
        if len(values) != len(block.arguments):
            raise op.error(
                f"branch has {len(values)} operands for successor #{number}, "
                f"but target block has {len(block.arguments)}",
                named=False,
            )
        for position, (value, argument) in enumerate(zip(values, block.arguments, strict=True)):
            if value.type is not argument.type:
                raise op.error(
                    f"type mismatch for bb argument #{position} of successor #{number}",
                    hint=f"it takes {argument.type}, not {value.type}",
                    named=False,
                )


def destination_takes_the_operands(op: Operation) -> None:
    _check_arguments(op, [op.operands])


def _destination(name: str) -> str:
    return f"${name} (`(` ${name}Operands^ `:` type(${name}Operands) `)`)?"


dialect.op(
    "br",
    operands={"destOperands": variadic(ANY_TYPE)},
    successors={"dest": Arity.ONE},
    traits=_BRANCH,
    format=f"{_destination('dest')} attr-dict",
    checks=[destination_takes_the_operands],
)


def both_destinations_take_their_operands(op: Operation) -> None:
    _check_arguments(op, [op.values("trueDestOperands"), op.values("falseDestOperands")])


def weights_favour_some_successor(op: Operation) -> None:
    if "branch_weights" not in op.attributes:
        return
    weights = integers_in(op, "branch_weights")
    if weights and len(weights) != len(op.successors):
        raise op.error(
            "expects number of branch weights to match number of successors: "
            f"{len(weights)} vs {len(op.successors)}",
            named=False,
        )
    if weights and not any(weights):
        raise op.error("branch weights cannot all be zero", named=False)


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
    f"`,` {_destination('trueDest')} `,` {_destination('falseDest')} attr-dict",
    checks=[both_destinations_take_their_operands, weights_favour_some_successor],
)


def _read_target(reader: Reader, first_case: int) -> tuple[Block, list[Use], list[Type]]:
    """`: ^block`, or `: ^block(%a, %b : i32, f32)`."""
    reader.expect(":")
    block = reader.successor()
    return block, *(read_typed_operands(reader, first_case) if reader.accept("(") else ([], []))


def _read_case_value(reader: Reader, flag: IntegerType) -> int:
    """Unlike mlir-opt, this reads every number that is printed, even one of 64 bits or more."""
    if reader.peek_keyword() in ("true", "false"):
        return int(reader.keyword() == "true")
    sign = -1 if reader.accept("-") else 1
    magnitude = reader.match(_MAGNITUDE)
    if not magnitude:
        raise reader.error("expected integer value")
    value = reader.integer_value(magnitude[1], magnitude.start())
    if value.bit_length() > max(flag.width, 64):
        raise reader.error("integer value too large", magnitude.start())
    return wrap_integer(sign * value, flag)


def _read_cases(reader: Reader, flag: Type) -> tuple[Any, ...]:
    if not isinstance(flag, IntegerType):
        raise Error(f"expected an integer to switch on, but got '{flag}'")
    start = reader.pos
    reader.expect_keyword("default")
    default = _read_target(reader, start)
    numbers, targets = [], []
    while reader.accept(","):
        numbers.append(_read_case_value(reader, flag))
        targets.append(_read_target(reader, start))
    values = DenseElementsAttr.of(VectorType([len(numbers)], flag), numbers) if numbers else None
    return *default, values, *([target[part] for target in targets] for part in range(3))


def _print_target(printer: Printer, block: Block, values: Sequence[Value]) -> str:
    passed = f"({printer.values(values)} : {printer.types_of(values)})" if values else ""
    return printer.successor(block) + passed


def _print_cases(printer: Printer, flag: IntegerType, *parts: Any) -> str:
    default, default_operands, _, values, blocks, operands, _ = parts
    modulus = 1 << flag.width  # mlir-opt prints every case as unsigned
    labels = [decimal(value % modulus) for value in (values.values if values else ())]
    cases = [("default", default, default_operands), *zip(labels, blocks, operands, strict=True)]
    lines = [f"  {label}: {_print_target(printer, *target)}" for label, *target in cases]
    return f",{printer.newline}".join(lines) + printer.newline * (values is not None)


SWITCH_CASES = Directive(_read_cases, _print_cases)
dialect.directives["SwitchCases"] = SWITCH_CASES


def each_case_takes_its_operands(op: Operation) -> None:
    sizes, cases = integers_in(op, "case_operand_segments"), len(op.successors) - 1
    if len(sizes) != cases:
        raise op.error(f"'case_operand_segments' must have a size for each of {cases} cases")
    _check_arguments(op, [op.values("defaultOperands"), *split(op.values("caseOperands"), sizes)])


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


_INTEGER_ELEMENTS = AttributeConstraint(
    "integer elements attribute",
    lambda value: (
        isinstance(value, DenseElementsAttr)
        and isinstance(value.type.element_type, IntegerType | IndexType)
    ),
)

dialect.op(
    "switch",
    operands={
        "flag": INTEGER,
        "defaultOperands": variadic(ANY_TYPE),
        "caseOperands": variadic(ANY_TYPE, group_sizes="case_operand_segments"),
    },
    attributes={
        "case_values": optional(_INTEGER_ELEMENTS),
        "case_operand_segments": DENSE_I32_ARRAY,
    },
    successors={"defaultDestination": Arity.ONE, "caseDestinations": Arity.VARIADIC},
    traits=_BRANCH,
    format="$flag `:` type($flag) `,` `[` `\\n` custom<SwitchCases>(ref(type($flag)), "
    "$defaultDestination, $defaultOperands, type($defaultOperands), $case_values, "
    "$caseDestinations, $caseOperands, type($caseOperands)) `]` attr-dict",
    checks=[each_case_takes_its_operands, each_case_has_a_value_like_the_flag],
)
