"""Works out the constant expressions of C++ that defaults are written in, such as `1 << 4`."""

from __future__ import annotations

import ast
import operator
import re
from collections.abc import Callable
from math import isfinite
from typing import Any, NamedTuple

from irtext.core.values.floats import FLOAT_FORMATS

_LONGEST = 200
_literal = re.compile(
    r"(?P<real>(?:[0-9]+\.[0-9]*|\.[0-9]+|[0-9]+(?=e))(?:e[-+]?[0-9]+)?)(?P<single>f?)"
    r"|(?P<whole>0x[0-9a-f]+|0b[01]+|[0-9]+)(?P<suffix>[ul]*)"
    r"|numeric_limits<(?P<unsigned>u?)int(?P<width>8|16|32|64)_t>::(?P<end>min|max)\(\)"
    r"|[a-z_]\w*",
    re.IGNORECASE,
)


class _Number(NamedTuple):
    """A value with its C++ type: a float or an integer of that width."""

    value: Any
    width: int
    is_unsigned: bool = False

    @property
    def is_real(self) -> bool:
        return isinstance(self.value, float)

    def holding(self, value: Any) -> _Number:
        """`value` converted to this one's type."""
        if self.is_real:
            format = FLOAT_FORMATS[f"f{self.width}"]
            value = format.to_float(format.from_float(float(value)))
        elif self.is_unsigned:
            value %= 1 << self.width
        elif value.bit_length() >= self.width and value != -1 << (self.width - 1):
            raise ValueError("it overflows")
        return self._replace(value=value)


def _divide(left: Any, right: Any) -> Any:
    if isinstance(left, float):
        return left / right
    return abs(left) // abs(right) * (-1 if (left < 0) != (right < 0) else 1)


_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
    ast.Invert: operator.invert,
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: _divide,
    ast.LShift: operator.lshift,
    ast.RShift: operator.rshift,
    ast.BitOr: operator.or_,
    ast.BitAnd: operator.and_,
    ast.BitXor: operator.xor,
}
"""Python ranks these as C++ does, so its parser serves. Nothing is run."""


def constant(code: str) -> int | float | None:
    """The value of compacted C++, or None unless it is arithmetic on literals."""
    numbers: list[_Number] = []

    def placeholder(found: re.Match[str]) -> str:
        numbers.append(_number(found))
        return f" {len(numbers) - 1} "

    if len(code) > _LONGEST:
        return None
    try:
        text = _literal.sub(placeholder, code.replace("'", "")).strip()
        value: int | float = _evaluate(ast.parse(text, mode="eval").body, numbers).value
    except (ValueError, SyntaxError, KeyError, TypeError, ArithmeticError):
        return None
    return value if isfinite(value) else None


def _number(found: re.Match[str]) -> _Number:
    if found["real"]:
        return _Number(0.0, 32 if found["single"] else 64).holding(found["real"])
    if found["end"]:
        width, is_unsigned = int(found["width"]), bool(found["unsigned"])
        least = 0 if is_unsigned else -1 << (width - 1)
        value = least if found["end"] == "min" else least + (1 << width) - 1
        return _Number(value, max(width, 32), is_unsigned and width >= 32)
    if not (digits := found["whole"]):
        raise ValueError("only C++ knows what a name stands for")
    is_decimal, suffix = digits[0] != "0", found["suffix"].lower()
    value = int(digits, 8 if digits.isdigit() and not is_decimal else 0)
    for width in (64,) if "l" in suffix else (32, 64):
        if "u" not in suffix and value.bit_length() < width:
            return _Number(value, width)
        if ("u" in suffix or not is_decimal) and value.bit_length() <= width:
            return _Number(value, width, True)
    raise ValueError("it fits no type")


def _evaluate(node: ast.expr, numbers: list[_Number]) -> _Number:
    match node:
        case ast.Constant(value=int(index)):
            return numbers[index]
        case ast.UnaryOp():
            operand = _evaluate(node.operand, numbers)
            return operand.holding(_OPERATORS[type(node.op)](operand.value))
        case ast.BinOp():
            left, right = _evaluate(node.left, numbers), _evaluate(node.right, numbers)
            apply = _OPERATORS[type(node.op)]
            if isinstance(node.op, ast.LShift | ast.RShift):
                if right.value >= left.width:
                    raise ValueError("the shift is undefined")
                return left.holding(apply(left.value, right.value))
            common = max(left, right, key=lambda each: (each.is_real, each.width, each.is_unsigned))
            values = (common.holding(each.value).value for each in (left, right))
            return common.holding(apply(*values))
    raise ValueError("it is no arithmetic")
