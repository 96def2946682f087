"""Turns an expression into a `func.func` of `arith`, `scf`, `tensor` and `complex` ops."""

from __future__ import annotations

from collections.abc import Generator, Iterable
from functools import reduce
from typing import Any

from irtext.building.ops import build_function, build_module
from irtext.core.declarations.definition import DYNAMIC
from irtext.core.tree.operations import Operation, Region, Value
from irtext.core.values import types as mlir
from irtext.core.values.attributes import StringAttr, SymbolRefAttr, TypeAttr
from irtext.core.values.elements import DenseArrayAttr
from irtext.diagnostics import Error
from irtext.expr.base import ADDRESS, Constant, Var, as_parameters
from irtext.expr.control import Call, Cast, IfThenElse, Let, signature_of
from irtext.expr.emitter import Emitter, lowered_type
from irtext.expr.expression import Expr
from irtext.expr.memory import TensorElement, TensorSlice, TensorStore
from irtext.expr.operators import (
    BinaryExpr,
    Div,
    LogicalAnd,
    LogicalOr,
    Mod,
    Shift,
    UnaryExpr,
    working_type,
)
from irtext.expr.types import BOOL, INT64, ExprType, FunctionType, is_integer, is_number
from irtext.expr.walk import Visit, Walker, any_within, free_vars


def lower(expr: Expr, name: str = "expr", parameters: Iterable[Var] = ()) -> Operation:
    """A `func.func` that returns the value of `expr`.

    Its arguments are `parameters`, then any other free variables in order of use. A variable of
    function type is no argument, but the symbol that its hint names. Pointers and strings have no
    standard ops, and are an error.
    """
    variables = list(dict.fromkeys([*as_parameters(parameters), *free_vars(expr)]))
    arguments = [var for var in variables if not isinstance(var.type, FunctionType)]
    inputs = [lowered_type(var.type) for var in arguments]
    function = build_function(name, inputs, [lowered_type(expr.type)])
    walker = _Lowering(expr, Emitter(function.body))
    walker.bound.update(zip(arguments, function.body.arguments, strict=True))
    result = walker.run(expr)
    function.body.append(Operation("func.return", [result]))
    return function


def lower_module(expr: Expr, name: str = "expr", parameters: Iterable[Var] = ()) -> Operation:
    """A module with what `lower` gives, and a declaration of each function that it calls."""
    module = build_module([lower(expr, name, parameters)])
    names = {name}
    for var in free_vars(expr):
        if isinstance(var.type, FunctionType):
            if var.hint in names:
                raise Error(f"several functions are called '{var.hint}'")
            names.add(_symbol_of(var))
            module.body.append(_declaration(_symbol_of(var), var.type))
    return module


def _symbol_of(function: Var) -> str:
    if function.hint is None:
        raise Error("a function needs a hint to be lowered", hint="the hint names its symbol")
    return function.hint


def _declaration(name: str, signature: FunctionType) -> Operation:
    inputs = map(lowered_type, signature.parameters)
    attributes = {
        "sym_name": StringAttr(name),
        "function_type": TypeAttr(mlir.FunctionType(inputs, [lowered_type(signature.result)])),
        "sym_visibility": StringAttr("private"),
    }
    return Operation("func.func", attributes=attributes, regions=[Region()])


def _may_trap(node: Expr) -> bool:
    return isinstance(node, Div | Mod | TensorElement | TensorSlice | TensorStore | Call)


def _may_be_poison(node: Expr) -> bool:
    if isinstance(node, Cast) and is_number(node.expr.type):
        return node.expr.type.is_float and is_integer(node.type)
    return isinstance(node, Shift)


