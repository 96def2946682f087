"""The nodes of unary and binary operators. Each checks its operands and works out its type."""

from __future__ import annotations

from typing import ClassVar, NoReturn

from attrs import field, frozen

from irtext.diagnostics import Error
from irtext.dtype import Bool, DataType
from irtext.expr.base import check_operands
from irtext.expr.errors import OperandError
from irtext.expr.expression import Expr
from irtext.expr.types import (
    BOOL,
    INT64,
    ExprType,
    PointerType,
    StringType,
    is_index,
    is_integer,
    is_number,
    promote_type,
    stride_of,
)

_NUMBERS = ("bool", "integer", "float", "complex")
_REALS = ("bool", "integer", "float")
_BITS = ("bool", "integer")


def _kind_of(type_: ExprType) -> str | None:
    if not is_number(type_):
        return None
    if type_.is_float or type_.is_complex:
        return "float" if type_.is_float else "complex"
    return "bool" if type_.is_bool else "integer"


@frozen(eq=False, repr=False)
class _Operator(Expr):
    symbol: ClassVar[str]
    _accepted: ClassVar[tuple[str, ...]] = _NUMBERS

    type: ExprType = field(init=False)

    def __attrs_post_init__(self) -> None:
        check_operands(*self.operands)
        types = [operand.type for operand in self.operands]
        object.__setattr__(self, "type", self._result_type(*types))

    def _result_type(self, *types: ExprType) -> ExprType:
        for type_ in types:
            if _kind_of(type_) not in self._accepted:
                kinds = " or ".join(self._accepted)
                raise OperandError(f"'{self.symbol}' takes {kinds} operands, not {type_}")
        return promote_type(types[0], types[-1])


@frozen(eq=False, repr=False)
class UnaryExpr(_Operator):
    """An operator on `a`."""

    a: Expr

    @property
    def operands(self) -> tuple[Expr, ...]:
        return (self.a,)


@frozen(eq=False, repr=False)
class BinaryExpr(_Operator):
    """An operator on `a` and `b`, which are converted to their promoted type first."""

    a: Expr
    b: Expr

    @property
    def operands(self) -> tuple[Expr, ...]:
        return self.a, self.b


class Condition(Expr):
    """A comparison, or logic."""

    __slots__ = ()


class Neg(UnaryExpr):
    """`-a`."""

    __slots__ = ()
    symbol, _accepted = "-", ("integer", "float", "complex")


class BitwiseNot(UnaryExpr):
    """`bitwise_not(a)`."""

    __slots__ = ()
    symbol, _accepted = "~", _BITS


class Add(BinaryExpr):
    """`a + b`: numbers, two strings, or a pointer and an integer."""

    __slots__ = ()
    symbol = "+"

    def _result_type(self, *types: ExprType) -> ExprType:
        if types == (StringType(), StringType()):
            return StringType()
        return (
            _offset_pointer(*types) or _offset_pointer(*types[::-1]) or super()._result_type(*types)
        )


class Sub(BinaryExpr):
    """`a - b`: numbers, a pointer and an integer, or two pointers, which gives an element count."""

    __slots__ = ()
    symbol = "-"

    def _result_type(self, *types: ExprType) -> ExprType:
        if types[0] == types[1] and _offset_pointer(types[0], INT64):
            return INT64
        return _offset_pointer(*types) or super()._result_type(*types)


def _offset_pointer(pointer: ExprType, offset: ExprType) -> PointerType | None:
    if not isinstance(pointer, PointerType) or not is_index(offset):
        return None
    if not stride_of(pointer):
        raise OperandError(f"{pointer} takes no arithmetic, since it points to no bytes")
    return pointer


class Multiply(BinaryExpr):
    """`a * b`."""

    __slots__ = ()
    symbol = "*"


class Div(BinaryExpr):
    """`a / b` or `a // b`. An integer quotient is truncated toward zero."""

    __slots__ = ()
    symbol = "/"


class FloorDiv(BinaryExpr):
    """Not a node: making one is an error that points to `Div`."""

    __slots__ = ()

    def __new__(cls, *operands: object) -> NoReturn:
        raise Error("there is no FloorDiv", hint="'/' and '//' both give Div, which truncates")


