"""Scalar constants, which are named after their values."""

from __future__ import annotations

import math

from irtext.core.declarations.constraints import AttributeConstraint
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.core.values.attributes import FloatAttr, IntegerAttr, StringAttr
from irtext.core.values.float_digits import SHORT_DIGITS, exact_decimal, rounded_digits, short_form
from irtext.dialects.common.attributes import BOOL_ATTR, F64_ATTR, I64_ATTR, STRING_ATTR
from irtext.dialects.torch.base import INITIALIZES, dialect
from irtext.dialects.torch.types import BOOL, DEVICE, FLOAT, INT, NONE, NUMBER, STRING


def _float_name(op: Operation) -> list[str]:
    """`float-2.500000e01`: six digits as LLVM rounds them, less the `+` that no name can have."""
    value = op.attribute("value", FloatAttr).value
    if math.isnan(value):
        return ["floatNaN"]
    if math.isinf(value):
        digits = "Inf"
    elif value:
        numerator, denominator = abs(value).as_integer_ratio()
        exact = exact_decimal(numerator, 1 - denominator.bit_length())
        digits = short_form(*rounded_digits(*exact, SHORT_DIGITS))
    else:
        digits = short_form("0", 0)
    return [f"float{'-' * (math.copysign(1, value) < 0)}{digits.replace('+', '')}"]


def _int_name(op: Operation) -> list[str]:
    return [f"int{op.attribute('value', IntegerAttr).value}"]


def _bool_name(op: Operation) -> list[str]:
    return [op.attribute("value", IntegerAttr).literal]


for _name, _value, _result, _names in (
    ("int", I64_ATTR, INT, _int_name),
    ("float", F64_ATTR, FLOAT, _float_name),
    ("bool", BOOL_ATTR, BOOL, _bool_name),
    ("str", STRING_ATTR, STRING, lambda _: ["str"]),
):
    dialect.op(
        f"constant.{_name}",
        attributes={"value": _value},
        results={"result": _result},
        traits=[Trait.CONSTANT, Trait.PURE, INITIALIZES],
        format="$value attr-dict",
        result_names=_names,
    )

dialect.op(
    "constant.none",
    results={"result": NONE},
    traits=[Trait.PURE, INITIALIZES],
    format="attr-dict",
    result_names="none",
)
dialect.op(
    "constant.device",
    attributes={"value": STRING_ATTR},
    results={"result": DEVICE},
    traits=[Trait.PURE],
    format="$value attr-dict",
    result_names=lambda op: [op.attribute("value", StringAttr).value],
)
dialect.op(
    "constant.number",
    attributes={
        "value": AttributeConstraint(
            f"{F64_ATTR.description} or {I64_ATTR.description}",
            lambda value: F64_ATTR.allows(value) or I64_ATTR.allows(value),
        )
    },
    results={"result": NUMBER},
    traits=[Trait.CONSTANT, Trait.PURE],
)


def _op_that_holds(value: object) -> str:
    kind = next((each for each in (bool, int, float) if isinstance(value, each)), None)
    return f"torch.constant.{kind.__name__}" if kind else "torch.vtensor.literal"


dialect.constant_op = _op_that_holds
