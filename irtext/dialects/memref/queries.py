"""Ops that ask about a buffer, or promise something about it."""

from irtext.core.declarations.constraints import variadic
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.core.values.attributes import IntegerAttr
from irtext.core.values.memref import MemRefType
from irtext.core.values.nodes import Type
from irtext.core.values.types import i32, index
from irtext.diagnostics import Error
from irtext.dialects.common.attributes import integer_of
from irtext.dialects.common.hints import is_power_of_two
from irtext.dialects.common.relations import derived_type, same_type
from irtext.dialects.common.rules import not_as_inferred
from irtext.dialects.common.shaped import declare_dim
from irtext.dialects.common.strides import has_dialect_layout
from irtext.dialects.common.types import ANY_MEMREF, INDEX, MEMREF, checked_late
from irtext.dialects.memref.base import STRIDED_MEMREF, dialect, view_type

EXTRACTION = "$source `:` type($source) `->` type(results) attr-dict"

declare_dim(
    dialect,
    checked_late(ANY_MEMREF),
    "unranked.memref of any type values or non-0-ranked.memref of any type values",
)

dialect.op(
    "rank",
    operands={"memref": ANY_MEMREF},
    results={"result": INDEX},
    traits=[Trait.PURE],
    format="$memref attr-dict `:` type($memref)",
)

dialect.op(
    "extract_aligned_pointer_as_index",
    operands={"source": ANY_MEMREF},
    results={"aligned_pointer": checked_late(INDEX)},
    traits=[Trait.PURE],
    format=EXTRACTION,
    result_names="intptr",
)


def _metadata(op: Operation) -> list[Type]:
    source = op.type("source", MemRefType)
    return [view_type(source, (), None), *[index] * (1 + 2 * source.rank)]


def results_describe_the_source(op: Operation) -> None:
    expected = _metadata(op)
    if has_dialect_layout(op.type("source")) and op.results:
        expected[0] = op.results[0].type
    if op.result_types != expected:
        cause = not_as_inferred(op, *expected)
        raise Error([*cause.diagnostics, *op.error("failed to infer returned types").diagnostics])


def name_metadata(op: Operation) -> list[str | None]:
    rank = op.type("source", MemRefType).rank
    rest = [None] * (rank - 1)
    return ["base_buffer", "offset", *(["sizes", *rest, "strides", *rest] if rank else [])]


dialect.op(
    "extract_strided_metadata",
    operands={"source": STRIDED_MEMREF},
    results={
        "base_buffer": STRIDED_MEMREF,
        "offset": INDEX,
        "sizes": variadic(INDEX),
        "strides": variadic(INDEX),
    },
    traits=[Trait.PURE, Trait.EQUAL_GROUP_SIZES],
    format=EXTRACTION,
    result_names=name_metadata,
    implied_results=_metadata,
    checks=[results_describe_the_source],
)


def alignment_is_a_power_of_two(op: Operation) -> None:
    if not is_power_of_two(op.attribute("alignment", IntegerAttr).value):
        raise op.error("alignment must be power of 2")


dialect.op(
    "assume_alignment",
    operands={"memref": MEMREF},
    results={"result": MEMREF},
    attributes={"alignment": integer_of(i32, "whose value is positive", lambda value: value > 0)},
    types=[same_type("memref", "result")],
    traits=[Trait.PURE],
    format="$memref `,` $alignment attr-dict `:` type($memref)",
    result_names="assume_align",
    checks=[alignment_is_a_power_of_two],
)


def has_an_operand(op: Operation) -> None:
    if not op.operands:
        raise op.error("expected at least one operand")


dialect.op(
    "distinct_objects",
    operands={"operands": variadic(MEMREF)},
    results={"results": variadic(MEMREF)},
    types=[derived_type("results", "operands", by=list)],
    traits=[Trait.PURE],
    format="$operands attr-dict `:` type($operands)",
    checks=[has_an_operand],
)
