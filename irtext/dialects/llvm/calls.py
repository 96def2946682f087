"""Calls, inline assembly and the catching of exceptions."""

from __future__ import annotations

from irtext.core.declarations.constraints import Arity, optional, variadic
from irtext.core.interfaces import EFFECTS_IF, Trait, is_unknown
from irtext.core.tree.operations import Operation
from irtext.core.tree.symbols import SymbolTables
from irtext.core.values.attributes import UNIT, ArrayAttr, StringAttr, SymbolRefAttr
from irtext.core.values.locations import FusedLocation, Location, UnknownLocation
from irtext.core.values.types import i64
from irtext.dialects.common.attributes import (
    ARRAY_ATTR,
    DENSE_I32_ARRAY,
    FLAG,
    FLAT_SYMBOL_REFERENCE,
    STRING_ATTR,
)
from irtext.dialects.common.branches import check_arguments, weights_favour_some_successor
from irtext.dialects.common.constants import integers_in
from irtext.dialects.common.enums import Enumeration
from irtext.dialects.common.functions import SLOT_ATTRIBUTES, results_of_callee
from irtext.dialects.common.interfaces import FUNCTION_LIKE
from irtext.dialects.llvm import call_syntax as syntax
from irtext.dialects.llvm.attributes import MEMORY_EFFECTS, MEMORY_METADATA
from irtext.dialects.llvm.base import dialect
from irtext.dialects.llvm.constraints import LLVM_TYPE
from irtext.dialects.llvm.enums import CONVENTION_ATTR, FASTMATH_FLAGS, TAIL_CALL, TAIL_CALL_ATTR
from irtext.dialects.llvm.functions import FUNCTION_TYPE
from irtext.dialects.llvm.records import is_one_of
from irtext.dialects.llvm.symbols import enclosing_function
from irtext.dialects.llvm.types import ArrayType, LLVMFunctionType, PointerType
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.draft import Draft
from irtext.syntax.reading.reader import Reader

_VALUES = variadic(LLVM_TYPE)
BUNDLED_OPERANDS = {"op_bundle_operands": variadic(LLVM_TYPE, group_sizes="op_bundle_sizes")}
BUNDLE_ATTRIBUTES = {"op_bundle_sizes": DENSE_I32_ARRAY, "op_bundle_tags": optional(ARRAY_ATTR)}
_CALLEE = {
    "var_callee_type": optional(FUNCTION_TYPE),
    "callee": optional(FLAT_SYMBOL_REFERENCE),
    "CConv": CONVENTION_ATTR,
    **BUNDLE_ATTRIBUTES,
    **SLOT_ATTRIBUTES,
}


def each_bundle_has_a_tag(op: Operation) -> None:
    tags = (
        op.attribute("op_bundle_tags", ArrayAttr).items if "op_bundle_tags" in op.attributes else ()
    )
    if not all(isinstance(tag, StringAttr) for tag in tags):
        raise op.error("operand bundle tag must be a StringAttr", named=False)
    if len(tags) != (count := len(integers_in(op, "op_bundle_sizes"))):
        message = f"expected {count} operand bundle tags, but actually got {len(tags)}"
        raise op.error(message, named=False)


def there_is_a_callee(op: Operation) -> None:
    if "callee" not in op.attributes and not op.values("callee_operands"):
        raise op.error("must have either a `callee` attribute or at least an operand")


def variadic_type_fits_the_call(op: Operation) -> None:
    type_ = getattr(op.attributes.get("var_callee_type"), "value", None)
    if type_ is None:
        return
    if not type_.is_variadic:
        raise op.error("expected var_callee_type to be a variadic function type")
    arguments = syntax.arguments_of(op)
    if len(type_.inputs) > len(arguments):
        raise op.error(f"expected var_callee_type to have at most {len(arguments)} parameters")
    for expected, found in zip(type_.inputs, arguments, strict=False):
        if found.type is not expected:
            raise op.error(
                f"var_callee_type parameter type mismatch: '{expected}' != '{found.type}'"
            )
    if not op.results and type_.results:
        raise op.error("expected var_callee_type to return void")
    if op.results and op.result.type is not type_.result:
        raise op.error(
            f"var_callee_type return type mismatch: '{type_.result}' != '{op.result.type}'"
        )


def indirect_callee_is_a_pointer(op: Operation) -> None:
    if "callee" not in op.attributes and not isinstance(type_ := op.operands[0].type, PointerType):
        raise op.error(f"indirect call expects a pointer as callee: '{type_}'")


