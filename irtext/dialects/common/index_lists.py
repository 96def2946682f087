"""Lists such as `[%i, 4]`, kept as operands plus an array with `DYNAMIC` in their places."""

from __future__ import annotations

from collections.abc import Sequence

from irtext.core.declarations.definition import DYNAMIC as DYNAMIC
from irtext.core.declarations.definition import Directive
from irtext.core.tree.operations import Operation, Value
from irtext.core.values.elements import DenseArrayAttr
from irtext.core.values.types import Shape, i64
from irtext.diagnostics import Error
from irtext.dialects.common.constants import constant_integer, integers_in
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.draft import Draft
from irtext.syntax.reading.reader import Reader
from irtext.syntax.reading.scopes import Use


def read_entries(reader: Reader, brackets: str = "[]") -> tuple[list[Use], DenseArrayAttr]:
    uses: list[Use] = []

    def read_entry() -> int:
        if use := reader.optional_use():
            uses.append(use)
            return DYNAMIC
        number = reader.optional_integer()
        if number is None:
            raise Error("expected SSA value or integer")
        return number

    return uses, DenseArrayAttr(i64, reader.delimited(brackets, read_entry))


def print_entries(
    printer: Printer, dynamic: Sequence[Value], static: DenseArrayAttr, brackets: str = "[]"
) -> str:
    names = map(printer.value, dynamic)
    texts = [next(names, "?") if number == DYNAMIC else str(number) for number in static.items]
    return f"{brackets[0]}{', '.join(texts)}{brackets[1]}"


def read_index_list(
    reader: Reader, draft: Draft, dynamic: str, static: str, brackets: str = "[]"
) -> None:
    """Fill in the operand group `dynamic` and the attribute `static`."""
    draft.operands[dynamic], draft.attributes[static] = read_entries(reader, brackets)


def print_index_list(
    printer: Printer, op: Operation, dynamic: str, static: str, brackets: str = "[]"
) -> str:
    return print_entries(
        printer, op.values(dynamic), op.attribute(static, DenseArrayAttr), brackets
    )


def index_list(op: Operation, dynamic: str, static: str) -> Sequence[int | Value]:
    """The entries of a list that `check_index_list` has passed."""
    values = iter(op.values(dynamic))
    numbers = integers_in(op, static)
    return [next(values) if number == DYNAMIC else number for number in numbers]


def static_entries(op: Operation, static: str) -> Shape:
    """The entries, with None for each that is an operand."""
    numbers = integers_in(op, static)
    return tuple(None if number == DYNAMIC else number for number in numbers)


def known_entries(op: Operation, dynamic: str, static: str) -> Shape:
    """The entries, those that are constant operands too, with None for each that is unknown."""
    entries = index_list(op, dynamic, static)
    return tuple(each if isinstance(each, int) else constant_integer(each) for each in entries)


def check_index_list(
    op: Operation, noun: str, dynamic: str, static: str, length: int | None = None
) -> None:
    """The list has an operand for each dynamic entry, and `length` entries if that is given."""
    entries = static_entries(op, static)
    if length is not None and len(entries) != length:
        raise op.error(f"expected {length} {noun} values, got {len(entries)}", named=False)
    if entries.count(None) != len(op.values(dynamic)):
        raise op.error(f"expected {entries.count(None)} dynamic {noun} values", named=False)


INDEX_LIST = {"DynamicIndexList": Directive(read_entries, print_entries)}
"""For a dialect's `directives`: `custom<DynamicIndexList>($sizes, $static_sizes)`.

A third argument, such as "()", gives other brackets.
"""
