"""`Expr` with its Python operators."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NoReturn, Self, TypeAlias

from attrs import fields

from irtext.diagnostics import Error

if TYPE_CHECKING:
    from irtext.expr.types import ExprType

Operand: TypeAlias = "Expr | complex | str"
"""An expression, or a Python or NumPy scalar that stands for a constant."""


class _Hooks:
    """What the methods of expressions and their types do.

    That takes all kinds of expression, which derive from `Expr`. So `wiring` fills these in.
    """

    apply_operator: Callable[[str, Any, Any], Any]
    negate: Callable[[Expr], Expr]
    address: Callable[[Expr], Expr]
    call: Callable[[Expr, Sequence[Operand]], Expr]
    subscript: Callable[[Expr, Any], Expr]
    tensor_element: Callable[[Expr, Any, bool], Expr]
    tensor_store: Callable[[Expr, Any, Operand, bool], Expr]
    display: Callable[[Expr], str]
    display_type: Callable[[ExprType], str]
    summary: Callable[[Expr], str]
    flattened: Callable[[Expr], tuple[Any, ...]]


hooks = _Hooks()


def _operator(symbol: str, *, swapped: bool = False) -> Callable[[Expr, Operand], Expr]:
    def method(self: Expr, other: Operand) -> Any:
        return hooks.apply_operator(symbol, *((other, self) if swapped else (self, other)))

    return method


class Expr:
    """An immutable, typed expression. Operators build new ones and fold constants.

    Expressions hash by identity, and `a == b` is itself an expression: compare two of them with
    `structurally_equal`.
    """

    __slots__ = ()
    __array_ufunc__ = None  # makes `numpy.int8(1) + x` come to `__radd__`

    if TYPE_CHECKING:

        @property
        def type(self) -> ExprType: ...

    @property
    def operands(self) -> tuple[Expr, ...]:
        """The expressions that this one is made of."""
        return ()

    def with_operands(self, operands: Sequence[Expr]) -> Expr:
        """A node like this one, of other `operands`. It is checked, but not folded."""
        return type(self)(*operands) if operands else self

    __add__, __radd__ = _operator("+"), _operator("+", swapped=True)
    __sub__, __rsub__ = _operator("-"), _operator("-", swapped=True)
    __mul__, __rmul__ = _operator("*"), _operator("*", swapped=True)
    __truediv__, __rtruediv__ = _operator("/"), _operator("/", swapped=True)
    __floordiv__, __rfloordiv__ = __truediv__, __rtruediv__
    __mod__, __rmod__ = _operator("%"), _operator("%", swapped=True)
    __and__, __rand__ = _operator("&"), _operator("&", swapped=True)
    __or__, __ror__ = _operator("|"), _operator("|", swapped=True)
    __xor__, __rxor__ = _operator("^"), _operator("^", swapped=True)
    __lshift__, __rlshift__ = _operator("<<"), _operator("<<", swapped=True)
    __rshift__, __rrshift__ = _operator(">>"), _operator(">>", swapped=True)
    __lt__, __gt__ = _operator("<"), _operator("<", swapped=True)
    __le__, __ge__ = _operator("<="), _operator("<=", swapped=True)
    __eq__, __ne__ = _operator("=="), _operator("!=")  # type: ignore[assignment]
    __hash__ = object.__hash__

    def __neg__(self) -> Expr:
        return hooks.negate(self)

    def __invert__(self) -> Expr:
        return hooks.address(self)

    def __call__(self, *args: Operand, **keywords: NoReturn) -> Expr:
        if keywords:
            raise Error("a call takes no keyword arguments")
        return hooks.call(self, args)

    def __getitem__(self, key: Any) -> Expr:
        return hooks.subscript(self, key)

    def __setitem__(self, key: Any, value: Any) -> NoReturn:
        raise Error("expressions are immutable", hint="A.write(index, value) gives a new tensor")

    def read(self, indices: Any, protected: bool = True) -> Expr:
        """An element. If `protected`, an index that is out of bounds gives zero."""
        return hooks.tensor_element(self, indices, protected)

    def write(self, indices: Any, value: Operand, protected: bool = True) -> Expr:
        """This tensor with one element stored. If `protected`, only within bounds."""
        return hooks.tensor_store(self, indices, value, protected)

    def __iter__(self) -> NoReturn:
        raise TypeError("an expression cannot be iterated over")

    def _number(self, kind: str) -> Any:
        raise TypeError(f"only a scalar constant converts to {kind}, not {type(self).__name__}")

    def __bool__(self) -> bool:
        return bool(self._number("bool"))

    def __int__(self) -> int:
        return int(self._number("int"))

    def __float__(self) -> float:
        return float(self._number("float"))

    def __complex__(self) -> complex:
        return complex(self._number("complex"))

    def __str__(self) -> str:
        return hooks.display(self)

    def __repr__(self) -> str:
        return hooks.summary(self)

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        if self.operands:
            return hooks.flattened(self)
        cls: Any = type(self)
        return cls, tuple(getattr(self, each.name) for each in fields(cls) if each.init)
