"""Loads and stores: plain, masked, compressed, and through a vector of indices."""

from __future__ import annotations

from irtext.core.declarations.constraints import TypeConstraint, optional, variadic
from irtext.core.tree.operations import Operation
from irtext.core.values.memref import MemRefType
from irtext.core.values.types import ShapedType, VectorType, element_type_of
from irtext.dialects.common.formulas import same_as, tensors_among
from irtext.dialects.common.hints import ACCESS_HINTS, ALIGNMENT
from irtext.dialects.common.strides import (
    has_adjacent_elements,
)
from irtext.dialects.common.types import (
    ANY_MEMREF,
    ANY_VECTOR,
    I1,
    INDEX,
    INTEGER,
    MEMREF,
    RANKED_TENSOR,
    TENSOR,
    VECTOR,
    containing,
    such_that,
)
from irtext.dialects.vector.base import FIXED_VECTOR, MASK, check_index_count, dialect, masked_like

_ADDRESS = {"base": MEMREF, "indices": variadic(INDEX)}


def _payload(op: Operation) -> tuple[str, VectorType]:
    """The name and type of the vector that is loaded or stored."""
    assert op.definition
    name = "valueToStore" if "valueToStore" in op.definition.operands else "result"
    return name, op.type(name, VectorType)


def lanes_are_adjacent(op: Operation) -> None:
    base, (_, vector) = op.type("base", MemRefType), _payload(op)
    if vector.element_count == 1 and not vector.is_scalable:
        return
    if not has_adjacent_elements(base):
        raise op.error("most minor memref dim must have unit stride")


def memref_can_hold_the_vector(op: Operation) -> None:
    base, (name, vector) = op.type("base", MemRefType), _payload(op)
    is_load = name == "result"
    if base.rank < vector.rank:
        raise op.error(
            "destination memref has lower rank than the result vector"
            if is_load
            else "source memref has lower rank than the vector to store"
        )
    if isinstance(base.element_type, VectorType):
        if base.element_type is not vector:
            raise op.error(f"base memref and {name} vector types should match")
    elif base.element_type is not vector.element_type:
        raise op.error(f"base and {name} element type{'s' if is_load else ''} should match")


_PLAIN_RULES = [lanes_are_adjacent, memref_can_hold_the_vector, check_index_count]

dialect.op(
    "load",
    operands=_ADDRESS,
    results={"result": ANY_VECTOR},
    attributes=ACCESS_HINTS,
    format="$base `[` $indices `]` attr-dict `:` type($base) `,` type($result)",
    checks=_PLAIN_RULES,
)

dialect.op(
    "store",
    operands={"valueToStore": ANY_VECTOR, **_ADDRESS},
    attributes=ACCESS_HINTS,
    format="$valueToStore `,` $base `[` $indices `]` attr-dict"
    " `:` type($base) `,` type($valueToStore)",
    checks=_PLAIN_RULES,
)


def elements_match_the_base(op: Operation) -> None:
    name, vector = _payload(op)
    if vector.element_type is not element_type_of(op.type("base")):
        raise op.error(f"base and {name} element type should match")


def mask_has_the_shape(op: Operation) -> None:
    name, vector = _payload(op)
    if vector.shape != op.type("mask", VectorType).shape:
        raise op.error(f"expected {name} shape to match mask shape")


def mask_has_the_length(op: Operation) -> None:
    name, vector = _payload(op)
    if vector.shape[0] != op.type("mask", VectorType).shape[0]:
        raise op.error(f"expected {name} dim to match mask dim")


def pass_thru_is_like_the_result(op: Operation) -> None:
    if op.type("pass_thru") is not op.result.type:
        raise op.error("expected pass_thru of same type as result type")


_FIXED_MASK = such_that(
    containing(FIXED_VECTOR, I1).description,
    VectorType,
    lambda found: MASK.allows(found) and not found.is_scalable,
)

for load, store, mask, mask_fits in (
    ("maskedload", "maskedstore", MASK, mask_has_the_shape),
    ("expandload", "compressstore", _FIXED_MASK, mask_has_the_length),
):
    dialect.op(
        load,
        operands={**_ADDRESS, "mask": mask, "pass_thru": VECTOR},
        results={"result": VECTOR},
        attributes={"alignment": ALIGNMENT},
        format="$base `[` $indices `]` `,` $mask `,` $pass_thru attr-dict"
        " `:` type($base) `,` type($mask) `,` type($pass_thru) `into` type($result)",
        implied_results=same_as("pass_thru"),
        checks=[
            elements_match_the_base,
            check_index_count,
            mask_fits,
            pass_thru_is_like_the_result,
        ],
    )
    dialect.op(
        store,
        operands={**_ADDRESS, "mask": mask, "valueToStore": VECTOR},
        attributes={"alignment": ALIGNMENT},
        format="$base `[` $indices `]` `,` $mask `,` $valueToStore attr-dict"
        " `:` type($base) `,` type($mask) `,` type($valueToStore)",
        checks=[elements_match_the_base, check_index_count, mask_fits],
    )


def each_lane_has_an_address(op: Operation) -> None:
    check_index_count(op, "offsets")
    name, vector = _payload(op)
    for other in ("indices", "mask"):
        if vector.shape != op.type(other, VectorType).shape:
            raise op.error(f"expected {name} dim to match {other} dim")


_LANE_ADDRESSES = {
    "base": TypeConstraint(
        "Tensor or MemRef of any type values", (TENSOR | ANY_MEMREF).allows, kinds=(ShapedType,)
    ),
    "offsets": variadic(INDEX),
    "indices": containing(VECTOR, INTEGER | INDEX),
    "mask": MASK,
}

dialect.op(
    "gather",
    operands={**_LANE_ADDRESSES, "pass_thru": VECTOR},
    results={"result": VECTOR},
    attributes={"alignment": ALIGNMENT},
    traits=[masked_like("indices")],
    format="$base `[` $offsets `]` `[` $indices `]` `,` $mask `,` $pass_thru attr-dict"
    " `:` type($base) `,` type($indices) `,` type($mask) `,` type($pass_thru) `into` type($result)",
    implied_results=same_as("pass_thru"),
    checks=[elements_match_the_base, each_lane_has_an_address, pass_thru_is_like_the_result],
)

dialect.op(
    "scatter",
    operands={**_LANE_ADDRESSES, "valueToStore": VECTOR},
    results={"result": optional(RANKED_TENSOR)},
    attributes={"alignment": ALIGNMENT},
    format="$base `[` $offsets `]` `[` $indices `]` `,` $mask `,` $valueToStore attr-dict"
    " `:` type($base) `,` type($indices) `,` type($mask) `,` type($valueToStore)"
    " (`->` type($result)^)?",
    implied_results=tensors_among("base"),
    checks=[elements_match_the_base, each_lane_has_an_address],
)
