"""Ops that make tensors, convert between their kinds, and say what is known of their shapes."""

from __future__ import annotations

from collections.abc import Callable

from irtext.core.declarations.constraints import AttributeConstraint, optional, variadic
from irtext.core.declarations.definition import Directive
from irtext.core.interfaces import ELEMENTS, Trait, may_implement
from irtext.core.tree.operations import Operation
from irtext.core.values.affine import AffineMap
from irtext.core.values.elements import ElementsAttr
from irtext.core.values.nodes import Attribute, Type
from irtext.core.values.types import IntegerType, Signedness, TensorType
from irtext.dialects.common.attributes import AFFINE_MAP_ATTR, I64_ATTR, STRING_ATTR
from irtext.dialects.common.relations import derived_type
from irtext.dialects.common.rules import not_as_inferred
from irtext.dialects.torch.base import INITIALIZES, dialect
from irtext.dialects.torch.subtypes import tensors_agree
from irtext.dialects.torch.types import (
    ANY_TENSOR,
    FLOAT,
    INT,
    LINEAR_PARAMS,
    MUTABLE_TENSOR,
    VALUE_TENSOR,
    BaseTensorType,
    MutableTensorType,
    ValueTensorType,
)
from irtext.dialects.torch.values import check_cast


def _held_type(value: Attribute) -> TensorType | None:
    is_elements = isinstance(value, ElementsAttr) or may_implement(value, ELEMENTS)
    type_ = getattr(value, "type", None)
    return type_ if is_elements and isinstance(type_, TensorType) else None


_ELEMENTS = AttributeConstraint("constant tensor attribute", _held_type)
_LITERAL = "`(` $value `)` attr-dict `:` qualified(type($result))"


def literal_type(value: Attribute) -> ValueTensorType:
    held = _held_type(value)
    assert held
    return literal_type_of(held)


def literal_type_of(held: TensorType) -> ValueTensorType:
    """Torch has no signless integers but `i1`, so those count as signed."""
    element = held.element_type
    if isinstance(element, IntegerType) and element.is_signless and element.width > 1:
        element = IntegerType(element.width, Signedness.SIGNED)
    return ValueTensorType(held.shape, element)


def _literal_fits_the_result(op: Operation) -> None:
    held = _held_type(op.attributes["value"])
    assert held
    literal = MutableTensorType(held.shape, held.element_type)
    if not tensors_agree(literal, op.type("result", BaseTensorType)):
        raise not_as_inferred(op, literal)


def _cast_contradicts_nothing(op: Operation) -> None:
    operand, result = op.type("operand", BaseTensorType), op.type("result", BaseTensorType)
    check_cast(op, tensors_agree(operand, result))


def _as_kind(kind: type[BaseTensorType]) -> Callable[[BaseTensorType], BaseTensorType]:
    """As in torch-mlir, the encoding does not carry over."""
    return lambda tensor: kind(tensor.shape, tensor.element_type)


dialect.op(
    "vtensor.literal",
    attributes={"value": _ELEMENTS},
    results={"result": VALUE_TENSOR},
    types=[derived_type("result", "value", by=literal_type)],
    traits=[Trait.CONSTANT, Trait.PURE],
    format=_LITERAL,
)


def _mutable_literal(op: Operation) -> Type | None:
    held = literal_type(op.attributes["value"])
    return MutableTensorType(held.shape, held.element_type)


dialect.op(
    "tensor.literal",
    attributes={"value": _ELEMENTS},
    results={"result": MUTABLE_TENSOR},
    traits=[INITIALIZES],
    format=_LITERAL,
    implied_results=_mutable_literal,
    checks=[_literal_fits_the_result],
)
dialect.op(
    "tensor_static_info_cast",
    operands={"operand": ANY_TENSOR},
    results={"result": ANY_TENSOR},
    traits=[Trait.PURE],
    format="$operand attr-dict `:` qualified(type($operand)) `to` qualified(type($result))",
    checks=[_cast_contradicts_nothing],
)
for _source, _target in (
    (ValueTensorType, MutableTensorType),
    (MutableTensorType, ValueTensorType),
):
    dialect.op(
        f"copy.to_{_target.mnemonic}",
        operands={"operand": _source.constraint},
        results={"result": _target.constraint},
        types=[
            derived_type("operand", "result", by=_as_kind(_source)),
            derived_type("result", "operand", by=_as_kind(_target)),
        ],
        format="$operand attr-dict `:` qualified(type($result))",
    )
dialect.op(
    "overwrite.tensor.contents",
    operands={"value": VALUE_TENSOR, "overwritten": MUTABLE_TENSOR},
    types=[derived_type("overwritten", "value", by=_as_kind(MutableTensorType))],
    format="""
        $value `overwrites` $overwritten attr-dict
        `:` qualified(type($value)) `,` qualified(type($overwritten))
    """,
)
dialect.op(
    "linear_params.create",
    operands={"weight": ANY_TENSOR, "bias": optional(ANY_TENSOR)},
    results={"result": LINEAR_PARAMS},
    traits=[INITIALIZES],
    format="""
        $weight (`,` $bias^)? attr-dict `:` qualified(type($weight)) (`,` qualified(type($bias))^)?
    """,
)
dialect.op(
    "per_tensor_affine.create",
    operands={"int_repr": ANY_TENSOR, "scale": FLOAT, "offset": INT},
    results={"result": ANY_TENSOR},
    traits=[INITIALIZES],
    format="""
        $int_repr `,` $scale `,` $offset attr-dict
        `:` qualified(type($int_repr)) `,` type($scale) `,` type($offset)
        `->` qualified(type($result))
    """,
)


def _each_symbol_has_an_operand(op: Operation) -> None:
    expected = op.attribute("shape_expressions", AffineMap).symbol_count
    if len(op.values("shape_symbols")) != expected:
        raise op.error(
            "requires equal number of shape symbol args and symbol args to the attached affine "
            "map, since they are 1:1 mapped"
        )


def _symbols_are_symbolic(op: Operation) -> None:
    for symbol in op.values("shape_symbols"):
        if not symbol.defining_op or symbol.defining_op.name != "torch.symbolic_int":
            raise op.error("shape symbol must be produced by a SymbolicIntOp")


dialect.directives["MapInPlace"] = Directive(
    lambda reader: reader.attribute_of_kind(AffineMap), lambda printer, map_: map_.spell(printer)
)
dialect.op(
    "symbolic_int",
    attributes={"symbol_name": STRING_ATTR, "min_val": I64_ATTR, "max_val": I64_ATTR},
    results={"result": INT},
    traits=[Trait.PURE],
    format="""
        $symbol_name ` ` `{` `min_val` `=` $min_val `,` `max_val` `=` $max_val `}` attr-dict
        `:` type($result)
    """,
)
dialect.op(
    "bind_symbolic_shape",
    operands={"operand": VALUE_TENSOR, "shape_symbols": variadic(INT)},
    attributes={"shape_expressions": AFFINE_MAP_ATTR},
    format="""
        $operand `,` `[` $shape_symbols `]` `,` custom<MapInPlace>($shape_expressions) attr-dict
        `:` qualified(type($operand))
    """,
    checks=[_each_symbol_has_an_operand],
    context_checks=[_symbols_are_symbolic],
)
