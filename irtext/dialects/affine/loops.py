"""`affine.for`, and the `affine.yield` that ends every region of the dialect."""

from __future__ import annotations

from irtext.core.declarations.constraints import ONE_BLOCK, variadic
from irtext.core.declarations.definition import OPERAND_SEGMENTS
from irtext.core.interfaces import Trait, implements
from irtext.core.tree.operations import Operation, Value
from irtext.core.values.affine import AffineConstant, AffineMap, AffineSymbol
from irtext.core.values.attributes import IntegerAttr
from irtext.core.values.nodes import Attribute
from irtext.core.values.types import index
from irtext.dialects.affine.base import dialect, print_applied, read_inputs_of, resolved
from irtext.dialects.affine.identifiers import check_inputs
from irtext.dialects.common.attributes import AFFINE_MAP_ATTR, INDEX_ATTR
from irtext.dialects.common.clauses import (
    give_types,
    print_assignments,
    print_body,
    read_assignments,
    resolve_early,
)
from irtext.dialects.common.formulas import same_as
from irtext.dialects.common.interfaces import AFFINE_LOOP, AFFINE_YIELD_PARENT, SPECULATABLE_IF
from irtext.dialects.common.regions import check_carried_values, declare_yield, terminator_of
from irtext.dialects.common.types import ANY_TYPE, INDEX
from irtext.syntax.cursor import token
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.draft import Draft
from irtext.syntax.reading.reader import Argument, Reader
from irtext.syntax.reading.scopes import Use

BOUND_KEYWORDS = {"lower": "max", "upper": "min"}
"""How each side's bound combines several expressions."""

_LOOP_CARRIED_MISMATCH = "mismatch between the number of loop-carried values and results"
_SMALL_NUMBER = token(r"[0-9]{1,18}+(?=[ \n])")
_FOR_ATTRIBUTES = {
    "lowerBoundMap": AFFINE_MAP_ATTR,
    "upperBoundMap": AFFINE_MAP_ATTR,
    "step": INDEX_ATTR,
}


def _read_bound(reader: Reader, draft: Draft, side: str) -> tuple[AffineMap, list[Use]]:
    has_keyword = reader.accept_keyword(BOUND_KEYWORDS[side])
    if uses := reader.uses():
        if len(uses) > 1:
            raise reader.error("expected only one loop bound operand", draft.offset)
        return AffineMap(0, 1, [AffineSymbol(0)]), resolved(reader, uses)
    start = reader.pos
    bound = _read_index_attribute(reader)
    if isinstance(bound, IntegerAttr):
        return AffineMap(0, 0, [bound.value]), []
    if not isinstance(bound, AffineMap):
        raise reader.error("expected valid affine map representation for loop bounds", draft.offset)
    uses = read_inputs_of(reader, bound, draft.offset)
    if len(bound.results) > 1 and not has_keyword:
        raise reader.error(
            f"{side} loop bound affine map with multiple results "
            f"requires '{BOUND_KEYWORDS[side]}' prefix",
            start,
        )
    return bound, uses


def _read_index_attribute(reader: Reader) -> Attribute:
    """Short decimal numbers, which most bounds and steps are, need no grammar."""
    digits = reader.match(_SMALL_NUMBER)
    return IntegerAttr(int(digits[1]), index) if digits else reader.attribute(index)


def _read_step(reader: Reader) -> IntegerAttr:
    if not reader.accept_keyword("step"):
        return IntegerAttr(1, index)
    start = reader.pos
    step = _read_index_attribute(reader)
    if not isinstance(step, IntegerAttr) or step.value < 0:
        raise reader.error("expected step to be representable as a positive signed integer", start)
    return step


def _read_carried_values(reader: Reader, draft: Draft) -> list[Argument]:
    """`(%argument = %init, ...) -> (type, ...)`."""
    carried, draft.operands["inits"] = read_assignments(reader)
    reader.expect("->")
    types = draft.types["inits"] = draft.types["results"] = reader.result_types()
    if len(types) != len(carried):
        raise reader.error(_LOOP_CARRIED_MISMATCH, draft.offset)
    give_types(carried, types)
    resolve_early(reader, draft.operands["inits"], types)
    return carried


def parse_for(reader: Reader, draft: Draft) -> None:
    arguments = [reader.argument(index)]
    reader.expect("=")
    lower = _read_bound(reader, draft, "lower")
    if not reader.accept_keyword("to"):
        raise reader.error("expected 'to' between bounds")
    upper = _read_bound(reader, draft, "upper")
    draft.attributes["lowerBoundMap"], draft.operands["lowerBoundOperands"] = lower
    draft.attributes["upperBoundMap"], draft.operands["upperBoundOperands"] = upper
    draft.attributes["step"] = _read_step(reader)
    if reader.accept_keyword("iter_args"):
        arguments += _read_carried_values(reader, draft)
    draft.regions["region"] = [reader.region(arguments)]
    reader.merge_dictionary(draft)


