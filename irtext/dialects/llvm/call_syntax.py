"""The syntax of `call`, `invoke` and `call_intrinsic`, and of operand bundles."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from irtext.core.declarations.definition import OPERAND_SEGMENTS, Directive
from irtext.core.tree.operations import Operation, Value
from irtext.core.values.attributes import (
    ArrayAttr,
    DictionaryAttr,
    StringAttr,
    SymbolRefAttr,
    TypeAttr,
)
from irtext.core.values.elements import DenseArrayAttr
from irtext.core.values.nodes import Type
from irtext.core.values.spelling import quoted
from irtext.core.values.types import i32, stands_alone
from irtext.dialects.common.branches import print_target
from irtext.dialects.common.clauses import read_typed_operands
from irtext.dialects.common.constants import integers_in
from irtext.dialects.common.enums import EnumAttr
from irtext.dialects.common.functions import SLOT_ATTRIBUTES, read_signature
from irtext.dialects.llvm.base import dialect
from irtext.dialects.llvm.enums import CONVENTION, FASTMATH, TAIL_CALL
from irtext.dialects.llvm.symbols import read_case
from irtext.dialects.llvm.types import VOID
from irtext.syntax.formats.operands import split
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.draft import Draft
from irtext.syntax.reading.reader import Reader
from irtext.syntax.reading.scopes import Use

_SPELLED = (*SLOT_ATTRIBUTES, OPERAND_SEGMENTS, "op_bundle_sizes", "op_bundle_tags")
_OF_CALLEE = ("callee", "var_callee_type", "CConv")
_NO_FASTMATH = FASTMATH("none")
_NO_ATTRIBUTES = DictionaryAttr()


def _read_bundles(reader: Reader) -> tuple[list[list[Use]], list[list[Type]], ArrayAttr | None]:
    """`["tag"(%a, %b : i32, f32), ...]`, if that is next."""

    def read_bundle() -> tuple[list[Use], list[Type], StringAttr]:
        tag = reader.optional_string()
        if tag is None:
            raise reader.error("expect operand bundle tag")
        reader.expect("(")
        return *(([], []) if reader.accept(")") else read_typed_operands(reader)), StringAttr(tag)

    bundles = reader.delimited("[]", read_bundle) if reader.at("[") else []
    tags = ArrayAttr([each[2] for each in bundles]) if bundles else None
    return [each[0] for each in bundles], [each[1] for each in bundles], tags


def _print_bundles(
    printer: Printer, bundles: Sequence[Sequence[Value]], _: object, tags: Any
) -> str:
    texts = [
        f"{quoted(tag.value)}({printer.values(values)} : {printer.types_of(values)})"
        if values
        else f"{quoted(tag.value)}()"
        for tag, values in zip(tags or (), bundles, strict=True)
    ]
    return f"[{', '.join(texts)}]" if texts else ""


dialect.directives["Bundles"] = Directive(_read_bundles, _print_bundles)


def _read_callee(reader: Reader, draft: Draft) -> list[Use]:
    """A name or a pointer, and the arguments. Gives all the values."""
    pointer = reader.optional_use()
    if pointer is None:
        draft.attributes["callee"] = reader.attribute_of_kind(SymbolRefAttr)
    return [*filter(None, [pointer]), *_read_arguments(reader)]


def _read_arguments(reader: Reader) -> list[Use]:
    return reader.delimited("()", reader.use)


def _read_variadic_type(reader: Reader, draft: Draft) -> None:
    if reader.accept_keyword("vararg"):
        reader.expect("(")
        draft.attributes["var_callee_type"] = reader.attribute_of_kind(TypeAttr)
        reader.expect(")")


def _read_rest(reader: Reader, draft: Draft, uses: list[Use], *, is_indirect: bool) -> None:
    """`[bundles] {attributes} : pointer, (inputs) -> result`."""
    bundles, bundle_types, tags = _read_bundles(reader)
    draft.operands["op_bundle_operands"] = [use for each in bundles for use in each]
    draft.types["op_bundle_operands"] = [type_ for each in bundle_types for type_ in each]
    draft.attributes["op_bundle_sizes"] = DenseArrayAttr(i32, tuple(map(len, bundles)))
    if tags:
        draft.attributes["op_bundle_tags"] = tags
    reader.merge_dictionary(draft)
    reader.expect(":")
    start, pointer = reader.pos, [reader.type()] if is_indirect else []
    if is_indirect and not reader.accept(","):
        raise reader.error("expected indirect call to have 2 trailing types", start)
    if not reader.at("("):
        raise reader.error("expected trailing function type", start)
    signature, named, _ = read_signature(reader, draft)
    if named or reader.at(",") or "->" not in reader.text[start : reader.pos]:
        raise reader.error("expected trailing function type, and no other", start)
    if len(signature.results) > 1:
        raise reader.error("expected function with 0 or 1 result", start)
    if VOID in signature.results:
        raise reader.error("expected a non-void result type", start)
    operands, results = next(iter(draft.definition.operands)), next(iter(draft.definition.results))
    draft.operands[operands], draft.types[operands] = uses, [*pointer, *signature.inputs]
    draft.types[results] = signature.results


def parse_call(reader: Reader, draft: Draft) -> None:
    draft.attributes["CConv"] = read_case(reader, CONVENTION)
    draft.attributes["TailCallKind"] = read_case(reader, TAIL_CALL)
    is_indirect, uses = reader.at("%"), _read_callee(reader, draft)
    _read_variadic_type(reader, draft)
    _read_rest(reader, draft, uses, is_indirect=is_indirect)


def parse_invoke(reader: Reader, draft: Draft) -> None:
    draft.attributes["CConv"] = read_case(reader, CONVENTION)
    is_indirect, uses = reader.at("%"), _read_callee(reader, draft)
    for keyword, group in (("to", "normalDestOperands"), ("unwind", "unwindDestOperands")):
        reader.expect_keyword(keyword)
        draft.successors.append(reader.successor())
        has_operands = reader.accept("(") and not reader.accept(")")
        passed = read_typed_operands(reader) if has_operands else ([], [])
        draft.operands[group], draft.types[group] = passed
    _read_variadic_type(reader, draft)
    _read_rest(reader, draft, uses, is_indirect=is_indirect)


def parse_intrinsic_call(reader: Reader, draft: Draft) -> None:
    draft.attributes["intrin"] = reader.attribute_of_kind(StringAttr)
    _read_rest(reader, draft, _read_arguments(reader), is_indirect=False)


def arguments_of(op: Operation) -> list[Value]:
    if op.name == "llvm.call_intrinsic":
        return op.values("args")
    return op.values("callee_operands")["callee" not in op.attributes :]


def has_a_dictionary_for_each_slot(op: Operation) -> bool:
    """No rule asks for this, but the custom form cannot do without it."""
    counts = {"arg_attrs": len(arguments_of(op)), "res_attrs": len(op.results)}
    return all(
        len(op.attribute(name, ArrayAttr).items) == count
        for name, count in counts.items()
        if name in op.attributes
    )


def _print_callee(printer: Printer, op: Operation, *keywords: str) -> str:
    cases = [op.attribute(name, EnumAttr) for name in keywords]
    text = "".join([f" {case.value}" for case in cases if case.number])
    callee = op.attributes.get("callee") or printer.value(op.operands[0])
    return f"{text} {callee}({printer.values(arguments_of(op))})"


def _print_slots(printer: Printer, values: Sequence[Value], slots: Any) -> str:
    if slots is None:
        return printer.types_of(values)
    return ", ".join(
        printer.text(value.type) + ("" if slot is _NO_ATTRIBUTES else f" {printer.text(slot)}")
        for value, slot in zip(values, slots, strict=True)
    )


def _print_rest(printer: Printer, op: Operation, *spelled: str) -> str:
    attributes, text = op.attributes, ""
    if "var_callee_type" in attributes and "var_callee_type" in spelled:
        text = f" vararg({printer.text(attributes['var_callee_type'])})"
    if sizes := integers_in(op, "op_bundle_sizes"):
        bundles = split(op.values("op_bundle_operands"), sizes)
        text += f" {_print_bundles(printer, bundles, None, attributes['op_bundle_tags'])}"
    if attributes.get("fastmathFlags") is _NO_FASTMATH:
        spelled += ("fastmathFlags",)
    text += printer.dictionary(op, (*_SPELLED, *spelled)) + " : "
    if "callee" in spelled and "callee" not in attributes:
        text += f"{printer.text(op.operands[0].type)}, "
    inputs = _print_slots(printer, arguments_of(op), attributes.get("arg_attrs"))
    slots = attributes.get("res_attrs")
    results = _print_slots(printer, op.results, slots)
    is_plain = stands_alone(op.result_types) and slots in (None, ArrayAttr([_NO_ATTRIBUTES]))
    return f"{text}({inputs}) -> {results if is_plain else f'({results})'}"


def print_call(printer: Printer, op: Operation) -> str:
    callee = _print_callee(printer, op, "CConv", "TailCallKind")
    return callee + _print_rest(printer, op, *_OF_CALLEE, "TailCallKind")


def print_invoke(printer: Printer, op: Operation) -> str:
    callee = _print_callee(printer, op, "CConv")
    normal = print_target(printer, op.successors[0], op.values("normalDestOperands"))
    unwind = print_target(printer, op.successors[1], op.values("unwindDestOperands"))
    return f"{callee} to {normal} unwind {unwind}{_print_rest(printer, op, *_OF_CALLEE)}"


def print_intrinsic_call(printer: Printer, op: Operation) -> str:
    callee = f" {printer.text(op.attributes['intrin'])}({printer.values(op.values('args'))})"
    return callee + _print_rest(printer, op, "intrin")
