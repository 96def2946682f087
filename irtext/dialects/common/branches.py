"""The syntax and rules of ops that branch to other blocks."""

from __future__ import annotations

from collections.abc import Sequence

from irtext.core.declarations.constraints import AttributeConstraint
from irtext.core.tree.operations import Block, Operation, Value
from irtext.core.values.attributes import wrap_integer
from irtext.core.values.elements import DenseElementsAttr
from irtext.core.values.nodes import Type
from irtext.core.values.types import IndexType, IntegerType
from irtext.dialects.common.clauses import read_typed_operands
from irtext.dialects.common.constants import integers_in
from irtext.syntax.cursor import token
from irtext.syntax.formats.operands import split
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.reader import Reader
from irtext.syntax.reading.scopes import Use

_MAGNITUDE = token(r"0x[0-9a-fA-F]++|[0-9]++(?!\.)")

INTEGER_ELEMENTS = AttributeConstraint(
    "integer elements attribute",
    lambda value: (
        isinstance(value, DenseElementsAttr)
        and isinstance(value.type.element_type, IntegerType | IndexType)
    ),
)


def check_arguments(op: Operation, passed: Sequence[Sequence[Value]]) -> None:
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
    check_arguments(op, [op.operands])


def destination(name: str) -> str:
    return f"${name} (`(` ${name}Operands^ `:` type(${name}Operands) `)`)?"


def both_destinations_take_their_operands(op: Operation) -> None:
    check_arguments(op, [op.values("trueDestOperands"), op.values("falseDestOperands")])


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


def each_case_takes_its_operands(op: Operation) -> None:
    sizes, cases = integers_in(op, "case_operand_segments"), len(op.successors) - 1
    if len(sizes) != cases:
        raise op.error(f"'case_operand_segments' must have a size for each of {cases} cases")
    check_arguments(op, [op.values("defaultOperands"), *split(op.values("caseOperands"), sizes)])


def read_target(reader: Reader, first_case: int) -> tuple[Block, list[Use], list[Type]]:
    """`: ^block`, or `: ^block(%a, %b : i32, f32)`."""
    reader.expect(":")
    block = reader.successor()
    return block, *(read_typed_operands(reader, first_case) if reader.accept("(") else ([], []))


def read_case_value(reader: Reader, flag: IntegerType) -> int:
    """Unlike mlir-opt, this reads every number that is printed, even one of 64 bits or more."""
    if reader.peek_keyword() in ("true", "false"):
        return wrap_integer(-(reader.keyword() == "true"), flag)  # to mlir-opt, `true` is all ones
    sign = -1 if reader.accept("-") else 1
    magnitude = reader.match(_MAGNITUDE)
    if not magnitude:
        raise reader.error("expected integer value")
    value = reader.integer_value(magnitude[1], magnitude.start())
    if value.bit_length() > max(flag.width, 64):
        raise reader.error("integer value too large", magnitude.start())
    return wrap_integer(sign * value, flag)


def print_target(printer: Printer, block: Block, values: Sequence[Value]) -> str:
    passed = f"({printer.values(values)} : {printer.types_of(values)})" if values else ""
    return printer.successor(block) + passed
