"""Branches, loops, and calls of operators that a device defines."""

from __future__ import annotations

from collections.abc import Sequence

from irtext.core.declarations.constraints import ONE_BLOCK, variadic
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation, Region, Value
from irtext.core.values.nodes import Type
from irtext.core.values.types import FunctionType, element_type_of
from irtext.dialects.common.attributes import STRING_ATTR
from irtext.dialects.common.clauses import (
    give_types,
    print_assignments,
    read_assignments,
    read_optional_results,
    resolve_early,
)
from irtext.dialects.common.formulas import same_as, yielded
from irtext.dialects.common.regions import ends_with
from irtext.dialects.tosa.base import declare_op
from irtext.dialects.tosa.parts import check_alike, is_integer, known_shape
from irtext.dialects.tosa.types import BOOL_TENSOR, TENSOR, dialect
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.draft import Draft
from irtext.syntax.reading.reader import Reader
from irtext.syntax.reading.scopes import Use

_INPUTS, _OUTPUTS = {"input_list": variadic(TENSOR)}, {"output_list": variadic(TENSOR)}

declare_op(
    "custom",
    _INPUTS,
    _OUTPUTS,
    dict.fromkeys(["operator_name", "domain_name", "implementation_attrs"], STRING_ATTR),
    traits=[],
)
dialect.op(
    "yield",
    operands={"inputs": variadic(TENSOR)},
    traits=[Trait.TERMINATOR, Trait.PURE],
    format="$inputs attr-dict `:` type($inputs)",
)


def _check_passed(op: Operation, name: str, values: Sequence[Value] | None, group: str) -> None:
    """The values stand for the op's operands or results of that group."""
    others = op.values(group)
    if values is None:
        return
    if len(values) != len(others):
        raise op.error(
            f"require same number of values in {name} ({len(values)}) and '{group}' ({len(others)})"
        )
    for value, other in zip(values, others, strict=True):
        check_alike(op, (name, value.type), (f"'{group}'", other.type))


def _yielded(region: Region) -> Sequence[Value] | None:
    """None if the region lacks its `tosa.yield`, which a later rule reports."""
    ops = region.blocks[0].operations
    return ops[-1].operands if ops and ops[-1].name == "tosa.yield" else None


def _check_single(op: Operation, name: str, type_: Type) -> None:
    sizes = set(known_shape(type_) or ())
    if None not in sizes and sizes - {1}:
        raise op.error(f"{name} must be a size 1 tensor, got '{type_}'")


def graphs_take_the_inputs(op: Operation) -> None:
    assert op.definition
    for name, region in zip(op.definition.regions, op.regions, strict=True):
        _check_passed(op, f"'{name}' arguments", region.blocks[0].arguments, "input_list")


def _read_signature(reader: Reader, draft: Draft, inputs: Sequence[Use]) -> Sequence[Type]:
    start, signature = reader.pos, reader.type_of_kind(FunctionType)
    if len(signature.inputs) != len(inputs):
        raise reader.error(
            "expected as many input types as operands "
            f"(expected {len(inputs)} got {len(signature.inputs)})",
            start,
        )
    resolve_early(reader, inputs, signature.inputs)
    draft.operands["input_list"] = inputs
    draft.types.update(input_list=signature.inputs, output_list=signature.results)
    return signature.inputs


def _print_inputs(printer: Printer, op: Operation) -> str:
    inputs = op.values("input_list")
    arguments = op.regions[0].blocks[0].arguments
    return f" {print_assignments(printer, arguments, inputs)}" if inputs else ""


def _parse_if(reader: Reader, draft: Draft) -> None:
    """The names in `(%name = %input)` define nothing: each arm states its own arguments."""
    draft.operands["condition"] = [reader.use()]
    inputs = read_assignments(reader)[1] if reader.at("(") else None
    reader.expect(":")
    draft.types["condition"] = [reader.type()]
    resolve_early(reader, draft.operands["condition"], draft.types["condition"])
    if inputs is None:
        draft.types["output_list"] = read_optional_results(reader)
    else:
        _read_signature(reader, draft, inputs)
    draft.regions["then_graph"] = [reader.region()]
    if reader.accept_keyword("else"):
        draft.regions["else_graph"] = [reader.region()]
    reader.merge_dictionary(draft)


