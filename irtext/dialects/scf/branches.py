"""Ops that run one region once: `scf.if`, `scf.index_switch` and `scf.execute_region`."""

from __future__ import annotations

from irtext.core.declarations.constraints import ANY_REGION, AT_MOST_ONE_BLOCK, ONE_BLOCK, variadic
from irtext.core.declarations.definition import Directive
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation, Region
from irtext.core.values.attributes import UNIT
from irtext.core.values.elements import DenseArrayAttr
from irtext.core.values.types import i1, i64
from irtext.diagnostics import Error
from irtext.dialects.common.attributes import DENSE_I64_ARRAY, FLAG
from irtext.dialects.common.clauses import (
    print_arms,
    print_optional_results,
    read_arms,
    read_optional_results,
)
from irtext.dialects.common.constants import integers_in
from irtext.dialects.common.formulas import yielded
from irtext.dialects.common.interfaces import SPECULATABLE_IF
from irtext.dialects.common.regions import check_edge, regions_take_no_arguments, terminator_of
from irtext.dialects.common.types import ANY_TYPE, I1, INDEX
from irtext.dialects.scf.base import dialect
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.draft import Draft
from irtext.syntax.reading.reader import Reader


def yields_become_the_results(op: Operation) -> None:
    for region in op.regions:
        for block in region.blocks:
            last = block.operations[-1]
            if last.name == "scf.yield":
                check_edge(op, last, last.operand_list, None)


def _parse_if(reader: Reader, draft: Draft) -> None:
    draft.operands["condition"], draft.types["condition"] = (reader.use(),), (i1,)
    read_arms(reader, draft)


def _print_if(printer: Printer, op: Operation) -> str:
    text = f" {printer.value(op.operand_list[0])} "
    if op.results:
        text += f"-> ({printer.types_of(op.results)}) "
    return text + print_arms(printer, op) + printer.dictionary(op)


def results_need_both_arms(op: Operation) -> None:
    if op.results and not op.regions[1].blocks:
        raise op.error("must have an else block if defining values")


dialect.op(
    "if",
    operands={"condition": I1},
    results={"results": variadic(ANY_TYPE)},
    regions={"thenRegion": ONE_BLOCK, "elseRegion": AT_MOST_ONE_BLOCK},
    implicit_terminator="scf.yield",
    traits=[Trait.AS_PURE_AS_ITS_BODY, SPECULATABLE_IF],
    parse=_parse_if,
    print=_print_if,
    synopsis="%condition [-> (TYPES)] {...} [else {...}]",
    implied_results=yielded,
    checks=[regions_take_no_arguments, results_need_both_arms],
    region_checks=[yields_become_the_results],
)


def _read_cases(reader: Reader) -> tuple[DenseArrayAttr, list[Region]]:
    numbers: list[int] = []
    bodies: list[Region] = []
    while reader.accept_keyword("case"):
        numbers.append(reader.integer())
        bodies.append(body := reader.region())
        # Only the default region may leave its terminator out.
        operations = body.blocks[-1].operations if body.blocks else []
        if not operations or operations[-1].name != "scf.yield":
            raise Error(
                "'scf.index_switch' op expects regions to end with 'scf.yield'",
                hint=f"case {numbers[-1]} does not",
            )
    return DenseArrayAttr(i64, numbers), bodies


def _print_cases(printer: Printer, numbers: DenseArrayAttr, bodies: list[Region]) -> str:
    cases = zip(numbers.items, bodies, strict=True)
    return "".join([f"{printer.newline}case {n} {printer.region(body)}" for n, body in cases])


dialect.directives["SwitchCases"] = Directive(_read_cases, _print_cases)


def each_case_has_its_own_value(op: Operation) -> None:
    numbers, count = integers_in(op, "cases"), len(op.regions) - 1
    if count != len(numbers):
        raise op.error(f"has {count} case regions but {len(numbers)} case values")
    seen = set()
    for number in numbers:
        if number in seen:
            raise op.error(f"has duplicate case value: {number}")
        seen.add(number)


def each_case_yields_the_results(op: Operation) -> None:
    for position, region in enumerate(op.regions):
        name = f"case region #{position - 1}" if position else "default region"
        yield_ = terminator_of(region)
        if yield_.name != "scf.yield":
            raise op.error(f"expected region to end with scf.yield, but got {yield_.name}")
        expected, found = op.result_types, yield_.operand_types
        if len(found) != len(expected):
            raise op.error(
                f"expected each region to return {len(expected)} values, "
                f"but {name} returns {len(found)}"
            ).with_note("see yield operation here", *yield_.place)
        for number, (wanted, actual) in enumerate(zip(expected, found, strict=True)):
            if actual is not wanted:
                error = op.error(f"expected result #{number} of each region to be '{wanted}'")
                raise error.with_note(f"{name} returns '{actual}' here", *yield_.place)


dialect.op(
    "index_switch",
    operands={"arg": INDEX},
    results={"results": variadic(ANY_TYPE)},
    attributes={"cases": DENSE_I64_ARRAY},
    regions={"defaultRegion": ONE_BLOCK, "caseRegions": variadic(ONE_BLOCK)},
    implicit_terminator="scf.yield",
    format="$arg attr-dict (`->` type($results)^)? custom<SwitchCases>($cases, $caseRegions) "
    "`\\n` `` `default` $defaultRegion",
    implied_results=yielded,
    traits=[Trait.AS_PURE_AS_ITS_BODY],
    checks=[each_case_has_its_own_value, each_case_yields_the_results],
)


def _parse_execute_region(reader: Reader, draft: Draft) -> None:
    draft.types["results"] = read_optional_results(reader)
    if reader.accept_keyword("no_inline"):
        draft.attributes["no_inline"] = UNIT
    draft.regions["region"] = (reader.region(),)
    reader.merge_dictionary(draft)


def _print_execute_region(printer: Printer, op: Operation) -> str:
    text = print_optional_results(printer, op) + " no_inline" * ("no_inline" in op.attributes)
    return f"{text} {printer.region(op.regions[0])}{printer.dictionary(op, ('no_inline',))}"


def region_has_an_entry_without_arguments(op: Operation) -> None:
    if not op.regions[0].blocks:
        raise op.error("region needs to have at least one block")
    if op.body.arguments:
        raise op.error("region cannot have any arguments")


dialect.op(
    "execute_region",
    results={"results": variadic(ANY_TYPE)},
    attributes={"no_inline": FLAG},
    regions={"region": ANY_REGION},
    parse=_parse_execute_region,
    print=_print_execute_region,
    synopsis="[-> (TYPES)] [no_inline] {...}",
    implied_results=yielded,
    traits=[Trait.AS_PURE_AS_ITS_BODY],
    checks=[region_has_an_entry_without_arguments],
    region_checks=[yields_become_the_results],
)
