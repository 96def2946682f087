"""The ops that work on each element by itself."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import Any

from irtext.core.declarations.constraints import TypeConstraint, optional
from irtext.core.declarations.definition import Directive
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.core.values.attributes import IntegerAttr
from irtext.core.values.nodes import Type
from irtext.core.values.types import ComplexType, FunctionType, ShapedType, TensorType, i1, i32
from irtext.dialects.common.attributes import integer_of
from irtext.dialects.common.formulas import as_first_operand
from irtext.dialects.common.rules import same_shape
from irtext.dialects.stablehlo import quantization
from irtext.dialects.stablehlo.attributes import DIRECTIONS, ORDERINGS, RESULT_ACCURACY, keyword_of
from irtext.dialects.stablehlo.base import SIGNATURE, dialect, shared_type, spread_signature
from irtext.dialects.stablehlo.inference import Inferred
from irtext.dialects.stablehlo.parts import tensor
from irtext.dialects.stablehlo.shapes import (
    check_one_shape,
    compatible_elements,
    compatible_types,
    elements_agree,
    extents_agree,
    most_specific,
    real_part,
)
from irtext.dialects.stablehlo.types import (
    ANY_QUANTIZATION,
    BOOL,
    BOOL_TENSOR,
    COMPLEX,
    FLOAT,
    INTEGER,
    INTEGER_TENSOR,
    PER_AXIS,
    PER_TENSOR,
    SIGNED,
    TENSOR,
    UNQUANTIZED,
    WIDE_FLOAT,
    tensor_of,
)
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.reader import Reader

COMMUTATIVE = ("add", "and", "maximum", "minimum", "multiply", "or", "xor")

_BITS = tensor_of(BOOL, INTEGER)
_REALS = tensor_of(FLOAT, PER_TENSOR)
_INEXACT = tensor_of(FLOAT, COMPLEX, PER_TENSOR)
_NUMBERS = tensor_of(INTEGER, FLOAT, COMPLEX, PER_TENSOR)
_SIGNED = tensor_of(SIGNED, FLOAT, COMPLEX, PER_TENSOR)
_QUANTIZED = tensor_of(PER_TENSOR, PER_AXIS)

_UNARY = "$operand" + shared_type("operand", "result")
_BINARY = "$lhs `,` $rhs" + shared_type("lhs", "rhs", "result")


_ONE_TYPE: dict[str, Any] = {"implied_results": as_first_operand, "checks": [compatible_types]}


def with_elements(convert: Callable[[Type], Type]) -> Inferred:
    """The result has the first operand's shape, and `convert` gives its element type."""

    def result(op: Operation) -> Type:
        operand = op.operands[0].type
        assert isinstance(operand, ShapedType)
        return operand.with_element_type(convert(operand.element_type))

    return Inferred(result)


def _declare(
    name: str,
    operands: Sequence[str],
    takes: TypeConstraint,
    gives: TypeConstraint | None = None,
    **rest: Any,
) -> None:
    dialect.op(
        name,
        operands=dict.fromkeys(operands, takes),
        results={"result": gives or takes},
        traits=[Trait.PURE],
        **{"format": _UNARY if len(operands) == 1 else _BINARY, **rest},
    )


for _type, _unary, _binary in (
    (TENSOR, "", "maximum minimum multiply"),
    (_NUMBERS, "negate", "divide power remainder subtract"),
    (_SIGNED, "sign", ""),
    (_INEXACT, "", "atan2"),
    (_REALS, "ceil floor round_nearest_afz round_nearest_even", ""),
    (_BITS, "not", "and or xor"),
    (INTEGER_TENSOR, "count_leading_zeros popcnt", "shift_left"),
    (INTEGER_TENSOR, "", "shift_right_arithmetic shift_right_logical"),
):
    for _name in _unary.split():
        _declare(_name, ["operand"], _type, **_ONE_TYPE)
    for _name in _binary.split():
        _declare(_name, ["lhs", "rhs"], _type, **_ONE_TYPE)

_APPROXIMATED = """
    cbrt cosine exponential exponential_minus_one log log_plus_one logistic rsqrt sine sqrt tan tanh
"""
_ACCURACY = {"result_accuracy": RESULT_ACCURACY}
for _name in _APPROXIMATED.split():
    _declare(_name, ["operand"], _INEXACT, attributes=_ACCURACY, **_ONE_TYPE)

for _name, _takes, _gives, _element in (
    ("abs", _SIGNED, tensor_of(SIGNED, FLOAT, PER_TENSOR), real_part),
    ("real", tensor_of(FLOAT, COMPLEX), tensor_of(FLOAT), real_part),
    ("imag", tensor_of(FLOAT, COMPLEX), tensor_of(FLOAT), real_part),
    ("uniform_dequantize", _QUANTIZED, tensor_of(FLOAT), quantization.expressed_by),
):
    _declare(_name, ["operand"], _takes, _gives, implied_results=with_elements(_element))

_declare("convert", ["operand"], tensor_of(UNQUANTIZED), checks=[same_shape])
_declare(
    "uniform_quantize",
    ["operand"],
    tensor_of(FLOAT, PER_TENSOR, PER_AXIS),
    _QUANTIZED,
    checks=[same_shape, quantization.expressed_type_is_kept],
)


def sum_stays_within_bounds(op: Operation) -> None:
    lhs, rhs, result = [*op.operand_types, op.result.type]
    if not all(map(extents_agree, (lhs, lhs, rhs), (rhs, result, result))):
        raise op.error("requires the same shape for all operands and results")


