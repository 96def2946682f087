"""`scf.forall`, whose threads write into shared tensors."""

from __future__ import annotations

from irtext.core.declarations.constraints import ONE_BLOCK, AttributeConstraint, optional, variadic
from irtext.core.declarations.definition import OPERAND_SEGMENTS
from irtext.core.interfaces import Trait, implements, is_unknown, may_implement
from irtext.core.tree.operations import Operation
from irtext.core.values.attributes import ArrayAttr
from irtext.core.values.elements import DenseArrayAttr
from irtext.core.values.types import i64, index
from irtext.dialects.common.attributes import DENSE_I64_ARRAY, array_of
from irtext.dialects.common.clauses import (
    give_types,
    print_assignments,
    read_assignments,
    read_induction_variables,
    read_optional_results,
    resolve_early,
)
from irtext.dialects.common.formulas import same_as
from irtext.dialects.common.index_lists import (
    check_index_list,
    known_entries,
    print_index_list,
    read_index_list,
    static_entries,
)
from irtext.dialects.common.interfaces import (
    DEVICE_MAPPING,
    DEVICE_MASK,
    IN_PARALLEL,
    PARALLEL_COMBINING,
)
from irtext.dialects.common.regions import terminator_of
from irtext.dialects.common.rules import check_destinations
from irtext.dialects.common.types import ANY_TYPE, INDEX, RANKED_TENSOR
from irtext.dialects.scf.base import dialect
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.draft import Draft
from irtext.syntax.reading.reader import Argument, Reader

_LOWER = ("dynamicLowerBound", "staticLowerBound")
_UPPER = ("dynamicUpperBound", "staticUpperBound")
_STEP = ("dynamicStep", "staticStep")
_RANGE = {"lower bound": _LOWER, "upper bound": _UPPER, "step": _STEP}
_SPELLED = (OPERAND_SEGMENTS, *(static for _, static in _RANGE.values()))

_MAPPING = array_of(
    "Device Mapping array attribute",
    AttributeConstraint(
        "device mapping",
        lambda entry: may_implement(entry, DEVICE_MAPPING) or may_implement(entry, DEVICE_MASK),
    ),
)


def _read_ranges(reader: Reader, draft: Draft, rank: int) -> None:
    if reader.accept_keyword("in"):
        read_index_list(reader, draft, *_UPPER, "()")
        draft.attributes["staticLowerBound"] = DenseArrayAttr(i64, [0] * rank)
        draft.attributes["staticStep"] = DenseArrayAttr(i64, [1] * rank)
        return
    reader.expect("=")
    read_index_list(reader, draft, *_LOWER, "()")
    reader.expect_keyword("to")
    read_index_list(reader, draft, *_UPPER, "()")
    reader.expect_keyword("step")
    read_index_list(reader, draft, *_STEP, "()")


def _parse_forall(reader: Reader, draft: Draft) -> None:
    variables = read_induction_variables(reader)
    _read_ranges(reader, draft, len(variables))
    shared: list[Argument] = []
    start = reader.pos
    if reader.accept_keyword("shared_outs"):
        shared, draft.operands["outputs"] = read_assignments(reader)
        draft.types["outputs"] = draft.types["results"] = types = read_optional_results(reader)
        if len(types) != len(shared):
            raise reader.error("mismatch between out operands and types", start)
        give_types(shared, types)
        resolve_early(reader, draft.operands["outputs"], types)
    draft.regions["region"] = (reader.region(variables + shared),)
    reader.merge_dictionary(draft)


def _rank(op: Operation) -> int:
    return len(static_entries(op, "staticLowerBound"))


def _print_forall(printer: Printer, op: Operation) -> str:
    arguments, rank = op.body.arguments, _rank(op)
    lower, upper, step = (print_index_list(printer, op, *each, "()") for each in _RANGE.values())
    starts, steps = known_entries(op, *_LOWER), known_entries(op, *_STEP)
    is_normalized = starts.count(0) == steps.count(1) == rank
    text = f" ({printer.values(arguments[:rank])}) "
    text += f"in {upper} " if is_normalized else f"= {lower} to {upper} step {step} "
    if op.results:
        text += f"shared_outs{print_assignments(printer, arguments[rank:], op.values('outputs'))} "
        text += f"-> ({printer.types_of(op.results)}) "
    terminator = terminator_of(op.regions[0])
    shows_terminator = bool(op.results or terminator.syntax or terminator.body.operations)
    text += printer.region(op.regions[0], entry_arguments=False, terminators=shows_terminator)
    return text + printer.dictionary(op, _SPELLED)


