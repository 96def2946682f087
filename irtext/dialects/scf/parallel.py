"""`scf.parallel` and its reductions."""

from __future__ import annotations

from irtext.core.declarations.constraints import ONE_BLOCK, variadic
from irtext.core.declarations.definition import OPERAND_SEGMENTS
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.core.values.types import index
from irtext.dialects.common.clauses import (
    print_optional_results,
    read_induction_variables,
    read_optional_results,
)
from irtext.dialects.common.constants import constant_integer
from irtext.dialects.common.formulas import same_as
from irtext.dialects.common.regions import terminator_of
from irtext.dialects.common.rules import quote_types
from irtext.dialects.common.types import ANY_TYPE, INDEX
from irtext.dialects.scf.base import check_terminator, dialect
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.draft import Draft
from irtext.syntax.reading.reader import Reader

_BOUNDS = {"lowerBound": "=", "upperBound": "to", "step": "step"}
"""Each with what is written in front of it."""


def _parse_parallel(reader: Reader, draft: Draft) -> None:
    variables = read_induction_variables(reader)
    for name, lead in _BOUNDS.items():
        (reader.expect if lead == "=" else reader.expect_keyword)(lead)
        start = reader.pos
        draft.operands[name] = reader.delimited("()", reader.use)
        if len(draft.operands[name]) != len(variables):
            raise reader.error(f"expected {len(variables)} operands", start)
    if reader.accept_keyword("init"):
        draft.operands["initVals"] = reader.delimited("()", reader.use)
    draft.types["initVals"] = draft.types["results"] = read_optional_results(reader)
    draft.regions["region"] = (reader.region(variables),)
    reader.merge_dictionary(draft)


def _print_parallel(printer: Printer, op: Operation) -> str:
    text = f" ({printer.values(op.body.arguments)})"
    for name, lead in _BOUNDS.items():
        text += f" {lead} ({printer.values(op.values(name))})"
    if op.results:
        text += f" init ({printer.values(op.values('initVals'))})"
    return (
        f"{text}{print_optional_results(printer, op)} "
        f"{printer.region(op.regions[0], entry_arguments=False)}"
        f"{printer.dictionary(op, (OPERAND_SEGMENTS,))}"
    )


def steps_are_positive(op: Operation) -> None:
    steps = op.values("step")
    if not steps:
        raise op.error("needs at least one tuple element for lowerBound, upperBound and step")
    if any(step is not None and step <= 0 for step in map(constant_integer, steps)):
        raise op.error("constant step operand must be positive")


def each_range_has_an_index_variable(op: Operation) -> None:
    variables = op.body.arguments
    for name in reversed(_BOUNDS):
        if len(op.values(name)) != len(variables):
            raise op.error(
                f"expects the same number of induction variables: {len(variables)} "
                f"as bound and step values: {len(op.values(name))}"
            )
    if any(variable.type is not index for variable in variables):
        raise op.error("expects arguments for the induction variable to be of index type")


def each_result_is_reduced_from_an_initial_value(op: Operation) -> None:
    check_terminator(op, op.regions[0], "scf.reduce", "body")
    reduce, results = terminator_of(op.regions[0]), op.result_types
    initials = op.types("initVals")
    for noun, count in (("reductions", len(reduce.regions)), ("initial values", len(initials))):
        if count != len(results):
            raise op.error(
                f"expects number of results: {len(results)} to be the same as number of "
                f"{noun}: {count}"
            )
    for position, (found, result) in enumerate(zip(reduce.operand_types, results, strict=False)):
        if found is not result:
            raise reduce.error(
                f"expects type of {position}-th reduction operand: '{found}' "
                f"to be the same as the {position}-th result type: '{result}'"
            )
    if initials != results:
        raise op.error(f"expects the initial values to have the types {quote_types(results)}")


dialect.op(
    "parallel",
    operands={**dict.fromkeys(_BOUNDS, variadic(INDEX)), "initVals": variadic(ANY_TYPE)},
    results={"results": variadic(ANY_TYPE)},
    regions={"region": ONE_BLOCK},
    traits=[Trait.ALLOCATION_SCOPE, Trait.AS_PURE_AS_ITS_BODY],
    implicit_terminator="scf.reduce",
    parse=_parse_parallel,
    print=_print_parallel,
    synopsis="(%i, ...) = (%lowerBound, ...) to (%upperBound, ...) step (%step, ...) "
    "[init (%initVals, ...) -> TYPES] {...}",
    implied_results=same_as("initVals"),
    implied_arguments=lambda op, _: op.types("step"),
    checks=[
        steps_are_positive,
        each_range_has_an_index_variable,
        each_result_is_reduced_from_an_initial_value,
    ],
)


def each_operand_has_a_region(op: Operation) -> None:
    if len(op.regions) != len(op.operands):
        raise op.error(
            f"expects number of reduction regions: {len(op.regions)} "
            f"to be the same as number of reduction operands: {len(op.operands)}"
        )


def regions_combine_two_values(op: Operation) -> None:
    for position, (type_, region) in enumerate(zip(op.operand_types, op.regions, strict=True)):
        if region.blocks[0].argument_types != [type_, type_]:
            raise op.error(
                f"expected two block arguments with type '{type_}' "
                f"in the {position}-th reduction region"
            )
        if terminator_of(region).name != "scf.reduce.return":
            raise op.error("reduction bodies must be terminated with an 'scf.reduce.return' op")


dialect.op(
    "reduce",
    operands={"operands": variadic(ANY_TYPE)},
    regions={"reductions": variadic(ONE_BLOCK)},
    traits=[Trait.TERMINATOR, Trait.AS_PURE_AS_ITS_BODY],
    parents=["scf.parallel"],
    format="(`(` $operands^ `:` type($operands) `)`)? $reductions attr-dict",
    fits_custom_form=lambda op: bool(op.regions) or not op.attributes,  # `{` would open a region
    implied_arguments=lambda op, at: [op.operands[at].type] * 2,
    checks=[each_operand_has_a_region],
    region_checks=[regions_combine_two_values],
)


def returns_the_reduced_type(op: Operation) -> None:
    inputs = op.parent.arguments if op.parent else []
    if inputs and op.operands[0].type is not inputs[0].type:
        raise op.error(f"must have type '{inputs[0].type}' (the type of the reduction inputs)")


dialect.op(
    "reduce.return",
    operands={"result": ANY_TYPE},
    traits=[Trait.TERMINATOR, Trait.PURE],
    parents=["scf.reduce"],
    format="$result attr-dict `:` type($result)",
    context_checks=[returns_the_reduced_type],
)