class Mod(BinaryExpr):
    """`a % b`, which has the sign of `a`."""

    __slots__ = ()
    symbol, _accepted = "%", _REALS


class BitwiseAnd(BinaryExpr):
    """`a & b`."""

    __slots__ = ()
    symbol, _accepted = "&", _BITS


class BitwiseOr(BinaryExpr):
    """`a | b`."""

    __slots__ = ()
    symbol, _accepted = "|", _BITS


class BitwiseXor(BinaryExpr):
    """`a ^ b`."""

    __slots__ = ()
    symbol, _accepted = "^", _BITS


class Shift(BinaryExpr):
    """The count `b` is not promoted: the result has the type of `a`."""

    __slots__ = ()

    def _result_type(self, *types: ExprType) -> ExprType:
        a, b = types
        if not (is_integer(a) and is_integer(b) and a.lanes == b.lanes):
            raise OperandError(f"'{self.symbol}' takes integers with equal lanes, not {a} and {b}")
        return a


class LeftShift(Shift):
    """`a << b`."""

    __slots__ = ()
    symbol = "<<"


class RightShift(Shift):
    """`a >> b`, which keeps the sign of a signed `a`."""

    __slots__ = ()
    symbol = ">>"


class Comparison(Condition, BinaryExpr):
    """Gives one bool for each lane."""

    __slots__ = ()
    _accepted: ClassVar[tuple[str, ...]] = _REALS

    def _result_type(self, *types: ExprType) -> ExprType:
        promoted = super()._result_type(*types)
        return Bool(promoted.lanes if isinstance(promoted, DataType) else 1)


class LessThan(Comparison):
    """`a < b`, or `b > a`."""

    __slots__ = ()
    symbol = "<"


class LessEqual(Comparison):
    """`a <= b`, or `b >= a`."""

    __slots__ = ()
    symbol = "<="


class Equality(Comparison):
    """Compares strings and pointers too. In Python's `if` it compares identities, for dicts."""

    __slots__ = ()
    _accepted = _NUMBERS

    def _result_type(self, *types: ExprType) -> ExprType:
        if types[0] == types[1] and isinstance(types[0], StringType | PointerType):
            return BOOL
        return super()._result_type(*types)

    def __bool__(self) -> bool:
        return (self.a is self.b) == (self.symbol == "==")


class Equal(Equality):
    """`a == b`."""

    __slots__ = ()
    symbol = "=="


class NotEqual(Equality):
    """`a != b`, which holds if either is a NaN."""

    __slots__ = ()
    symbol = "!="


class Logic(Condition, _Operator):
    """Takes and gives one bool."""

    __slots__ = ()

    def _result_type(self, *types: ExprType) -> ExprType:
        for type_ in types:
            if type_ != BOOL:
                raise OperandError(f"'{self.symbol}' takes bool operands, not {type_}")
        return BOOL


class LogicalAnd(Logic, BinaryExpr):
    """`logical_and(a, b)`: `b` is computed only if `a` holds."""

    __slots__ = ()
    symbol = "&&"


class LogicalOr(Logic, BinaryExpr):
    """`logical_or(a, b)`: `b` is computed only if `a` does not hold."""

    __slots__ = ()
    symbol = "||"


class LogicalNot(Logic, UnaryExpr):
    """`logical_not(a)`."""

    __slots__ = ()
    symbol = "!"


UNARY_NODES: dict[str, type[UnaryExpr]] = {cls.symbol: cls for cls in (Neg, BitwiseNot, LogicalNot)}

PRECEDENCE: tuple[tuple[type[BinaryExpr], ...], ...] = (
    (LogicalOr,),
    (LogicalAnd,),
    (LessThan, LessEqual, Equal, NotEqual),
    (BitwiseOr,),
    (BitwiseXor,),
    (BitwiseAnd,),
    (LeftShift, RightShift),
    (Add, Sub),
    (Multiply, Div, Mod),
)
"""The binary operators from loosest to tightest, which is Python's order."""

BINARY_NODES = {cls.symbol: cls for level in PRECEDENCE for cls in level}


def working_type(node: BinaryExpr) -> ExprType:
    """The type in which a binary operator does its work."""
    if not isinstance(node, Comparison):
        return node.type
    return promote_type(node.a.type, node.b.type) if is_number(node.a.type) else node.a.type
