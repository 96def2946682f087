"""Ops that make a vector from its elements, or take elements out and put them in."""

from __future__ import annotations

from math import prod

from irtext.core.declarations.constraints import variadic
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.core.values.nodes import Type
from irtext.core.values.types import VectorType
from irtext.diagnostics import Error
from irtext.dialects.common.attributes import DENSE_I64_ARRAY
from irtext.dialects.common.index_lists import static_entries
from irtext.dialects.common.relations import derived_type, element_type, same_type
from irtext.dialects.common.rules import each_element_has_an_operand, not_as_inferred, same_elements
from irtext.dialects.common.types import ANY_TYPE, ANY_VECTOR, INDEX, VECTOR, containing
from irtext.dialects.vector.base import (
    FIXED_VECTOR,
    POISON_INDEX,
    axes_of,
    dialect,
    vector_or_scalar,
)

MAX_SCALARS = 2**20
"""`vector.to_elements` has a result for each element, so a short text could fill the memory."""

_POSITION = "custom<DynamicIndexList>($dynamic_position, $static_position)"


def _rank(op: Operation, name: str) -> int:
    """That of a vector, which may not be 0, or else 0 for a scalar."""
    type_ = op.type(name)
    if isinstance(type_, VectorType) and not type_.rank:
        role = "result type" if name == "result" else "source operand"
        raise op.error(f"expected a scalar instead of a 0-d vector as the {role}")
    return type_.rank if isinstance(type_, VectorType) else 0


def _check_position(op: Operation, vector: VectorType, noun: str) -> None:
    position = static_entries(op, "static_position")
    if position.count(None) != len(op.values("dynamic_position")):
        raise op.error("mismatch between dynamic and static positions")
    if len(position) > vector.rank:
        raise op.error(f"expected position attribute of rank no greater than {noun} rank")
    for number, (entry, size) in enumerate(zip(position, vector.shape, strict=False), 1):
        if entry is not None and not POISON_INDEX <= entry < size:
            raise op.error(
                f"expected position attribute #{number} to be a non-negative integer smaller "
                f"than the corresponding {noun} dimension or poison (-1)"
            )


def extracts_from_within(op: Operation) -> None:
    _rank(op, "result")
    _check_position(op, op.type("source", VectorType), "vector")


def _remainder(op: Operation) -> Type:
    source = op.type("source", VectorType)
    remaining = axes_of(source)[len(static_entries(op, "static_position")) :]
    return vector_or_scalar(remaining, source.element_type)


def result_is_what_remains(op: Operation) -> None:
    """A scalar and a vector of one element may stand for each other."""
    found, expected = op.result.type, _remainder(op)
    if found is not expected and not _wraps(found, expected) and not _wraps(expected, found):
        raise not_as_inferred(op, expected)


def _wraps(vector: Type, scalar: Type) -> bool:
    return isinstance(vector, VectorType) and vector.shape == (1,) and vector.element_type is scalar


dialect.op(
    "extract",
    operands={"source": ANY_VECTOR, "dynamic_position": variadic(INDEX)},
    results={"result": ANY_TYPE},
    attributes={"static_position": DENSE_I64_ARRAY},
    traits=[Trait.PURE],
    format=f"$source `` {_POSITION} attr-dict `:` type($result) `from` type($source)",
    implied_results=_remainder,
    checks=[
        same_elements("source", "result", "operand and result"),
        extracts_from_within,
        result_is_what_remains,
    ],
)


def inserts_within(op: Operation) -> None:
    dest, rank = op.type("dest", VectorType), _rank(op, "valueToStore")
    _check_position(op, dest, "dest vector")
    if len(static_entries(op, "static_position")) + rank != dest.rank:
        what = "+ source rank to match" if rank else "to match the"
        raise op.error(f"expected position attribute rank {what} dest vector rank")


dialect.op(
    "insert",
    operands={"valueToStore": ANY_TYPE, "dest": ANY_VECTOR, "dynamic_position": variadic(INDEX)},
    results={"result": ANY_VECTOR},
    attributes={"static_position": DENSE_I64_ARRAY},
    types=[same_type("dest", "result")],
    traits=[Trait.PURE],
    format=f"$valueToStore `,` $dest {_POSITION} attr-dict"
    " `:` type($valueToStore) `into` type($dest)",
    checks=[same_elements("valueToStore", "result", "source operand and result"), inserts_within],
)


def _scalars(vector: VectorType) -> list[Type]:
    count = prod(vector.shape)
    if count > MAX_SCALARS:
        raise Error(f"'{vector}' has more than the limit of {MAX_SCALARS} separate elements")
    return [vector.element_type] * count


dialect.op(
    "to_elements",
    operands={"source": ANY_VECTOR},
    results={"elements": variadic(ANY_TYPE)},
    types=[derived_type("elements", "source", by=_scalars)],
    traits=[Trait.PURE],
    format="$source attr-dict `:` type($source)",
)


dialect.op(
    "from_elements",
    operands={"elements": variadic(ANY_TYPE)},
    results={"dest": FIXED_VECTOR},
    types=[element_type("elements", of="dest")],
    traits=[Trait.PURE],
    format="$elements attr-dict `:` type($dest)",
    implied_results=lambda op: VectorType([len(op.operands)], op.operands[0].type),
    checks=[each_element_has_an_operand],
)

dialect.op(
    "step",
    results={"result": containing(VECTOR, INDEX, rank=1)},
    traits=[Trait.PURE],
    format="attr-dict `:` type($result)",
)

dialect.op(
    "vscale", results={"res": INDEX}, traits=[Trait.PURE], format="attr-dict", result_names="vscale"
)
