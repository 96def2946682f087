"""Gives one meaning to a `sparse_tensor.reduce` that updates a sparse tensor in place, as in SDDMM.

By the order of its loops, MLIR starts from the stored value or drops it for the identity. So the
stored values are set aside, the reduction starts from the identity, and they are then combined.
"""

from __future__ import annotations

from irtext.building.builder import Builder
from irtext.core.tree.operations import Operation, Value
from irtext.dialects.linalg.structured import outputs_of
from irtext.running.preparing import builder_after
from irtext.running.refusals import STARTS_EMPTY
from irtext.sparse.encoding import encoding_of


def keep_stored_values(module: Operation) -> None:
    for reduce in [op for op in module.walk() if op.name == "sparse_tensor.reduce"]:
        loops = reduce.parent_op
        if not loops or loops.name != "linalg.generic" or len(loops.results) != 1:
            continue
        (output,), stored = outputs_of(loops), loops.body.arguments[-1]
        maker = output.defining_op
        is_empty = maker and maker.name in STARTS_EMPTY and not _copies(maker)
        if encoding_of(output.type) and stored in reduce.operands[:2] and not is_empty:
            _check_is_plain(reduce, loops, output, stored)
            _set_aside_and_combine(reduce, loops, output, stored)


def _copies(maker: Operation) -> bool:
    return any(encoding_of(each) for each in maker.operand_types)


def _check_is_plain(reduce: Operation, loops: Operation, output: Value, stored: Value) -> None:
    def only_samples(op: Operation) -> bool:
        blocks = op.regions[0].blocks if op.name == "sparse_tensor.unary" else None
        return bool(blocks and not blocks[0].arguments[0].users())

    if (
        output.users() != [loops]
        or loops.operands.count(output) > 1
        or reduce.operands[2].block is loops.body
        or loops.body.operations[-1].operands != reduce.results
        or not all(op is reduce or only_samples(op) for op in stored.users())
    ):
        raise reduce.error(
            "updates a sparse tensor whose values are also read, and MLIR may drop those",
            hint="pass that tensor as an input, and write to a tensor.empty",
        )


def _set_aside_and_combine(
    reduce: Operation, loops: Operation, output: Value, stored: Value
) -> None:
    b = Builder(before=loops, location=loops.location)
    values = b.sparse_tensor.values(output)
    sizes = [b.memref.dim(values, values.type.rank - 1)]
    earlier = b.memref.alloc(dynamicSizes=sizes, memref=values.type)
    b.memref.copy(values, earlier)
    b.linalg.fill(reduce.operands[2], values)

    def combine(old: Value, new: Value) -> Value:
        pair = (old, new) if reduce.operands[0] is stored else (new, old)
        known = dict(zip(reduce.body.arguments, pair, strict=True))
        *steps, end = reduce.body.operations
        for step in steps:
            b.insert(step.clone(known))
        return known.get(end.operands[0], end.operands[0])

    with b.at(before=builder_after(loops).before):
        axes = "abcdefgh"[: values.type.rank]
        b.einsum(f"{axes}->{axes}", earlier, out=b.sparse_tensor.values(loops), body=combine)