class _Lowering(Walker[Value]):
    """Each node's value has the `lowered_type` of the node's type."""

    def __init__(self, root: Expr, emitter: Emitter) -> None:
        super().__init__()
        self._emit = emitter
        self._trapping = any_within(root, _may_trap)
        self._poisonous = any_within(root, _may_be_poison)

    def visit(self, node: Expr) -> Visit[Value]:
        emit, type_ = self._emit, lowered_type(node.type)
        if isinstance(node, Constant):
            return emit.constant(node.value, type_)
        if isinstance(node, Let):
            with self.binding(node.var, (yield from self._as(node.value, node.var.type))):
                return (yield node.body)
        if isinstance(node, IfThenElse):
            return (yield from self._choice(node.cond, node.then_expr, node.else_expr, node.type))
        if isinstance(node, LogicalAnd | LogicalOr):
            return (yield from self._logic(node))
        if isinstance(node, UnaryExpr):
            return emit.unary(node.symbol, (yield node.a), _number(node.type))
        if isinstance(node, BinaryExpr):
            dtype = _number(working_type(node))
            a = yield from self._as(node.a, dtype)
            return emit.binary(node.symbol, a, (yield from self._as(node.b, dtype)), dtype)
        if isinstance(node, Cast):
            return (yield from self._as(node.expr, _number(node.type)))
        if isinstance(node, Call):
            return (yield from self._call(node))
        if isinstance(node, TensorElement | TensorStore):
            return (yield from self._access(node))
        if isinstance(node, TensorSlice):
            return (yield from self._slice(node))
        raise Error(f"{type(node).__name__} cannot be lowered", hint="no standard op does that")

    def _as(self, node: Expr, type_: ExprType) -> Visit[Value]:
        return self._emit.convert((yield node), node.type, type_)

    def _choice(self, cond: Expr, if_true: Expr, if_false: Expr, type_: ExprType) -> Visit[Value]:
        condition = yield cond
        if self._trapping.isdisjoint((if_true, if_false)):
            first = yield from self._as(if_true, type_)
            return self._emit.select(condition, first, (yield from self._as(if_false, type_)))
        branch = self._emit.start_if(condition, lowered_type(type_))
        for region, node in zip(branch.regions, (if_true, if_false), strict=True):
            with self._emit.inside(region), self.forgetting():
                self._emit.yield_((yield from self._as(node, type_)))
        return branch.result

    def _logic(self, node: LogicalAnd | LogicalOr) -> Visit[Value]:
        is_and = isinstance(node, LogicalAnd)
        # `andi false, poison` is poison, whereas `select` ignores the operand that it passes over.
        if node.b in self._trapping or node.b in self._poisonous:
            settled = Constant(not is_and, BOOL)
            if_true, if_false = (node.b, settled) if is_and else (settled, node.b)
            return (yield from self._choice(node.a, if_true, if_false, BOOL))
        a, b = yield from self.each(node.operands)
        return self._emit.binary("&" if is_and else "|", a, b, BOOL)

    def _call(self, node: Call) -> Visit[Value]:
        parameters = signature_of(node.func_var, len(node.args)).parameters
        arguments = []
        for argument, type_ in zip(node.args, parameters, strict=True):
            arguments.append((yield from self._as(argument, type_)))
        callee = SymbolRefAttr(_symbol_of(node.func_var))
        return self._emit.op("func.call", arguments, lowered_type(node.type), callee=callee)

    def _index(self, node: Expr) -> Visit[Value]:
        return self._emit.to_index((yield node), node.type)

    def _access(self, node: TensorElement | TensorStore) -> Visit[Value]:
        emit, type_ = self._emit, lowered_type(node.type)
        tensor = yield node.base
        indices = []
        for index in node.indices:
            indices.append((yield from self._index(index)))
        name, operands = "tensor.extract", [tensor, *indices]
        if isinstance(node, TensorStore):
            name, operands = "tensor.insert", [(yield node.value), *operands]
        if not node.protected or not indices:
            return emit.op(name, operands, type_)
        # Read as unsigned, a negative index is above every size.
        tests = [
            emit.binary("<", at, emit.size(tensor, n), ADDRESS) for n, at in enumerate(indices)
        ]
        guard = emit.start_if(reduce(lambda a, b: emit.binary("&", a, b, BOOL), tests), type_)
        with emit.inside(guard.regions[0]):
            emit.yield_(emit.op(name, operands, type_))
        with emit.inside(guard.regions[1]):
            emit.yield_(tensor if isinstance(node, TensorStore) else emit.constant(0, type_))
        return guard.result

    def _bound(self, node: Expr) -> Generator[Expr, Value, int | Value]:
        return int(node) if isinstance(node, Constant) else (yield from self._index(node))

    def _slice(self, node: TensorSlice) -> Visit[Value]:
        tensor = yield node.base
        static_sizes = iter(node.type.tensor.shape)
        offsets: list[int | Value] = []
        sizes: list[int | Value] = []
        for axis, (index, start, end) in enumerate(node.axes):
            first = start if index is None else index
            offsets.append(0 if first is None else (yield from self._bound(first)))
            size = next(static_sizes) if index is None else 1
            if isinstance(size, int):
                sizes.append(size)
            else:
                last = (
                    self._emit.size(tensor, axis) if end is None else (yield from self._bound(end))
                )
                sizes.append(self._difference(last, offsets[-1]))
        groups = {
            "static_offsets": offsets,
            "static_sizes": sizes,
            "static_strides": [1] * len(sizes),
        }
        dynamic = [[x for x in group if isinstance(x, Value)] for group in (offsets, sizes)]
        return self._emit.op(
            "tensor.extract_slice",
            [tensor, *dynamic[0], *dynamic[1]],
            lowered_type(node.type),
            operandSegmentSizes=DenseArrayAttr(mlir.i32, [1, *map(len, dynamic), 0]),
            **{name: _static_part(group) for name, group in groups.items()},
        )

    def _difference(self, end: int | Value, start: int | Value) -> Value:
        def as_value(bound: int | Value) -> Value:
            return self._emit.constant(bound, mlir.index) if isinstance(bound, int) else bound

        if start == 0:
            return as_value(end)
        return self._emit.binary("-", as_value(end), as_value(start), INT64)


def _static_part(entries: Any) -> DenseArrayAttr:
    return DenseArrayAttr(mlir.i64, [x if isinstance(x, int) else DYNAMIC for x in entries])


def _number(type_: ExprType) -> Any:
    if not is_number(type_):
        raise Error(f"an operation on {type_} cannot be lowered", hint="no standard op does that")
    return type_
