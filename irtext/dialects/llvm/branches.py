"""The ops that end a block, other than `invoke`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from irtext.core.declarations.constraints import Arity, optional, variadic
from irtext.core.declarations.definition import Directive
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Block, Operation, Value
from irtext.core.values.elements import DenseElementsAttr
from irtext.core.values.nodes import Type
from irtext.core.values.spelling import decimal
from irtext.core.values.types import IntegerType
from irtext.dialects.common.attributes import DENSE_I32_ARRAY
from irtext.dialects.common.branches import (
    both_destinations_take_their_operands,
    check_arguments,
    destination,
    destination_takes_the_operands,
    print_target,
    read_case_value,
    weights_favour_some_successor,
)
from irtext.dialects.common.clauses import read_typed_operands
from irtext.dialects.common.constants import integers_in
from irtext.dialects.common.functions import signature_of
from irtext.dialects.common.switches import (
    Target,
    cases_by_part,
    declare_switch,
    integer_flag,
    targets_by_part,
)
from irtext.dialects.common.types import ANY_TYPE, I1, SIGNLESS_INTEGER
from irtext.dialects.llvm.base import dialect
from irtext.dialects.llvm.constraints import LLVM_TYPE, POINTER
from irtext.dialects.llvm.records import named_attribute
from irtext.dialects.llvm.symbols import enclosing_function
from irtext.syntax.formats.operands import split
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.reader import Reader

_BRANCH = [Trait.TERMINATOR, Trait.PURE]
_LOOP = {"loop_annotation": optional(named_attribute("loop_annotation"))}
_WEIGHTS = {"branch_weights": optional(DENSE_I32_ARRAY)}
_PASSED = variadic(LLVM_TYPE)

dialect.op(
    "br",
    operands={"destOperands": _PASSED},
    attributes=_LOOP,
    successors={"dest": Arity.ONE},
    traits=_BRANCH,
    format=f"{destination('dest')} attr-dict",
    checks=[destination_takes_the_operands],
)

dialect.op(
    "cond_br",
    operands={"condition": I1, "trueDestOperands": _PASSED, "falseDestOperands": _PASSED},
    attributes={**_WEIGHTS, **_LOOP},
    successors={"trueDest": Arity.ONE, "falseDest": Arity.ONE},
    traits=_BRANCH,
    format="$condition (`weights` `(` $branch_weights^ `)`)? "
    f"`,` {destination('trueDest')} `,` {destination('falseDest')} attr-dict",
    checks=[both_destinations_take_their_operands, weights_favour_some_successor],
)


def _read_successor(reader: Reader) -> Target:
    """`^block`, or `^block(%a, %b : i32, f32)`."""
    block = reader.successor()
    return block, *(read_typed_operands(reader) if reader.accept("(") else ([], []))


def _read_cases(reader: Reader, type_: Type) -> tuple[Any, ...]:
    def read_case() -> tuple[int, Target]:
        number = read_case_value(reader, integer_flag(type_))
        reader.expect(":")
        return number, _read_successor(reader)

    return cases_by_part(reader.delimited("[]", read_case), type_)


def _print_cases(printer: Printer, type_: IntegerType, *parts: Any) -> str:
    values, blocks, operands, _ = parts
    half = 1 << type_.width >> 1
    labels = [(v + half) % (2 * half or 1) - half for v in (values.values if values else ())]
    lines = [
        f"{printer.newline}  {decimal(label)}: {print_target(printer, *target)}"
        for label, *target in zip(labels, blocks, operands, strict=True)
    ]
    return f"[{','.join(lines)}{printer.newline}]"


dialect.directives["Cases"] = Directive(_read_cases, _print_cases)


def each_case_has_a_value(op: Operation) -> None:
    values = op.attributes.get("case_values")
    type_ = values.type if isinstance(values, DenseElementsAttr) else None
    if (type_.element_count if type_ else 0) != len(op.successors) - 1:
        raise op.error("expects number of case values to match number of case destinations")
    if type_ and type_.element_type is not op.type("value"):
        raise op.error("expects case value type to match condition value type", named=False)


declare_switch(
    dialect,
    {"value": SIGNLESS_INTEGER},
    attributes=_WEIGHTS,
    format="$value `:` type($value) `,` $defaultDestination "
    "(`(` $defaultOperands^ `:` type($defaultOperands) `)`)? custom<Cases>(ref(type($value)), "
    "$case_values, $caseDestinations, $caseOperands, type($caseOperands)) attr-dict",
    checks=[weights_favour_some_successor, each_case_has_a_value],
)


def _read_targets(reader: Reader) -> tuple[Any, ...]:
    return targets_by_part(reader.delimited("[]", lambda: _read_successor(reader)))


def _print_targets(
    printer: Printer, blocks: Sequence[Block], operands: Sequence[Sequence[Value]], _: object
) -> str:
    targets = zip(blocks, operands, strict=True)
    lines = ",".join([printer.newline + print_target(printer, *each) for each in targets])
    return f"[{lines}{printer.newline}]" if lines else "[]"


dialect.directives["Targets"] = Directive(_read_targets, _print_targets)


def each_target_takes_its_operands(op: Operation) -> None:
    sizes, count = integers_in(op, "indbr_operand_segments"), len(op.successors)
    if len(sizes) != count:
        raise op.error(f"'indbr_operand_segments' must have a size for each of {count} successors")
    check_arguments(op, split(op.values("succOperands"), sizes))


dialect.op(
    "indirectbr",
    operands={
        "addr": POINTER,
        "succOperands": variadic(ANY_TYPE, group_sizes="indbr_operand_segments"),
    },
    attributes={"indbr_operand_segments": DENSE_I32_ARRAY},
    successors={"successors": Arity.VARIADIC},
    traits=_BRANCH,
    format="$addr `:` type($addr) `,` "
    "custom<Targets>($successors, $succOperands, type($succOperands)) attr-dict",
    checks=[each_target_takes_its_operands],
)


def returns_the_result(op: Operation) -> None:
    function = enclosing_function(op)
    if function is None:
        return
    results = signature_of(function).results
    if tuple(op.operand_types) == results:
        return
    if len(op.operands) == len(results):
        error = op.error("mismatching result types", hint=f"the function returns {results[0]}")
    else:
        error = op.error("expected 1 operand" if results else "expected no operands")
    raise error.with_note("when returning from function", *function.place)


dialect.op(
    "return",
    operands={"arg": optional(LLVM_TYPE)},
    traits=_BRANCH,
    format="attr-dict ($arg^ `:` type($arg))?",
    context_checks=[returns_the_result],
)

dialect.op(
    "resume",
    operands={"value": LLVM_TYPE},
    traits=[Trait.TERMINATOR],
    format="$value attr-dict `:` type($value)",
)

dialect.op("unreachable", traits=[Trait.TERMINATOR], format="attr-dict")
