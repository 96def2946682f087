"""`gpu.func`: a kernel, or a function that kernels call."""

from __future__ import annotations

from attrs import evolve

from irtext.core.declarations.constraints import ANY_REGION, optional, variadic
from irtext.core.interfaces import Trait, is_unknown
from irtext.core.tree.operations import Operation
from irtext.core.tree.symbols import symbol_name
from irtext.core.values.attributes import UNIT, StringAttr, TypeAttr
from irtext.core.values.elements import DenseArrayAttr
from irtext.core.values.spelling import bare_or_quoted
from irtext.dialects.common.attributes import DENSE_I32_ARRAY, DICTIONARY_ARRAY_ATTR
from irtext.dialects.common.function_rules import slots_have_dialect_attributes
from irtext.dialects.common.functions import (
    FUNCTION_TYPE_ATTR,
    SLOT_ATTRIBUTES,
    function_inputs,
    print_signature,
    read_signature,
    signature_of,
)
from irtext.dialects.common.interfaces import FUNCTION_TRAITS
from irtext.dialects.common.types import ANY_TYPE
from irtext.dialects.gpu.attributions import (
    BUFFER_ATTRIBUTES,
    WORKGROUP_COUNT,
    check_attributions,
    print_attributions,
    read_attributions,
    workgroup_count,
)
from irtext.dialects.gpu.base import dialect
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.draft import Draft
from irtext.syntax.reading.reader import Reader

KERNEL = "gpu.kernel"
KNOWN_SIZES = ("known_block_size", "known_grid_size", "known_cluster_size")

_SPELLED = (
    "sym_name",
    "function_type",
    KERNEL,
    WORKGROUP_COUNT,
    *SLOT_ATTRIBUTES,
    *BUFFER_ATTRIBUTES.values(),
)
_THREE_SIZES = evolve(
    DENSE_I32_ARRAY,
    description="i32 dense array attribute with 3 elements (if present)",
    allows=lambda value: (
        isinstance(value, DenseArrayAttr)
        and DENSE_I32_ARRAY.allows(value)
        and len(value.items) == 3
    ),
)


def is_kernel(function: Operation) -> bool:
    return function.attributes.get(KERNEL) is UNIT


def _parse(reader: Reader, draft: Draft) -> None:
    draft.attributes["sym_name"] = StringAttr(reader.symbol_name())
    start = reader.pos
    signature, arguments, _ = read_signature(reader, draft)
    if len(arguments) != len(signature.inputs):
        raise reader.error("gpu.func requires named arguments", start)
    draft.attributes["function_type"] = TypeAttr(signature)
    arguments += read_attributions(reader, draft)
    if reader.accept_keyword("kernel"):
        draft.attributes[KERNEL] = UNIT
    reader.merge_dictionary(draft, keyword=True)
    draft.regions["body"] = [reader.region(arguments)]


def _print(printer: Printer, op: Operation) -> str:
    text = f" @{bare_or_quoted(symbol_name(op) or '')}{print_signature(printer, op)}"
    text += print_attributions(printer, op, len(signature_of(op).inputs))
    text += " kernel" * is_kernel(op) + printer.dictionary(op, _SPELLED, keyword=True)
    return f"{text} {printer.region(op.regions[0], entry_arguments=False)}"


def has_a_name(op: Operation) -> None:
    if symbol_name(op) is None:
        raise op.error("requires string attribute 'sym_name'")


def kernel_returns_nothing(op: Operation) -> None:
    if is_kernel(op) and signature_of(op).results:
        raise op.error("expected void return type for kernel function")


def body_takes_the_inputs_and_buffers(op: Operation) -> None:
    if not op.regions[0].blocks:
        raise op.error("expected body with at least one block")
    inputs, found = signature_of(op).inputs, op.body.argument_types
    if len(found) < (fewest := len(inputs) + workgroup_count(op)):
        raise op.error(f"expected at least {fewest} arguments to body region")
    for position, (expected, actual) in enumerate(zip(inputs, found, strict=False)):
        if actual is not expected:
            raise op.error(
                f"expected body region argument #{position} to be of type '{expected}', "
                f"got '{actual}'"
            )
    check_attributions(op, len(inputs))


dialect.op(
    "func",
    attributes={
        "function_type": FUNCTION_TYPE_ATTR,
        **SLOT_ATTRIBUTES,
        **dict.fromkeys(BUFFER_ATTRIBUTES.values(), optional(DICTIONARY_ARRAY_ATTR)),
        **dict.fromkeys(KNOWN_SIZES, optional(_THREE_SIZES)),
    },
    regions={"body": ANY_REGION},
    traits=[*FUNCTION_TRAITS, Trait.AFFINE_SCOPE, Trait.ALLOCATION_SCOPE],
    parents=["gpu.module"],
    parse=_parse,
    print=_print,
    synopsis="@sym_name(%a: TYPE, ...) [-> TYPES] [workgroup(%w : TYPE, ...)] [private(%p "
    ": TYPE, ...)] [kernel] [attributes {...}] {...}",
    implied_arguments=function_inputs,
    checks=[
        has_a_name,
        slots_have_dialect_attributes,
        kernel_returns_nothing,
        body_takes_the_inputs_and_buffers,
    ],
)


def returns_the_results(op: Operation) -> None:
    function = op.parent_op
    if function is None or is_unknown(function):
        return
    results = signature_of(function).results
    if len(op.operands) != len(results):
        error = op.error(f"expected {len(results)} result operands")
        raise error.with_note("return type declared here", *function.place)
    for position, (expected, found) in enumerate(zip(results, op.operand_types, strict=True)):
        if found is not expected:
            raise op.error(f"unexpected type `'{found}'' for operand #{position}")


dialect.op(
    "return",
    operands={"operands": variadic(ANY_TYPE)},
    traits=[Trait.TERMINATOR, Trait.PURE],
    parents=["gpu.func"],
    format="attr-dict ($operands^ `:` type($operands))?",
    context_checks=[returns_the_results],
)
