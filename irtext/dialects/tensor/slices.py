"""Ops that take a slice out of a tensor or put one in."""

from irtext.core.declarations.definition import Check
from irtext.core.interfaces import Trait, may_implement
from irtext.core.tree.operations import Operation
from irtext.core.values.types import TensorType
from irtext.dialects.common.formulas import with_shape
from irtext.dialects.common.index_lists import static_entries
from irtext.dialects.common.interfaces import IN_PARALLEL, PARALLEL_COMBINING
from irtext.dialects.common.relations import same_type
from irtext.dialects.common.slices import (
    SLICE,
    SLICE_ATTRIBUTES,
    SLICE_OPERANDS,
    check_slice_bounds,
    check_slice_lists,
    is_rank_reduction,
    static_slice,
)
from irtext.dialects.common.types import RANKED_TENSOR
from irtext.dialects.tensor.base import dialect, quote_tensor

INSERTION_OPERANDS = {"source": RANKED_TENSOR, "dest": RANKED_TENSOR, **SLICE_OPERANDS}
INSERTION = f"$source `into` $dest {SLICE} attr-dict `:` type($source) `into` type($dest)"


def is_slice(part: str, *, of: str) -> Check:
    """The lists describe a slice of one tensor, and the other has that slice's type."""

    def check(op: Operation) -> None:
        whole = op.type(of, TensorType)
        check_slice_lists(op, whole.rank, whole.rank)
        _check_slice_type(op, op.type(part, TensorType), whole)
        check_slice_bounds(op, whole.shape)

    return check


def _check_slice_type(op: Operation, part: TensorType, whole: TensorType) -> None:
    sizes = static_entries(op, "static_sizes")
    if part.rank > whole.rank:
        raise op.error("expected rank to be smaller or equal to the other rank. ", named=False)
    if not is_rank_reduction(sizes, part.shape):
        expected = quote_tensor(sizes, whole.element_type, whole.encoding)
        message = f"expected type to be {expected} or a rank-reduced version. (size mismatch) "
        raise op.error(message, named=False)
    if part.element_type is not whole.element_type:
        raise op.error(f"expected element type to be '{whole.element_type}'", named=False)


dialect.op(
    "extract_slice",
    operands={"source": RANKED_TENSOR, **SLICE_OPERANDS},
    results={"result": RANKED_TENSOR},
    attributes=SLICE_ATTRIBUTES,
    traits=[Trait.PURE],
    format=f"$source {SLICE} attr-dict `:` type($source) `to` type($result)",
    result_names="extracted_slice",
    implied_results=lambda op: with_shape(op.type("source"), static_slice(op)[1]),
    checks=[is_slice("result", of="source")],
)

dialect.op(
    "insert_slice",
    operands=INSERTION_OPERANDS,
    results={"result": RANKED_TENSOR},
    attributes=SLICE_ATTRIBUTES,
    types=[same_type("dest", "result")],
    traits=[Trait.PURE],
    format=INSERTION,
    result_names="inserted_slice",
    checks=[is_slice("source", of="dest")],
)


def parent_combines_in_parallel(op: Operation) -> None:
    parent = op.parent_op
    if parent and not may_implement(parent, IN_PARALLEL):
        raise op.error(
            f"expected InParallelOpInterface parent, got: '{parent.name}'",
            hint="it belongs in 'scf.forall.in_parallel'",
            named=False,
        )


dialect.op(
    "parallel_insert_slice",
    operands=INSERTION_OPERANDS,
    attributes=SLICE_ATTRIBUTES,
    traits=[PARALLEL_COMBINING(lambda op: op.operands[1:2])],
    format=INSERTION,
    checks=[is_slice("source", of="dest")],
    context_checks=[parent_combines_in_parallel],
)
