"""The shapes and sizes that ops of the `shape` dialect give."""

from __future__ import annotations

from irtext.core.tree.operations import Operation
from irtext.core.values.nodes import Type
from irtext.core.values.types import RankedType, TensorType, index
from irtext.dialects.implied.base import Rule, yielded
from irtext.dialects.shape import ShapeType, SizeType, ValueShapeType, list_type


def _shape_of(op: Operation) -> Type:
    source = op.type("arg")
    if isinstance(source, ValueShapeType):
        return ShapeType()
    return TensorType([source.rank if isinstance(source, RankedType) else None], index)


def _broadcast(op: Operation) -> Type:
    ranks = [each.shape[0] for each in op.operand_types if isinstance(each, TensorType)]
    if len(ranks) < len(op.operands):
        return ShapeType()
    return TensorType([None if None in ranks else max(filter(None, ranks), default=0)], index)


RESULTS: dict[str, Rule] = {
    "shape.shape_of": _shape_of,
    "shape.const_shape": list_type,
    "shape.broadcast": _broadcast,
    "shape.num_elements": lambda op: SizeType() if op.type("shape") is ShapeType() else index,
    "shape.assuming": yielded,
}

SYNOPSIS = {
    "shape.const_shape": "[SIZE, ...] : TYPE",
    "shape.assuming": "%witness [-> (TYPES)] {...}",
}
