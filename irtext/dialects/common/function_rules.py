"""The rules of every function-like op."""

from __future__ import annotations

from irtext.core.context.registry import find_dialect
from irtext.core.interfaces import is_unknown
from irtext.core.tree.operations import Operation
from irtext.core.tree.symbols import symbol_name, visibility_of
from irtext.core.values.attributes import ArrayAttr, DictionaryAttr
from irtext.dialects.common.functions import SLOT_ATTRIBUTES, signature_of


def slots_have_dialect_attributes(op: Operation) -> None:
    """There is a dictionary for each argument and result, and a dialect answers for every entry."""
    if op.attribute_dict.keys().isdisjoint(SLOT_ATTRIBUTES):
        return
    signature = signature_of(op)
    for key, noun, types in (
        ("arg_attrs", "argument", signature.inputs),
        ("res_attrs", "result", signature.results),
    ):
        if key not in op.attribute_dict:
            continue
        slots = op.attribute(key, ArrayAttr).items
        if len(slots) != len(types):
            raise op.error(
                f"expects {noun} attribute array to have the same number of elements as the "
                f"number of function {noun}s, got {len(slots)}, but expected {len(types)}"
            )
        for slot, type_ in zip(slots, types, strict=True):
            assert isinstance(slot, DictionaryAttr)
            for name, value in slot.entries:
                if "." not in name:
                    raise op.error(f"{noun}s may only have dialect attributes")
                owner = find_dialect(name.partition(".")[0])
                if owner and owner.check_argument_attribute and noun == "argument":
                    owner.check_argument_attribute(op, name, value)
                if owner and owner.check_slot_attribute:
                    owner.check_slot_attribute(op, name, value, type_, noun == "result")


def body_takes_the_inputs(op: Operation) -> None:
    if not op.regions[0].blocks:
        return
    inputs, found = signature_of(op).inputs, op.body.argument_types
    if tuple(found) == inputs:
        return
    if len(found) != len(inputs):
        raise op.error(f"entry block must have {len(inputs)} arguments to match function signature")
    for position, (expected, actual) in enumerate(zip(inputs, found, strict=True)):
        if actual is not expected:
            raise op.error(
                f"type of entry block argument #{position}('{actual}') must match the type of the "
                f"corresponding argument in function signature('{expected}')"
            )


def declaration_is_not_public(op: Operation) -> None:
    if not op.regions[0].blocks and visibility_of(op) == "public":
        hint = f"write '{op.name} private', or give it a body"
        raise op.error("symbol declaration cannot have public visibility", hint=hint)


def returns_the_results(op: Operation) -> None:
    function = op.parent_op
    if function is None or is_unknown(function):
        return
    results, found = signature_of(function).results, op.operand_types
    if len(found) != len(results):
        raise op.error(
            f"has {len(found)} operands, but enclosing function "
            f"(@{symbol_name(function)}) returns {len(results)}"
        )
    for position, (expected, actual) in enumerate(zip(results, found, strict=True)):
        if actual is not expected:
            raise op.error(
                f"type of return operand {position} ('{actual}') doesn't match function result "
                f"type ('{expected}') in function @{symbol_name(function)}",
                named=False,
            )
