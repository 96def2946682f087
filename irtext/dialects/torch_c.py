"""torch-mlir's conversions between its own types and the builtin ones."""

from __future__ import annotations

from typing import Any

from irtext.core.declarations.constraints import TypeConstraint
from irtext.core.declarations.counterparts import as_builtin
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.core.values.nodes import Type
from irtext.core.values.types import IntegerType, TensorType, element_type_of, f64, i64
from irtext.dialects.common.types import I1, TENSOR, exactly
from irtext.dialects.torch.tensors import literal_type_of
from irtext.dialects.torch.types import BOOL, FLOAT, GENERATOR, INT, VALUE_TENSOR, ValueTensorType
from irtext.syntax.formats.ops import FormatDialect

dialect = FormatDialect("torch_c")

_I64 = exactly(i64, "64-bit signless integer")
_F64 = exactly(f64, "64-bit float")


def without_sign(type_: Type) -> Type:
    return IntegerType(type_.width) if isinstance(type_, IntegerType) else type_


def _tensors_correspond(op: Operation) -> None:
    own, builtin = op.type("operand"), op.type("result")
    if not isinstance(own, ValueTensorType):
        own, builtin = builtin, own
    assert isinstance(own, ValueTensorType)
    element = own.element_type and without_sign(as_builtin(own.element_type))
    shape = builtin.shape if isinstance(builtin, TensorType) else None
    if own.shape != shape or element is not without_sign(element_type_of(builtin)):
        raise op.error("operand and result must have the same size and dtype", named=False)


def _as_builtin(op: Operation) -> Type | None:
    tensor = op.type("operand", ValueTensorType).builtin_tensor()
    return tensor and TensorType(tensor.shape, without_sign(tensor.element_type), tensor.encoding)


def _as_value(op: Operation) -> Type:
    return literal_type_of(op.type("operand", TensorType))


_OF_TENSORS: dict[str, Any] = {
    "format": "$operand attr-dict `:` qualified(type($operand)) `->` qualified(type($result))",
    "checks": [_tensors_correspond],
}


def _conversion(name: str, takes: TypeConstraint, gives: TypeConstraint, **rest: Any) -> None:
    rest = {"format": "$operand attr-dict", "traits": [Trait.PURE], **rest}
    dialect.op(name, operands={"operand": takes}, results={"result": gives}, **rest)


_conversion("to_builtin_tensor", VALUE_TENSOR, TENSOR, implied_results=_as_builtin, **_OF_TENSORS)
_conversion("from_builtin_tensor", TENSOR, VALUE_TENSOR, implied_results=_as_value, **_OF_TENSORS)
for _name, _ours, _builtin in (("i1", BOOL, I1), ("i64", INT, _I64), ("f64", FLOAT, _F64)):
    _conversion(f"to_{_name}", _ours, _builtin)
    _conversion(f"from_{_name}", _builtin, _ours)
_conversion("generator_to_i64", GENERATOR, _I64)
_conversion("i64_to_generator", _I64, GENERATOR)
dialect.op(
    "get_next_seed", results={"result": _I64}, format="attr-dict `:` `(` `)` `->` type($result)"
)
