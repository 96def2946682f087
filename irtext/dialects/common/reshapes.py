"""The ops that give the elements of a tensor or a memref another shape."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from irtext.core.declarations.constraints import TypeConstraint, variadic
from irtext.core.declarations.definition import Check
from irtext.core.declarations.dialect import Dialect
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.core.values.nodes import Type
from irtext.core.values.types import RankedType, Shape, element_type_of
from irtext.dialects.common.attributes import DENSE_I64_ARRAY, I64_ARRAY_ATTR, array_of
from irtext.dialects.common.formulas import ranked_by
from irtext.dialects.common.index_lists import static_entries
from irtext.dialects.common.shaped import shape_of
from irtext.dialects.common.strides import product
from irtext.dialects.common.types import INDEX

_REASSOCIATION = array_of("Array of 64-bit integer array attributes", I64_ARRAY_ATTR)
Typing = Callable[[Operation, Shape], Type | None]
"""Gives the type of a result that has this shape."""


def declare_expand_shape(
    dialect: Dialect, container: TypeConstraint, result_name: str, typed: Typing, *checks: Check
) -> None:
    dialect.op(
        "expand_shape",
        operands={"src": container, "output_shape": variadic(INDEX)},
        results={"result": container},
        attributes={"reassociation": _REASSOCIATION, "static_output_shape": DENSE_I64_ARRAY},
        traits=[Trait.PURE],
        format="$src $reassociation "
        "`output_shape` custom<DynamicIndexList>($output_shape, $static_output_shape) "
        "attr-dict `:` type($src) `into` type($result)",
        result_names=result_name,
        implied_results=lambda op: typed(op, static_entries(op, "static_output_shape")),
        checks=checks,
    )


def declare_collapse_shape(
    dialect: Dialect, container: TypeConstraint, result_name: str, typed: Typing, *checks: Check
) -> None:
    dialect.op(
        "collapse_shape",
        operands={"src": container},
        results={"result": container},
        attributes={"reassociation": _REASSOCIATION},
        traits=[Trait.PURE],
        format="$src $reassociation attr-dict `:` type($src) `into` type($result)",
        result_names=result_name,
        implied_results=lambda op: typed(op, collapsed_shape(op, op.type("src"))),
        checks=checks,
    )


def reassociation_of(op: Operation) -> list[list[int]]:
    """For each collapsed dimension, the expanded ones that it stands for."""
    groups: Any = op.attributes["reassociation"]
    return [[dim.value for dim in group] for group in groups]


def collapsed_shape(op: Operation, expanded: Type) -> Shape:
    groups = [[shape_of(expanded)[dim] for dim in group] for group in reassociation_of(op)]
    return tuple(None if None in group else product(group) for group in groups)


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
    dialect: Dialect, container: TypeConstraint, shape: TypeConstraint, check: Check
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
        operands={"source": container, "shape": shape},
        results={"result": container},
        traits=[Trait.PURE] if noun == "tensor" else [],  # a memref's shape is read from memory
        format="$source `(` $shape `)` attr-dict `:` functional-type(operands, results)",
        result_names="reshape",
        implied_results=ranked_by("shape") if noun == "tensor" else None,
        checks=[elements_keep_their_type, check, shape_has_the_result_rank],
    )
