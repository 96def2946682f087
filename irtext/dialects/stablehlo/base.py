"""The dialect, and the pieces of syntax that ops of several families share."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from irtext.core.declarations.definition import Directive
from irtext.core.values.nodes import Type
from irtext.core.values.types import FunctionType
from irtext.syntax.formats.ops import FormatDialect
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.reader import Reader
from irtext.syntax.reading.scopes import Use

dialect = FormatDialect("stablehlo")
dialect.encodings = {"stablehlo": f"{__package__}.bytecode", "vhlo": f"{__package__}.vhlo"}
dialect.constant_op = "stablehlo.constant"

RETURN = "stablehlo.return"

SIGNATURE = " attr-dict `:` functional-type(operands, results)"
"""How most formats end."""


def spread_signature(reader: Reader, signature: FunctionType, count: int, at: int) -> list[Type]:
    """The types of `count` operands and of one result."""
    if len(signature.inputs) != count:
        raise reader.error(f"{count} operands present, but expected {len(signature.inputs)}", at)
    if len(signature.results) != 1:
        raise reader.error("expected single output", at)
    return [*signature.inputs, *signature.results]


def read_shared_type(count: int, reader: Reader) -> list[Type]:
    start, found = reader.pos, reader.type()
    if isinstance(found, FunctionType):
        return spread_signature(reader, found, count, start)
    return [found] * (count + 1)


def print_shared_type(printer: Printer, *types: Type) -> str:
    if len(set(types)) == 1:
        return printer.text(types[0])
    return printer.signature(types[:-1], types[-1:])


def shared_type(*names: str) -> str:
    """Ends a format with one type for these operands and result, or a signature if they differ."""
    directive = f"SharedType{len(names)}"
    read = partial(read_shared_type, len(names) - 1)
    dialect.directives[directive] = Directive(read, print_shared_type)
    return f" attr-dict `:` custom<{directive}>({', '.join(f'type(${n})' for n in names)})"


def _read_leading_operands(reader: Reader) -> Sequence[Use]:
    uses = []
    while use := reader.optional_use():
        uses.append(use)
        reader.expect(",")
    if not uses:
        reader.accept(",")  # the exporters print one, though they cannot read it back
    return uses


dialect.directives["LeadingOperands"] = Directive(
    _read_leading_operands,
    lambda printer, values: "".join(f" {printer.value(each)}," for each in values),
)