def _bound(op: Operation, side: str) -> tuple[AffineMap, list[Value]]:
    return op.attribute(f"{side}BoundMap", AffineMap), op.values(f"{side}BoundOperands")


def _print_bound(printer: Printer, op: Operation, side: str) -> str:
    bound, inputs = _bound(op, side)
    if len(bound.results) != 1:
        return f"{BOUND_KEYWORDS[side]} {print_applied(printer, bound, inputs)}"
    (result,) = bound.results
    if isinstance(result, AffineConstant) and not inputs:
        return str(result.value)
    if isinstance(result, AffineSymbol) and len(inputs) == 1:
        return printer.value(inputs[0])
    return print_applied(printer, bound, inputs)


def print_for(printer: Printer, op: Operation) -> str:
    variable, *carried = op.body.arguments
    text = f" {printer.argument(variable, typed=False)} = {_print_bound(printer, op, 'lower')}"
    text += f" to {_print_bound(printer, op, 'upper')}"
    step = op.attribute("step", IntegerAttr).value
    if step != 1:
        text += f" step {step}"
    if carried:
        text += f" iter_args{print_assignments(printer, carried, op.values('inits'))}"
        text += f" -> ({printer.types_of(op.results)})"
    body = print_body(printer, op, op.regions[0])
    return f"{text} {body}{printer.dictionary(op, (*_FOR_ATTRIBUTES, OPERAND_SEGMENTS))}"


def body_takes_the_variable(op: Operation) -> None:
    if op.body.argument_types[:1] != [index]:
        raise op.error("expected body to have a single index argument for the induction variable")


def carried_values_keep_their_types(op: Operation) -> None:
    inits, carried = op.values("inits"), op.body.arguments[1:]
    if len(inits) == len(carried) != len(op.results):
        raise op.error(_LOOP_CARRIED_MISMATCH)
    check_carried_values(op, inits, carried, terminator_of(op.regions[0]).operands)


def bounds_are_affine(op: Operation) -> None:
    for side in BOUND_KEYWORDS:
        bound, inputs = _bound(op, side)
        if len(inputs) != bound.input_count:
            raise op.error(f"expected {bound.input_count} operands for the {side} bound map")
        if inputs:
            check_inputs(op, inputs, bound.dim_count)
        if not bound.results:
            raise op.error(f"expected {side} bound map to have at least one result")


def _bounds_from_operands(op: Operation) -> dict[str, object]:
    counts = {end: len(op.values(f"{end}BoundOperands")) for end in ("lower", "upper")}
    symbol = "affine_map<()[s0] -> (s0)>"
    return {"step": 1} | {f"{end}BoundMap": symbol for end in counts if counts[end] == 1}


dialect.op(
    "for",
    operands={
        "lowerBoundOperands": variadic(INDEX),
        "upperBoundOperands": variadic(INDEX),
        "inits": variadic(ANY_TYPE),
    },
    results={"results": variadic(ANY_TYPE)},
    attributes=_FOR_ATTRIBUTES,
    regions={"region": ONE_BLOCK},
    traits=[
        AFFINE_LOOP(lambda op: 1),
        AFFINE_YIELD_PARENT,
        SPECULATABLE_IF(lambda op: op.attributes.get("step") is IntegerAttr(1, index)),
        Trait.ALLOCATION_SCOPE,
        Trait.AS_PURE_AS_ITS_BODY,
    ],
    implicit_terminator="affine.yield",
    parse=parse_for,
    print=print_for,
    fits_custom_form=lambda op: op.attribute("step", IntegerAttr).value >= 0,
    synopsis="%i = [max] BOUND to [min] BOUND [step N] [iter_args(%a = %inits, ...) -> (TYPES)] "
    "{...}",
    implied_results=same_as("inits"),
    implied_attributes=_bounds_from_operands,
    implied_arguments=lambda op, _: [index, *op.types("inits")],
    region_checks=[body_takes_the_variable, carried_values_keep_their_types, bounds_are_affine],
)


def yields_the_results(op: Operation) -> None:
    parent = op.parent_op
    if parent is None or not implements(parent, AFFINE_YIELD_PARENT):
        raise op.error("only terminates affine.if/for/parallel regions")
    if len(op.operands) != len(parent.results):
        raise op.error("parent of yield must have same number of results as the yield operands")
    if op.operand_types != parent.result_types:
        raise op.error("types mismatch between yield op and its parent")


declare_yield(dialect, "yield", "operands", context_checks=[yields_the_results])
