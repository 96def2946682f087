"""What the ops on tensors and the ops on memrefs have in common."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from irtext.dialects.common.attributes import DENSE_I64_ARRAY, I64_ARRAY_ATTR, array_of
from irtext.dialects.common.index_lists import static_entries
from irtext.dialects.common.types import INDEX
from irtext.ir.constraints import TypeConstraint, variadic
from irtext.ir.definition import Check, Trait
from irtext.ir.nodes import Type
from irtext.ir.operations import Operation
from irtext.ir.registry import Dialect
from irtext.ir.types import RankedType, Shape, element_type_of

INDICES = variadic(INDEX)

_REASSOCIATION = array_of("Array of 64-bit integer array attributes", I64_ARRAY_ATTR)


def shape_of(type_: Type) -> Shape:
    """Where mlir-opt takes a shape without asking for a rank, an unranked type has no sizes."""
    return type_.shape if isinstance(type_, RankedType) else ()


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
    kind: TypeConstraint,
    is_allowed: Callable[[Any, Any], bool],
    result_name: str | None = None,
) -> None:
    """`is_allowed` gets the two types, both of that `kind`."""

    def types_are_compatible(op: Operation) -> None:
        source, dest = op.operands[0].type, op.result.type
        if not is_allowed(source, dest):
            raise op.error(
                f"operand type '{source}' and result type '{dest}' are cast incompatible"
            )

    dialect.op(
        name,
        operands={"source": kind},
        results={"dest": kind},
        traits=[Trait.PURE],
        format="$source attr-dict `:` type($source) `to` type($dest)",
        result_names=result_name,
        checks=[types_are_compatible],
    )


def declare_dim(dialect: Dialect, kind: TypeConstraint, description: str) -> None:
    def has_dimensions(type_: Type) -> object:
        return kind.allows(type_) and not (isinstance(type_, RankedType) and type_.rank == 0)

    dialect.op(
        "dim",
        operands={"source": TypeConstraint(description, has_dimensions), "index": INDEX},
        results={"result": INDEX},
        traits=[Trait.PURE],
        format="attr-dict $source `,` $index `:` type($source)",
        result_names="dim",
    )


def declare_expand_shape(
    dialect: Dialect, kind: TypeConstraint, result_name: str, *checks: Check
) -> None:
    dialect.op(
        "expand_shape",
        operands={"src": kind, "output_shape": INDICES},
        results={"result": kind},
        attributes={"reassociation": _REASSOCIATION, "static_output_shape": DENSE_I64_ARRAY},
        traits=[Trait.PURE],
        format="$src $reassociation "
        "`output_shape` custom<DynamicIndexList>($output_shape, $static_output_shape) "
        "attr-dict `:` type($src) `into` type($result)",
        result_names=result_name,
        checks=checks,
    )


def declare_collapse_shape(
    dialect: Dialect, kind: TypeConstraint, result_name: str, *checks: Check
) -> None:
    dialect.op(
        "collapse_shape",
        operands={"src": kind},
        results={"result": kind},
        attributes={"reassociation": _REASSOCIATION},
        traits=[Trait.PURE],
        format="$src $reassociation attr-dict `:` type($src) `into` type($result)",
        result_names=result_name,
        checks=checks,
    )


def reassociation_of(op: Operation) -> list[list[int]]:
    """For each collapsed dimension, the expanded ones that it stands for."""
    groups: Any = op.attributes["reassociation"]
    return [[dim.value for dim in group] for group in groups]


def check_output_shape(op: Operation, noun: str) -> None:
    """An `expand_shape` lists every size of its result. `noun` is what the message calls them."""
    sizes, rank = static_entries(op, "static_output_shape"), len(shape_of(op.result.type))
    if len(sizes) != rank:
        raise op.error(
            f"expected number of static shape {noun} to be equal to the output rank ({rank}) "
            f"but found {len(sizes)} inputs instead"
        )
    count = len(op.values("output_shape"))
    if sizes.count(None) != count:
        raise op.error(
            "mismatch in dynamic dims in output_shape and static_output_shape: static_output_shape "
            f"has {sizes.count(None)} dynamic dims while output_shape has {count} values"
        )


def declare_reshape(
    dialect: Dialect, kind: TypeConstraint, shape: TypeConstraint, check: Check
) -> None:
    """`check` is the dialect's own rule; the others are the same for tensors and memrefs."""
    noun = dialect.name

    def elements_keep_their_type(op: Operation) -> None:
        if element_type_of(op.type("source")) is not element_type_of(op.result.type):
            raise op.error(
                f"element types of source and destination {noun} types should be the same"
            )

    def shape_has_the_result_rank(op: Operation) -> None:
        (length,), result = shape_of(op.type("shape")), op.result.type
        if not isinstance(result, RankedType):
            return
        if length is None:
            raise op.error(
                "cannot use shape operand with dynamic length to reshape to "
                f"statically-ranked {noun} type"
            )
        if length != result.rank:
            raise op.error(f"length of shape operand differs from the result's {noun} rank")

    dialect.op(
        "reshape",
        operands={"source": kind, "shape": shape},
        results={"result": kind},
        traits=[Trait.PURE],
        format="$source `(` $shape `)` attr-dict `:` functional-type(operands, results)",
        result_names="reshape",
        checks=[elements_keep_their_type, check, shape_has_the_result_rank],
    )
