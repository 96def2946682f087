"""Ops that repeat or reorder lanes."""

from __future__ import annotations

from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.core.values.elements import DenseArrayAttr
from irtext.core.values.nodes import Type
from irtext.core.values.types import VectorType
from irtext.diagnostics import Error
from irtext.dialects.common.attributes import DENSE_I64_ARRAY
from irtext.dialects.common.constants import integers_in
from irtext.dialects.common.formulas import with_shape
from irtext.dialects.common.relations import derived_type, same_type
from irtext.dialects.common.rules import same_elements
from irtext.dialects.common.types import ANY_TYPE, ANY_VECTOR, VECTOR
from irtext.dialects.vector.base import (
    FIXED_VECTOR,
    POISON_INDEX,
    Axis,
    axes_of,
    dialect,
    vector_of,
)


def only_unit_dimensions_stretch(op: Operation) -> None:
    source, result = op.type("source"), op.type("vector", VectorType)
    if source is result.element_type:
        return
    if not isinstance(source, VectorType):
        raise op.error("source type is not a vector")
    if source.rank > result.rank:
        raise op.error("source rank higher than destination rank")
    trailing = axes_of(result)[result.rank - source.rank :]
    for before, after in zip(axes_of(source), trailing, strict=True):
        if before not in (after, (1, False)):
            raise op.error(f"dimension mismatch ({_spell(before)} vs {_spell(after)})")


def _spell(axis: Axis) -> str:
    size, is_scalable = axis
    return f"[{size}]" if is_scalable else str(size)


dialect.op(
    "broadcast",
    operands={"source": ANY_TYPE},
    results={"vector": ANY_VECTOR},
    traits=[Trait.PURE],
    format="$source attr-dict `:` type($source) `to` type($vector)",
    checks=[
        same_elements("source", "vector", "source operand and result"),
        only_unit_dimensions_stretch,
    ],
)


def _shuffled(first: VectorType, mask: DenseArrayAttr) -> VectorType:
    if not mask.items:
        raise Error("invalid mask length")
    return VectorType([len(mask.items), *first.shape[1:]], first.element_type)


def mask_picks_existing_rows(op: Operation) -> None:
    first, second = op.type("v1", VectorType), op.type("v2", VectorType)
    if first.rank != second.rank:
        raise op.error("rank mismatch")
    if first.shape[1:] != second.shape[1:]:
        raise op.error("dimension mismatch")
    row_count = first.shape[0] + second.shape[0] if first.rank else 2
    for number, row in enumerate(integers_in(op, "mask"), 1):
        if not POISON_INDEX <= row < row_count:
            raise op.error(f"mask index #{number} out of range", hint=f"there are {row_count} rows")


dialect.op(
    "shuffle",
    operands={"v1": FIXED_VECTOR, "v2": FIXED_VECTOR},
    results={"vector": VECTOR},
    attributes={"mask": DENSE_I64_ARRAY},
    types=[derived_type("vector", "v1", "mask", by=_shuffled)],
    traits=[Trait.PURE],
    format="operands $mask attr-dict `:` type(operands)",
    checks=[
        same_elements("v2", "vector", "second operand v2 and result"),
        mask_picks_existing_rows,
    ],
)


def _interleaved(op: Operation) -> Type:
    half = op.type("lhs", VectorType)
    *leading, (size, is_scalable) = axes_of(half) or [(1, False)]
    return vector_of([*leading, (size * 2, is_scalable)], half.element_type)


def result_is_twice_as_wide(op: Operation) -> None:
    if op.result.type is not _interleaved(op):
        raise op.error("failed to verify that type of 'result' is double the width of the inputs")


dialect.op(
    "interleave",
    operands={"lhs": ANY_VECTOR, "rhs": ANY_VECTOR},
    results={"result": VECTOR},
    types=[same_type("lhs", "rhs")],
    traits=[Trait.PURE],
    format="$lhs `,` $rhs attr-dict `:` type($lhs) `->` type($result)",
    implied_results=_interleaved,
    checks=[result_is_twice_as_wide],
)


def _halves(op: Operation) -> list[Type]:
    source = op.type("source", VectorType)
    return [with_shape(source, [*source.shape[:-1], source.shape[-1] // 2])] * 2


def results_are_half_as_wide(op: Operation) -> None:
    failure = "failed to verify that the trailing dimension of the"
    if op.type("source", VectorType).shape[-1] % 2:
        raise op.error(f"{failure} source vector has an even number of elements")
    if op.type("res1") is not _halves(op)[0]:
        raise op.error(f"{failure} results is half the width of source trailing dimension")


dialect.op(
    "deinterleave",
    operands={"source": VECTOR},
    results={"res1": VECTOR, "res2": VECTOR},
    types=[same_type("res1", "res2")],
    traits=[Trait.PURE],
    format="$source attr-dict `:` type($source) `->` type($res1)",
    implied_results=_halves,
    checks=[results_are_half_as_wide],
)


def result_has_the_permuted_shape(op: Operation) -> None:
    source, result = op.type("vector", VectorType), op.type("result", VectorType)
    order = integers_in(op, "permutation")
    if result.rank != source.rank:
        raise op.error(f"vector result rank mismatch: {result.rank}")
    if len(order) != source.rank:
        raise op.error(f"transposition length mismatch: {len(order)}")
    for position, dim in enumerate(order):
        if not 0 <= dim < source.rank:
            raise op.error(f"transposition index out of range: {dim}")
        if dim in order[:position]:
            raise op.error(f"duplicate position index: {dim}")
        if result.shape[position] != source.shape[dim]:
            raise op.error(f"dimension size mismatch at: {dim}")


def _transposed(op: Operation) -> Type:
    source, order = op.type("vector", VectorType), integers_in(op, "permutation")
    return vector_of([axes_of(source)[dim] for dim in order], source.element_type)


dialect.op(
    "transpose",
    operands={"vector": ANY_VECTOR},
    results={"result": ANY_VECTOR},
    attributes={"permutation": DENSE_I64_ARRAY},
    traits=[Trait.PURE],
    format="$vector `,` $permutation attr-dict `:` type($vector) `to` type($result)",
    implied_results=_transposed,
    checks=[same_elements("vector", "result", "operand and result"), result_has_the_permuted_shape],
)
