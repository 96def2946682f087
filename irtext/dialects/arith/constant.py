"""`arith.constant`."""

from irtext.core.declarations.constraints import AttributeConstraint
from irtext.core.interfaces import ELEMENTS, Trait, may_implement
from irtext.core.tree.operations import Operation
from irtext.core.values.attributes import FloatAttr, IntegerAttr, OwnFloatAttr
from irtext.core.values.elements import ElementsAttr
from irtext.core.values.types import IntegerType, VectorType, i1, index
from irtext.dialects.arith.base import dialect
from irtext.dialects.common.relations import derived_type
from irtext.dialects.common.types import ANY_TYPE

_TYPED_ATTRIBUTE = AttributeConstraint(
    "TypedAttr instance", lambda value: getattr(value, "type", None) is not None
)


def scalar_integer_is_signless(op: Operation) -> None:
    type_ = op.result.type
    if isinstance(type_, IntegerType) and not type_.is_signless:
        raise op.error("integer return type must be signless", hint=f"use i{type_.width}")


def value_is_numeric(op: Operation) -> None:
    value = op.attribute_dict["value"]
    if not isinstance(
        value, (FloatAttr, OwnFloatAttr, IntegerAttr, ElementsAttr)
    ) and not may_implement(value, ELEMENTS):
        raise op.error("value must be an integer, float, or elements attribute")


def scalable_vector_is_a_splat(op: Operation) -> None:
    """Its length is not known, so its elements cannot be listed."""
    type_ = op.result.type
    is_splat = getattr(op.attribute_dict["value"], "is_splat", False)
    if isinstance(type_, VectorType) and type_.is_scalable and not is_splat:
        raise op.error(
            "initializing scalable vectors with elements attribute is not supported unless it's "
            "a vector splat"
        )


def _name_after_value(op: Operation) -> list[str]:
    value = op.attribute_dict["value"]
    if not isinstance(value, IntegerAttr):
        return ["cst"]
    if value.type is index:
        return [f"c{value.value}"]
    return [value.literal if value.type is i1 else f"c{value.literal}_i{value.type.width}"]


dialect.op(
    "constant",
    results={"result": ANY_TYPE},
    attributes={"value": _TYPED_ATTRIBUTE},
    types=[derived_type("result", "value", by=lambda value: value.type)],
    traits=[Trait.CONSTANT, Trait.PURE],
    format="attr-dict $value",
    result_names=_name_after_value,
    checks=[scalar_integer_is_signless, value_is_numeric, scalable_vector_is_a_splat],
)
