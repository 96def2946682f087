"""Builds tensor accesses and pointer operations from Python values."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from irtext.diagnostics import Error
from irtext.expr.base import check_operands
from irtext.expr.control import Cast
from irtext.expr.errors import OperandError
from irtext.expr.expression import Expr, Operand
from irtext.expr.folding import passed_as
from irtext.expr.leaves import as_expr
from irtext.expr.memory import Address, Dereference, TensorElement, TensorSlice, TensorStore
from irtext.expr.types import INT64, TensorPointerType, TensorType, axes_of


def tensor_rank(expr: Expr) -> int:
    """The number of axes of a tensor or tensor pointer; 1 for a pointer or an array."""
    check_operands(expr)
    return len(axes_of(expr.type)[0])


def subscript(base: Expr, key: Any) -> Expr:
    """`base[key]`: an element if each axis has an index, and otherwise a slice."""
    entries = _entries(key)
    entries += [slice(None)] * (tensor_rank(base) - len(entries))
    ranges = [entry if isinstance(entry, slice) else slice(None) for entry in entries]
    indices = [None if isinstance(entry, slice) else _as_index(entry) for entry in entries]
    if all(index is not None for index in indices):
        return tensor_element(base, indices)
    if any(each.step is not None for each in ranges):
        raise Error("a slice cannot have a step")
    return tensor_slice(base, indices, [r.start for r in ranges], [r.stop for r in ranges])


def tensor_element(base: Expr, indices: Any, protected: bool = False) -> TensorElement:
    """One element. If `protected`, an index that is out of bounds gives zero."""
    return TensorElement(base, _element_indices(indices), protected)


def tensor_store(base: Expr, indices: Any, value: Operand, protected: bool) -> TensorStore:
    stored = passed_as(value, axes_of(base.type)[1])
    return TensorStore(base, _element_indices(indices), stored, protected)


def tensor_slice(
    base: Expr,
    indices: Iterable[Expr | int | None],
    starts: Iterable[Expr | int | None],
    ends: Iterable[Expr | int | None],
) -> TensorSlice:
    """A view of part of a tensor. Each list has an entry for each axis, None where unused."""
    lists = (indices, starts, ends)
    return TensorSlice(base, *([None if x is None else _as_index(x) for x in xs] for xs in lists))


def _entries(key: Any) -> list[Any]:
    return list(key) if isinstance(key, list | tuple) else [key]


def _element_indices(key: Any) -> list[Expr]:
    entries = _entries(key)
    if any(isinstance(entry, slice) for entry in entries):
        raise Error("expected the indices of one element, not a slice")
    return [_as_index(entry) for entry in entries]


def _as_index(value: Any) -> Expr:
    return as_expr(value, INT64 if type(value) is int and value.bit_length() > 31 else None)


def address(expr: Operand) -> Address:
    """A pointer to `expr`, as `~expr` gives."""
    return Address(as_expr(expr))


def deref(pointer: Expr) -> Dereference:
    """What a pointer points to."""
    return Dereference(pointer)


def view(pointer: Expr, tensor_type: TensorType) -> Cast:
    """The memory at a pointer, seen as a tensor."""
    if not isinstance(tensor_type, TensorType):
        raise OperandError(f"a view needs a tensor type, not {tensor_type}")
    return Cast(pointer, TensorPointerType(tensor_type))