def each_output_has_a_result(op: Operation) -> None:
    outputs = op.types("outputs")
    if len(op.results) != len(outputs):
        raise op.error(f"produces {len(op.results)} results, but has only {len(outputs)} outputs")
    check_destinations(op, len(op.operands) - len(outputs))


def body_takes_indices_and_outputs(op: Operation) -> None:
    rank, outputs, found = _rank(op), op.types("outputs"), op.body.argument_types
    if len(found) != rank + len(outputs):
        raise op.error(f"region expects {rank + len(outputs)} arguments")
    for position, type_ in enumerate(found[:rank]):
        if type_ is not index:
            raise op.error(f"expects {position}-th block argument to be an index")
    for position, (output, type_) in enumerate(zip(outputs, found[rank:], strict=True)):
        if type_ is not output:
            raise op.error(
                f"type mismatch between {position}-th output and corresponding block argument"
            )


def mapping_covers_each_dimension(op: Operation) -> None:
    """Besides, it may hold one mask, which says which processors take part."""
    entries = op.attribute("mapping", ArrayAttr).items if "mapping" in op.attributes else ()
    are_masks = [implements(entry, DEVICE_MASK) for entry in entries]
    masks, fewest = are_masks.count(True), are_masks.count(False)
    if not masks:
        fewest = max(fewest, len(entries) - 1)
    if entries and not fewest <= _rank(op) <= len(entries) - masks:
        raise op.error("mapping attribute size must match op rank")
    if masks > 1:
        raise op.error('"mapping" supports at most one device masking attribute')


def ranges_have_one_rank(op: Operation) -> None:
    for noun, names in _RANGE.items():
        check_index_list(op, noun, *names, _rank(op))


def _from_zero_by_one(op: Operation) -> dict[str, list[int]]:
    rank = len(static_entries(op, "staticUpperBound"))
    return {"staticLowerBound": [0] * rank, "staticStep": [1] * rank}


dialect.op(
    "forall",
    operands={
        **{dynamic: variadic(INDEX) for dynamic, _ in _RANGE.values()},
        "outputs": variadic(RANKED_TENSOR),
    },
    results={"results": variadic(ANY_TYPE)},
    attributes={
        **{static: DENSE_I64_ARRAY for _, static in _RANGE.values()},
        "mapping": optional(_MAPPING),
    },
    regions={"region": ONE_BLOCK},
    traits=[Trait.ALLOCATION_SCOPE, Trait.AS_PURE_AS_ITS_BODY],
    implicit_terminator="scf.forall.in_parallel",
    parse=_parse_forall,
    print=_print_forall,
    synopsis="(%i, ...) in (UPPER, ...) [shared_outs(%a = %outputs, ...) -> (TYPES)] {...}",
    implied_results=same_as("outputs"),
    implied_attributes=_from_zero_by_one,
    implied_arguments=lambda op, _: [*[index] * _rank(op), *op.types("outputs")],
    checks=[
        each_output_has_a_result,
        body_takes_indices_and_outputs,
        mapping_covers_each_dimension,
        ranges_have_one_rank,
    ],
)


def only_inserts_into_shared_outputs(op: Operation) -> None:
    loop = op.parent_op
    if loop is None or is_unknown(loop):
        return
    shared = set(loop.body.arguments[_rank(loop) :])
    for insertion in op.body.operations:
        if not may_implement(insertion, PARALLEL_COMBINING):
            raise op.error("expected only ParallelCombiningOpInterface ops")
        destinations = PARALLEL_COMBINING.behaviour_of(insertion)
        if destinations and not shared.issuperset(destinations(insertion)):
            raise insertion.error("may only insert into an output block argument")


dialect.op(
    "forall.in_parallel",
    regions={"region": ONE_BLOCK},
    traits=[IN_PARALLEL, Trait.TERMINATOR, Trait.PURE, Trait.NO_TERMINATOR, Trait.GRAPH_REGIONS],
    parents=["scf.forall"],
    format="$region attr-dict",
    context_checks=[only_inserts_into_shared_outputs],
)
