"""The rule of `torch.aten.permute`, as far as its shapes and its list of dimensions are known."""

from __future__ import annotations

from irtext.core.tree.operations import Operation, Value
from irtext.core.values.types import Shape
from irtext.dialects.common.constants import constant_integer
from irtext.dialects.common.rules import sizes_agree
from irtext.dialects.torch.types import BaseTensorType


def _shape_of(value: Value) -> Shape | None:
    return value.type.shape if isinstance(value.type, BaseTensorType) else None


def result_is_permuted(op: Operation) -> None:
    if (len(op.operands), len(op.results)) != (2, 1):
        raise op.error("takes a tensor and a list of dimensions, and gives one tensor")
    before, after = _shape_of(op.operands[0]), _shape_of(op.results[0])
    order = op.operands[1].defining_op
    if before is None or after is None or not order or order.name != "torch.prim.ListConstruct":
        return
    rank = len(before)
    for noun, count in (("the result", len(after)), ("the permutation", len(order.operands))):
        if count != rank:
            raise op.error(f"expected {noun} to have the input's {rank} dimensions, not {count}")
    taken = set()
    for position, (source, size) in enumerate(
        zip(map(constant_integer, order.operands), after, strict=True)
    ):
        if source is None:
            continue
        if not -rank <= source < rank:
            raise op.error(f"has dimension {source} in its permutation, but the rank is {rank}")
        if source % rank in taken:
            raise op.error(f"has dimension {source % rank} twice in its permutation")
        taken.add(source % rank)
        if not sizes_agree((before[source],), (size,)):
            raise op.error(
                f"expected dimension {position} of the result to have size {before[source]}, "
                f"as dimension {source} of the input has, not {size}"
            )
