"""The leaves of an expression: constants and variables."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from math import prod
from typing import TYPE_CHECKING, Any

from attrs import field, frozen

from irtext.diagnostics import Error
from irtext.dtype import DataType
from irtext.expr import arithmetic
from irtext.expr.errors import OperandError
from irtext.expr.expression import Expr
from irtext.expr.types import (
    ExprType,
    PointerType,
    StringType,
    TensorType,
    TypeLike,
    as_type,
    is_number,
)
from irtext.extras import require

if TYPE_CHECKING:
    from numpy.typing import NDArray

ADDRESS = DataType("uint64")


def check_operands(*operands: object) -> None:
    for operand in operands:
        if not isinstance(operand, Expr):
            raise OperandError(
                f"expected an expression, not {type(operand).__name__}",
                hint="convert() makes a constant of a Python value",
            )


@frozen(eq=False, repr=False)
class Constant(Expr):
    """A `value` of a `type`, to which it has been rounded.

    A vector's value is a tuple of lanes, a tensor's a flat tuple in row-major order, and a
    pointer's an address.
    """

    value: Any
    type: ExprType = field(converter=as_type)

    def __attrs_post_init__(self) -> None:
        object.__setattr__(self, "value", value_of_type(self.value, self.type))

    @property
    def is_scalar(self) -> bool:
        """Whether this is one number or truth value."""
        return isinstance(self.type, DataType) and self.type.is_scalar

    @property
    def is_tensor(self) -> bool:
        """Whether this is a tensor."""
        return isinstance(self.type, TensorType)

    @property
    def is_string(self) -> bool:
        """Whether this is text."""
        return isinstance(self.type, StringType)

    @property
    def array(self) -> NDArray[Any]:
        """A new NumPy array of the value of a tensor, vector or scalar."""
        type_: Any = self.type
        if not self.is_tensor and not is_number(type_):
            raise OperandError(f"a {type_} constant is not an array")
        dtype = (type_.dtype if self.is_tensor else type_).element_of().to_numpy()
        values: NDArray[Any] = require("numpy").array(self.value, dtype)
        return values.reshape(type_.shape + values.shape[1:]) if self.is_tensor else values

    def _number(self, kind: str) -> Any:
        if self.is_scalar or isinstance(self.type, PointerType):
            return self.value
        if self.is_string and kind == "bool":
            return self.value
        raise TypeError(f"a {self.type} constant does not convert to {kind}")

    def __index__(self) -> int:
        if not isinstance(self.value, int):
            raise TypeError(f"a {self.type} constant is not an integer")
        return int(self.value)


def value_of_type(value: Any, type_: ExprType) -> Any:
    """A Python value as a `Constant` of that type holds it."""
    if isinstance(value, Constant):
        value = value.value
    if isinstance(value, Expr):
        raise OperandError(f"a constant cannot hold a {type(value).__name__}", hint="use cast()")
    if is_number(type_):
        return arithmetic.literal(value, type_)
    if isinstance(type_, PointerType):
        return arithmetic.literal(value, ADDRESS)
    if isinstance(type_, StringType) and isinstance(value, str):
        return value
    if not isinstance(type_, TensorType) or not is_number(type_.dtype):
        raise OperandError(f"a {type(value).__name__} cannot be a constant of type {type_}")
    sizes = [size for size in type_.shape if isinstance(size, int)]
    if len(sizes) != len(type_.shape):
        raise Error(f"a tensor constant needs a static shape, unlike {type_}")
    is_flat = isinstance(value, tuple) and (
        type_.dtype.is_vector or not any(isinstance(each, list | tuple) for each in value)
    )
    if is_flat and len(value) != prod(sizes):
        raise Error(f"{type_} has {prod(sizes)} elements, but {len(value)} were given")
    elements = value if is_flat else nested_elements(value, sizes)[1]
    return tuple(arithmetic.literal(element, type_.dtype) for element in elements)


def nested_elements(data: Any, shape: Sequence[int | None]) -> tuple[tuple[int, ...], list[Any]]:
    """The sizes and the row-major elements of an array or nested lists, which must fit `shape`."""
    is_array = hasattr(data, "tolist")
    known = data.shape if is_array else ()
    level, sizes = [data.tolist() if is_array else data], []
    for axis, wanted in enumerate(shape):
        if not all(isinstance(row, list | tuple) for row in level):
            raise Error(f"expected data of rank {len(shape)}, not {axis}")
        lengths = {len(row) for row in level} or set(known[axis : axis + 1]) or {wanted or 0}
        if len(lengths) > 1 or wanted not in (None, *lengths):
            found = " and ".join(map(str, sorted(lengths)))
            expected = "one size" if wanted is None else f"size {wanted}"
            raise Error(f"expected {expected} along axis {axis}, not {found}")
        sizes.append(lengths.pop())
        level = [item for row in level for item in row]
    return tuple(sizes), level


@frozen(eq=False, repr=False)
class Var(Expr):
    """A variable. It is unlike every other one, whatever its `hint`, which is used to print it."""

    hint: str | None
    type: ExprType = field(converter=as_type)

    def __attrs_post_init__(self) -> None:
        if self.hint is not None and not re.fullmatch(r"[A-Za-z0-9_.]*", self.hint):
            raise Error(f"invalid hint {self.hint!r}", hint="use letters, digits, '_' and '.'")
        object.__setattr__(self, "hint", self.hint or None)

    @property
    def name(self) -> str | None:
        """A symbol's name; None for any other variable."""
        return None


def as_parameters(parameters: Iterable[Var]) -> list[Var]:
    given = list(parameters)
    if not all(isinstance(each, Var) for each in given) or len(set(given)) != len(given):
        raise OperandError("parameters must be distinct variables")
    return given


@frozen(eq=False, repr=False)
class SymbolVar(Var):
    """A variable that is known by its name within a `SymbolScope`. Make it with `symbol_var`."""

    def __attrs_post_init__(self) -> None:
        if not isinstance(self.hint, str) or not self.hint.isidentifier():
            raise Error(f"a symbol's name must be an identifier, unlike {self.hint!r}")

    @property
    def name(self) -> str | None:
        return self.hint


class SymbolScope:
    """A table of symbols, in which one name is one variable."""

    def __init__(self) -> None:
        self._symbols: dict[str, SymbolVar] = {}

    def symbol_var(self, name: str, dtype: TypeLike = "int32") -> SymbolVar:
        """The symbol of that name, which is made on first use."""
        candidate = SymbolVar(name, dtype)
        symbol = self._symbols.setdefault(name, candidate)
        if symbol.type != candidate.type:
            raise Error(f"the symbol '{name}' is {symbol.type}, not {candidate.type}")
        return symbol
