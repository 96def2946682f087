"""Global slots, which hold what were the members of a module, and their initializer."""

from __future__ import annotations

from irtext.core.declarations.constraints import ONE_BLOCK, optional, variadic
from irtext.core.interfaces import Trait, may_implement
from irtext.core.tree.operations import Operation
from irtext.core.tree.symbols import SymbolTables, symbol_name
from irtext.core.values.attributes import ArrayAttr, SymbolRefAttr, TypeAttr
from irtext.core.values.nodes import Attribute
from irtext.dialects.common.attributes import (
    FLAT_SYMBOL_REFERENCE,
    STRING_ATTR,
    SYMBOL_NAME,
    array_of,
    type_attribute,
)
from irtext.dialects.common.formulas import type_of_symbol
from irtext.dialects.common.regions import terminator_of
from irtext.dialects.torch.base import INITIALIZES, dialect
from irtext.dialects.torch.subtypes import is_subtype
from irtext.dialects.torch.types import ANY_TORCH
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.draft import Draft
from irtext.syntax.reading.reader import Reader

_SLOT = {"slot": FLAT_SYMBOL_REFERENCE}

dialect.op(
    "global_slot",
    attributes={
        "sym_name": SYMBOL_NAME,
        "sym_visibility": optional(STRING_ATTR),
        "typeBound": type_attribute("any type attribute"),
    },
    traits=[Trait.SYMBOL],
    format="($sym_visibility^)? $sym_name attr-dict `:` $typeBound",
)
dialect.op(
    "global_slot.get",
    attributes=_SLOT,
    results={"result": ANY_TORCH},
    format="$slot attr-dict `:` type($result)",
    implied_results=type_of_symbol("slot", "typeBound"),
)
dialect.op(
    "global_slot.set",
    attributes=_SLOT,
    operands={"value": ANY_TORCH},
    format="$slot `=` $value attr-dict `:` type($value)",
)


def _siblings_named(op: Operation, name: str) -> list[Operation]:
    return [each for each in (op.parent.operations if op.parent else ()) if each.name == name]


def _is_the_only_initializer(op: Operation) -> None:
    for other in _siblings_named(op, op.name):
        if other is not op:
            raise other.error("there must be only one global slot initializer", named=False)


def _holds_only_initializing_ops(op: Operation) -> None:
    for each in op.body.walk():
        if not may_implement(each, INITIALIZES):
            raise each.error("is not allowed in a module initializer")


def _initializes_each_slot_once(op: Operation, _: SymbolTables) -> None:
    last = terminator_of(op.regions[0])
    slots: dict[Attribute, Operation] = {
        SymbolRefAttr(symbol_name(slot) or ""): slot
        for slot in _siblings_named(op, "torch.global_slot")
    }
    values = {}
    for name, value in zip(last.attribute("slotSymNames", ArrayAttr), last.operands, strict=True):
        if name in values:
            raise last.error(f"duplicate initialization of global slot: {name}", named=False)
        values[name] = value
    if values.keys() != slots.keys():
        error = last.error("must have one initializer for each global slot in the module")
        for name in sorted(slots.keys() - values.keys(), key=str):
            note = f"missing global slot initializer for {name}"
            error = error.with_note(note, *slots[name].place)
        for name in sorted(values.keys() - slots.keys(), key=str):
            note = f"unexpected global slot initializer for non-existent global slot {name}"
            error = error.with_note(note, *last.place)
        raise error
    for name, value in values.items():
        bound = slots[name].attribute("typeBound", TypeAttr).value
        if not is_subtype(value.type, bound):
            raise last.error(
                f"initial value for global slot {name} has type '{value.type}' "
                f"which is not within the bound '{bound}'"
            )


def _parse_initial_values(reader: Reader, draft: Draft) -> None:
    """`[ @a(%0 : type) @b(%1 : type) ]`."""
    reader.merge_dictionary(draft)
    reader.expect("[")
    names, uses, types = [], [], []
    while not reader.accept("]"):
        names.append(SymbolRefAttr(reader.symbol_name()))
        reader.expect("(")
        uses.append(reader.use())
        reader.expect(":")
        types.append(reader.type())
        reader.expect(")")
    draft.attributes["slotSymNames"] = ArrayAttr(names)
    draft.operands["initialValues"], draft.types["initialValues"] = uses, types


def _print_initial_values(printer: Printer, op: Operation) -> str:
    lines = [
        f"  {name}({printer.value(value)} : {printer.text(value.type)})"
        for name, value in zip(op.attribute("slotSymNames", ArrayAttr), op.operands, strict=True)
    ]
    return printer.dictionary(op, ["slotSymNames"]) + printer.newline.join([" [", *lines, "]"])


def _each_slot_has_a_value(op: Operation) -> None:
    if len(op.operands) != len(op.attribute("slotSymNames", ArrayAttr).items):
        raise op.error("expected number of operands to match number of slots")


dialect.op(
    "global_slot.module_initializer",
    regions={"initializer": ONE_BLOCK},
    traits=[Trait.ISOLATED_FROM_ABOVE],
    implicit_terminator="torch.initialize.global_slots",
    format="$initializer attr-dict",
    context_checks=[_is_the_only_initializer],
    region_checks=[_holds_only_initializing_ops],
    symbol_checks=[_initializes_each_slot_once],
)
dialect.op(
    "initialize.global_slots",
    attributes={"slotSymNames": array_of("symbol ref array attribute", FLAT_SYMBOL_REFERENCE)},
    operands={"initialValues": variadic(ANY_TORCH)},
    traits=[Trait.TERMINATOR, INITIALIZES],
    parents=["torch.global_slot.module_initializer"],
    parse=_parse_initial_values,
    print=_print_initial_values,
    synopsis="[ @slot(%value : TYPE) ... ]",
    checks=[_each_slot_has_a_value],
)
