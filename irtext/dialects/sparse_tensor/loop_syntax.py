"""The custom forms of `iterate` and `coiterate`.

A block's arguments are the carried values, then the coordinates that are used, then the iterators.
A set of coordinates or of spaces is an integer with one bit for each.
"""

from __future__ import annotations

from collections.abc import Sequence

from irtext.core.declarations.definition import OPERAND_SEGMENTS
from irtext.core.tree.operations import Block, Operation, Region, Value
from irtext.core.values.attributes import ArrayAttr, IntegerAttr
from irtext.core.values.types import index
from irtext.diagnostics import Error
from irtext.dialects.common.clauses import (
    give_types,
    print_assignments,
    print_body,
    print_optional_results,
    read_assignments,
    resolve_early,
)
from irtext.dialects.common.constants import integers_in, unsigned
from irtext.dialects.sparse_tensor.types import IterSpaceType
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.draft import Draft
from irtext.syntax.reading.reader import Argument, Reader

MAX_MEMBERS = 64
_SPELLED = ("crdUsedLvls", "cases", OPERAND_SEGMENTS)


def cases_of(op: Operation) -> list[int]:
    """For each region of a `coiterate`, the spaces that have an entry."""
    return [case % 2**MAX_MEMBERS for case in integers_in(op, "cases")]


def _read_slot(reader: Reader, draft: Draft) -> Argument | None:
    """`%name`, with `index` standing in for a type that may be known only later, or `_`."""
    if reader.accept_keyword("_"):
        return None
    if not reader.at("%"):
        error = reader.error('expecting SSA value or "_" for level coordinates', draft.offset)
        raise Error([*reader.missing("expected SSA operand").diagnostics, *error.diagnostics])
    return reader.argument(index)


def _as_set(reader: Reader, draft: Draft, slots: Sequence[Argument | None]) -> IntegerAttr:
    if any(slots[MAX_MEMBERS:]):
        raise reader.error(f"only the first {MAX_MEMBERS} places can have a name", draft.offset)
    return IntegerAttr(sum(1 << place for place, slot in enumerate(slots) if slot))


def _read_header(
    reader: Reader, draft: Draft, group: str, *, parenthesised: bool
) -> tuple[list[Argument], list[IterSpaceType]]:
    """Read `at(...) iter_args(...) : spaces -> results`; give the arguments ahead of iterators."""
    slots: list[Argument | None] = []
    if reader.accept_keyword("at"):
        slots = reader.delimited("()", lambda: _read_slot(reader, draft))
    draft.attributes["crdUsedLvls"] = _as_set(reader, draft, slots)
    carries = reader.accept_keyword("iter_args")
    carried, initials = read_assignments(reader) if carries else ([], [])
    spaces = _read_space_types(reader, draft, group, parenthesised=parenthesised)
    results = []
    if carries:
        reader.expect("->")
        results = reader.result_types()
    if len(carried) != len(results):
        message = "mismatch in number of iteration arguments and return values"
        raise reader.error(message, draft.offset)
    draft.operands["initArgs"] = initials
    draft.types["initArgs"] = draft.types["results"] = results
    give_types(carried, results)
    resolve_early(reader, initials, results)
    return [*carried, *filter(None, slots)], spaces


def _read_space_types(
    reader: Reader, draft: Draft, group: str, *, parenthesised: bool
) -> list[IterSpaceType]:
    reader.expect(":")
    if parenthesised:
        reader.expect("(")
    draft.types[group] = types = reader.types()
    if parenthesised:
        reader.expect(")")
    if len(types) != len(draft.operands[group]):
        message = "mismatch in number of iteration space operands and iteration space types"
        raise reader.error(message, draft.offset)
    spaces = [each for each in types if isinstance(each, IterSpaceType)]
    if len(spaces) != len(types):
        message = "expected sparse_tensor.iter_space type for iteration space operands"
        raise reader.error(message, draft.offset)
    resolve_early(reader, draft.operands[group], spaces)
    return spaces


def parse_iterate(reader: Reader, draft: Draft) -> None:
    iterators = reader.separated(lambda: reader.argument(index)) if reader.at("%") else []
    reader.expect_keyword("in")
    draft.operands["iterSpace"] = uses = reader.uses()
    if len(iterators) != len(uses):
        raise reader.error("mismatch in number of sparse iterators and sparse spaces", draft.offset)
    arguments, spaces = _read_header(reader, draft, "iterSpace", parenthesised=False)
    if len(spaces) != 1:
        raise reader.error("expected only one iterator/iteration space", draft.offset)
    iterators[0].type = spaces[0].iterator_type
    draft.regions["region"] = [reader.region(arguments + iterators)]
    reader.merge_dictionary(draft)


def parse_coiterate(reader: Reader, draft: Draft) -> None:
    draft.operands["iterSpaces"] = reader.delimited("()", reader.use)
    arguments, spaces = _read_header(reader, draft, "iterSpaces", parenthesised=True)
    cases: list[IntegerAttr] = []
    regions: list[Region] = []
    while reader.accept_keyword("case"):
        slots = reader.separated(lambda: _read_slot(reader, draft))
        if len(slots) > len(spaces):
            hint = "a case has one place for each iteration space"
            raise reader.error("parsed more value than expected.", draft.offset, hint=hint)
        for slot, space in zip(slots, spaces, strict=False):
            if slot:
                slot.type = space.iterator_type
        cases.append(_as_set(reader, draft, slots))
        regions.append(reader.region([*arguments, *filter(None, slots)]))
    draft.attributes["cases"] = ArrayAttr(cases)
    draft.regions["caseRegions"] = regions
    reader.merge_dictionary(draft)


def _print_slots(printer: Printer, members: int, count: int, values: Sequence[Value]) -> str:
    names = map(printer.value, values)
    return ", ".join([next(names) if members >> place & 1 else "_" for place in range(count)])


def _print_header(printer: Printer, op: Operation, block: Block | None) -> str:
    """The `at(...)` and `iter_args(...)` clauses, with the names that they have in `block`."""
    text, initial = "", op.values("initArgs")
    arguments = block.arguments if block else []
    if used := unsigned(op, "crdUsedLvls"):
        space = op.operands[0].type
        assert isinstance(space, IterSpaceType)
        # A range may name any number of levels, and the places left out are unused anyway.
        count = min(space.rank, 2**16)
        text += f" at({_print_slots(printer, used, count, arguments[len(initial) :])})"
    if initial:
        text += f" iter_args{print_assignments(printer, arguments[: len(initial)], initial)}"
    return text


def print_iterate(printer: Printer, op: Operation) -> str:
    space = op.operands[0]
    return (
        f" {printer.value(op.body.arguments[-1])} in {printer.value(space)}"
        f"{_print_header(printer, op, op.body)} : {printer.text(space.type)} "
        f"{print_optional_results(printer, op)} {print_body(printer, op, op.regions[0])}"
        f"{printer.dictionary(op, _SPELLED)}"
    )


def print_coiterate(printer: Printer, op: Operation) -> str:
    spaces = op.values("iterSpaces")
    text = (
        f" ({printer.values(spaces)}){_print_header(printer, op, op.body if op.regions else None)}"
        f" : ({printer.types_of(spaces)}){print_optional_results(printer, op)}"
    )
    for case, region in zip(cases_of(op), op.regions, strict=True):
        arguments = region.blocks[0].arguments
        iterators = arguments[len(arguments) - case.bit_count() :]
        slots = _print_slots(printer, case, len(spaces), iterators)
        text += f"{printer.newline}case {slots} {print_body(printer, op, region)}"
    return text + printer.dictionary(op, _SPELLED)
