"""Pieces of syntax that the ops of several dialects have."""

from __future__ import annotations

from collections.abc import Sequence

from irtext.core.tree.operations import Operation, Region, Value
from irtext.core.values.nodes import Type
from irtext.core.values.types import index
from irtext.dialects.common.rules import count_mismatch
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.draft import Draft
from irtext.syntax.reading.reader import Argument, Reader
from irtext.syntax.reading.scopes import Use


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


def resolve_early(reader: Reader, uses: Sequence[Use], types: Sequence[Type]) -> None:
    """Look the values up now, so that a fault in them comes before any in the op's regions."""
    reader.scopes.resolve_all(uses, types)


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


def read_arms(reader: Reader, draft: Draft) -> None:
    """What follows the condition of an `if`: `-> (types) {...} else {...} {attributes}`."""
    draft.types["results"] = read_optional_results(reader)
    draft.regions["thenRegion"] = (reader.region(),)
    if reader.accept_keyword("else"):
        draft.regions["elseRegion"] = (reader.region(),)
    reader.merge_dictionary(draft)


def print_arms(printer: Printer, op: Operation) -> str:
    return " else ".join([print_body(printer, op, arm) for arm in op.regions if arm.blocks])


def parse_scope(reader: Reader, draft: Draft) -> None:
    """What follows the operands of an op with one region: `-> (types) {...} {attributes}`."""
    draft.types["results"] = read_optional_results(reader)
    draft.regions[next(iter(draft.definition.regions))] = [reader.region()]
    reader.merge_dictionary(draft)


def print_scope(printer: Printer, op: Operation) -> str:
    results = f" -> ({printer.types_of(op.results)})" if op.results else ""
    body = print_body(printer, op, op.regions[0])
    return f" {printer.values(op.operands)}{results} {body}{printer.dictionary(op)}"


def print_body(printer: Printer, op: Operation, region: Region) -> str:
    """A region whose arguments the op has named. Its terminator shows only if it says something."""
    return printer.region(region, entry_arguments=False, terminators=bool(op.results))


def read_typed_operands(reader: Reader, blame: int | None = None) -> tuple[list[Use], list[Type]]:
    """`%a, %b : i32, f32)`. Unequal counts are reported at `blame`, or else at the operands."""
    start, uses = reader.pos, reader.uses()
    reader.expect(":")
    types = reader.types()
    reader.expect(")")
    if len(uses) != len(types):
        message, culprit = count_mismatch(len(uses), len(types)), (start, reader.previous_end())
        raise reader.error(message, start if blame is None else blame, culprit=culprit)
    return uses, types
