"""torch-mlir's conversions between its own types and the builtin ones."""

from __future__ import annotations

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


def _as_value_tensor(op: Operation) -> Type:
    return literal_type_of(op.type("operand", TensorType))


for _name, _operand, _result, _formula in (
    ("to_builtin_tensor", VALUE_TENSOR, TENSOR, _as_builtin),
    ("from_builtin_tensor", TENSOR, VALUE_TENSOR, _as_value_tensor),
):
    dialect.op(
        _name,
        operands={"operand": _operand},
        results={"result": _result},
        traits=[Trait.PURE],
        format="$operand attr-dict `:` qualified(type($operand)) `->` qualified(type($result))",
        implied_results=_formula,
        checks=[_tensors_correspond],
    )

for _name, _operand, _result in (
    ("to_i1", BOOL, I1),
    ("from_i1", I1, BOOL),
    ("to_i64", INT, _I64),
    ("from_i64", _I64, INT),
    ("to_f64", FLOAT, _F64),
    ("from_f64", _F64, FLOAT),
    ("generator_to_i64", GENERATOR, _I64),
    ("i64_to_generator", _I64, GENERATOR),
):
    dialect.op(
        _name,
        operands={"operand": _operand},
        results={"result": _result},
        traits=[Trait.PURE],
        format="$operand attr-dict",
    )

dialect.op(
    "get_next_seed", results={"result": _I64}, format="attr-dict `:` `(` `)` `->` type($result)"
)
