"""`iterate` and `coiterate`: loops over one iteration space, or over several in step."""

from __future__ import annotations

from attrs import evolve

from irtext.core.declarations.constraints import ONE_BLOCK, variadic
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Block, Operation
from irtext.core.values.nodes import Type
from irtext.core.values.types import index
from irtext.dialects.common.attributes import I64_ATTR, array_of
from irtext.dialects.common.constants import unsigned
from irtext.dialects.common.formulas import same_as
from irtext.dialects.common.interfaces import SPECULATABLE_IF
from irtext.dialects.common.regions import check_carried_values, terminator_of
from irtext.dialects.common.types import ANY_TYPE
from irtext.dialects.sparse_tensor.base import YIELD, dialect
from irtext.dialects.sparse_tensor.loop_syntax import (
    cases_of,
    parse_coiterate,
    parse_iterate,
    print_coiterate,
    print_iterate,
)
from irtext.dialects.sparse_tensor.types import ITER_SPACE, IterSpaceType

_BIT_SET = evolve(I64_ATTR, description="LevelSet attribute")


def results_are_carried(op: Operation) -> None:
    if len(op.values("initArgs")) != len(op.results):
        raise op.error("mismatch in number of loop-carried values and defined values")


def coordinates_exist(op: Operation) -> None:
    space = op.operands[0].type
    assert isinstance(space, IterSpaceType)
    if unsigned(op, "crdUsedLvls").bit_length() > space.rank:
        hint = f"at(...) has one place for each level of the space, here {space.rank}"
        raise op.error("required out-of-bound coordinates", hint=hint)


def _own_arguments(op: Operation, iterators: list[Type]) -> list[Type]:
    """The types of the arguments that follow the carried values."""
    return [*[index] * unsigned(op, "crdUsedLvls").bit_count(), *iterators]


def _has_implied_arguments(op: Operation, cases: list[int]) -> bool:
    """The custom form gives no types for the blocks' arguments."""
    spaces = op.operand_types[: len(op.operands) - len(op.results)]
    for case, region in zip(cases, op.regions, strict=True):
        iterators: list[Type] = [
            space.iterator_type
            for place, space in enumerate(spaces)
            if case >> place & 1 and isinstance(space, IterSpaceType)
        ]
        implied = [*op.result_types, *_own_arguments(op, iterators)]
        if list(region.blocks[0].argument_types) != implied:
            return False
    return True


def body_takes_the_iterator(op: Operation) -> None:
    own = _own_arguments(op, [op.type("iterSpace", IterSpaceType).iterator_type])
    found = op.body.argument_types
    if found[-1:] != own[-1:]:
        raise op.error("mismatch in iterator and iteration space type")
    if len(found) < len(own):
        raise op.error("mismatch in number of basic block args and defined values")


def body_carries_the_results(op: Operation) -> None:
    carried = op.body.arguments[: -1 - unsigned(op, "crdUsedLvls").bit_count()]
    check_carried_values(op, op.values("initArgs"), carried, terminator_of(op.regions[0]).operands)


def cases_match_the_regions(op: Operation) -> None:
    """The custom form cannot break this rule, and mlir-opt takes it for granted."""
    spaces, cases = op.values("iterSpaces"), cases_of(op)
    if not spaces:
        raise op.error("expected at least one iteration space")
    if len(cases) != len(op.regions):
        raise op.error(f"has {len(cases)} cases, but {len(op.regions)} regions")
    if not cases and (op.results or unsigned(op, "crdUsedLvls")):
        raise op.error("expected at least one case")
    for number, (case, region) in enumerate(zip(cases, op.regions, strict=True)):
        if case.bit_length() > len(spaces):
            raise op.error(f"case #{number} names an iteration space that is not there")
        least = len(op.results) + len(_own_arguments(op, [])) + case.bit_count()
        if len(region.blocks[0].arguments) < least:
            raise op.error(f"expected region #{number} to have {least} arguments")


def _check_case(op: Operation, block: Block, number: int) -> None:
    results, yielded = op.result_types, block.operations[-1].operand_types
    if len(yielded) != len(results):
        raise op.error(f"number mismatch between iter args and results on {number}th region")
    sources = {
        "iter operand": op.types("initArgs"),
        "iter region arg": block.argument_types,
        "yield value": yielded,
    }
    for position, result in enumerate(results):
        for source, types in sources.items():
            if types[position] is not result:
                raise op.error(
                    f"types mismatch between {position}th {source} and defined value "
                    f"on {number}th region"
                )


def cases_carry_the_results(op: Operation) -> None:
    for number, region in enumerate(op.regions):
        _check_case(op, region.blocks[0], number)


def cases_are_distinct(op: Operation) -> None:
    cases = cases_of(op)
    if len(set(cases)) != len(cases):
        raise op.error("contains duplicated cases.")


dialect.op(
    "iterate",
    operands={"iterSpace": ITER_SPACE, "initArgs": variadic(ANY_TYPE)},
    attributes={"crdUsedLvls": _BIT_SET},
    results={"results": variadic(ANY_TYPE)},
    regions={"region": ONE_BLOCK},
    implicit_terminator=YIELD,
    parse=parse_iterate,
    print=print_iterate,
    fits_custom_form=lambda op: _has_implied_arguments(op, [1]),
    synopsis="%it in %iterSpace [at(%crd, ...)] [iter_args(%a = %initArgs, ...)] : TYPE "
    "[-> TYPES] {...}",
    implied_results=same_as("initArgs"),
    traits=[Trait.AS_PURE_AS_ITS_BODY, SPECULATABLE_IF],
    checks=[results_are_carried, coordinates_exist],
    region_checks=[body_takes_the_iterator, body_carries_the_results],
)
dialect.op(
    "coiterate",
    operands={"iterSpaces": variadic(ITER_SPACE), "initArgs": variadic(ANY_TYPE)},
    attributes={"crdUsedLvls": _BIT_SET, "cases": array_of("I64BitSet array attribute", _BIT_SET)},
    results={"results": variadic(ANY_TYPE)},
    regions={"caseRegions": variadic(ONE_BLOCK)},
    implicit_terminator=YIELD,
    parse=parse_coiterate,
    print=print_coiterate,
    fits_custom_form=lambda op: _has_implied_arguments(op, cases_of(op)),
    synopsis="(%iterSpaces, ...) [at(%crd, ...)] [iter_args(%a = %initArgs, ...)] : (TYPES) "
    "[-> TYPES] case %it, _ {...} ...",
    implied_results=same_as("initArgs"),
    traits=[Trait.AS_PURE_AS_ITS_BODY],
    checks=[results_are_carried, cases_match_the_regions, coordinates_exist],
    region_checks=[cases_carry_the_results, cases_are_distinct],
)