def _print_if(printer: Printer, op: Operation) -> str:
    condition, *inputs = op.operands
    input_types = f" ({printer.types_of(inputs)})" if inputs else ""
    return (
        f" {printer.value(condition)}{_print_inputs(printer, op)} : {printer.text(condition.type)}"
        f"{input_types} -> {printer.result_types(op.result_types)} "
        f"{' else '.join([printer.region(arm) for arm in op.regions])}{printer.dictionary(op)}"
    )


def arms_give_the_outputs(op: Operation) -> None:
    for name, arm in zip(("then_graph", "else_graph"), op.regions, strict=True):
        _check_passed(op, f"'{name}' results", _yielded(arm), "output_list")
    _check_single(op, "'condition'", op.type("condition"))


dialect.op(
    "cond_if",
    operands={"condition": BOOL_TENSOR, **_INPUTS},
    results=_OUTPUTS,
    regions={"then_graph": ONE_BLOCK, "else_graph": ONE_BLOCK},
    traits=[Trait.AS_PURE_AS_ITS_BODY],
    parse=_parse_if,
    print=_print_if,
    synopsis="%condition [(%a = %input_list, ...)] : TYPE [(TYPES)] [-> TYPES] {...} else {...}",
    implied_results=yielded,
    checks=[graphs_take_the_inputs, arms_give_the_outputs],
    region_checks=[ends_with("tosa.yield")],
)


def _parse_while(reader: Reader, draft: Draft) -> None:
    arguments, inputs = read_assignments(reader) if reader.at("(") else ([], [])
    reader.expect(":")
    give_types(arguments, _read_signature(reader, draft, inputs))
    draft.regions["cond_graph"] = [reader.region(arguments)]
    reader.expect_keyword("do")
    draft.regions["body_graph"] = [reader.region()]
    reader.merge_dictionary(draft, keyword=True)


def _print_while(printer: Printer, op: Operation) -> str:
    condition, body = op.regions
    return (
        f"{_print_inputs(printer, op)} : {printer.signature(op.operand_types, op.result_types)} "
        f"{printer.region(condition, entry_arguments=False)} do {printer.region(body)}"
        f"{printer.dictionary(op, keyword=True)}"
    )


def inputs_are_carried(op: Operation) -> None:
    _check_passed(op, "'output_list'", op.results, "input_list")
    _check_passed(op, "'body_graph' results", _yielded(op.regions[1]), "input_list")


def condition_is_one_boolean(op: Operation) -> None:
    yielded = _yielded(op.regions[0])
    if yielded is None:
        return
    if len(yielded) != 1:
        raise op.error("require 'cond_graph' only have one result")
    _check_single(op, "'cond_graph' result", yielded[0].type)
    if not is_integer(element_type_of(yielded[0].type), 1):
        raise op.error(f"'cond_graph' result must be a boolean tensor, got '{yielded[0].type}'")


dialect.op(
    "while_loop",
    operands=_INPUTS,
    results=_OUTPUTS,
    regions={"cond_graph": ONE_BLOCK, "body_graph": ONE_BLOCK},
    traits=[Trait.AS_PURE_AS_ITS_BODY],
    parse=_parse_while,
    print=_print_while,
    fits_custom_form=lambda op: op.body.argument_types == op.operand_types,
    synopsis="(%a = %input_list, ...) : (TYPES) -> TYPES {...} do {...}",
    implied_results=same_as("input_list"),
    implied_arguments=lambda op, _: op.operand_types,
    checks=[graphs_take_the_inputs, inputs_are_carried, condition_is_one_boolean],
    region_checks=[ends_with("tosa.yield")],
)
