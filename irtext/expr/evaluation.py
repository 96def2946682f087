"""Computes the value of an expression, exactly as its lowered code would."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import product
from math import prod
from typing import Any, NamedTuple

from irtext.diagnostics import Error
from irtext.expr import arithmetic
from irtext.expr.arithmetic import Value
from irtext.expr.base import Constant, Var, nested_elements, value_of_type
from irtext.expr.control import Call, IfThenElse, Let
from irtext.expr.errors import OperandError, UndefinedError
from irtext.expr.expression import Expr
from irtext.expr.folding import can_compute, compute
from irtext.expr.memory import (
    Reference,
    TensorElement,
    TensorSlice,
    TensorStore,
    check_index,
    check_range,
)
from irtext.expr.operators import LogicalAnd, LogicalOr
from irtext.expr.substitution import Bindings, as_value_of, by_variable
from irtext.expr.types import ExprType, FunctionType, is_number, tensor_of
from irtext.expr.walk import Visit, Walker, free_vars


def evaluate(expr: Expr, bindings: Bindings | None = None) -> Any:
    """The value of `expr`: a Python scalar, a tuple for a vector, or nested lists for a tensor.

    `bindings` is keyed by variables or their hints. A tensor is given as a NumPy array or nested
    lists, and a function as a Python callable. An undefined result raises `UndefinedError`.
    """
    walker = _Evaluation()
    for var, value in by_variable(bindings or {}, free_vars(expr)).items():
        is_plain = not tensor_of(var.type) and not isinstance(var.type, FunctionType)
        walker.bound[var] = _imported(as_value_of(var, value) if is_plain else value, var.type)
    return _exported(walker.run(expr))


class _Tensor(NamedTuple):
    shape: tuple[int, ...]
    elements: Sequence[Value]

    def offset(self, indices: Sequence[int]) -> int:
        offset = 0
        for axis, (index, size) in enumerate(zip(indices, self.shape, strict=True)):
            check_index(index, size, axis)
            offset = offset * size + index
        return offset


def _imported(value: Any, type_: ExprType) -> Value:
    """A caller's value, checked and rounded."""
    if isinstance(type_, FunctionType):
        if isinstance(value, Expr) or not callable(value):
            raise OperandError(f"expected a callable for {type_}, not {type(value).__name__}")
        return value
    tensor = tensor_of(type_)
    if tensor is None:
        return value_of_type(value, type_)
    if isinstance(value, Constant):
        value = evaluate(value)
    shape, elements = nested_elements(
        value, [n if isinstance(n, int) else None for n in tensor.shape]
    )
    return _Tensor(shape, [value_of_type(element, tensor.dtype) for element in elements])


def _exported(value: Value) -> Any:
    if not isinstance(value, _Tensor):
        return value
    rows = list(value.elements)
    for axis, size in reversed(list(enumerate(value.shape))):
        rows = [rows[row * size : (row + 1) * size] for row in range(prod(value.shape[:axis]))]
    return rows[0]


class _Evaluation(Walker[Value]):
    def visit(self, node: Expr) -> Visit[Value]:
        if isinstance(node, Var):
            raise Error(f"no value was given for {node}")
        if not arithmetic.is_computable(node.type):
            raise Error(f"{node.type} cannot be evaluated", hint="Python's floats have 64 bits")
        if isinstance(node, Constant):
            tensor: Any = tensor_of(node.type)
            return _Tensor(tensor.shape, node.value) if tensor else node.value
        if isinstance(node, Let):
            with self.binding(node.var, (yield node.value)):
                return (yield node.body)
        if isinstance(node, IfThenElse):
            value = yield node.then_expr if (yield node.cond) else node.else_expr
            return arithmetic.convert(value, node.type) if is_number(node.type) else value
        if isinstance(node, LogicalAnd):
            return (yield node.a) and (yield node.b)
        if isinstance(node, LogicalOr):
            return (yield node.a) or (yield node.b)
        return _apply(node, (yield from self.each(node.operands)))


def _apply(node: Expr, values: list[Value]) -> Value:
    first, *rest = values
    if can_compute(node):
        return compute(node, values)
    if isinstance(node, Reference):
        return first
    if isinstance(node, Call):
        function: Callable[..., Any] = first
        return _imported(function(*map(_exported, rest)), node.type)
    if isinstance(first, _Tensor):
        if isinstance(node, TensorElement | TensorStore):
            return _access(node, first, rest)
        if isinstance(node, TensorSlice):
            return _slice(node, first, rest)
    raise Error(
        f"this {type(node).__name__} of {node.operands[0].type} cannot be evaluated",
        hint="evaluation has no memory, and no floats wider than 64 bits",
    )


def _access(node: TensorElement | TensorStore, tensor: _Tensor, values: list[Value]) -> Value:
    try:
        offset = tensor.offset(values[: len(node.indices)])
    except UndefinedError:
        if not node.protected:
            raise
        return tensor if isinstance(node, TensorStore) else value_of_type(0, node.type)
    if isinstance(node, TensorElement):
        return tensor.elements[offset]
    elements = list(tensor.elements)
    elements[offset] = values[-1]
    return _Tensor(tensor.shape, elements)


def _slice(node: TensorSlice, tensor: _Tensor, values: list[int]) -> _Tensor:
    given = iter(values)
    ranges, shape = [], []
    for axis, (entries, size) in enumerate(zip(node.axes, tensor.shape, strict=True)):
        index, start, end = (None if entry is None else next(given) for entry in entries)
        if index is None:
            check_range(start, end, size, axis)
            ranges.append(range(size)[start:end])
            shape.append(len(ranges[-1]))
        else:
            check_index(index, size, axis)
            ranges.append(range(index, index + 1))
    return _Tensor(tuple(shape), [tensor.elements[tensor.offset(at)] for at in product(*ranges)])
