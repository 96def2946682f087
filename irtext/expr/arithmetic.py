"""Arithmetic on Python numbers that gives exactly what the lowered code computes.

A value of a scalar type is a bool, int, float or complex; of a vector type, a tuple of those.
Operators are named by their symbols.
"""

from __future__ import annotations

import cmath
import math
import operator
from collections.abc import Callable
from functools import cache
from itertools import repeat
from typing import Any

from irtext.core.values.floats import FloatFormat, Specials
from irtext.core.values.types import ComplexType, FloatType
from irtext.diagnostics import Error
from irtext.dtype import DataType, TypeCode
from irtext.expr.errors import OperandError, UndefinedError
from irtext.expr.types import FLOAT32

Scalar = bool | int | float | complex
Value = Any

COMPARISONS = {"<": operator.lt, "<=": operator.le, "==": operator.eq, "!=": operator.ne}
_EXACT = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
    "&&": operator.and_,
    "||": operator.or_,
}


def is_computable(dtype: object) -> bool:
    """Whether Python's numbers hold every value of the type, which rules out the widest floats."""
    return not (isinstance(dtype, DataType) and dtype.is_float and dtype.bits > 64)


def literal(value: Any, dtype: DataType) -> Value:
    """A number, or one number for each lane, as a value of the type. Integers must fit."""
    if dtype.is_vector:
        count = abs(dtype.lanes)
        if not hasattr(value, "__iter__"):
            return (literal(value, dtype.element_of()),) * count
        given = list(value)
        if len(given) != count:
            raise Error(f"{dtype} has {count} lanes, but {len(given)} values were given")
        lanes = tuple(literal(lane, dtype.element_of()) for lane in given)
        if dtype.is_scalable and not is_splat(lanes):
            raise Error(f"all lanes of a {dtype} constant must be equal")
        return lanes
    number = as_python(value)
    if not isinstance(number, Scalar) or (isinstance(number, complex) and not dtype.is_complex):
        raise OperandError(f"a {type(number).__name__} cannot be a value of {dtype}")
    if (dtype.is_int or dtype.is_uint) and not isinstance(number, complex):
        return _fitted(number, dtype, Error)
    return _convert_lane(number, dtype)


def is_splat(lanes: tuple[Scalar, ...]) -> bool:
    """Whether all lanes have the same bits, which `==` would not tell for -0.0 or a NaN."""
    return all(lane is lanes[0] or repr(lane) == repr(lanes[0]) for lane in lanes)


def is_numpy_scalar(value: Any) -> bool:
    return hasattr(value, "dtype") and hasattr(value, "item") and value.shape == ()


def as_python(value: Any) -> Any:
    """A NumPy scalar as Python's own kind of number. Anything else is left alone."""
    return value.item() if is_numpy_scalar(value) else value


def convert(value: Value, target: DataType) -> Value:
    """What casting the value gives."""
    if target.is_vector:
        return tuple(map(convert, value, repeat(target.element_of())))
    if target.code is TypeCode.BFLOAT:  # machines get there through float32, and so round twice
        value = _rounded(value, FLOAT32)
    return _convert_lane(value, target)


def _convert_lane(value: Any, target: DataType) -> Scalar:
    if target.is_bool:
        return bool(value)
    if target.is_float:
        return _rounded(value, target)
    if target.is_complex:
        return complex(_rounded(value.real, target), _rounded(value.imag, target))
    if isinstance(value, float):
        return _fitted(value, target, UndefinedError)
    return _wrapped(value, target)


def _fitted(number: int | float, dtype: DataType, refusal: type[Error]) -> int:
    is_finite = isinstance(number, int) or math.isfinite(number)
    if is_finite and dtype.min() <= int(number) <= dtype.max():
        return int(number)
    is_huge = isinstance(number, int) and number.bit_length() > 512
    shown = "so long an integer" if is_huge else number
    raise refusal(f"{shown} does not fit {dtype}", hint=f"it holds {dtype.min()} to {dtype.max()}")


def _wrapped(value: int, dtype: DataType) -> int:
    if dtype.is_bool:  # an `i1` once lowered
        return bool(value & 1)
    offset = dtype.is_int << (dtype.bits - 1)
    return ((value + offset) & ((1 << dtype.bits) - 1)) - offset


@cache
def format_of(dtype: DataType) -> FloatFormat:
    """The format of a scalar float type, or of each part of a complex one."""
    type_ = dtype.to_mlir()
    real = type_.element_type if isinstance(type_, ComplexType) else type_
    assert isinstance(real, FloatType)
    return real.format


def _rounded(number: int | float, dtype: DataType) -> float:
    format_ = format_of(dtype)
    value = number if isinstance(number, float) else _integer_as_float(number, format_)
    if value == value:
        value = format_.to_float(format_.from_float(value))
    elif format_.specials is Specials.NONE:
        raise UndefinedError(f"{dtype} has no NaN")
    return value if value == value else math.nan  # a NaN's sign and payload vary by machine