def call_fits_the_callee(op: Operation, symbols: SymbolTables) -> None:
    reference = op.attributes.get("callee")
    if not isinstance(reference, SymbolRefAttr):
        return
    callee = symbols.lookup(op, reference)
    if callee is None:
        raise op.error(f"'{reference.root}' does not reference a symbol in the current scope")
    if is_unknown(callee):
        return
    name = {"llvm.func": "function_type", "llvm.mlir.ifunc": "i_func_type"}.get(callee.name)
    if name is None:
        raise op.error(f"'{reference.root}' does not reference a valid LLVM function or IFunc")
    if callee.regions and callee.regions[0].blocks:
        _check_call_has_a_location(op, callee)
    type_ = getattr(callee.attributes.get(name), "value", None)
    if not isinstance(type_, LLVMFunctionType):
        raise op.error(f"callee does not have a functional type: '{type_}'")
    _check_arguments(op, type_)
    if not op.results and type_.results:
        raise op.error("expected function call to produce a value")
    if op.results and not type_.results:
        raise op.error("calling function with void result must not produce values")
    if op.results and op.result.type is not type_.result:
        raise op.error(f"result type mismatch: '{op.result.type}' != '{type_.result}'")


def _check_arguments(op: Operation, callee: LLVMFunctionType) -> None:
    if callee.is_variadic and "var_callee_type" not in op.attributes:
        raise op.error(
            "missing var_callee_type attribute for vararg call", hint=f"add vararg({callee})"
        )
    arguments, count = syntax.arguments_of(op), len(callee.inputs)
    if len(arguments) < count or (len(arguments) > count and not callee.is_variadic):
        wanted = "varargs callee (expecting at least" if callee.is_variadic else "callee (expecting"
        raise op.error(f"incorrect number of operands ({len(arguments)}) for {wanted}: {count})")
    for position, (expected, found) in enumerate(zip(callee.inputs, arguments, strict=False)):
        if found.type is not expected:
            raise op.error(
                f"operand type mismatch for operand {position}: '{found.type}' != '{expected}'"
            )


def _has_subprogram(location: Location | None) -> bool:
    pending = [location] if location else []
    for each in pending:
        if isinstance(each, FusedLocation) and is_one_of(each.metadata, "di_subprogram"):
            return True
        pending += [inner for inner in each.nested if inner not in pending]
    return False


def _check_call_has_a_location(op: Operation, callee: Operation) -> None:
    if not _has_subprogram(callee.stated_location) or not isinstance(op.location, UnknownLocation):
        return
    caller = next((each for each in op.ancestors() if FUNCTION_LIKE in each.interfaces), None)
    if caller and _has_subprogram(caller.stated_location):
        raise op.error(
            "inlinable function call in a function with a DISubprogram location must have a "
            "debug location",
            named=False,
        )


_CALL_RULES = [each_bundle_has_a_tag, there_is_a_callee, variadic_type_fits_the_call]
_CALL_FLAGS = [
    "convergent",
    "no_unwind",
    "will_return",
    "no_inline",
    "always_inline",
    "inline_hint",
]


_BUNDLES = '[["TAG"(%a, ... : TYPES), ...]] [{...}]'


dialect.op(
    "call",
    operands={"callee_operands": _VALUES, **BUNDLED_OPERANDS},
    results={"result": optional(LLVM_TYPE)},
    attributes={
        **_CALLEE,
        **FASTMATH_FLAGS,
        "TailCallKind": TAIL_CALL_ATTR,
        **dict.fromkeys(_CALL_FLAGS, FLAG),
        **MEMORY_EFFECTS,
        **MEMORY_METADATA,
    },
    parse=syntax.parse_call,
    print=syntax.print_call,
    fits_custom_form=syntax.has_a_dictionary_for_each_slot,
    synopsis=f"[CONVENTION] @callee|%pointer(%a, ...) [vararg(TYPE)] {_BUNDLES} "
    ": [POINTER,] (TYPES) -> TYPE",
    implied_results=results_of_callee,
    checks=[*_CALL_RULES, indirect_callee_is_a_pointer],
    symbol_checks=[call_fits_the_callee],
)


def unwinds_to_a_landing_pad(op: Operation) -> None:
    check_arguments(op, [op.values("normalDestOperands"), op.values("unwindDestOperands")])
    operations = op.successors[1].operations
    if not operations:
        raise op.error("must have at least one operation in unwind destination", named=False)
    if operations[0].name != "llvm.landingpad":
        message = "first operation in unwind destination should be a llvm.landingpad operation"
        raise op.error(message, named=False)


dialect.op(
    "invoke",
    operands={
        **dict.fromkeys(["callee_operands", "normalDestOperands", "unwindDestOperands"], _VALUES),
        **BUNDLED_OPERANDS,
    },
    results={"result": optional(LLVM_TYPE)},
    attributes={**_CALLEE, "branch_weights": optional(DENSE_I32_ARRAY)},
    successors={"normalDest": Arity.ONE, "unwindDest": Arity.ONE},
    traits=[Trait.TERMINATOR],
    parse=syntax.parse_invoke,
    print=syntax.print_invoke,
    fits_custom_form=syntax.has_a_dictionary_for_each_slot,
    synopsis="[CONVENTION] @callee|%pointer(%a, ...) to ^normalDest unwind ^unwindDest "
    f"[vararg(TYPE)] {_BUNDLES} : [POINTER,] (TYPES) -> TYPE",
    implied_results=results_of_callee,
    checks=[*_CALL_RULES, weights_favour_some_successor, unwinds_to_a_landing_pad],
)


