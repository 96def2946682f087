"""The pieces of `pdl` and `pdl_interp`."""

from __future__ import annotations

from typing import Any

from irtext.core.declarations.definition import Directive
from irtext.core.tree.operations import Operation, Value
from irtext.core.values.attributes import UNIT, ArrayAttr, StringAttr
from irtext.core.values.nodes import Attribute, Type
from irtext.diagnostics import Error
from irtext.dialects.common.clauses import read_typed_operands
from irtext.dialects.common.relations import derived_type
from irtext.dialects.imported.cpp_replacements import Pieces, guarded
from irtext.dialects.imported.references import find_declaration
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.draft import Draft
from irtext.syntax.reading.reader import Reader
from irtext.syntax.reading.scopes import Use

_HANDLES = ("attribute", "operation", "type", "value")


def _handle(mnemonic: str, *parameters: Type) -> Type:
    kind = find_declaration(f"!pdl.{mnemonic}")
    if kind is None:
        raise Error("this needs the 'pdl' dialect", hint="load its file too")
    return kind(*parameters)  # type: ignore[no-any-return]


def _range_like(type_: Type) -> Type:
    return type_ if getattr(type_, "mnemonic", None) == "range" else _handle("range", type_)


def _value_like(type_: Type) -> Type:
    value = _handle("value")
    return _handle("range", value) if type_ is _range_like(type_) else value


def _read_element(reader: Reader) -> Type:
    """`<value>`."""
    reader.expect("<")
    start = reader.pos
    element = _handle(reader.keyword()) if reader.peek_keyword() in _HANDLES else reader.type()
    if getattr(element, "mnemonic", None) not in _HANDLES:
        raise reader.error(f"expected element of pdl.range to be one of {_HANDLES}", start)
    reader.expect(">")
    return element


def _print_element(printer: Printer, element: Type) -> str:
    return f"<{printer.text(element).removeprefix('!pdl.')}>"


def _read_named_values(reader: Reader) -> tuple[list[Use], ArrayAttr]:
    """`{"name" = %value}`, if that is next."""

    def read_pair() -> tuple[Attribute, Use]:
        name = reader.attribute_of_kind(StringAttr)
        reader.expect("=")
        return name, reader.use()

    pairs = reader.delimited("{}", read_pair) if reader.at("{") else []
    return [use for _, use in pairs], ArrayAttr([name for name, _ in pairs])


def _print_named_values(printer: Printer, values: list[Value], names: ArrayAttr) -> str:
    pairs = zip(map(printer.text, names), map(printer.value, values), strict=True)
    return f" {{{', '.join(map(' = '.join, pairs))}}}" if values else ""


def _read_range_type(reader: Reader, arguments: list[Type]) -> Type:
    if arguments:
        return _range_like(arguments[0])
    reader.expect(":")
    return reader.type()


def _read_results_type(reader: Reader, index: Attribute | None) -> Type:
    if index is None:
        return _handle("range", _handle("value"))
    reader.expect("->")
    return reader.type()


def _read_result_types(reader: Reader) -> tuple[Any, Any, Attribute | None] | None:
    if not reader.accept("->"):
        return None
    if reader.accept("<"):
        reader.expect_keyword("inferred")
        reader.expect(">")
        return None, None, UNIT
    reader.expect("(")
    return *read_typed_operands(reader), None


def _print_result_types(printer: Printer, values: list[Value], _: Any, is_inferred: Any) -> str:
    if values:
        return f" -> ({printer.values(values)} : {printer.types_of(values)})"
    return " -> <inferred>" if is_inferred else ""


def _parse_foreach(reader: Reader, draft: Draft) -> None:
    variable = reader.argument()
    reader.expect_keyword("in")
    draft.operands["values"], draft.types["values"] = [reader.use()], [_range_like(variable.type)]
    draft.regions["region"] = [reader.region([variable])]
    reader.merge_dictionary(draft)
    reader.expect("->")
    draft.successors.append(reader.successor())


def _print_foreach(printer: Printer, op: Operation) -> str:
    head = f" {printer.values(op.body.arguments)} : {printer.types_of(op.body.arguments)}"
    body = printer.region(op.regions[0], entry_arguments=False) + printer.dictionary(op)
    return (
        f"{head} in {printer.values(op.operands)} {body} -> {printer.successor(op.successors[0])}"
    )


def _loops_over_its_range(op: Operation) -> bool:
    types = op.body.argument_types if op.regions[0].blocks else []
    return [*types] == [getattr(op.operands[0].type, "element_type", None)]


_NAMED_VALUES = guarded(
    _read_named_values, _print_named_values, lambda values, names: len(values) == len(names.items)
)

PIECES = Pieces(
    directives={
        "OperationOpAttributes(operands, attribute)": _NAMED_VALUES,
        "CreateOperationOpAttributes(operands, attribute)": _NAMED_VALUES,
        "CreateOperationOpResults(operands, types, attribute)": guarded(
            _read_result_types,
            _print_result_types,
            lambda values, _, is_inferred: not (values and is_inferred),
        ),
        "RangeType(ref types, type)": guarded(
            _read_range_type,
            lambda printer, arguments, type_: "" if arguments else f": {printer.text(type_)}",
            lambda arguments, type_: (
                not arguments or arguments[0] in (type_, getattr(type_, "element_type", None))
            ),
        ),
        "ResultsValueType(ref attribute, type)": guarded(
            _read_results_type,
            lambda printer, index, type_: f" -> {printer.text(type_)}" if index else "",
            lambda index, type_: index or str(type_) == "!pdl.range<value>",
        ),
    },
    ops={
        "pattern": {"default_dialect": "pdl"},
        "rewrite": {"default_dialect": "pdl"},
        "get_value_type": {
            "uses": ["value", "result"],
            "types": [derived_type("value", "result", by=_value_like)],
        },
        "foreach": {
            "uses": ["values", "region", "successor"],
            "parse": _parse_foreach,
            "print": _print_foreach,
            "fits_custom_form": _loops_over_its_range,
        },
    },
    values={"!range": Directive(_read_element, _print_element)},
)
