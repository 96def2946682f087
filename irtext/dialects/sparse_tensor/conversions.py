"""Ops that read, write, convert and ask about whole sparse tensors."""

from attrs import evolve

from irtext.core.declarations.constraints import TypeConstraint, variadic
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.core.values.affine import AffineMap
from irtext.core.values.nodes import Type
from irtext.core.values.types import Shape, TensorType, index
from irtext.dialects.common.attributes import INDEX_ATTR
from irtext.dialects.common.constants import constant_integer, unsigned
from irtext.dialects.common.enums import EnumAttr
from irtext.dialects.common.shaped import concatenated_along
from irtext.dialects.common.types import ANY_TYPE, I1, INDEX, RANKED_TENSOR
from irtext.dialects.sparse_tensor.attributes import (
    DIMENSION,
    DIRECTION,
    ENCODING,
    SORT_ALGORITHM,
)
from irtext.dialects.sparse_tensor.base import SPARSE_TENSOR, check_level, dialect, sparse_type
from irtext.sparse.encoding import Encoding, encoding_of


def _is_slice(type_: Type) -> bool:
    encoding = encoding_of(type_)
    return encoding is not None and bool(encoding.dim_slices)


def _storage_types(tensor: TensorType, encoding: Encoding) -> tuple[Type, ...]:
    return encoding.pos_type, encoding.crd_type, tensor.element_type


def conversion_keeps_the_shape(op: Operation) -> None:
    source, dest = op.type("source", TensorType), op.type("dest", TensorType)
    if source.rank != dest.rank:
        raise op.error("unexpected conversion mismatch in rank", named=False)
    if _is_slice(dest):
        hint = "tensor.extract_slice makes slices"
        raise op.error("cannot convert to a sparse tensor slice", hint=hint, named=False)
    for dim, (before, after) in enumerate(zip(source.shape, dest.shape, strict=True)):
        if after not in (before, None):
            hint = "a size stays as it is, or becomes '?'"
            message = f"unexpected conversion mismatch in dimension {dim}"
            raise op.error(message, hint=hint, named=False)


def _by_levels(op: Operation) -> Type:
    """The same storage, seen with a dimension for each level."""
    tensor, encoding = sparse_type(op, "source")
    identity = AffineMap.identity(encoding.lvl_rank)
    plain = evolve(encoding, dim_to_lvl=identity, dim_slices=())
    return TensorType(encoding.lvl_shape(tensor.shape), tensor.element_type, plain)


def storage_stays_the_same(op: Operation) -> None:
    """Only the map from dimensions to levels may change."""
    (source, old), (dest, new) = sparse_type(op, "source"), sparse_type(op, "dest")
    for what, before, after in (
        ("Level rank", old.lvl_rank, new.lvl_rank),
        ("Level type", old.lvl_types, new.lvl_types),
        ("Crd/Pos width", (old.pos_width, old.crd_width), (new.pos_width, new.crd_width)),
        ("Element type", source.element_type, dest.element_type),
        ("Level size", old.lvl_shape(source.shape), new.lvl_shape(dest.shape)),
    ):
        if before != after:
            raise op.error(f"{what} mismatch between source/dest tensors", named=False)


def _is_coo(encoding: Encoding) -> bool:
    first, *others = encoding.lvl_types
    singletons = all(level.is_singleton for level in others)
    return first.has_positions and singletons and encoding.lvl_types[-1].is_unique


def only_the_order_changes(op: Operation) -> None:
    (source, old), (dest, new) = sparse_type(op, "input_coo"), sparse_type(op, "result_coo")
    if not _is_coo(old) or not _is_coo(new):
        raise op.error("Expected COO sparse tensors only", named=False)
    both_identity = old.dim_to_lvl.is_identity and new.dim_to_lvl.is_identity
    if old.dim_to_lvl is not new.dim_to_lvl and not both_identity:
        raise op.error("Unmatched dim2lvl map between input and result COO", named=False)
    if _storage_types(source, old) != _storage_types(dest, new):
        raise op.error("Unmatched storage format between input and result COO", named=False)


def _concatenation_fault(inputs: list[Shape], result: Shape, along: int) -> str | None:
    if len(inputs) < 2:
        return "Need at least two tensors to concatenate."
    if along >= len(result):
        return f"Concat-dimension is out of bounds for dimension-rank ({along} >= {len(result)})"
    for position, shape in enumerate(inputs):
        if None in shape:
            return f"Input tensor ${position} has dynamic shape"
        if len(shape) != len(result):
            return (
                f"Input tensor ${position} has a different rank (rank={len(shape)}) "
                f"from the output tensor (rank={len(result)})."
            )
    for dim, (size, *sizes) in enumerate(zip(result, *inputs, strict=True)):
        if dim == along and size not in (None, sum(sizes)):
            return (
                "The concatenation dimension of the output tensor should be the sum of all the "
                "concatenation dimensions of the input tensors."
            )
        if dim != along and len({size, *sizes} - {None}) > 1:
            # The slip of the pen is mlir-opt's, and users' tests match it.
            return "All dimensions (expect for the concatenating one) should be equal."
    return None


