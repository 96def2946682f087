"""Pieces of syntax that several `scf` ops have."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from irtext.ir.nodes import Type
from irtext.ir.operations import Operation, Value
from irtext.ir.types import index

if TYPE_CHECKING:
    from irtext.syntax.printer import Printer
    from irtext.syntax.reader import Argument, Reader
    from irtext.syntax.scopes import Use


def read_induction_variables(reader: Reader) -> list[Argument]:
    """`(%i, %j)`."""
    return reader.delimited("()", lambda: reader.argument(index))


def read_assignments(reader: Reader) -> tuple[list[Argument], list[Use]]:
    """`(%argument = %initial, ...)`. The arguments await `give_types`."""

    def read_assignment() -> tuple[Argument, Use]:
        argument = reader.argument(index)
        reader.expect("=")
        return argument, reader.use()

    pairs = reader.delimited("()", read_assignment)
    return [argument for argument, _ in pairs], [initial for _, initial in pairs]


def give_types(arguments: Sequence[Argument], types: Sequence[Type]) -> None:
    for argument, type_ in zip(arguments, types, strict=True):
        argument.type = type_


def check_initial_values(reader: Reader, initials: Sequence[Use], types: Sequence[Type]) -> None:
    """Report a wrong type where it is written, before the region trips over it."""
    for initial, type_ in zip(initials, types, strict=True):
        reader.scopes.resolve(initial, type_)


def print_assignments(
    printer: Printer, arguments: Sequence[Value], initials: Sequence[Value]
) -> str:
    name = printer.value
    pairs = zip(arguments, initials, strict=True)
    return f"({', '.join([f'{name(argument)} = {name(initial)}' for argument, initial in pairs])})"


def read_optional_results(reader: Reader) -> list[Type]:
    """`-> type` or `-> (types)`, if that is next."""
    return reader.result_types() if reader.accept("->") else []


def print_optional_results(printer: Printer, op: Operation) -> str:
    return f" -> {printer.result_types(op.result_types)}" if op.results else ""
