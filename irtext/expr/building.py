"""Builds folded nodes from expressions and Python values."""

from __future__ import annotations

from collections.abc import Iterable
from functools import reduce
from typing import Any

from irtext.dtype import DataType
from irtext.expr import operators as nodes
from irtext.expr.base import Constant, check_operands
from irtext.expr.control import Call, IfThenElse, signature_of
from irtext.expr.expression import Expr, Operand
from irtext.expr.folding import cast, fold, passed_as
from irtext.expr.leaves import as_expr, as_pair, is_operand
from irtext.expr.operators import BINARY_NODES
from irtext.expr.types import (
    PointerType,
    StringType,
)


def apply_operator(symbol: str, a: Any, b: Any) -> Any:
    """What a Python operator gives: NotImplemented if it is for the other operand to decide."""
    if not (is_operand(a) and is_operand(b)):
        return NotImplemented
    if symbol in ("==", "!=") and (_has_identity_only(a, b) or _has_identity_only(b, a)):
        return NotImplemented
    return _binary(symbol, a, b)


def _has_identity_only(a: Any, b: Any) -> bool:
    """Tensors, arrays and functions have no `Equal` node, yet `A in [x, A]` should work."""
    if not isinstance(a, Expr):
        return isinstance(a, str) and not isinstance(b.type, StringType)
    return (
        isinstance(b, Expr)
        and not isinstance(a, Constant)
        and not isinstance(a.type, DataType | PointerType | StringType)
    )


def _binary(symbol: str, a: Operand, b: Operand) -> Expr:
    return fold(BINARY_NODES[symbol](*as_pair(a, b)))


def _chain(symbol: str, operands: tuple[Operand, ...], empty: int) -> Expr:
    return as_expr(reduce(lambda a, b: _binary(symbol, a, b), operands or (empty,)))


def negate(a: Operand) -> Expr:
    return fold(nodes.Neg(as_expr(a)))


def bitwise_not(a: Operand) -> Expr:
    """Each bit flipped. (`~a` is the address of `a`.)"""
    return fold(nodes.BitwiseNot(as_expr(a)))


def logical_not(a: Operand) -> Expr:
    """The opposite of a bool."""
    return fold(nodes.LogicalNot(as_expr(a)))


def logical_and(*operands: Operand) -> Expr:
    """Whether all hold. Those after the first that fails are not computed."""
    return _chain("&&", operands, True)


def logical_or(*operands: Operand) -> Expr:
    """Whether any holds. Those after the first that does are not computed."""
    return _chain("||", operands, False)


def bitwise_and(*operands: Operand) -> Expr:
    """`a & b & ...`, or -1 if there are none."""
    return _chain("&", operands, -1)


def bitwise_or(*operands: Operand) -> Expr:
    """`a | b | ...`, or 0 if there are none."""
    return _chain("|", operands, 0)


def bitwise_xor(*operands: Operand) -> Expr:
    """`a ^ b ^ ...`, or 0 if there are none."""
    return _chain("^", operands, 0)


def left_shift(a: Operand, b: Operand) -> Expr:
    """`a << b`."""
    return _binary("<<", a, b)


def right_shift(a: Operand, b: Operand) -> Expr:
    """`a >> b`."""
    return _binary(">>", a, b)


def less_than(a: Operand, b: Operand) -> Expr:
    """`a < b`."""
    return _binary("<", a, b)


def less_equal(a: Operand, b: Operand) -> Expr:
    """`a <= b`."""
    return _binary("<=", a, b)


def equal(a: Operand, b: Operand) -> Expr:
    """`a == b`."""
    return _binary("==", a, b)


def not_equal(a: Operand, b: Operand) -> Expr:
    """`a != b`."""
    return _binary("!=", a, b)


def if_then_else(cond: Operand, then_expr: Operand, else_expr: Operand) -> Expr:
    """One of two values, in their promoted type."""
    return fold(IfThenElse(as_expr(cond), *as_pair(then_expr, else_expr)))


def call(function: Expr, args: Iterable[Operand]) -> Expr:
    """`function(*args)`. Arguments are promoted to the types of the parameters."""
    check_operands(function)
    given = list(args)
    parameters = signature_of(function, len(given)).parameters
    return Call(function, map(passed_as, given, parameters))  # type: ignore[arg-type]


class CallableType(DataType):
    """A data type that makes a constant of a Python value, and casts an expression."""

    __slots__ = ()

    def __call__(self, value: Any) -> Expr:
        return cast(value, self) if isinstance(value, Expr) else Constant(value, self)


boolean = CallableType("bool")
int8, int16, int32, int64 = (CallableType(f"int{bits}") for bits in (8, 16, 32, 64))
uint8, uint16, uint32, uint64 = (CallableType(f"uint{bits}") for bits in (8, 16, 32, 64))
float16, float32, float64 = (CallableType(f"float{bits}") for bits in (16, 32, 64))
bfloat16, tfloat32 = CallableType("bfloat16"), CallableType("tfloat32")
complex64, complex128 = CallableType("complex64"), CallableType("complex128")
