"""The nodes that reach into tensors and through pointers."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from attrs import field, frozen

from irtext.diagnostics import Error
from irtext.expr.base import Constant, check_operands
from irtext.expr.control import Cast, as_operands, check_fits
from irtext.expr.errors import OperandError, UndefinedError
from irtext.expr.expression import Expr
from irtext.expr.operators import Sub
from irtext.expr.types import (
    INT64,
    ExprType,
    Extent,
    PointerType,
    TensorPointerType,
    TensorType,
    axes_of,
    is_index,
    is_number,
    pointee_of,
    tensor_of,
)


def check_index(index: int, size: Extent, axis: int) -> None:
    if index < 0 or (isinstance(size, int) and index >= size):
        of_size = f" of size {size}" if isinstance(size, int) else ""
        raise UndefinedError(f"index {index} is out of range for axis {axis}{of_size}")


def check_range(start: int | None, end: int | None, size: Extent, axis: int) -> None:
    """Whichever of the bounds are known must be in order."""
    known = [bound for bound in (0, start, end, size) if isinstance(bound, int)]
    if known != sorted(known):
        bounds = ":".join("" if bound is None else str(bound) for bound in (start, end))
        of_size = f" of size {size}" if isinstance(size, int) else ""
        raise UndefinedError(f"slice {bounds} is out of range for axis {axis}{of_size}")


def _check_subscripts(base: Expr, count: int, subscripts: Iterable[Expr]) -> None:
    rank = len(axes_of(base.type)[0])
    if count != rank:
        raise Error(f"{base.type} has rank {rank}, but is indexed along {count} axes")
    for subscript in subscripts:
        if not is_index(subscript.type):
            raise OperandError(
                f"an index must be an integer of at most 64 bits, not {subscript.type}"
            )


def _element_type(base: Expr, indices: Sequence[Expr], protected: bool) -> ExprType:
    _check_subscripts(base, len(indices), indices)
    shape, element = axes_of(base.type)
    if protected and not (tensor_of(base.type) and is_number(element)):
        raise OperandError(
            f"only a tensor or array of numbers has a protected access, not {base.type}",
            hint="pass protected=False",
        )
    # A pointer may be indexed backwards.
    if not protected and not isinstance(base.type, PointerType):
        for axis, (index, size) in enumerate(zip(indices, shape, strict=True)):
            if isinstance(index, Constant):
                check_index(index.value, size, axis)
    return element


@frozen(eq=False, repr=False)
class TensorElement(Expr):
    """`base[indices]`. If `protected`, an index that is out of bounds gives zero."""

    base: Expr
    indices: tuple[Expr, ...] = field(converter=as_operands)
    protected: bool = field(converter=bool, default=False)
    type: ExprType = field(init=False)

    def __attrs_post_init__(self) -> None:
        check_operands(*self.operands)
        object.__setattr__(self, "type", _element_type(self.base, self.indices, self.protected))

    @property
    def operands(self) -> tuple[Expr, ...]:
        return self.base, *self.indices

    def with_operands(self, operands: Sequence[Expr]) -> Expr:
        return TensorElement(operands[0], operands[1:], self.protected)


@frozen(eq=False, repr=False)
class TensorStore(Expr):
    """`base` once `value` is stored at `indices`. If `protected`, only within bounds."""

    base: Expr
    indices: tuple[Expr, ...] = field(converter=as_operands)
    value: Expr
    protected: bool = field(converter=bool, default=False)
    type: ExprType = field(init=False)

    def __attrs_post_init__(self) -> None:
        check_operands(*self.operands)
        element = _element_type(self.base, self.indices, self.protected)
        check_fits(self.value, element, "the stored value")
        object.__setattr__(self, "type", self.base.type)

    @property
    def operands(self) -> tuple[Expr, ...]:
        return self.base, *self.indices, self.value

    def with_operands(self, operands: Sequence[Expr]) -> Expr:
        return TensorStore(operands[0], operands[1:-1], operands[-1], self.protected)


def _as_entries(entries: Iterable[Expr | None]) -> tuple[Expr | None, ...]:
    return tuple(entries)


@frozen(eq=False, repr=False)
class TensorSlice(Expr):
    """A view of part of `base`. Each axis has an index, or else a start and an end.

    Unused entries are None; so are a start at 0 and an end at the size, if they are left out.
    """

    base: Expr
    indices: tuple[Expr | None, ...] = field(converter=_as_entries)
    starts: tuple[Expr | None, ...] = field(converter=_as_entries)
    ends: tuple[Expr | None, ...] = field(converter=_as_entries)
    type: TensorPointerType = field(init=False)

    def __attrs_post_init__(self) -> None:
        if not len(self.indices) == len(self.starts) == len(self.ends):
            raise Error("a slice needs as many indices as starts and as ends")
        check_operands(*self.operands)
        _check_subscripts(self.base, len(self.indices), self.operands[1:])
        shape, element = axes_of(self.base.type)
        extents = []
        for axis, ((index, start, end), size) in enumerate(zip(self.axes, shape, strict=True)):
            if index is None:
                check_range(_known(start), _known(end), size, axis)
                extents.append(_extent(start, size if end is None else end))
            elif start is not None or end is not None:
                raise Error(f"axis {axis} of a slice has both an index and a range")
            elif isinstance(index, Constant):
                check_index(index.value, size, axis)
        if not extents:
            raise Error("a slice needs a range along some axis", hint="use a TensorElement")
        tensor = TensorType(element, extents)  # type: ignore[arg-type]
        object.__setattr__(self, "type", TensorPointerType(tensor))

    @property
    def axes(self) -> list[tuple[Expr | None, Expr | None, Expr | None]]:
        """The index, start and end of each axis."""
        return list(zip(self.indices, self.starts, self.ends, strict=True))

    @property
    def operands(self) -> tuple[Expr, ...]:
        return self.base, *(entry for axis in self.axes for entry in axis if entry is not None)

    def with_operands(self, operands: Sequence[Expr]) -> Expr:
        rest = iter(operands[1:])
        axes = [[None if entry is None else next(rest) for entry in axis] for axis in self.axes]
        return TensorSlice(operands[0], *zip(*axes, strict=True))


def _known(bound: Extent) -> int | None:
    if isinstance(bound, Constant):
        return int(bound)
    return bound if isinstance(bound, int) else None


def _extent(start: Expr | None, end: Extent) -> Extent:
    first, last = _known(start), _known(end)
    if end is None or start is None or first == 0:
        return end
    if first is not None and last is not None:
        return last - first
    stop = Constant(end, INT64) if isinstance(end, int) else end
    if stop.type == start.type:
        return Sub(stop, start)
    return Sub(*(each if each.type == INT64 else Cast(each, INT64) for each in (stop, start)))


@frozen(eq=False, repr=False)
class Indirection(Expr):
    """A node that is about where `expr` is, rather than what it is."""

    expr: Expr
    type: ExprType = field(init=False)

    def __attrs_post_init__(self) -> None:
        check_operands(self.expr)
        object.__setattr__(self, "type", self._result_type(self.expr.type))

    def _result_type(self, operand: ExprType) -> ExprType:
        return operand

    @property
    def operands(self) -> tuple[Expr, ...]:
        return (self.expr,)


class Address(Indirection):
    """`~expr`: a pointer to it."""

    __slots__ = ()

    def _result_type(self, operand: ExprType) -> ExprType:
        return PointerType(operand)


class Dereference(Indirection):
    """`deref(expr)`: what it points to."""

    __slots__ = ()

    def _result_type(self, operand: ExprType) -> ExprType:
        return pointee_of(operand)


class Reference(Indirection):
    """`expr`, passed by reference."""

    __slots__ = ()
