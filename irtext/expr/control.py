"""The nodes that choose, convert, call and bind."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from attrs import field, frozen

from irtext.dtype import DataType, Handle
from irtext.expr.base import Var, check_operands
from irtext.expr.errors import OperandError
from irtext.expr.expression import Expr
from irtext.expr.types import (
    BOOL,
    ArrayType,
    ExprType,
    FunctionType,
    PointerType,
    TensorPointerType,
    TensorType,
    as_type,
    common_type,
    is_index,
    is_number,
    promote_type,
    replace_extents,
    symbolic_extents,
)


def as_operands(operands: Iterable[Expr]) -> tuple[Expr, ...]:
    return tuple(operands)


def check_fits(value: Expr, wanted: ExprType, role: str) -> None:
    if common_type(value.type, wanted) is None:
        raise OperandError(f"{role} must be {wanted}, not {value.type}")


@frozen(eq=False, repr=False)
class IfThenElse(Expr):
    """`then_expr` if `cond` holds, else `else_expr`. Only the chosen one is computed."""

    cond: Expr
    then_expr: Expr
    else_expr: Expr
    type: ExprType = field(init=False)

    def __attrs_post_init__(self) -> None:
        check_operands(*self.operands)
        check_fits(self.cond, BOOL, "a condition")
        branches = self.then_expr.type, self.else_expr.type
        object.__setattr__(self, "type", common_type(*branches) or promote_type(*branches))

    @property
    def operands(self) -> tuple[Expr, ...]:
        return self.cond, self.then_expr, self.else_expr


@frozen(eq=False, repr=False)
class Cast(Expr):
    """`expr` converted to `target_type`. Integers wrap, and floats are truncated to integers."""

    expr: Expr
    target_type: ExprType = field(converter=as_type)

    def __attrs_post_init__(self) -> None:
        check_operands(self.expr)
        if not _is_castable(self.expr.type, self.target_type):
            raise OperandError(f"{self.expr.type} cannot be cast to {self.target_type}")

    @property
    def type(self) -> ExprType:
        return self.target_type

    @property
    def operands(self) -> tuple[Expr, ...]:
        return self.expr, *symbolic_extents(self.target_type)

    def with_operands(self, operands: Sequence[Expr]) -> Expr:
        extents = iter(operands[1:])
        return Cast(operands[0], replace_extents(self.target_type, lambda _: next(extents)))


def _is_castable(source: ExprType, target: ExprType) -> bool:
    if is_number(source) and is_number(target):
        return source.lanes == target.lanes and (target.is_complex or not source.is_complex)
    if _is_address(target):
        return _is_address(source) or is_index(source) or isinstance(source, TensorType | ArrayType)
    return _is_address(source) and is_index(target)


def _is_address(type_: ExprType) -> bool:
    if isinstance(type_, DataType):
        return type_ == Handle()
    return isinstance(type_, PointerType | TensorPointerType)


@frozen(eq=False, repr=False)
class Call(Expr):
    """The result of `func_var`, a variable of function type, on `args` of its parameters' types."""

    func_var: Var
    args: tuple[Expr, ...] = field(converter=as_operands)
    type: ExprType = field(init=False)

    def __attrs_post_init__(self) -> None:
        check_operands(*self.operands)
        signature = signature_of(self.func_var, len(self.args))
        for number, pair in enumerate(zip(self.args, signature.parameters, strict=True), 1):
            check_fits(*pair, f"argument {number}")
        object.__setattr__(self, "type", signature.result)

    @property
    def operands(self) -> tuple[Expr, ...]:
        return self.func_var, *self.args

    def with_operands(self, operands: Sequence[Expr]) -> Expr:
        return Call(operands[0], operands[1:])  # type: ignore[arg-type]


def signature_of(callee: Expr, argument_count: int) -> FunctionType:
    """The type of a function that is to be called with so many arguments."""
    if not isinstance(callee, Var) or not isinstance(callee.type, FunctionType):
        raise OperandError(f"only a variable of function type can be called, not {callee.type}")
    wanted = len(callee.type.parameters)
    if wanted != argument_count:
        plural = "" if wanted == 1 else "s"
        raise OperandError(f"{callee} takes {wanted} argument{plural}, not {argument_count}")
    return callee.type


@frozen(eq=False, repr=False)
class Let(Expr):
    """`body`, in which `var` stands for `value`."""

    var: Var
    value: Expr
    body: Expr
    type: ExprType = field(init=False)

    def __attrs_post_init__(self) -> None:
        check_operands(*self.operands)
        if not isinstance(self.var, Var):
            raise OperandError(f"Let binds a Var, not a {type(self.var).__name__}")
        check_fits(self.value, self.var.type, f"the value of {self.var.hint or 'the variable'}")
        object.__setattr__(self, "type", self.body.type)

    @property
    def operands(self) -> tuple[Expr, ...]:
        return self.var, self.value, self.body
