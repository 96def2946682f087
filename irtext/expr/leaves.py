"""Makes constants and variables, and asks simple questions of them."""

from __future__ import annotations

import cmath
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, overload

from irtext.diagnostics import Error
from irtext.dtype import DataType
from irtext.expr.arithmetic import Scalar, is_numpy_scalar
from irtext.expr.base import Constant, SymbolScope, SymbolVar, Var
from irtext.expr.errors import OperandError
from irtext.expr.expression import Expr, Operand
from irtext.expr.types import (
    BOOL,
    FLOAT32,
    FLOAT64,
    INT32,
    ExprType,
    Extent,
    StringType,
    TensorPointerType,
    TensorType,
    TypeLike,
    is_number,
)

if TYPE_CHECKING:
    from numpy.typing import NDArray


def constant(value: Any, type: TypeLike) -> Constant:
    """A constant. Floats are rounded to the type; an integer that does not fit is an error."""
    return Constant(value, type)


def const_tensor(array: NDArray[Any]) -> Constant:
    """A tensor constant with a copy of the data of a NumPy array."""
    if not hasattr(array, "dtype"):
        raise OperandError(f"expected a NumPy array, not {type(array).__name__}")
    return Constant(array, TensorType(DataType.from_numpy(array.dtype), array.shape))


@overload
def convert(value: Operand, dtype: TypeLike | None = None) -> Expr: ...
@overload
def convert(value: list[Any] | tuple[Any, ...], dtype: TypeLike | None = None) -> Any: ...
@overload
def convert(value: None, dtype: TypeLike | None = None) -> None: ...
def convert(value: Any, dtype: TypeLike | None = None) -> Any:
    """A Python or NumPy scalar as a constant: by default an int is int32 and a float is float32.

    An expression or None is returned as it is, and a list or tuple gives a tuple.
    """
    if value is None or isinstance(value, Expr):
        return value
    if isinstance(value, list | tuple):
        return tuple(convert(item, dtype) for item in value)
    return as_expr(value) if dtype is None else Constant(value, dtype)


def is_operand(value: object) -> bool:
    return isinstance(value, Expr | Scalar | str) or is_numpy_scalar(value)


def as_expr(value: Any, partner: ExprType | None = None) -> Expr:
    """An operand as an expression. `partner` is the type that a Python number should take."""
    if isinstance(value, Expr):
        return value
    if not is_operand(value):
        raise OperandError(f"a {type(value).__name__} cannot be made into an expression")
    if isinstance(value, str):
        return Constant(value, StringType())
    if is_numpy_scalar(value):
        return Constant(value, DataType.from_numpy(value.dtype))
    dtype = literal_type(value, partner)
    return _within_range(value, dtype) if partner is None else Constant(value, dtype)


def _within_range(number: Scalar, dtype: DataType) -> Constant:
    """The caller did not choose this type, so it may round the number and do no more."""
    made, lane = Constant(number, dtype), dtype.element_of()
    if (lane.is_float or lane.is_complex) and (isinstance(number, int) or cmath.isfinite(number)):
        kept = made.value[0] if dtype.is_vector else made.value
        saturates = lane.bits < 8 and abs(number) > lane.max()
        if saturates or not cmath.isfinite(kept) or (number and not kept):
            hint = f"use a wider type, or constant(number, '{lane}') to round it all the same"
            raise Error(f"the number would become {kept} as {lane}", hint=hint)
    return made


def as_pair(a: Any, b: Any) -> tuple[Expr, Expr]:
    """An operator's operands, where a Python number takes its type from the other one."""
    if _is_weak(a) and not _is_weak(b):
        return as_pair(b, a)[::-1]
    first = as_expr(a)
    if _is_weak(b) and not _is_weak(a):
        return first, _within_range(b, literal_type(b, first.type))
    return first, as_expr(b)


def _is_weak(value: object) -> bool:
    return isinstance(value, Scalar) and not is_numpy_scalar(value)


def literal_type(value: Scalar, partner: ExprType | None) -> DataType:
    """The type of a Python number, which as in NumPy 2 is its partner's if the kind allows."""
    other = partner if partner is not None and is_number(partner) else BOOL
    if isinstance(value, bool):
        return other if other.is_bool else BOOL
    if other.is_complex:
        return other
    if isinstance(value, complex):
        return DataType("complex128" if other == FLOAT64 else "complex64")
    if isinstance(value, float):
        return other if other.is_float else FLOAT32
    return INT32 if other.is_bool else other


def var(hint: str | None = None, dtype: TypeLike = "int32") -> Var:
    """A new variable of any type."""
    return Var(hint, dtype)


def scalar_var(hint: str | None, dtype: DataType | str = "float32") -> Var:
    """A new variable of a data type."""
    return Var(hint, DataType(dtype))


def tensor_var(
    hint: str | None,
    shape: Iterable[Extent],
    dtype: DataType | str = "float32",
    layout: Iterable[int] | None = None,
) -> Var:
    """A new tensor variable. See `TensorType` for `shape` and `layout`."""
    return Var(hint, TensorType(dtype, shape, layout))


def tensor_pointer_var(
    hint: str | None,
    shape: Iterable[Extent],
    dtype: DataType | str = "float32",
    layout: Iterable[int] | None = None,
) -> Var:
    """A new variable that views a tensor."""
    return Var(hint, TensorPointerType(TensorType(dtype, shape, layout)))


def symbol_var(name: str, dtype: TypeLike = "int32", *, scope: SymbolScope) -> SymbolVar:
    """The one variable that has this name in `scope`."""
    return scope.symbol_var(name, dtype)


def equals_number(value: object, number: int) -> bool:
    """Whether this is a numeric constant with that number in each lane."""
    if not isinstance(value, Constant) or not is_number(value.type):
        return False
    return all(lane == number for lane in ((value.value,) if value.is_scalar else value.value))


def is_zero(value: object) -> bool:
    """Whether this is a constant zero."""
    return equals_number(value, 0)


def is_one(value: object) -> bool:
    """Whether this is a constant one."""
    return equals_number(value, 1)


def is_true(value: object) -> bool:
    """Whether this is True, or the bool constant."""
    return (value.value if isinstance(value, Constant) else value) is True


def is_false(value: object) -> bool:
    """Whether this is False, or the bool constant."""
    return (value.value if isinstance(value, Constant) else value) is False


def is_constant(*values: object) -> bool:
    """Whether each value is a `Constant`, or no expression at all."""
    return all(isinstance(value, Constant) or not isinstance(value, Expr) for value in values)