def sizes_add_up(op: Operation) -> None:
    inputs = [each.shape for each in op.types("inputs") if isinstance(each, TensorType)]
    result = op.type("result", TensorType).shape
    if fault := _concatenation_fault(inputs, result, unsigned(op, "dimension")):
        raise op.error(fault, named=False)


def dimension_exists(op: Operation) -> None:
    if unsigned(op, "dim") >= op.type("slice", TensorType).rank:
        raise op.error("requested dimension out of bound", named=False)


def constant_level_exists(op: Operation) -> None:
    level = constant_integer(op.value("index"))
    if level is not None:
        _, encoding = sparse_type(op, "source")
        check_level(op, level, encoding, "Level index exceeds the rank of the input sparse tensor")


def _ranks(op: Operation) -> tuple[int, int]:
    """How many coordinates a translation takes, and how many it gives."""
    encoding = op.attribute("encoder", Encoding)
    ranks = (encoding.dim_rank, encoding.lvl_rank)
    return ranks[::-1] if op.attribute("direction", EnumAttr).value == "lvl_to_dim" else ranks


def coordinates_match_the_ranks(op: Operation) -> None:
    ranks = _ranks(op)
    if (len(op.operands), len(op.results)) != ranks:
        hint = f"it takes {ranks[0]} coordinates and gives {ranks[1]}"
        raise op.error("Coordinate rank mismatch with encoding", hint=hint, named=False)


_SLICE = TypeConstraint("sparse tensor slice of any type values", _is_slice, kinds=(TensorType,))
_SOURCE_TO_DEST = "$source attr-dict `:` type($source) `to` type(results)"

dialect.op(
    "new",
    operands={"source": ANY_TYPE},
    results={"result": SPARSE_TENSOR},
    traits=[Trait.PURE],
    format=_SOURCE_TO_DEST,
)
dialect.op(
    "convert",
    operands={"source": RANKED_TENSOR},
    results={"dest": RANKED_TENSOR},
    traits=[Trait.PURE],
    format=_SOURCE_TO_DEST,
    checks=[conversion_keeps_the_shape],
)
dialect.op(
    "reinterpret_map",
    operands={"source": SPARSE_TENSOR},
    results={"dest": SPARSE_TENSOR},
    traits=[Trait.PURE],
    format=_SOURCE_TO_DEST,
    implied_results=_by_levels,
    checks=[storage_stays_the_same],
)
dialect.op(
    "reorder_coo",
    operands={"input_coo": SPARSE_TENSOR},
    attributes={"algorithm": SORT_ALGORITHM},
    results={"result_coo": SPARSE_TENSOR},
    traits=[Trait.PURE],
    format="$algorithm $input_coo attr-dict `:` type($input_coo) `to` type($result_coo)",
    checks=[only_the_order_changes],
)
dialect.op(
    "concatenate",
    operands={"inputs": variadic(RANKED_TENSOR)},
    attributes={"dimension": DIMENSION},
    results={"result": RANKED_TENSOR},
    traits=[Trait.PURE],
    format="$inputs attr-dict `:` type($inputs) `to` type($result)",
    implied_results=concatenated_along("dimension"),
    checks=[sizes_add_up],
)
for _bound in ("offset", "stride"):
    dialect.op(
        f"slice.{_bound}",
        operands={"slice": _SLICE},
        attributes={"dim": INDEX_ATTR},
        results={_bound: INDEX},
        traits=[Trait.PURE],
        format="$slice `at` $dim attr-dict `:` type($slice)",
        checks=[dimension_exists],
    )
dialect.op(
    "lvl",
    operands={"source": SPARSE_TENSOR, "index": INDEX},
    results={"result": INDEX},
    traits=[Trait.PURE],
    format="attr-dict $source `,` $index `:` type($source)",
    context_checks=[constant_level_exists],
)
dialect.op(
    "crd_translate",
    operands={"in_crds": variadic(INDEX)},
    attributes={"direction": DIRECTION, "encoder": ENCODING},
    results={"out_crds": variadic(INDEX)},
    traits=[Trait.PURE],
    format="$direction `[` $in_crds `]` `as` $encoder attr-dict `:` type($out_crds)",
    implied_results=lambda op: [index] * _ranks(op)[1],
    checks=[coordinates_match_the_ranks],
)
dialect.op(
    "out",
    operands={"tensor": SPARSE_TENSOR, "dest": ANY_TYPE},
    format="$tensor `,` $dest attr-dict `:` type($tensor) `,` type($dest)",
)
dialect.op(
    "print", operands={"tensor": SPARSE_TENSOR}, format="$tensor attr-dict `:` type($tensor)"
)
dialect.op("has_runtime_library", results={"result": I1}, format="attr-dict")
