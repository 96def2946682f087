"""Why MLIR failed to compile a kernel, where its own message would not tell.

These are asked only after a failure, so a kernel that looks alike and does compile still runs.
"""

from __future__ import annotations

from collections.abc import Iterator

from irtext.core.tree.operations import Operation
from irtext.diagnostics import Error
from irtext.dialects.linalg.loops import indexed_shape
from irtext.dialects.linalg.structured import STRUCTURED, input_count
from irtext.running.refusals import has_gaps, zeros_in_body
from irtext.sparse.encoding import encoding_of
from irtext.sparse.maps import block_placements

_SUMS = ("arith.add", "arith.sub", "arith.or", "arith.xor", "complex.add", "complex.sub")
_KEEP_A_ZERO = (
    *("arith.ext", "arith.trunc", "arith.neg", "arith.mul", "arith.and", "arith.cmp", "arith.sh"),
    *("arith.sitofp", "arith.uitofp", "arith.fpto", "arith.index_cast", "arith.bitcast"),
    *("math.abs", "math.ceil", "math.floor", "math.sqrt", "math.expm1", "math.log1p"),
    *("math.sin", "math.tanh", "complex.", "sparse_tensor.", "linalg.yield"),
)


def likely_causes(module: Operation) -> Iterator[Error]:
    for op in module.walk():
        if STRUCTURED.behaviour_of(op):
            yield from _single_blocks(op)
            yield from _steps_that_need_the_zeros(op)


def _single_blocks(op: Operation) -> Iterator[Error]:
    """MLIR folds the loop over the blocks to 0, and then misses it in the maps."""
    for number, type in enumerate(op.operand_types):
        encoding = encoding_of(type)
        placements = block_placements(encoding.dim_to_lvl) if encoding else None
        for dim, placement in (placements or {}).items():
            if placement.size and placement.size == indexed_shape(type)[dim]:
                yield op.error(
                    f"cannot be sparsified, since dimension {dim} of operand #{number} "
                    f"is a single block of {placement.size}",
                    hint="make that size dynamic in all operands, or use a format without blocks",
                )


def _steps_that_need_the_zeros(op: Operation) -> Iterator[Error]:
    inputs = zip(op.operands[: input_count(op)], op.body.arguments, strict=False)
    zeros = zeros_in_body(op, {element for operand, element in inputs if has_gaps(operand.type)})
    for step in op.body.operations:
        is_known = step.name.startswith(_SUMS + _KEEP_A_ZERO)
        if not is_known and not zeros.isdisjoint(step.operands):
            yield op.error(
                f"applies '{step.name}' to a sparse input, "
                "and MLIR cannot tell what that makes of the zeros",
                hint="convert that input to a dense tensor first, "
                "or use sparse_tensor.unary, binary or reduce",
            )
