"""What the ops on tensors and the ops on memrefs have in common."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any

from attrs import evolve

from irtext.core.declarations.constraints import TypeConstraint
from irtext.core.declarations.definition import Check, Formula
from irtext.core.declarations.dialect import Dialect
from irtext.core.interfaces import EFFECTS_IF, Listed, Trait
from irtext.core.tree.operations import Operation
from irtext.core.values.nodes import Type
from irtext.core.values.types import RankedType, Shape
from irtext.dialects.common.constants import unsigned
from irtext.dialects.common.formulas import with_shape
from irtext.dialects.common.interfaces import SIZE_QUERY
from irtext.dialects.common.strides import plus
from irtext.dialects.common.types import ANY_MEMREF, INDEX

ACCESSES_ITS_MEMREFS = EFFECTS_IF(lambda op: any(map(ANY_MEMREF.allows, op.operand_types)))
"""The effects of an op that works on tensors or on buffers."""


def shape_of(type_: Type) -> Shape:
    """Where mlir-opt takes a shape without asking for a rank, an unranked type has no sizes."""
    return type_.shape if isinstance(type_, RankedType) else ()


def concatenated_shape(op: Operation, along: int) -> Shape:
    """The operands' sizes, which add up along one dimension."""
    columns = list(zip(*map(shape_of, op.operand_types), strict=False))
    shape = [next((size for size in sizes if size is not None), None) for sizes in columns]
    shape[along] = reduce(plus, columns[along])
    return tuple(shape)


def concatenated_along(name: str) -> Formula:
    return lambda op: with_shape(op.operands[0].type, concatenated_shape(op, unsigned(op, name)))


def check_dynamic_sizes(op: Operation, count: int) -> None:
    """There are as many size operands as the result's type has `?`s."""
    expected = shape_of(op.result.type).count(None)
    if count != expected:
        raise op.error(f"incorrect number of dynamic sizes, has {count}, expected {expected}")


def sized_by(operands: str) -> Check:
    return lambda op: check_dynamic_sizes(op, len(op.values(operands)))


def indexes(container: str, message: str, indices: str = "indices") -> Check:
    """There is an index for each dimension. `message` may mention `{rank}` and `{count}`."""

    def check(op: Operation) -> None:
        type_ = op.type(container, RankedType)
        count = len(op.values(indices))
        if count != type_.rank:
            hint = f"'{type_}' has rank {type_.rank}"
            raise op.error(message.format(rank=type_.rank, count=count), hint=hint)

    return check


def declare_cast(
    dialect: Dialect,
    name: str,
    container: TypeConstraint,
    is_allowed: Callable[[Any, Any], bool],
    result_name: str | None = None,
    traits: Sequence[Listed] = (),
) -> None:
    """`is_allowed` gets the two types, both of which meet `container`."""

    def types_are_compatible(op: Operation) -> None:
        source, dest = op.operands[0].type, op.result.type
        if not is_allowed(source, dest):
            raise op.error(
                f"operand type '{source}' and result type '{dest}' are cast incompatible"
            )

    dialect.op(
        name,
        operands={"source": container},
        results={"dest": container},
        traits=[Trait.PURE, *traits],
        format="$source attr-dict `:` type($source) `to` type($dest)",
        result_names=result_name,
        checks=[types_are_compatible],
    )


def declare_dim(dialect: Dialect, container: TypeConstraint, description: str) -> None:
    def has_dimensions(type_: Type) -> object:
        return container.allows(type_) and not (isinstance(type_, RankedType) and type_.rank == 0)

    dialect.op(
        "dim",
        operands={
            "source": evolve(container, description=description, allows=has_dimensions),
            "index": INDEX,
        },
        results={"result": INDEX},
        traits=[Trait.PURE, SIZE_QUERY],
        format="attr-dict $source `,` $index `:` type($source)",
        result_names="dim",
    )
