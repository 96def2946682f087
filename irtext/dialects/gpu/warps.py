"""`gpu.warp_execute_on_lane_0`: one lane works on whole vectors, of which each lane has a part."""

from __future__ import annotations

from math import prod

from irtext.core.declarations.constraints import ONE_BLOCK, variadic
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.core.values.attributes import IntegerAttr
from irtext.core.values.nodes import Type
from irtext.core.values.types import VectorType, i64, index
from irtext.dialects.common.attributes import I64_ATTR
from irtext.dialects.common.clauses import read_optional_results, read_typed_operands, resolve_early
from irtext.dialects.common.regions import terminator_of
from irtext.dialects.common.types import ANY_TYPE, INDEX
from irtext.dialects.gpu.base import dialect
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.draft import Draft
from irtext.syntax.reading.reader import Reader


def _parse(reader: Reader, draft: Draft) -> None:
    reader.expect("(")
    draft.operands["laneid"] = lane = [reader.use()]
    reader.expect(")")
    reader.expect("[")
    draft.attributes["warp_size"] = IntegerAttr(reader.integer(), i64)
    reader.expect("]")
    resolve_early(reader, lane, [index])
    if reader.accept_keyword("args"):
        reader.expect("(")
        draft.operands["args"], draft.types["args"] = uses, types = read_typed_operands(reader)
        resolve_early(reader, uses, types)
    draft.types["results"] = read_optional_results(reader)
    draft.regions["warpRegion"] = [reader.region()]
    reader.merge_dictionary(draft)


def _print(printer: Printer, op: Operation) -> str:
    text = f"({printer.value(op.value('laneid'))})[{op.attribute('warp_size', IntegerAttr).value}]"
    if arguments := op.values("args"):
        text += f" args({printer.values(arguments)} : {printer.types_of(arguments)})"
    if op.results:
        text += f" -> ({printer.types_of(op.results)})"
    body = printer.region(op.regions[0], terminators=bool(op.results))
    return f"{text} {body}{printer.dictionary(op, ['warp_size'])}"


def _check_distribution(op: Operation, whole: Type, part: Type) -> None:
    if whole is part:
        return
    if not isinstance(whole, VectorType) or not isinstance(part, VectorType):
        raise op.error("expected vector type for distributed operands.")
    if whole.rank != part.rank or whole.element_type is not part.element_type:
        raise op.error("expected distributed vectors to have same rank and element type.")
    sizes = [(a, b) for a, b in zip(whole.shape, part.shape, strict=True) if a and b]
    for position, (size, share) in enumerate(sizes):
        if size % share:
            raise op.error(
                f"expected expanded vector dimension #{position} ({size}) to be a multipler of "
                f"the distributed vector dimension ({share})"
            )
    lanes = op.attribute("warp_size", IntegerAttr).value
    if prod(size // share for size, share in sizes) != lanes:
        raise op.error(
            f"incompatible distribution dimensions from '{whole}' to '{part}' "
            f"with warp size = {lanes}"
        )


def lanes_share_what_enters_and_leaves(op: Operation) -> None:
    entering, leaving = op.body.argument_types, terminator_of(op.regions[0]).operand_types
    if len(entering) != len(op.values("args")):
        raise op.error("expected same number op arguments and block arguments.")
    if len(leaving) != len(op.results):
        raise op.error("expected same number of yield operands and return values.")
    for whole, part in zip(entering + leaving, op.types("args") + op.result_types, strict=True):
        _check_distribution(op, whole, part)


dialect.op(
    "warp_execute_on_lane_0",
    operands={"laneid": INDEX, "args": variadic(ANY_TYPE)},
    results={"results": variadic(ANY_TYPE)},
    attributes={"warp_size": I64_ATTR},
    regions={"warpRegion": ONE_BLOCK},
    traits=[Trait.AS_PURE_AS_ITS_BODY],
    implicit_terminator="gpu.yield",
    parse=_parse,
    print=_print,
    synopsis="(%laneid)[WARP_SIZE] [args(%args, ... : TYPES)] [-> (TYPES)] {...}",
    checks=[lanes_share_what_enters_and_leaves],
)
