"""The pieces of `async`."""

from __future__ import annotations

from irtext.core.declarations.definition import OPERAND_SEGMENTS, Directive
from irtext.core.tree.operations import Operation
from irtext.core.values.nodes import Type
from irtext.dialects.common.clauses import read_optional_results
from irtext.dialects.imported.cpp_replacements import Pieces, guarded
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.draft import Draft
from irtext.syntax.reading.reader import Argument, Reader
from irtext.syntax.reading.scopes import Use


def _payload(type_: Type) -> Type | None:
    """What an `!async.value` holds."""
    return getattr(type_, "value_type", None)


def _read_payload(reader: Reader) -> Type:
    reader.expect("<")
    payload = reader.type()
    reader.expect(">")
    return payload


def _read_awaited(reader: Reader) -> tuple[Type, Type | None]:
    awaited = reader.type()
    return awaited, _payload(awaited)


def _parse_execute(reader: Reader, draft: Draft) -> None:
    def read_operand() -> tuple[Use, Type, Argument]:
        use = reader.use()
        reader.expect_keyword("as")
        argument = reader.argument()
        given, payload = argument.type, _payload(argument.type)
        if payload is None:
            raise reader.error(f"expected an !async.value, but got '{given}'", use.start())
        argument.type = payload
        return use, given, argument

    draft.operands["dependencies"] = reader.delimited("[]", reader.use) if reader.at("[") else []
    operands = reader.delimited("()", read_operand) if reader.at("(") else []
    draft.operands["bodyOperands"] = [use for use, _, _ in operands]
    draft.types["bodyOperands"] = [type_ for _, type_, _ in operands]
    draft.types["bodyResults"] = read_optional_results(reader)
    reader.merge_dictionary(draft, keyword=True)
    draft.regions["bodyRegion"] = [reader.region([argument for _, _, argument in operands])]


def _print_execute(printer: Printer, op: Operation) -> str:
    text = f" [{printer.values(tokens)}]" if (tokens := op.values("dependencies")) else ""
    pairs = [
        f"{printer.value(operand)} as {printer.value(argument)}: {printer.text(operand.type)}"
        for operand, argument in zip(op.values("bodyOperands"), op.body.arguments, strict=True)
    ]
    text += f" ({', '.join(pairs)})" if pairs else ""
    text += f" -> {printer.result_types(types)}" if (types := op.types("bodyResults")) else ""
    text += printer.dictionary(op, [OPERAND_SEGMENTS], keyword=True)
    return f"{text} {printer.region(op.regions[0], entry_arguments=False)}"


def _unwraps_its_operands(op: Operation) -> bool:
    return [*map(_payload, op.types("bodyOperands"))] == [*op.body.argument_types]


PIECES = Pieces(
    directives={
        "AwaitResultType(type, type)": guarded(
            _read_awaited,
            lambda printer, awaited, _: printer.text(awaited),
            lambda awaited, result: result is _payload(awaited),
        )
    },
    ops={
        "execute": {
            "uses": ["dependencies", "bodyOperands", "bodyResults", "bodyRegion"],
            "parse": _parse_execute,
            "print": _print_execute,
            "fits_custom_form": _unwraps_its_operands,
        }
    },
    values={"!value": Directive(_read_payload, lambda printer, held: f"<{printer.text(held)}>")},
)