def intrinsic_has_a_reserved_name(op: Operation) -> None:
    if not op.attribute("intrin", StringAttr).value.startswith("llvm."):
        raise op.error("intrinsic name must start with 'llvm.'")


dialect.op(
    "call_intrinsic",
    operands={"args": _VALUES, **BUNDLED_OPERANDS},
    results={"results": optional(LLVM_TYPE)},
    attributes={"intrin": STRING_ATTR, **FASTMATH_FLAGS, **BUNDLE_ATTRIBUTES, **SLOT_ATTRIBUTES},
    parse=syntax.parse_intrinsic_call,
    print=syntax.print_intrinsic_call,
    fits_custom_form=syntax.has_a_dictionary_for_each_slot,
    synopsis=f'"NAME"(%args, ...) {_BUNDLES} : (TYPES) -> TYPE',
    checks=[intrinsic_has_a_reserved_name, each_bundle_has_a_tag],
)


def assembly_need_not_be_a_tail_call(op: Operation) -> None:
    if op.attributes["tail_call_kind"] is TAIL_CALL("musttail"):
        raise op.error("tail call kind 'musttail' is not supported by this operation")


dialect.op(
    "inline_asm",
    operands={"operands": _VALUES},
    results={"res": optional(LLVM_TYPE)},
    attributes={
        "asm_string": STRING_ATTR,
        "constraints": STRING_ATTR,
        "has_side_effects": FLAG,
        "is_align_stack": FLAG,
        "tail_call_kind": TAIL_CALL_ATTR,
        "asm_dialect": optional(Enumeration("llvm", "asm", ["att", "intel"]).stored_as(i64)),
        "operand_attrs": optional(ARRAY_ATTR),
    },
    format="(`has_side_effects` $has_side_effects^)? (`is_align_stack` $is_align_stack^)? "
    "(`tail_call_kind` `=` $tail_call_kind^)? (`asm_dialect` `=` $asm_dialect^)? "
    "(`operand_attrs` `=` $operand_attrs^)? attr-dict $asm_string `,` $constraints "
    "$operands `:` functional-type($operands, $res)",
    traits=[EFFECTS_IF(lambda op: "has_side_effects" in op.attributes)],
    checks=[assembly_need_not_be_a_tail_call],
)


def _parse_landing_pad(reader: Reader, draft: Draft) -> None:
    if reader.accept_keyword("cleanup"):
        draft.attributes["cleanup"] = UNIT
    uses, types = [], []
    while reader.accept("("):
        if not reader.accept_keyword("filter"):
            reader.expect_keyword("catch")
        uses.append(reader.use())
        reader.expect(":")
        types.append(reader.type())
        reader.expect(")")
    reader.expect(":")
    draft.operands["clauses"], draft.types["clauses"] = uses, types
    draft.types["res"] = [reader.type()]


def _print_landing_pad(printer: Printer, op: Operation) -> str:
    text = " cleanup" if "cleanup" in op.attributes else ""
    for value in op.operands:
        keyword = "filter" if isinstance(value.type, ArrayType) else "catch"
        text += f" ({keyword} {printer.value(value)} : {printer.text(value.type)})"
    return f"{text} : {printer.text(op.result.type)}"


def pad_catches_constants(op: Operation) -> None:
    function = enclosing_function(op)
    if function and "personality" not in function.attributes:
        raise op.error("llvm.landingpad needs to be in a function with a personality", named=False)
    if not op.operands and "cleanup" not in op.attributes:
        message = "landingpad instruction expects at least one clause or cleanup attribute"
        raise op.error(message, named=False)
    for position, value in enumerate(op.operands):
        source = value.defining_op
        name = source.name if source else None
        if isinstance(value.type, ArrayType) or name in ("llvm.mlir.zero", "llvm.mlir.addressof"):
            continue
        if source is None or name != "llvm.bitcast":
            message = f"clause #{position} is not a known constant - null, addressof, bitcast"
            raise op.error(message, named=False)
        origins = [getattr(each.defining_op, "name", None) for each in source.operands]
        if origins != ["llvm.mlir.addressof"]:
            note = "global addresses expected as operand to bitcast used in clauses for landingpad"
            raise op.error("constant clauses expected", named=False).with_note(note, *source.place)


dialect.op(
    "landingpad",
    operands={"clauses": _VALUES},
    results={"res": LLVM_TYPE},
    attributes={"cleanup": FLAG},
    parse=_parse_landing_pad,
    print=_print_landing_pad,
    fits_custom_form=lambda op: op.attributes.keys() <= {"cleanup"},
    synopsis="[cleanup] (catch|filter %clause : TYPE) ... : TYPE",
    context_checks=[pad_catches_constants],
)
