"""Products of two vectors: `vector.contract` and `vector.outerproduct`."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

from irtext.dialects.common.attributes import AFFINE_MAP_ARRAY_ATTR, array_of
from irtext.dialects.common.enums import Enumeration
from irtext.dialects.common.types import ANY_TYPE, VECTOR
from irtext.dialects.vector.base import (
    KIND,
    Axis,
    axes_of,
    can_combine,
    dialect,
    pure_op,
    same_elements,
    vector_of,
)
from irtext.ir.affine import AffineDim, AffineMap
from irtext.ir.attributes import ArrayAttr, DictionaryAttr, StringAttr
from irtext.ir.constraints import optional, with_default
from irtext.ir.nodes import Attribute
from irtext.ir.operations import Operation
from irtext.ir.types import IntegerType, VectorType, element_type_of

if TYPE_CHECKING:
    from irtext.dialects.common.enums import EnumAttr
    from irtext.syntax.draft import Draft
    from irtext.syntax.printer import Printer
    from irtext.syntax.reader import Reader

ITERATOR_TYPE = Enumeration(dialect, "iterator_type", ["parallel", "reduction"])

_ADD = KIND("add")
_TRAIT = ("indexing_maps", "iterator_types", "kind")
"""The attributes that stand in a dictionary ahead of the operands."""


def parse_contract(reader: Reader, draft: Draft) -> None:
    start = reader.pos
    draft.attributes.update(reader.attribute_of_kind(DictionaryAttr).entries)
    draft.operands["lhs"] = [reader.use()]
    for name in ("rhs", "acc"):
        reader.expect(",")
        draft.operands[name] = [reader.use()]
    reader.accept(",")  # mlir-opt still allows the comma that masks once followed
    reader.merge_dictionary(draft)
    reader.expect(":")
    draft.types["lhs"] = [reader.type()]
    reader.expect(",")
    draft.types["rhs"] = [reader.type()]
    reader.expect_keyword("into")
    draft.types["acc"] = draft.types["result"] = [reader.type()]
    names = draft.attributes.get("iterator_types")
    if not isinstance(names, ArrayAttr):
        raise reader.error('expected "iterator_types" array attribute', start)
    draft.attributes["iterator_types"] = ArrayAttr(
        [_iterator_named(reader, name, start) for name in names]
    )


def _iterator_named(reader: Reader, name: Attribute, offset: int) -> Attribute:
    word = name.value if isinstance(name, StringAttr) else str(name)
    if word not in ITERATOR_TYPE.cases:
        hint = 'use "parallel" or "reduction"'
        raise reader.error(f"unexpected iterator_type ({word})", offset, hint=hint)
    return ITERATOR_TYPE(word)


def print_contract(printer: Printer, op: Operation) -> str:
    trait = {name: op.attribute(name, Attribute) for name in _TRAIT}
    trait["iterator_types"] = ArrayAttr(map(StringAttr, _iterators(op)))
    return (
        f" {printer.text(DictionaryAttr(trait))} {printer.values(op.operands)}"
        f"{printer.dictionary(op, _TRAIT)} : {printer.types_of(op.operands[:2])}"
        f" into {printer.text(op.result.type)}"
    )


def _iterators(op: Operation) -> list[str]:
    return [cast("EnumAttr", each).value for each in op.attribute("iterator_types", ArrayAttr)]


def _indexing_maps(op: Operation) -> tuple[AffineMap, ...]:
    return cast("tuple[AffineMap, ...]", op.attribute("indexing_maps", ArrayAttr).items)


def _loops(op: Operation, operand: int) -> list[int]:
    """The loop that runs along each of the operand's dimensions."""
    return [cast("AffineDim", each).position for each in _indexing_maps(op)[operand].results]


def _factor_axes(op: Operation) -> tuple[dict[int, Axis], dict[int, Axis]]:
    """The dimensions of `lhs` and of `rhs`, by the loop that runs along them."""
    return (
        dict(zip(_loops(op, 0), axes_of(op.type("lhs", VectorType)), strict=True)),
        dict(zip(_loops(op, 1), axes_of(op.type("rhs", VectorType)), strict=True)),
    )


def iteration_space(op: Operation) -> list[Axis]:
    """The extent of each loop of a verified contraction."""
    lhs, rhs = _factor_axes(op)
    return [axis for _, axis in sorted((lhs | rhs).items())]


def integers_are_signless(op: Operation) -> None:
    element = element_type_of(op.type("lhs"))
    if isinstance(element, IntegerType) and not element.is_signless:
        raise op.error("only supports signless integer types")


def maps_fit_the_operands(op: Operation) -> None:
    maps, loop_count = _indexing_maps(op), len(_iterators(op))
    if len(maps) != len(op.operands):
        raise op.error("expected an indexing map for each vector operand")
    for position, (map_, type_) in enumerate(zip(maps, op.operand_types, strict=True)):
        expected = f"expected indexing map {position} to"
        rank = type_.rank if isinstance(type_, VectorType) else 0
        if map_.symbol_count:
            raise op.error(f"{expected} have no symbols")
        if map_.dim_count != loop_count:
            raise op.error(f"{expected} have {loop_count} number of inputs")
        if len(map_.results) != rank:
            raise op.error(f"{expected} have {rank} number of outputs")
        if not map_.is_projected_permutation():
            raise op.error(f"{expected} be a projected permutation of its inputs")


