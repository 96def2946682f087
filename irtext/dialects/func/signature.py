"""The custom form of `func.func`."""

from __future__ import annotations

from collections.abc import Sequence

from irtext.ir.attributes import ArrayAttr, DictionaryAttr, StringAttr, TypeAttr
from irtext.ir.nodes import Attribute, Type
from irtext.ir.operations import Operation
from irtext.ir.spelling import bare_or_quoted
from irtext.ir.types import FunctionType, stands_alone
from irtext.syntax.draft import Draft
from irtext.syntax.printer import Printer
from irtext.syntax.reader import Argument, Reader

_SPELLED = ("sym_name", "sym_visibility", "function_type", "arg_attrs", "res_attrs")

_NO_ATTRIBUTES = DictionaryAttr()

Slot = tuple[Type, DictionaryAttr]
"""An argument's or result's type and attributes."""


def signature_of(function: Operation) -> FunctionType:
    signature = function.attribute("function_type", TypeAttr).value
    if not isinstance(signature, FunctionType):
        raise function.error("requires a function type")
    return signature


def parse_function(reader: Reader, draft: Draft) -> None:
    if reader.peek_keyword() in ("public", "private", "nested"):
        draft.attributes["sym_visibility"] = StringAttr(reader.keyword())
    draft.attributes["sym_name"] = StringAttr(reader.symbol_name())
    arguments, inputs = _read_inputs(reader)
    results: list[Slot] = []
    if reader.accept("->"):
        if reader.at("("):
            results = reader.delimited("()", lambda: _read_slot(reader))
        else:
            results = [(reader.type(), _NO_ATTRIBUTES)]
    signature = FunctionType([type_ for type_, _ in inputs], [type_ for type_, _ in results])
    draft.attributes["function_type"] = TypeAttr(signature)
    for name, slots in (("arg_attrs", inputs), ("res_attrs", results)):
        if any(attributes.entries for _, attributes in slots):
            draft.attributes[name] = ArrayAttr(attributes for _, attributes in slots)
    reader.merge_dictionary(draft, keyword=True)
    if reader.at("{") and not reader.at("{-#"):
        start = reader.pos
        draft.regions["body"] = [body := reader.region(arguments)]
        if not body.blocks:
            raise reader.error("expected non-empty function body", start)


def _read_slot_attributes(reader: Reader) -> DictionaryAttr:
    has_some = reader.text.startswith("{", reader.pos)
    return reader.attribute_of_kind(DictionaryAttr) if has_some else _NO_ATTRIBUTES


def _read_slot(reader: Reader) -> Slot:
    return reader.type(), _read_slot_attributes(reader)


def _read_inputs(reader: Reader) -> tuple[list[Argument], list[Slot]]:
    """Either every input has a name or none has."""
    arguments: list[Argument] = []
    slots: list[Slot] = []

    def read_input() -> None:
        if not reader.at("%"):
            if arguments:
                raise reader.error("expected SSA identifier")
            slots.append(_read_slot(reader))
            reader.trailing_location()
            return
        if len(arguments) != len(slots):
            raise reader.error("expected type instead of SSA identifier")
        argument = reader.argument()
        attributes = _read_slot_attributes(reader)
        slots.append((argument.type, attributes))
        if reader.text.startswith("loc", reader.pos):
            argument.location = reader.trailing_location()
        arguments.append(argument)

    reader.delimited("()", read_input)
    return arguments, slots


def print_function(printer: Printer, op: Operation) -> str:
    signature, body = signature_of(op), op.regions[0]
    text = " "
    if "sym_visibility" in op.attributes:
        text += op.attribute("sym_visibility", StringAttr).value + " "
    text += "@" + bare_or_quoted(op.attribute("sym_name", StringAttr).value)
    argument_attributes = _slot_attributes(op, "arg_attrs", len(signature.inputs))
    if body.blocks:
        inputs = ", ".join(map(printer.argument, op.body.arguments, argument_attributes))
    else:
        inputs = _spell_slots(printer, signature.inputs, argument_attributes)
    text += f"({inputs})"
    if signature.results:
        result_attributes = _slot_attributes(op, "res_attrs", len(signature.results))
        results = _spell_slots(printer, signature.results, result_attributes)
        is_plain = stands_alone(signature.results) and result_attributes[0] is _NO_ATTRIBUTES
        text += f" -> {results}" if is_plain else f" -> ({results})"
    text += printer.dictionary(op, _SPELLED, keyword=True)
    return f"{text} {printer.region(body, entry_arguments=False)}" if body.blocks else text


def _slot_attributes(op: Operation, name: str, count: int) -> list[DictionaryAttr]:
    if name in op.attributes:
        return [slot for slot in op.attribute(name, ArrayAttr) if isinstance(slot, DictionaryAttr)]
    return [_NO_ATTRIBUTES] * count


def _spell_slots(printer: Printer, types: Sequence[Type], attributes: Sequence[Attribute]) -> str:
    return ", ".join(
        printer.text(type_) + ("" if extra is _NO_ATTRIBUTES else f" {printer.text(extra)}")
        for type_, extra in zip(types, attributes, strict=True)
    )
