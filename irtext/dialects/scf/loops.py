"""Sequential loops: `scf.for` and `scf.while`."""

from __future__ import annotations

from irtext.core.declarations.constraints import ONE_BLOCK, variadic
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.core.values.attributes import UNIT
from irtext.core.values.types import FunctionType, index
from irtext.dialects.common.attributes import FLAG
from irtext.dialects.common.clauses import (
    give_types,
    print_assignments,
    print_body,
    read_assignments,
    resolve_early,
)
from irtext.dialects.common.constants import constant_integer, may_be_any_constant
from irtext.dialects.common.formulas import same_as, yielded
from irtext.dialects.common.interfaces import SPECULATABLE_IF
from irtext.dialects.common.regions import check_carried_values, check_edge, terminator_of
from irtext.dialects.common.relations import same_type
from irtext.dialects.common.types import ANY_TYPE, I1, SIGNLESS_INTEGER_OR_INDEX
from irtext.dialects.scf.base import check_terminator, dialect
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.draft import Draft
from irtext.syntax.reading.reader import Argument, Reader

_BOUNDS = ("lowerBound", "upperBound", "step")
_LOOP_CARRIED_MISMATCH = "mismatch in number of loop-carried values and defined values"


def _parse_for(reader: Reader, draft: Draft) -> None:
    operands, types = draft.operands, draft.types
    if reader.accept_keyword("unsigned"):
        draft.attributes["unsignedCmp"] = UNIT
    variable = reader.argument(index)
    reader.expect("=")
    operands["lowerBound"] = (reader.use(),)
    reader.expect_keyword("to")
    operands["upperBound"] = (reader.use(),)
    reader.expect_keyword("step")
    operands["step"] = (reader.use(),)
    carried: list[Argument] = []
    types["initArgs"] = types["results"] = ()
    if reader.accept_keyword("iter_args"):
        carried, operands["initArgs"] = read_assignments(reader)
        reader.expect("->")
        types["initArgs"] = types["results"] = results = reader.result_types()
        if len(results) != len(carried):
            raise reader.error(_LOOP_CARRIED_MISMATCH, draft.offset)
        give_types(carried, results)
    if reader.accept(":"):
        variable.type = reader.type()
    types["lowerBound"] = types["upperBound"] = types["step"] = (variable.type,)
    draft.regions["region"] = (reader.region([variable, *carried]),)
    reader.merge_dictionary(draft)


def _print_for(printer: Printer, op: Operation) -> str:
    name = printer.value
    variable, *carried = op.body.arguments
    lower, upper, step, *initials = op.operand_list
    text = " unsigned" if "unsignedCmp" in op.attribute_dict else ""
    text += f" {name(variable)} = {name(lower)} to {name(upper)} step {name(step)} "
    if carried:
        text += f"iter_args{print_assignments(printer, carried, initials)} "
        text += f"-> ({printer.types_of(initials)}) "
    if variable.type is not index:
        text += f" : {printer.text(variable.type)} "
    text += print_body(printer, op, op.regions[0])
    return text + printer.dictionary(op, ("unsignedCmp",))


def each_initial_value_has_a_result(op: Operation) -> None:
    if len(op.operand_list) - len(_BOUNDS) != len(op.results):
        raise op.error(_LOOP_CARRIED_MISMATCH)


def carried_values_keep_their_types(op: Operation) -> None:
    initials, carried = op.operand_list[len(_BOUNDS) :], op.body.arguments[1:]
    yield_ = terminator_of(op.regions[0])
    if carried and not yield_.operand_list:  # mlir-opt words a forgotten yield differently
        check_edge(op, yield_, (), op.regions[0], skipped=1)
    check_carried_values(op, initials, carried, yield_.operand_list)


def induction_variable_is_like_the_bounds(op: Operation) -> None:
    arguments = op.body.arguments
    if not arguments or arguments[0].type is not op.operand_list[0].type:
        raise op.error("expected induction variable to be same type as bounds and step")


def _steps_by_one(op: Operation) -> bool:
    """Only such a loop is sure to finish."""
    steps = op.operand_list[2:3]
    return any(constant_integer(step) == 1 or may_be_any_constant(step) for step in steps)