def shared_loops_agree(op: Operation) -> None:
    """A loop over both factors finds the same size in each, and at least one such loop reduces."""
    (lhs, rhs), iterators = _factor_axes(op), _iterators(op)
    shared = lhs.keys() & rhs.keys()
    if not any(iterators[loop] == "reduction" for loop in shared):
        raise op.error("expected at least one contracting dimension pair")
    uneven = {iterators[loop] for loop in shared if lhs[loop][0] != rhs[loop][0]}
    if uneven:
        noun = "contracting" if "reduction" in uneven else "batch"
        raise op.error(f"invalid {noun} dimension map")


def result_spans_the_remaining_loops(op: Operation) -> None:
    (lhs, rhs), iterators = _factor_axes(op), _iterators(op)
    extents = rhs | lhs
    contracted = [loop for loop in lhs.keys() & rhs.keys() if iterators[loop] == "reduction"]
    wants_vectors = len(extents) > len(contracted)
    accumulator, result = op.type("acc"), op.result.type
    if any(isinstance(each, VectorType) != wants_vectors for each in (accumulator, result)):
        raise op.error("invalid accumulator/result vector shape")
    if len(extents) != len(iterators):
        raise op.error("expected all dimensions to be either a LHS or a RHS dimension")
    if isinstance(result, VectorType):
        shape = [extents[loop][0] for loop in _loops(op, 2)]
        scalable = result.scalable if result.rank == len(shape) else [False] * len(shape)
        expected = VectorType(shape, result.element_type, scalable)
        if result is not expected or accumulator is not expected:
            raise op.error(f"invalid accumulator/result vector shape, expected: '{expected}'")


def contraction_can_combine(op: Operation) -> None:
    if not can_combine(op, element_type_of(op.result.type)):
        raise op.error("unsupported contraction type")


pure_op(
    "contract",
    operands={"lhs": VECTOR, "rhs": VECTOR, "acc": ANY_TYPE},
    results={"result": ANY_TYPE},
    attributes={
        "indexing_maps": AFFINE_MAP_ARRAY_ATTR,
        "iterator_types": array_of("Iterator type should be an enum.", ITERATOR_TYPE.constraint),
        "kind": with_default(KIND.constraint, _ADD),
    },
    parse=parse_contract,
    print=print_contract,
    checks=[
        same_elements("lhs", "rhs", "lhs and rhs"),
        same_elements("acc", "result", "third operand acc and result"),
        integers_are_signless,
        maps_fit_the_operands,
        shared_loops_agree,
        result_spans_the_remaining_loops,
        contraction_can_combine,
    ],
)


def parse_outer_product(reader: Reader, draft: Draft) -> None:
    uses = reader.uses()
    reader.merge_dictionary(draft)
    reader.expect(":")
    lhs = reader.type()
    reader.expect(",")
    rhs = reader.type()
    if len(uses) < 2:
        raise reader.error("expected at least 2 operands", draft.offset)
    if len(uses) > 3:
        raise reader.error("expected at most 3 operands", draft.offset)
    if not isinstance(lhs, VectorType):
        raise reader.error("expected vector type for operand #1", draft.offset)
    columns = axes_of(rhs)[:1] if isinstance(rhs, VectorType) else []
    result = vector_of(axes_of(lhs)[:1] + columns, lhs.element_type)
    draft.operands.update(lhs=uses[:1], rhs=uses[1:2], acc=uses[2:])
    draft.types.update(lhs=[lhs], rhs=[rhs], acc=[result] * len(uses[2:]), result=[result])


def print_outer_product(printer: Printer, op: Operation) -> str:
    # Without an accumulator mlir-opt drops every attribute; only the default kind is safe to drop.
    implied = ["kind"] if not op.values("acc") and op.attributes.get("kind") is _ADD else []
    return (
        f" {printer.values(op.operands)}{printer.dictionary(op, implied)}"
        f" : {printer.types_of(op.operands[:2])}"
    )


def result_is_rows_by_columns(op: Operation) -> None:
    lhs, rhs, result = op.type("lhs", VectorType), op.type("rhs"), op.type("result", VectorType)
    factors = [lhs, rhs] if isinstance(rhs, VectorType) else [lhs]
    for number, factor in enumerate(factors, 1):
        if factor.rank != 1:
            raise op.error(f"expected 1-d vector for operand #{number}")
    if result.rank != len(factors):
        raise op.error(f"expected {len(factors)}-d vector result")
    for number, (factor, size) in enumerate(zip(factors, result.shape, strict=True), 1):
        if factor.shape[0] != size:
            raise op.error(f"expected #{number} operand dim to match result dim #{number}")
    if lhs.is_scalable and not factors[-1].is_scalable:
        raise op.error("expected either both or only #2 operand dim to be scalable")


def accumulates_into_the_result(op: Operation) -> None:
    if op.types("acc") not in ([], op.result_types):
        raise op.error("expected operand #3 of same type as result type")
    if not can_combine(op, element_type_of(op.result.type)):
        raise op.error("unsupported outerproduct type")


pure_op(
    "outerproduct",
    operands={"lhs": VECTOR, "rhs": ANY_TYPE, "acc": optional(VECTOR)},
    results={"result": VECTOR},
    attributes={"kind": with_default(KIND.constraint, _ADD)},
    parse=parse_outer_product,
    print=print_outer_product,
    checks=[
        same_elements("lhs", "result", "lhs operand and result"),
        same_elements("rhs", "result", "rhs operand and result"),
        result_is_rows_by_columns,
        accumulates_into_the_result,
    ],
)
