"""Builds nodes from Python values, and folds what is constant or an identity."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from functools import reduce
from typing import Any

from irtext.dtype import DataType
from irtext.expr import arithmetic
from irtext.expr import operators as nodes
from irtext.expr.arithmetic import Scalar, Value
from irtext.expr.base import ADDRESS, Constant, Expr, Operand, Var, check_operands
from irtext.expr.control import Call, Cast, IfThenElse, signature_of
from irtext.expr.errors import OperandError, UndefinedError
from irtext.expr.leaves import as_expr, as_pair, equals_number, is_operand
from irtext.expr.operators import BINARY_NODES, BinaryExpr, UnaryExpr, working_type
from irtext.expr.types import (
    INT64,
    ExprType,
    PointerType,
    StringType,
    TypeLike,
    as_type,
    is_number,
    promote_type,
    stride_of,
)
from irtext.expr.walk import bottom_up

_RIGHT_IDENTITIES = {"+": 0, "-": 0, "|": 0, "^": 0, "*": 1, "/": 1}
_LEFT_IDENTITIES = {"+": 0, "|": 0, "^": 0, "*": 1}


def fold(node: Expr) -> Expr:
    """A simpler equivalent of a node whose operands are already folded, or the node itself."""
    if isinstance(node, IfThenElse) and isinstance(node.cond, Constant):
        chosen = node.then_expr if node.cond.value else node.else_expr
        return cast(chosen, node.type) if is_number(node.type) else chosen
    if isinstance(node, Cast) and node.expr.type == node.type:
        return node.expr
    constants = [operand.value for operand in node.operands if isinstance(operand, Constant)]
    if len(constants) == len(node.operands) and can_compute(node):
        return Constant(compute(node, constants), node.type)
    simpler = _identity(node) if isinstance(node, BinaryExpr) else None
    return node if simpler is None else simpler


def can_compute(node: Expr) -> bool:
    """Whether `compute` can do this node."""
    types = [node.type, *(operand.type for operand in node.operands)]
    if isinstance(node, Cast):
        return all(map(arithmetic.is_computable, types)) and all(
            is_number(each) or isinstance(each, PointerType) for each in types
        )
    return isinstance(node, UnaryExpr | BinaryExpr) and all(map(arithmetic.is_computable, types))


def compute(node: Expr, values: list[Value]) -> Value:
    """The value of an operator or a cast, given those of its operands."""
    if isinstance(node, UnaryExpr):
        return arithmetic.unary(node.symbol, values[0], _stored_as(node.type))
    if not isinstance(node, BinaryExpr):
        return arithmetic.convert(values[0], _stored_as(node.type))
    a, b = values
    if isinstance(node.a.type, StringType):
        return a + b if node.symbol == "+" else arithmetic.COMPARISONS[node.symbol](a, b)
    if isinstance(node.type, PointerType):
        a, b = (
            value if operand.type == node.type else value * stride_of(node.type)
            for operand, value in zip(node.operands, values, strict=True)
        )
    elif isinstance(node.a.type, PointerType) and node.symbol == "-":
        count, rest = divmod(arithmetic.convert(a - b, INT64), stride_of(node.a.type))
        if rest:
            raise UndefinedError("the pointers are not a whole number of elements apart")
        return count
    dtype = _stored_as(working_type(node))
    if not isinstance(node, nodes.Shift):
        a, b = arithmetic.convert(a, dtype), arithmetic.convert(b, dtype)
    return arithmetic.binary(node.symbol, a, b, dtype)


def _stored_as(type_: ExprType) -> DataType:
    return type_ if isinstance(type_, DataType) else ADDRESS


def _identity(node: BinaryExpr) -> Expr | None:
    a, b, type_ = node.a, node.b, node.type
    if isinstance(node, nodes.LessThan) and a is b and isinstance(a, Var):
        return Constant(False, type_)
    if is_number(type_) and type_.is_complex:
        return None
    for other, unit, units in ((a, b, _RIGHT_IDENTITIES), (b, a, _LEFT_IDENTITIES)):
        if not isinstance(unit, Constant) or node.symbol not in units:
            continue
        if is_number(type_) and type_.is_float:
            # Adding zero, or subtracting -0.0, turns -0.0 into 0.0.
            if node.symbol == "+" or "-" in repr(unit.value):
                continue
        elif node.symbol == "*" and equals_number(unit, 0) and not _holds_call(other):
            return Constant(0, type_)
        if equals_number(unit, units[node.symbol]):
            return cast(other, type_)
    return None


def _holds_call(expr: Expr) -> bool:
    return any(isinstance(node, Call) for node in bottom_up(expr))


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


def cast(value: Operand, type: TypeLike) -> Expr:
    """`value` converted to a type. Integers wrap, and floats are truncated toward zero."""
    target = as_type(type)
    if isinstance(value, Scalar) and is_number(target) and target.is_scalar:
        # A Python number is taken exactly, not first narrowed to 32 bits.
        if target.is_complex or not isinstance(value, complex):
            return Constant(arithmetic.convert(value, target), target)
    elif isinstance(value, int) and isinstance(target, PointerType):
        return Constant(arithmetic.convert(value, ADDRESS), target)
    expr = as_expr(value)
    return expr if expr.type == target and not isinstance(value, str) else fold(Cast(expr, target))


def passed_as(value: Any, type_: ExprType) -> Expr:
    """`value` for a place of that type, converted only if promotion would do so."""
    expr = as_expr(value, type_)
    with suppress(OperandError):
        if promote_type(expr.type, type_) == type_:
            return cast(expr, type_)
    return expr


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
