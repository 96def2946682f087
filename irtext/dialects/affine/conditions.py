"""`affine.if`."""

from __future__ import annotations

from irtext.core.declarations.constraints import AT_MOST_ONE_BLOCK, ONE_BLOCK, variadic
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.core.values.affine import IntegerSet
from irtext.core.values.types import index
from irtext.dialects.affine.base import dialect, print_applied, read_inputs_of
from irtext.dialects.affine.identifiers import check_inputs
from irtext.dialects.common.attributes import attribute_of
from irtext.dialects.common.clauses import print_arms, print_optional_results, read_arms
from irtext.dialects.common.formulas import yielded
from irtext.dialects.common.interfaces import AFFINE_YIELD_PARENT, SPECULATABLE_IF
from irtext.dialects.common.regions import check_edge, regions_take_no_arguments
from irtext.dialects.common.types import ANY_TYPE
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.draft import Draft
from irtext.syntax.reading.reader import Reader


def parse_if(reader: Reader, draft: Draft) -> None:
    condition = draft.attributes["condition"] = reader.attribute_of_kind(IntegerSet)
    uses = draft.operands["inputs"] = read_inputs_of(reader, condition, draft.offset)
    draft.types["inputs"] = [index] * len(uses)
    read_arms(reader, draft)


def print_if(printer: Printer, op: Operation) -> str:
    text = " " + print_applied(printer, op.attribute("condition", IntegerSet), op.operands)
    text += f"{print_optional_results(printer, op)} {print_arms(printer, op)}"
    return text + printer.dictionary(op, ("condition",))


def condition_is_affine(op: Operation) -> None:
    condition = op.attribute("condition", IntegerSet)
    if len(op.operands) != condition.input_count:
        raise op.error(
            "operand count and condition integer set dimension and symbol count must match"
        )
    check_inputs(op, op.operands, condition.dim_count)


def results_need_both_branches(op: Operation) -> None:
    if not op.regions[1].blocks:
        check_edge(op, op, (), None, hint="add an 'else' region")


dialect.op(
    "if",
    operands={"inputs": variadic(ANY_TYPE)},
    results={"results": variadic(ANY_TYPE)},
    attributes={"condition": attribute_of("IntegerSet attribute", IntegerSet)},
    regions={"thenRegion": ONE_BLOCK, "elseRegion": AT_MOST_ONE_BLOCK},
    implicit_terminator="affine.yield",
    traits=[AFFINE_YIELD_PARENT, Trait.AS_PURE_AS_ITS_BODY, SPECULATABLE_IF],
    parse=parse_if,
    print=print_if,
    synopsis="#condition(%dims)[%symbols] [-> TYPES] {...} [else {...}]",
    implied_results=yielded,
    checks=[regions_take_no_arguments],
    context_checks=[condition_is_affine],
    region_checks=[results_need_both_branches],
)
