"""Prints an op whose custom syntax is unknown: its text, with the names and regions of today."""

from __future__ import annotations

from typing import TYPE_CHECKING

from irtext.core.tree.operations import Operation, Value
from irtext.core.values.attributes import StringAttr, SymbolRefAttr
from irtext.core.values.custom_syntax import CustomSyntax, Placeholder, Role
from irtext.core.values.locations import Location
from irtext.syntax.cursor import compiled

if TYPE_CHECKING:
    from irtext.syntax.printing.printer import Printer

_NAME_BEFORE_AN_OP = r"%([A-Za-z_$][\w$.\-]*+) *+= *+\Z"


def print_unknown(printer: Printer, op: Operation, syntax: CustomSyntax) -> str:
    """All after the op's name."""
    texts = []
    for piece in syntax.pieces:
        if isinstance(piece, str):
            texts.append(piece.replace("\n", printer.newline))
        elif isinstance(piece, Placeholder):
            texts.append(_filled(printer, op, syntax, piece))
        else:
            texts.append(printer.text(piece))
    return "".join(texts)


def _filled(printer: Printer, op: Operation, syntax: CustomSyntax, place: Placeholder) -> str:
    match place.role:
        case Role.OPERAND:
            return printer.value(op.operand_list[place.index])
        case Role.SUCCESSOR:
            return printer.successor(op.successors[place.index])
        case Role.REGION:
            has_label = not syntax.argument_names(place.index)
            return printer.region(op.regions[place.index], entry_arguments=has_label)
        case Role.ARGUMENT:
            return printer.value(_argument(op, place))
        case Role.SHARED_ARGUMENT:
            namesakes = (it for it in syntax.placeholders(Role.ARGUMENT) if it.name == place.name)
            name = printer.value(_argument(op, place))
            if all(printer.value(_argument(op, each)) != name for each in namesakes):
                raise op.error(f"shares {place.name} between regions, where that name is taken")
            return ""
        case Role.ARGUMENT_TYPE:
            return printer.text(_argument(op, place).type)
        case Role.ARGUMENT_LOCATION:
            return printer.inner_location(_argument(op, place).location)
        case Role.LOCATION:
            assert isinstance(place.value, Location)
            return printer.inner_location(place.value)
        case Role.SYMBOL:
            return str(SymbolRefAttr(op.attribute("sym_name", StringAttr).value))
        case Role.VISIBILITY:
            return op.attribute("sym_visibility", StringAttr).value
        case Role.ALIAS:
            assert place.value
            return printer.keep(place.name, place.value)
    return f"%arg{place.name[1:]}" if place.name[1:].isdigit() else place.name  # no value's number


def _argument(op: Operation, place: Placeholder) -> Value:
    return op.regions[place.region].blocks[0].arguments[place.index]


class WrittenName(str):
    """The name of an unknown op's value. It is kept, since it may be that of a port or a wire."""


def written_result_names(op: Operation) -> list[str]:
    text = op.source.text if op.source and len(op.results) == 1 else ""
    found = compiled(_NAME_BEFORE_AN_OP).search(text, max(op.offset - 200, 0), op.offset)
    return [WrittenName(found[1])] if found else []


def written_argument_names(syntax: CustomSyntax, region: int) -> list[str]:
    names = (name[1:] for name in syntax.argument_names(region))
    return [WrittenName(f"arg{name}" if name.isdigit() else name) for name in names]
