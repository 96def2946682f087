"""The `func` dialect: functions, calls and returns."""

from irtext.core.declarations.constraints import ANY_REGION, optional, variadic
from irtext.core.interfaces import Trait, is_unknown
from irtext.core.tree.operations import Operation
from irtext.core.tree.symbols import SymbolTables
from irtext.core.values.attributes import SymbolRefAttr
from irtext.dialects.common.attributes import (
    FLAG,
    FLAT_SYMBOL_REFERENCE,
    STRING_ATTR,
    SYMBOL_NAME,
)
from irtext.dialects.common.formulas import type_of_symbol
from irtext.dialects.common.function_rules import (
    body_takes_the_inputs,
    declaration_is_not_public,
    returns_the_results,
    slots_have_dialect_attributes,
)
from irtext.dialects.common.functions import (
    FUNCTION_SYNOPSIS,
    FUNCTION_TYPE_ATTR,
    SLOT_ATTRIBUTES,
    function_inputs,
    parse_function,
    print_function,
    results_of_callee,
    signature_of,
)
from irtext.dialects.common.interfaces import FUNCTION_TRAITS
from irtext.dialects.common.relations import derived_type
from irtext.dialects.common.rules import quote_types
from irtext.dialects.common.types import ANY_TYPE, FUNCTION
from irtext.syntax.formats.ops import FormatDialect

dialect = FormatDialect("func")


dialect.op(
    "func",
    attributes={
        "sym_name": SYMBOL_NAME,
        "function_type": FUNCTION_TYPE_ATTR,
        "sym_visibility": optional(STRING_ATTR),
        "no_inline": FLAG,
        **SLOT_ATTRIBUTES,
    },
    regions={"body": ANY_REGION},
    traits=[*FUNCTION_TRAITS, Trait.AFFINE_SCOPE, Trait.ALLOCATION_SCOPE],
    default_dialect="func",
    parse=parse_function,
    print=print_function,
    synopsis=FUNCTION_SYNOPSIS,
    implied_arguments=function_inputs,
    checks=[declaration_is_not_public, slots_have_dialect_attributes, body_takes_the_inputs],
)


dialect.op(
    "return",
    operands={"operands": variadic(ANY_TYPE)},
    traits=[Trait.TERMINATOR, Trait.PURE],
    parents=["func.func"],
    format="attr-dict ($operands^ `:` type($operands))?",
    context_checks=[returns_the_results],
)


def call_fits_the_callee(op: Operation, symbols: SymbolTables) -> None:
    reference = op.attribute("callee", SymbolRefAttr)
    callee = symbols.lookup(op, reference)
    if callee and is_unknown(callee):
        return
    if callee is None or callee.name != "func.func":
        raise op.error(f"'{reference.root}' does not reference a valid function")
    signature = signature_of(callee)
    if len(op.operand_list) != len(signature.inputs):
        raise op.error("incorrect number of operands for callee")
    for position, (expected, found) in enumerate(
        zip(signature.inputs, op.operand_list, strict=True)
    ):
        if found.type is not expected:
            raise op.error(
                f"operand type mismatch: expected operand type '{expected}', "
                f"but provided '{found.type}' for operand number {position}"
            )
    if len(op.results) != len(signature.results):
        raise op.error("incorrect number of results for callee")
    for position, (expected, found) in enumerate(zip(signature.results, op.results, strict=True)):
        if found.type is not expected:
            raise (
                op.error(f"result type mismatch at index {position}")
                .with_note(f"      op result types: {quote_types(op.result_types)}", *op.place)
                .with_note(f"function result types: {quote_types(signature.results)}", *op.place)
            )


dialect.op(
    "call",
    operands={"operands": variadic(ANY_TYPE)},
    results={"results": variadic(ANY_TYPE)},
    attributes={"callee": FLAT_SYMBOL_REFERENCE, "no_inline": FLAG, **SLOT_ATTRIBUTES},
    format="$callee `(` $operands `)` attr-dict `:` functional-type($operands, $results)",
    implied_results=results_of_callee,
    symbol_checks=[call_fits_the_callee],
)

dialect.op(
    "call_indirect",
    operands={"callee": FUNCTION, "callee_operands": variadic(ANY_TYPE)},
    results={"results": variadic(ANY_TYPE)},
    attributes=SLOT_ATTRIBUTES,
    types=[
        derived_type("callee_operands", "callee", by=lambda callee: callee.inputs),
        derived_type("results", "callee", by=lambda callee: callee.results),
    ],
    format="$callee `(` $callee_operands `)` attr-dict `:` type($callee)",
)


def constant_has_the_function_type(op: Operation, symbols: SymbolTables) -> None:
    reference = op.attribute("value", SymbolRefAttr)
    function = symbols.lookup(op, reference)
    if function and is_unknown(function):
        return
    if function is None or function.name != "func.func":
        raise op.error(f"reference to undefined function '{reference.root}'")
    if signature_of(function) is not op.result.type:
        raise op.error("reference to function with mismatched type")


dialect.op(
    "constant",
    results={"result": ANY_TYPE},
    attributes={"value": FLAT_SYMBOL_REFERENCE},
    traits=[Trait.CONSTANT, Trait.PURE],
    format="attr-dict $value `:` type($result)",
    result_names="f",
    implied_results=type_of_symbol("value", "function_type"),
    symbol_checks=[constant_has_the_function_type],
)
