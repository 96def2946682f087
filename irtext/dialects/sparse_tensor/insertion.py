"""The steps by which generated code fills a sparse tensor: append, expand, compress and sort."""

from irtext.core.declarations.constraints import optional, variadic
from irtext.core.tree.operations import Operation
from irtext.core.values.affine import AffineMap
from irtext.core.values.attributes import IntegerAttr
from irtext.core.values.memref import MemRefType
from irtext.core.values.nodes import Type
from irtext.core.values.types import RankedType, i1, index
from irtext.dialects.common.attributes import AFFINE_MAP_ATTR, FLAG, INDEX_ATTR
from irtext.dialects.common.constants import constant_integer
from irtext.dialects.common.relations import same_type
from irtext.dialects.common.strides import is_strided
from irtext.dialects.common.types import (
    ANY_TYPE,
    FLAT_MEMREF,
    I1,
    INDEX,
    INTEGER,
    MEMREF,
    TENSOR,
    checked_late,
    containing,
    such_that,
)
from irtext.dialects.sparse_tensor.attributes import SORT_ALGORITHM
from irtext.dialects.sparse_tensor.base import SPARSE_TENSOR, dialect, sparse_type

_STRIDED_ARRAY = such_that(
    "strided memref of any type values of rank 1",
    MemRefType,
    lambda found: found.rank == 1 and is_strided(found),
)
_EXPANSION = {
    "values": checked_late(_STRIDED_ARRAY),
    "filled": containing(MEMREF, I1, rank=1),
    "added": containing(MEMREF, INDEX, rank=1),
    "count": INDEX,
}
_EXPANSION_TYPES = "type($values) `,` type($filled) `,` type($added)"


def value_fits_the_buffer(op: Operation) -> None:
    if op.type("value") is not op.type("inBuffer", MemRefType).element_type:
        raise op.error("failed to verify that value type matches element type of inBuffer")


def count_is_positive(op: Operation) -> None:
    for count in map(constant_integer, op.values("n")):
        if count is not None and count < 1:
            raise op.error("n must be not less than 1")


def coordinates_reach_the_last_level(op: Operation) -> None:
    expected = sparse_type(op, "tensor")[1].lvl_rank - 1
    if len(op.values("lvlCoords")) != expected:
        hint = f"expected {expected}, one for each level but the last"
        raise op.error("incorrect number of coordinates", hint=hint)


def keys_are_permuted(op: Operation) -> None:
    order = op.attribute("perm_map", AffineMap)
    if not order.dim_count:
        raise op.error("Expected rank(perm_map) > 1, got 0", named=False)
    if not order.is_permutation:
        raise op.error(f"Expected a permutation map, got {order.body}", named=False)


def buffers_hold_all_entries(op: Operation) -> None:
    count = constant_integer(op.value("n"))
    if count is None:
        return
    carried = op.attribute("ny", IntegerAttr).value if "ny" in op.attributes else 0
    width = op.attribute("perm_map", AffineMap).dim_count + carried
    for name, rule, least in (
        ("xy", "dimension(xy) >= n * (rank(perm_map) + ny)", count * width),
        ("ys", "dimension(y) >= n", count),
    ):
        for buffer in op.types(name):
            size = buffer.shape[0] if isinstance(buffer, MemRefType) else None
            if size is not None and size < least:
                raise op.error(f"Expected {rule} got {size} < {least}", named=False)


dialect.op(
    "push_back",
    operands={
        "curSize": INDEX,
        "inBuffer": FLAT_MEMREF,
        "value": ANY_TYPE,
        "n": optional(INDEX),
    },
    attributes={"inbounds": FLAG},
    results={"outBuffer": FLAT_MEMREF, "newSize": INDEX},
    types=[same_type("inBuffer", "outBuffer")],
    format="""(`inbounds` $inbounds^)? $curSize `,` $inBuffer `,` $value (`,` $n^)? attr-dict
        `:` type($curSize) `,` type($inBuffer) `,` type($value) (`,` type($n)^)?""",
    checks=[value_fits_the_buffer],
    context_checks=[count_is_positive],
)


def _expanded(op: Operation) -> list[Type]:
    elements = (op.type("tensor", RankedType).element_type, i1, index)
    return [*(MemRefType([None], element) for element in elements), index]


dialect.op(
    "expand",
    operands={"tensor": SPARSE_TENSOR},
    results=_EXPANSION,
    format=f"$tensor attr-dict `:` type($tensor) `to` {_EXPANSION_TYPES}",
    implied_results=_expanded,
)
dialect.op(
    "compress",
    operands={**_EXPANSION, "tensor": SPARSE_TENSOR, "lvlCoords": variadic(INDEX)},
    results={"result": SPARSE_TENSOR},
    types=[same_type("tensor", "result")],
    format=f"""$values `,` $filled `,` $added `,` $count `into` $tensor `[` $lvlCoords `]`
        attr-dict `:` {_EXPANSION_TYPES} `,` type($tensor)""",
    checks=[coordinates_reach_the_last_level],
)
dialect.op(
    "load",
    operands={"tensor": SPARSE_TENSOR},
    attributes={"hasInserts": FLAG},
    results={"result": TENSOR},
    types=[same_type("tensor", "result")],
    format="$tensor (`hasInserts` $hasInserts^)? attr-dict `:` type($tensor)",
)
dialect.op(
    "sort",
    operands={
        "n": INDEX,
        "xy": containing(MEMREF, INTEGER | INDEX, rank=1),
        "ys": variadic(FLAT_MEMREF),
    },
    attributes={
        "perm_map": AFFINE_MAP_ATTR,
        "ny": optional(INDEX_ATTR),
        "algorithm": SORT_ALGORITHM,
    },
    format="""$algorithm $n `,` $xy (`jointly` $ys^)? attr-dict
        `:` type($xy) (`jointly` type($ys)^)?""",
    checks=[keys_are_permuted],
    context_checks=[buffers_hold_all_entries],
)
