"""Puts values in place of variables."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from operator import is_
from typing import Any

from irtext.diagnostics import Error
from irtext.expr.arithmetic import as_python
from irtext.expr.base import Constant, Var
from irtext.expr.control import Cast, IfThenElse, Let, check_fits
from irtext.expr.errors import OperandError, UndefinedError
from irtext.expr.expression import Expr
from irtext.expr.folding import cast, fold, passed_as
from irtext.expr.leaves import is_operand
from irtext.expr.memory import TensorElement, TensorSlice, TensorStore
from irtext.expr.operators import LogicalAnd, LogicalOr
from irtext.expr.types import PointerType, is_number
from irtext.expr.walk import Visit, Walker, free_vars

Bindings = Mapping[Var, Any] | Mapping[str, Any] | Mapping[Var | str, Any]


def substitute(expr: Expr, bindings: Bindings) -> Expr:
    """`expr` with free variables replaced, all at once, and folded again.

    A key is a variable or its hint. A value is an expression or a Python value, and is promoted to
    the variable's type.
    """
    given = by_variable(bindings, free_vars(expr))
    return _Substitution({var: as_value_of(var, value) for var, value in given.items()}).run(expr)


def by_variable(bindings: Bindings, variables: Iterable[Var]) -> dict[Var, Any]:
    """The value for each of the variables that has one. Other keys are ignored."""
    given: dict[Any, Any] = dict(bindings)
    for key in given:
        if not isinstance(key, Var | str):
            raise OperandError(f"expected a variable or its name, not {type(key).__name__}")
    values: dict[Var, Any] = {}
    named: set[str | None] = set()
    for var in variables:
        if var in given:
            values[var] = given[var]
        elif var.hint in given:
            if var.hint in named:
                raise Error(f"several variables are called '{var.hint}'", hint="use them as keys")
            named.add(var.hint)
            values[var] = given[var.hint]
    return values


def as_value_of(var: Var, value: Any) -> Expr:
    value = as_python(value)  # an element of an int64 array suits an int32 variable, if it fits
    is_address = isinstance(var.type, PointerType) and isinstance(value, int)
    if is_address or not is_operand(value):
        return Constant(value, var.type)
    expr = passed_as(value, var.type)
    check_fits(expr, var.type, f"the value of {var}")
    return expr


class _Substitution(Walker[Expr]):
    def __init__(self, replacements: dict[Var, Expr]) -> None:
        super().__init__()
        self.bound.update(replacements)
        self._incoming = {var for value in replacements.values() for var in free_vars(value)}
        self._open_conditions = 0

    def visit(self, node: Expr) -> Visit[Expr]:
        if isinstance(node, Let):
            return (yield from self._let(node))
        if isinstance(node, IfThenElse | LogicalAnd | LogicalOr):
            return (yield from self._conditional(node))
        return self._rebuilt(node, (yield from self.each(node.operands)))

    def _let(self, node: Let) -> Visit[Expr]:
        value = yield node.value
        # A new variable keeps the Let from capturing one that a replacement brings in.
        var = Var(node.var.hint, node.var.type) if node.var in self._incoming else node.var
        with self.binding(node.var, value if isinstance(value, Constant) else var):
            body = yield node.body
        return body if isinstance(value, Constant) else self._rebuilt(node, [var, value, body])

    def _conditional(self, node: IfThenElse | LogicalAnd | LogicalOr) -> Visit[Expr]:
        first, *rest = node.operands
        condition = yield first
        if isinstance(condition, Constant):
            if isinstance(node, IfThenElse):
                chosen = yield rest[not condition.value]
                return cast(chosen, node.type) if is_number(node.type) else chosen
            return (yield rest[0]) if condition.value == (node.symbol == "&&") else condition
        self._open_conditions += 1
        branches = yield from self.each(rest)
        self._open_conditions -= 1
        return self._rebuilt(node, [condition, *branches])

    def _rebuilt(self, node: Expr, operands: list[Expr]) -> Expr:
        try:
            return fold(
                node if all(map(is_, operands, node.operands)) else node.with_operands(operands)
            )
        except UndefinedError:
            if not self._open_conditions:
                raise
        # The branch may never be taken, so the fault is left for evaluation to find.
        if isinstance(node, TensorElement | TensorSlice | TensorStore):
            operands[1:] = [Cast(x, x.type) if isinstance(x, Constant) else x for x in operands[1:]]
        return node.with_operands(operands)