_declare(
    "add",
    ["lhs", "rhs"],
    ANY_QUANTIZATION,
    implied_results=as_first_operand,
    checks=[sum_stays_within_bounds, quantization.summands_are_quantized_alike],
)

dialect.op(
    "is_finite",
    operands={"x": _REALS},
    results={"y": BOOL_TENSOR},
    implied_results=with_elements(lambda _: i1),
    traits=[Trait.PURE],
    format="$x" + SIGNATURE,
)


def _read_complex_type(reader: Reader) -> list[Type]:
    start, found = reader.pos, reader.type()
    if isinstance(found, FunctionType):
        return spread_signature(reader, found, 2, start)
    if not isinstance(found, ShapedType) or not isinstance(found.element_type, ComplexType):
        raise reader.error("expected tensor with complex element type", start)
    half = found.with_element_type(found.element_type.element_type)
    return [half, half, found]


def _print_complex_type(printer: Printer, lhs: Type, rhs: Type, result: TensorType) -> str:
    is_implied = lhs is rhs is result.with_element_type(real_part(result.element_type))
    return printer.text(result) if is_implied else printer.signature([lhs, rhs], [result])


def operands_are_alike(op: Operation) -> None:
    same_shape(op)
    if not elements_agree(*op.operand_types):
        raise op.error("requires compatible element types for all operands")


dialect.directives["ComplexType"] = Directive(_read_complex_type, _print_complex_type)
_declare(
    "complex",
    ["lhs", "rhs"],
    tensor_of(WIDE_FLOAT),
    tensor_of(COMPLEX),
    implied_results=with_elements(ComplexType),
    format="$lhs `,` $rhs attr-dict `:` custom<ComplexType>(type($lhs), type($rhs), type($result))",
    checks=[operands_are_alike],
)
_declare(
    "compare",
    ["lhs", "rhs"],
    TENSOR,
    BOOL_TENSOR,
    attributes={
        "comparison_direction": keyword_of("comparison_direction", DIRECTIONS),
        "compare_type": optional(keyword_of("comparison_type", ORDERINGS)),
    },
    implied_results=with_elements(lambda _: i1),
    format="$comparison_direction `,` $lhs `,` $rhs (`,` $compare_type^)?" + SIGNATURE,
    checks=[operands_are_alike],
)


def _check_scalar_or_like(op: Operation, name: str, model: str) -> None:
    if tensor(op, name).rank:
        check_one_shape(
            op, f"'{name}' (unless a scalar) and '{model}'", op.types(name) + op.types(model)
        )


def _clamped(op: Operation) -> Type:
    _check_scalar_or_like(op, "min", "operand")
    _check_scalar_or_like(op, "max", "operand")
    return op.type("operand")


_declare(
    "clamp",
    ["min", "operand", "max"],
    TENSOR,
    implied_results=Inferred(_clamped),
    format="$min `,` $operand `,` $max" + shared_type("min", "operand", "max", "result"),
    checks=[compatible_elements],
)


def _selected(op: Operation) -> Type:
    on_true, on_false = tensor(op, "on_true"), tensor(op, "on_false")
    if on_true.element_type is not on_false.element_type or not extents_agree(on_true, on_false):
        raise op.error("requires compatible types for non-predicate operands")
    _check_scalar_or_like(op, "pred", "on_true")
    return most_specific([on_true, on_false])


def _read_select_type(reader: Reader) -> list[Type]:
    start = reader.pos
    match reader.types():
        case [FunctionType() as signature]:
            return spread_signature(reader, signature, 3, start)
        case [condition, choice]:
            return [condition, choice, choice, choice]
    raise reader.error("expected functional type or list of two types", start)


def _print_select_type(printer: Printer, *types: Type) -> str:
    if len(set(types[1:])) == 1:
        return printer.joined(types[:2])
    return printer.signature(types[:-1], types[-1:])


dialect.directives["SelectType"] = Directive(_read_select_type, _print_select_type)
dialect.op(
    "select",
    operands={"pred": BOOL_TENSOR, "on_true": TENSOR, "on_false": TENSOR},
    results={"result": TENSOR},
    implied_results=Inferred(_selected),
    traits=[Trait.PURE],
    format="$pred `,` $on_true `,` $on_false attr-dict `:` "
    "custom<SelectType>(type($pred), type($on_true), type($on_false), type($result))",
)


def _read_float_format(reader: Reader) -> list[IntegerAttr]:
    start, word = reader.pos, reader.keyword()
    found = re.fullmatch(r"e([0-9]{1,10})m([0-9]{1,10})", word)
    if not found:
        raise reader.error(f"expected exponent mantissa in format e#m#, saw {word}", start)
    return [IntegerAttr(int(bits), i32) for bits in found.groups()]


dialect.directives["FloatFormat"] = Directive(
    _read_float_format, lambda _, exponent, mantissa: f"e{exponent.value}m{mantissa.value}"
)
dialect.op(
    "reduce_precision",
    operands={"operand": _REALS},
    results={"output": _REALS},
    attributes={
        "exponent_bits": integer_of(i32, "whose value is positive", lambda bits: bits > 0),
        "mantissa_bits": integer_of(i32, "whose value is non-negative", lambda bits: bits >= 0),
    },
    traits=[Trait.PURE],
    format="$operand `,` `format` `=` custom<FloatFormat>($exponent_bits, $mantissa_bits)"
    + shared_type("operand", "output"),
    **_ONE_TYPE,
)
