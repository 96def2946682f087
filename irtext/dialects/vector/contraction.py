"""`vector.contract`: a sum of products, described by indexing maps."""

from __future__ import annotations

from typing import cast

from irtext.core.declarations.constraints import with_default
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.core.values.affine import AffineDim, AffineMap
from irtext.core.values.attributes import ArrayAttr, DictionaryAttr, StringAttr
from irtext.core.values.nodes import Attribute
from irtext.core.values.types import IntegerType, VectorType, element_type_of, i1
from irtext.dialects.common.attributes import AFFINE_MAP_ARRAY_ATTR
from irtext.dialects.common.formulas import same_as
from irtext.dialects.common.interfaces import MASKABLE
from irtext.dialects.common.iterators import IteratorTypes, iterator_names
from irtext.dialects.common.rules import same_elements
from irtext.dialects.common.types import ANY_TYPE, VECTOR
from irtext.dialects.vector.base import ADD, KIND, Axis, axes_of, can_combine, dialect, vector_of
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.draft import Draft
from irtext.syntax.reading.reader import Reader

_ITERATORS = IteratorTypes(dialect)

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
    draft.types["rhs"] = reader.types()[:1]  # and the masks' types, which it ignores
    reader.expect_keyword("into")
    draft.types["acc"] = draft.types["result"] = [reader.type()]
    _ITERATORS.convert(reader, draft, start, blame=start)


def print_contract(printer: Printer, op: Operation) -> str:
    trait = {name: op.attribute(name, Attribute) for name in _TRAIT}
    trait["iterator_types"] = ArrayAttr(map(StringAttr, _iterators(op)))
    return (
        f" {printer.text(DictionaryAttr(trait))} {printer.values(op.operands)}"
        f"{printer.dictionary(op, _TRAIT)} : {printer.types_of(op.operands[:2])}"
        f" into {printer.text(op.result.type)}"
    )


def _iterators(op: Operation) -> list[str]:
    return iterator_names(op.attribute("iterator_types", ArrayAttr))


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


dialect.op(
    "contract",
    operands={"lhs": VECTOR, "rhs": VECTOR, "acc": ANY_TYPE},
    results={"result": ANY_TYPE},
    attributes={
        "indexing_maps": AFFINE_MAP_ARRAY_ATTR,
        "iterator_types": _ITERATORS.constraint,
        "kind": with_default(KIND.constraint, ADD),
    },
    traits=[MASKABLE(lambda op: vector_of(iteration_space(op), i1)), Trait.PURE],
    parse=parse_contract,
    print=print_contract,
    synopsis="{indexing_maps = [...], iterator_types = [...], kind = KIND} %lhs, %rhs, %acc "
    ": TYPE, TYPE into TYPE",
    implied_results=same_as("acc"),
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
