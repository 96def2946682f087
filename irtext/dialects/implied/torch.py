"""torch's containers and control flow. The result of a kernel is the caller's to state."""

from __future__ import annotations

from irtext.building.implied import Results
from irtext.building.ops import build
from irtext.core.tree.operations import Operation
from irtext.core.values.nodes import Type
from irtext.core.values.types import TensorType
from irtext.dialects.implied.base import (
    Arguments,
    Rule,
    same_as,
    type_of_symbol,
    yielded,
)
from irtext.dialects.torch.tensors import literal_type, literal_type_of
from irtext.dialects.torch.types import (
    DictType,
    ListType,
    MutableTensorType,
    TupleType,
    ValueTensorType,
)
from irtext.dialects.torch_c import without_sign


def _mutable_literal(op: Operation) -> Results:
    held = literal_type(op.attributes["value"])
    return MutableTensorType(held.shape, held.element_type)


def _constant(value: object, _: Type | None) -> Operation:
    if isinstance(value, bool | int | float):
        kind = "float" if isinstance(value, float) else type(value).__name__
        return build(f"torch.constant.{kind}", value=value)
    return build("torch.vtensor.literal", value=value)


def _list(op: Operation) -> Results:
    """Tensors that differ make a list of any tensors."""
    types = set(op.operand_types)
    if len(types) > 1 and all(isinstance(each, ValueTensorType) for each in types):
        return ListType(ValueTensorType())
    return ListType(*types) if len(types) == 1 else None


def _as_builtin(op: Operation) -> Results:
    tensor = op.type("operand", ValueTensorType).builtin_tensor()
    return tensor and TensorType(tensor.shape, without_sign(tensor.element_type), tensor.encoding)


RESULTS: dict[str, Rule] = {
    "torch.tensor.literal": _mutable_literal,
    "torch.prim.ListConstruct": _list,
    "torch.prim.TupleConstruct": lambda op: TupleType(tuple(op.operand_types)),
    "torch.prim.TupleUnpack": lambda op: op.type("tup", TupleType).members,
    "torch.prim.DictConstruct": lambda op: (
        DictType(op.type("keys"), op.type("values")) if op.operands else None
    ),
    "torch.prim.If torch.shape.calculate torch.dtype.calculate": yielded,
    "torch.prim.Loop": same_as("iterArgsInit"),
    "torch.global_slot.get": type_of_symbol("slot", "typeBound"),
    "torch_c.to_builtin_tensor": _as_builtin,
    "torch_c.from_builtin_tensor": lambda op: literal_type_of(op.type("operand", TensorType)),
}

CONSTANT = {"torch.*": _constant}

ARGUMENTS: dict[str, Arguments] = {
    "torch.prim.Loop": lambda op, _: [op.type("maxTripCount"), *op.types("iterArgsInit")],
}

SYNOPSIS = {
    "torch.initialize.global_slots": "[ @slot(%value : TYPE) ... ]",
    "torch.*": "%operands, ... [{...}] : TYPES -> TYPES",
}
