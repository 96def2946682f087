"""Folds what is constant or an identity."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from irtext.dtype import DataType
from irtext.expr import arithmetic
from irtext.expr import operators as nodes
from irtext.expr.arithmetic import Scalar, Value
from irtext.expr.base import ADDRESS, Constant, Var
from irtext.expr.control import Call, Cast, IfThenElse
from irtext.expr.errors import OperandError, UndefinedError
from irtext.expr.expression import Expr, Operand
from irtext.expr.leaves import as_expr, equals_number
from irtext.expr.operators import BinaryExpr, UnaryExpr, working_type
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