dialect.op(
    "for",
    operands={**dict.fromkeys(_BOUNDS, SIGNLESS_INTEGER_OR_INDEX), "initArgs": variadic(ANY_TYPE)},
    results={"results": variadic(ANY_TYPE)},
    attributes={"unsignedCmp": FLAG},
    regions={"region": ONE_BLOCK},
    types=[same_type(*_BOUNDS)],
    traits=[SPECULATABLE_IF(_steps_by_one), Trait.ALLOCATION_SCOPE, Trait.AS_PURE_AS_ITS_BODY],
    implicit_terminator="scf.yield",
    parse=_parse_for,
    print=_print_for,
    synopsis="[unsigned] %i = %lowerBound to %upperBound step %step "
    "[iter_args(%a = %initArgs, ...) -> (TYPES)] [: TYPE] {...}",
    implied_results=same_as("initArgs"),
    implied_arguments=lambda op, _: [op.type("lowerBound"), *op.types("initArgs")],
    checks=[each_initial_value_has_a_result],
    region_checks=[carried_values_keep_their_types, induction_variable_is_like_the_bounds],
)


def _parse_while(reader: Reader, draft: Draft) -> None:
    carried, draft.operands["inits"] = read_assignments(reader) if reader.at("(") else ([], [])
    start = reader.pos
    reader.expect(":")
    signature = reader.type_of_kind(FunctionType)
    if len(signature.inputs) != len(carried):
        raise reader.error(
            "expected as many input types as operands "
            f"(expected {len(carried)} got {len(signature.inputs)})",
            start,
        )
    give_types(carried, signature.inputs)
    resolve_early(reader, draft.operands["inits"], signature.inputs)
    draft.types.update(inits=signature.inputs, results=signature.results)
    draft.regions["before"] = (reader.region(carried),)
    reader.expect_keyword("do")
    draft.regions["after"] = (reader.region(),)
    reader.merge_dictionary(draft, keyword=True)


def _print_while(printer: Printer, op: Operation) -> str:
    before, after = op.regions
    text = (
        f" {print_assignments(printer, op.body.arguments, op.operand_list)}"
        if op.operand_list
        else ""
    )
    return (
        f"{text} : {printer.signature(op.operand_types, op.result_types)} "
        f"{printer.region(before, entry_arguments=False)} do {printer.region(after)}"
        f"{printer.dictionary(op, keyword=True)}"
    )


def regions_end_with_condition_and_yield(op: Operation) -> None:
    check_terminator(op, op.regions[0], "scf.condition", "the 'before' region")
    check_terminator(op, op.regions[1], "scf.yield", "the 'after' region")


def values_flow_around_the_loop(op: Operation) -> None:
    before, after = op.regions
    condition, yield_ = terminator_of(before), terminator_of(after)
    check_edge(op, op, op.operand_list, before)
    check_edge(op, condition, condition.operand_list[1:], None)
    check_edge(op, condition, condition.operand_list[1:], after)
    check_edge(op, yield_, yield_.operand_list, before)


dialect.op(
    "while",
    operands={"inits": variadic(ANY_TYPE)},
    results={"results": variadic(ANY_TYPE)},
    regions={"before": ONE_BLOCK, "after": ONE_BLOCK},
    parse=_parse_while,
    print=_print_while,
    synopsis="[(%a = %inits, ...)] : (TYPES) -> TYPES {...} do {...}",
    implied_results=lambda op: yielded(op, skip=1) if op.regions and op.regions[0].blocks else None,
    implied_arguments=lambda op, at: op.result_types if at else op.operand_types,
    traits=[Trait.AS_PURE_AS_ITS_BODY],
    checks=[regions_end_with_condition_and_yield],
    region_checks=[values_flow_around_the_loop],
)

dialect.op(
    "condition",
    operands={"condition": I1, "args": variadic(ANY_TYPE)},
    traits=[Trait.TERMINATOR, Trait.PURE],
    parents=["scf.while"],
    format="`(` $condition `)` attr-dict ($args^ `:` type($args))?",
)
