"""Ops that ask for a tensor's shape, or give its elements another type or shape."""

from attrs import evolve

from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.core.values.nodes import Type
from irtext.core.values.types import (
    FloatType,
    IntegerType,
    Shape,
    ShapedType,
    TensorType,
    element_type_of,
)
from irtext.dialects.common.reshapes import (
    check_output_shape,
    declare_collapse_shape,
    declare_expand_shape,
    declare_reshape,
    reassociation_of,
)
from irtext.dialects.common.rules import shapes_agree
from irtext.dialects.common.shaped import declare_cast, declare_dim, shape_of
from irtext.dialects.common.strides import product
from irtext.dialects.common.types import (
    FLOAT,
    INDEX,
    RANKED_TENSOR,
    SIGNLESS_INTEGER_OR_INDEX,
    TENSOR,
    containing,
    instance_of,
)
from irtext.dialects.tensor.base import dialect, quote_tensor

ANY_INTEGER = instance_of("signless integer or unsigned integer or signed integer", IntegerType)

declare_dim(dialect, TENSOR, "non-0-ranked or unranked tensor")

dialect.op(
    "rank",
    operands={"tensor": TENSOR},
    results={"result": INDEX},
    traits=[Trait.PURE],
    format="$tensor attr-dict `:` type($tensor)",
    result_names="rank",
)


def can_cast(source: ShapedType, dest: ShapedType) -> bool:
    return source.element_type is dest.element_type and shapes_agree([source, dest])


def can_bitcast(source: ShapedType, dest: ShapedType) -> bool:
    old, new = source.element_type, dest.element_type
    widths = {each.width for each in (old, new) if isinstance(each, IntegerType | FloatType)}
    return len(widths) < 2 and shapes_agree([source, dest])


declare_cast(dialect, "cast", TENSOR, can_cast, "cast")
declare_cast(dialect, "bitcast", containing(TENSOR, ANY_INTEGER | FLOAT), can_bitcast)


def element_count_is_kept(op: Operation) -> None:
    types = op.type("source"), op.result.type
    counts = {each.element_count for each in types if isinstance(each, TensorType)}
    if len(counts - {None}) > 1:
        raise op.error("source and destination tensor should have the same number of elements")


declare_reshape(
    dialect, TENSOR, containing(TENSOR, SIGNLESS_INTEGER_OR_INDEX, rank=1), element_count_is_kept
)


def _check_groups(op: Operation, expanded: Type, collapsed: Type) -> None:
    """Each collapsed dimension has a group, and the groups count through the expanded ones."""
    groups = reassociation_of(op)
    if not all(groups):
        raise op.error("reassociation indices must not be empty")
    high, low = len(shape_of(expanded)), len(shape_of(collapsed))
    if high < low:
        raise op.error(
            f"expected the expanded type, '{expanded}' to have a higher (or same) rank "
            f"than the collapsed type, '{collapsed}'."
        )
    if low != len(groups):
        raise op.error(
            f"expected collapsed rank ({low}) to equal the number of reassociation maps "
            f"({len(groups)})."
        )
    covered = 1 + max((dim for group in groups for dim in group), default=0)
    if groups and covered != high:
        raise op.error(
            "expected reassociation map #0 to have size equal to the expanded rank "
            f"({high}), but it is  {covered}."
        )
    start = 0
    for position, group in enumerate(groups):
        if group != list(range(start, start + len(group))):
            raise op.error(f"expected reassociation map #{position} to be valid and contiguous.")
        start += len(group)


def _check_collapsed_type(op: Operation, expanded: Type, collapsed: Type) -> None:
    groups = [[shape_of(expanded)[dim] for dim in group] for group in reassociation_of(op)]
    for dim, (sizes, size) in enumerate(zip(groups, shape_of(collapsed), strict=True)):
        if None in sizes and size is not None:
            raise op.error(
                f"expected dimension {dim} of collapsed type to be dynamic since one or more of "
                "the corresponding dimensions in the expanded type is dynamic"
            )
        if None not in sizes and size != product(sizes):
            raise op.error(
                f"expected dimension {dim} of collapsed type to be static value of {product(sizes)}"
            )
    element = element_type_of(expanded)
    if element_type_of(collapsed) is not element:
        expected = quote_tensor(shape_of(collapsed), element)
        raise op.error(f"expected collapsed type to be {expected}, but got '{collapsed}'")


def result_expands_the_source(op: Operation) -> None:
    check_output_shape(op, "dims")
    _check_groups(op, op.result.type, op.type("src"))
    _check_collapsed_type(op, op.result.type, op.type("src"))


def result_collapses_the_source(op: Operation) -> None:
    _check_groups(op, op.type("src"), op.result.type)
    _check_collapsed_type(op, op.type("src"), op.result.type)


def _plain_tensor(op: Operation, shape: Shape) -> Type:
    return TensorType(shape, element_type_of(op.type("src")))


_RANKED = evolve(RANKED_TENSOR, kinds=TENSOR.kinds)
declare_expand_shape(dialect, _RANKED, "expanded", _plain_tensor, result_expands_the_source)
declare_collapse_shape(dialect, TENSOR, "collapsed", _plain_tensor, result_collapses_the_source)
