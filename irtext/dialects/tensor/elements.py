"""Ops that read and write a tensor at given coordinates."""

from itertools import pairwise

from irtext.core.declarations.constraints import variadic
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.core.values.types import Shape, TensorType
from irtext.dialects.common.attributes import DENSE_I64_ARRAY, FLAG
from irtext.dialects.common.constants import integers_in
from irtext.dialects.common.formulas import same_as, with_shape
from irtext.dialects.common.relations import element_type, same_type
from irtext.dialects.common.shaped import indexes, shape_of
from irtext.dialects.common.types import (
    ANY_TYPE,
    INDEX,
    RANKED_TENSOR,
    SIGNLESS_INTEGER_OR_INDEX,
    containing,
)
from irtext.dialects.tensor.base import dialect, quote_tensor

COORDINATES = containing(RANKED_TENSOR, SIGNLESS_INTEGER_OR_INDEX)

dialect.op(
    "extract",
    operands={"tensor": RANKED_TENSOR, "indices": variadic(INDEX)},
    results={"result": ANY_TYPE},
    types=[element_type("result", of="tensor")],
    traits=[Trait.PURE],
    format="$tensor `[` $indices `]` attr-dict `:` type($tensor)",
    result_names="extracted",
    checks=[indexes("tensor", "incorrect number of indices for extract_element")],
)

dialect.op(
    "insert",
    operands={"scalar": ANY_TYPE, "dest": RANKED_TENSOR, "indices": variadic(INDEX)},
    results={"result": RANKED_TENSOR},
    types=[same_type("dest", "result"), element_type("scalar", of="dest")],
    traits=[Trait.PURE],
    format="$scalar `into` $dest `[` $indices `]` attr-dict `:` type($dest)",
    result_names="inserted",
    checks=[indexes("dest", "incorrect number of indices")],
)


def _check_dims(op: Operation, name: str, whole: str) -> None:
    """The attribute `name` lists, in order, the dimensions of `whole` that have a coordinate."""
    dims, rank = integers_in(op, name), op.type(whole, TensorType).rank
    if not dims:
        raise op.error(f"{name} must be non-empty")
    if len(dims) > rank:
        raise op.error(f"{name} overflow {whole} rank")
    if shape_of(op.type("indices"))[-1:] != (len(dims),):
        raise op.error(f"{name} length must match the size of last dimension of indices")
    for dim in dims:
        if dim < 0:
            raise op.error(f"{name} value must be non-negative")
        if dim >= rank:
            raise op.error(f"{name} value must be smaller than {whole} rank")
    if any(first >= second for first, second in pairwise(dims)):
        raise op.error(f"{name} values must be strictly increasing")


def _shapes_of_parts(op: Operation, name: str, whole: str) -> tuple[Shape, Shape]:
    """A slice of `whole` for each coordinate, with and without its sizes of 1."""
    dims, sizes = set(integers_in(op, name)), list(enumerate(shape_of(op.type(whole))))
    batch = shape_of(op.type("indices"))[:-1]
    full = batch + tuple(1 if dim in dims else size for dim, size in sizes)
    return full, batch + tuple(size for dim, size in sizes if dim not in dims)


def _check_parts(op: Operation, name: str, whole: str, parts: str) -> None:
    tensor, found = op.type(whole, TensorType), op.type(parts, TensorType)
    full, reduced = _shapes_of_parts(op, name, whole)
    contents = tensor.element_type, tensor.encoding
    if found.shape not in (full, reduced) or (found.element_type, found.encoding) != contents:
        raise op.error(
            f"{parts} type mismatch: expected {quote_tensor(full, *contents)} or its rank-reduced "
            f"variant {quote_tensor(reduced, *contents)} (got: '{found}')"
        )


def result_holds_the_gathered_slices(op: Operation) -> None:
    _check_dims(op, "gather_dims", "source")
    _check_parts(op, "gather_dims", "source", "result")


dialect.op(
    "gather",
    operands={"source": RANKED_TENSOR, "indices": COORDINATES},
    results={"result": RANKED_TENSOR},
    attributes={"gather_dims": DENSE_I64_ARRAY, "unique": FLAG},
    traits=[Trait.PURE],
    format="$source `[` $indices `]` `gather_dims` `(` $gather_dims `)` (`unique` $unique^)? "
    "attr-dict `:` functional-type(operands, results)",
    result_names="gather",
    implied_results=lambda op: with_shape(
        op.type("source"), _shapes_of_parts(op, "gather_dims", "source")[0]
    ),
    checks=[result_holds_the_gathered_slices],
)


def source_holds_distinct_slices(op: Operation) -> None:
    _check_dims(op, "scatter_dims", "dest")
    if "unique" not in op.attributes:
        raise op.error("requires 'unique' attribute to be set")
    _check_parts(op, "scatter_dims", "dest", "source")


dialect.op(
    "scatter",
    operands={"source": RANKED_TENSOR, "dest": RANKED_TENSOR, "indices": COORDINATES},
    results={"result": RANKED_TENSOR},
    attributes={"scatter_dims": DENSE_I64_ARRAY, "unique": FLAG},
    traits=[Trait.PURE],
    format="$source `into` $dest `[` $indices `]` `scatter_dims` `(` $scatter_dims `)` "
    "(`unique` $unique^)? attr-dict `:` functional-type(operands, results)",
    result_names="scatter",
    implied_results=same_as("dest"),
    checks=[source_holds_distinct_slices],
)
