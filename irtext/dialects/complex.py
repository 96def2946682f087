"""The `complex` dialect: complex numbers and their functions."""

from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.core.values.attributes import ArrayAttr, FloatAttr, IntegerAttr
from irtext.core.values.nodes import Type
from irtext.core.values.types import ComplexType, may_be_float, width_of
from irtext.dialects.common.arithmetic import (
    BINARY,
    DIFFERENCE,
    FAST,
    OPTIONALLY_FAST,
    SUM,
    declare_uniform,
)
from irtext.dialects.common.attributes import ARRAY_ATTR
from irtext.dialects.common.relations import element_type, same_type
from irtext.dialects.common.types import ANY_TYPE, COMPLEX, FLOAT, I1, SIGNLESS_INTEGER, such_that
from irtext.syntax.formats.ops import FormatDialect
from irtext.syntax.reading.complex_number import read_complex_number

dialect = FormatDialect("complex")
dialect.attribute("number", read_complex_number)

_NUMBER = such_that(
    "complex type with floating-point elements",
    ComplexType,
    lambda found: may_be_float(found.element_type),
)
_FUNCTIONS = "conj neg sign exp expm1 log log1p rsqrt sqrt cos sin tan tanh"

declare_uniform(dialect, "add", BINARY, _NUMBER, FAST, traits=SUM)
declare_uniform(dialect, "sub", BINARY, _NUMBER, FAST, traits=DIFFERENCE)
declare_uniform(dialect, "mul div pow atan2", BINARY, _NUMBER, FAST)
declare_uniform(dialect, _FUNCTIONS, ["complex"], _NUMBER, FAST)

for _name, _result in {"abs": "result", "angle": "result", "re": "real", "im": "imaginary"}.items():
    dialect.op(
        _name,
        operands={"complex": _NUMBER},
        results={_result: FLOAT},
        attributes=FAST.attributes,
        types=[element_type(_result, of="complex")],
        traits=[Trait.PURE],
        format=f"$complex {FAST.format} attr-dict `:` type($complex)",
    )

for _name in ("eq", "neq"):
    dialect.op(
        _name,
        operands={"lhs": _NUMBER, "rhs": _NUMBER},
        results={"result": I1},
        types=[same_type("lhs", "rhs")],
        traits=[Trait.PURE],
        format="$lhs `,` $rhs attr-dict `:` type($lhs)",
    )

dialect.op(
    "create",
    operands={"real": FLOAT, "imaginary": FLOAT},
    results={"complex": _NUMBER},
    types=[same_type("real", "imaginary"), element_type("real", of="complex")],
    traits=[Trait.PURE],
    format="$real `,` $imaginary attr-dict `:` type($complex)",
    implied_results=lambda op: ComplexType(op.type("real")),
)

dialect.op(
    "powi",
    operands={"lhs": _NUMBER, "rhs": SIGNLESS_INTEGER},
    results={"result": _NUMBER},
    attributes=OPTIONALLY_FAST.attributes,
    types=[same_type("lhs", "result")],
    traits=[Trait.PURE],
    format=f"$lhs `,` $rhs {OPTIONALLY_FAST.format} attr-dict `:` type($result) `,` type($rhs)",
)


def value_is_a_pair_of_elements(op: Operation) -> None:
    items = op.attribute("value", ArrayAttr).items
    if len(items) != 2:
        raise op.error(
            "requires 'value' to be a complex constant, represented as array of two values"
        )
    types = [item.type for item in items if isinstance(item, FloatAttr | IntegerAttr)]
    if len(types) != 2:
        raise op.error("requires attribute's elements to be float or integer attributes")
    element = op.type("complex", ComplexType).element_type
    if types != [element, element]:
        raise op.error(
            f"requires attribute's element types ('{types[0]}', '{types[1]}') "
            f"to match the element type of the op's return type ('{element}')"
        )


def _complex_of_halves(op: Operation) -> Type | None:
    real = op.attribute("value", ArrayAttr).items[0]
    return ComplexType(real.type) if isinstance(real, FloatAttr) else None


dialect.op(
    "constant",
    results={"complex": COMPLEX},
    attributes={"value": ARRAY_ATTR},
    traits=[Trait.CONSTANT, Trait.PURE],
    format="$value attr-dict `:` type($complex)",
    result_names="cst",
    implied_results=_complex_of_halves,
    checks=[value_is_a_pair_of_elements],
)


def _width(type_: Type) -> int | None:
    """The bits in a real or complex number."""
    part, count = (type_.element_type, 2) if isinstance(type_, ComplexType) else (type_, 1)
    width = width_of(part)
    return None if width is None else width * count


def _has_unknown_width(type_: Type) -> bool:
    part = type_.element_type if isinstance(type_, ComplexType) else type_
    return may_be_float(part) and width_of(part) is None


def casts_between_complex_and_real_of_one_width(op: Operation) -> None:
    source, target = op.operands[0].type, op.result.type
    if source is target or _has_unknown_width(source) or _has_unknown_width(target):
        return
    for noun, type_ in (("operand", source), ("result", target)):
        if _width(type_) is None:
            raise op.error(f"{noun} must be int/float/complex")
    if isinstance(source, ComplexType) == isinstance(target, ComplexType):
        raise op.error("requires that either input or output has a complex type")
    if _width(source) != _width(target):
        raise op.error("casting bitwidths do not match")


dialect.op(
    "bitcast",
    operands={"operand": ANY_TYPE},
    results={"result": ANY_TYPE},
    traits=[Trait.PURE],
    format="$operand attr-dict `:` type($operand) `to` type($result)",
    checks=[casts_between_complex_and_real_of_one_width],
)