def _integer_as_float(number: int, format_: FloatFormat) -> float:
    dropped = number.bit_length() - 53
    if dropped > 0 and format_.precision > 53 and number % (1 << dropped):
        raise Error("a constant of so wide a float type must be exact as a float64")
    if dropped > 0 and format_.precision < 53 and number % (1 << dropped):
        # Rounding to odd first keeps the second rounding from seeing a tie that was not there.
        number = (number >> dropped | 1) << dropped
    try:
        return float(number)
    except OverflowError:
        return math.inf if number > 0 else -math.inf


def unary(symbol: str, a: Value, dtype: DataType) -> Value:
    """`-a`, `~a` or `!a`."""
    if dtype.is_vector:
        return tuple(unary(symbol, lane, dtype.element_of()) for lane in a)
    if dtype.is_bool:
        return not a
    return _convert_lane(-a if symbol == "-" else ~a, dtype)


def binary(symbol: str, a: Value, b: Value, dtype: DataType) -> Value:
    """`a symbol b`, where both are values of `dtype`. A shift count is any integer."""
    if dtype.is_vector:
        lane = dtype.element_of()
        return tuple(binary(symbol, x, y, lane) for x, y in zip(a, b, strict=True))
    if symbol in COMPARISONS:
        return COMPARISONS[symbol](a, b)
    if dtype.is_complex:
        return _complex_binary(symbol, a, b, dtype)
    if dtype.is_float:
        return _float_binary(symbol, a, b, dtype)
    if symbol in _EXACT:
        return _wrapped(_EXACT[symbol](a, b), dtype)
    if symbol in ("/", "%"):
        quotient = _truncated_quotient(a, b, dtype)
        return _wrapped(quotient if symbol == "/" else a - quotient * b, dtype)
    if not 0 <= b < dtype.bits:
        raise UndefinedError(
            f"shifting {dtype} by {b} is undefined", hint=f"use 0 to {dtype.bits - 1}"
        )
    return _wrapped(a << b if symbol == "<<" else a >> b, dtype)


def _truncated_quotient(a: int, b: int, dtype: DataType) -> int:
    if not b:
        raise UndefinedError("integer division by zero")
    if b == -1 and a == dtype.min():
        raise UndefinedError(f"dividing {a} by -1 overflows {dtype}")
    return abs(a) // abs(b) * (-1 if (a < 0) != (b < 0) else 1)


def _float_binary(symbol: str, a: float, b: float, dtype: DataType) -> float:
    # A float64 has over twice the precision of any narrower type, so rounding twice is harmless.
    if symbol == "%":
        result = math.fmod(a, b) if b and not math.isinf(a) else math.nan
    elif symbol == "/":
        result = a / b if b else a * math.copysign(math.inf, b)
    else:
        result = _EXACT[symbol](a, b)
    return _rounded(result, dtype)


_FloatOperator = Callable[[float, float], float]


def _complex_binary(symbol: str, x: complex, y: complex, dtype: DataType) -> complex:
    """Each step is rounded, in the order that MLIR's `--convert-complex-to-standard` uses."""

    def step(name: str) -> _FloatOperator:
        return lambda left, right: _float_binary(name, left, right, dtype)

    add, sub, mul, div = map(step, "+-*/")
    a, b, c, d = x.real, x.imag, y.real, y.imag
    if symbol == "*":
        return complex(sub(mul(a, c), mul(b, d)), add(mul(b, c), mul(a, d)))
    if symbol != "/":
        return complex(step(symbol)(a, c), step(symbol)(b, d))
    # Smith's method divides by the larger part of the divisor, to avoid overflow.
    if abs(c) < abs(d):
        ratio = div(c, d)
        scale, real, imag = add(d, mul(ratio, c)), add(mul(a, ratio), b), sub(mul(b, ratio), a)
    else:
        ratio = div(d, c)
        scale, real, imag = add(c, mul(ratio, d)), add(a, mul(b, ratio)), sub(b, mul(a, ratio))
    real, imag = div(real, scale), div(imag, scale)
    if real == real or imag == imag:
        return complex(real, imag)
    # What follows recovers the infinities and zeros that C99 asks for.
    if not y and (a == a or b == b):
        return complex(mul(math.copysign(math.inf, c), a), mul(math.copysign(math.inf, c), b))
    if cmath.isinf(x) and cmath.isfinite(y):
        scale, a, b = math.inf, _direction(a), _direction(b)
    elif cmath.isfinite(x) and cmath.isinf(y):
        scale, c, d = 0.0, _direction(c), _direction(d)
    else:
        return complex(real, imag)
    return complex(mul(scale, add(mul(a, c), mul(b, d))), mul(scale, sub(mul(b, c), mul(a, d))))


def _direction(part: float) -> float:
    return math.copysign(float(math.isinf(part)), part)
