"""Ops that combine the lanes of one vector, and `vector.fma`."""

from __future__ import annotations

from irtext.core.declarations.constraints import optional
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.core.values.attributes import IntegerAttr
from irtext.core.values.types import VectorType, element_type_of
from irtext.dialects.common.attributes import BOOL_ATTR, DENSE_I64_ARRAY, I64_ATTR
from irtext.dialects.common.constants import integers_in
from irtext.dialects.common.fastmath import FASTMATH_ATTR, FASTMATH_CLAUSE
from irtext.dialects.common.formulas import element_of_first_operand
from irtext.dialects.common.relations import same_type
from irtext.dialects.common.rules import same_elements
from irtext.dialects.common.types import ANY_TYPE, ANY_VECTOR, FLOAT, VECTOR, containing
from irtext.dialects.vector.base import (
    KIND,
    axes_of,
    can_combine,
    dialect,
    kind_of,
    masked_like,
    vector_or_scalar,
)


def reduces_one_dimension(op: Operation) -> None:
    rank = op.type("vector", VectorType).rank
    if rank > 1:
        hint = "vector.multi_reduction takes any rank"
        raise op.error(f"unsupported reduction rank: {rank}", hint=hint)
    if not can_combine(op, op.result.type):
        raise op.error(f"unsupported reduction type '{op.result.type}' for kind '{kind_of(op)}'")


dialect.op(
    "reduction",
    operands={"vector": ANY_VECTOR, "acc": optional(ANY_TYPE)},
    results={"dest": ANY_TYPE},
    attributes={"kind": KIND.constraint, "fastmath": FASTMATH_ATTR},
    types=[same_type("dest", "acc")],
    traits=[masked_like("vector"), Trait.PURE],
    format=f"$kind `,` $vector (`,` $acc^)? {FASTMATH_CLAUSE} attr-dict"
    " `:` type($vector) `into` type($dest)",
    implied_results=element_of_first_operand,
    checks=[same_elements("vector", "dest", "source operand and result"), reduces_one_dimension],
)


def keeps_the_other_dimensions(op: Operation) -> None:
    source = op.type("source", VectorType)
    reduced = integers_in(op, "reduction_dims")
    kept = [axis for dim, axis in enumerate(axes_of(source)) if dim not in reduced]
    expected = vector_or_scalar(kept, source.element_type)
    if op.result.type is not expected:
        raise op.error(
            f"destination type '{op.result.type}' is incompatible with source type '{source}'",
            hint=f"expected {expected}",
        )


dialect.op(
    "multi_reduction",
    operands={"source": VECTOR, "acc": ANY_TYPE},
    results={"dest": ANY_TYPE},
    attributes={"kind": KIND.constraint, "reduction_dims": DENSE_I64_ARRAY},
    types=[same_type("dest", "acc")],
    traits=[masked_like("source"), Trait.PURE],
    format="$kind `,` $source `,` $acc attr-dict $reduction_dims"
    " `:` type($source) `to` type($dest)",
    checks=[
        same_elements("source", "dest", "source operand and result"),
        keeps_the_other_dimensions,
    ],
)


def starts_from_one_slice(op: Operation) -> None:
    """The initial value has the source's shape without the dimension that is scanned."""
    source, initial = op.type("source", VectorType), op.type("initial_value", VectorType)
    scanned = op.attribute("reduction_dim", IntegerAttr).value
    if scanned >= source.rank:
        raise op.error(f"reduction dimension {scanned} has to be less than {source.rank}")
    if initial.rank != source.rank - 1:
        raise op.error(f"initial value rank {initial.rank} has to be equal to {source.rank - 1}")
    if list(initial.shape) != [size for dim, size in enumerate(source.shape) if dim != scanned]:
        raise op.error("incompatible input/initial value shapes")


def scan_can_combine(op: Operation) -> None:
    element = element_type_of(op.type("dest"))
    if not can_combine(op, element):
        raise op.error(f"unsupported reduction type '{element}' for kind '{kind_of(op)}'")


dialect.op(
    "scan",
    operands={"source": VECTOR, "initial_value": ANY_VECTOR},
    results={"dest": VECTOR, "accumulated_value": ANY_VECTOR},
    attributes={"kind": KIND.constraint, "reduction_dim": I64_ATTR, "inclusive": BOOL_ATTR},
    types=[same_type("source", "dest"), same_type("initial_value", "accumulated_value")],
    traits=[Trait.PURE],
    format="$kind `,` $source `,` $initial_value attr-dict"
    " `:` type($source) `,` type($initial_value)",
    checks=[starts_from_one_slice, scan_can_combine],
)

_FLOATS = containing(ANY_VECTOR, FLOAT)

dialect.op(
    "fma",
    operands={"lhs": _FLOATS, "rhs": _FLOATS, "acc": _FLOATS},
    results={"result": _FLOATS},
    types=[same_type("lhs", "rhs", "acc", "result")],
    traits=[Trait.PURE],
    format="$lhs `,` $rhs `,` $acc attr-dict `:` type($lhs)",
)
