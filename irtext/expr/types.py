"""The types of expressions beyond `DataType`, and how operand types are promoted."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from operator import index as as_integer
from typing import Any, SupportsIndex, TypeAlias, TypeGuard

from attrs import evolve, field, frozen

from irtext.diagnostics import Error
from irtext.dtype import Bool, DataType, Float, Int
from irtext.expr.errors import OperandError
from irtext.expr.expression import Expr, hooks

ExprType: TypeAlias = (
    "DataType | TensorType | PointerType | TensorPointerType | ArrayType | FunctionType "
    "| StringType"
)
TypeLike: TypeAlias = "ExprType | str"
Extent: TypeAlias = "int | Expr | None"
"""The size of an axis: a number, an integer expression, or None if it is unknown."""

BOOL, INT32, INT64, FLOAT32, FLOAT64 = Bool(), Int(32), Int(64), Float(32), Float(64)
MAX_TYPE_DEPTH = 32
_FLOAT_RANKS = {
    DataType(name): rank
    for rank, name in enumerate(("float16", "bfloat16", "tfloat32", "float32", "float64"))
}
_COMPLEX_OF = {FLOAT32: DataType("complex64"), FLOAT64: DataType("complex128")}


class _Compound:
    """A type that is not a `DataType`."""

    __slots__ = ()

    def __attrs_post_init__(self) -> None:
        level, depth = list[object]([self]), 0
        while level := list({id(p): p for each in level for p in _parts(each)}.values()):
            depth += 1
        if depth > MAX_TYPE_DEPTH:
            raise Error(f"types nest deeper than the limit of {MAX_TYPE_DEPTH} levels")

    def __str__(self) -> str:
        return hooks.display_type(as_type(self))

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self}>"


def as_type(type_: Any) -> ExprType:
    """A type, given itself or the name of a data type."""
    if type(type_) is DataType or isinstance(type_, _Compound):
        return type_  # type: ignore[return-value]
    return DataType(type_)


def _as_types(types: Iterable[TypeLike]) -> tuple[ExprType, ...]:
    return tuple(map(as_type, types))


def _as_element(dtype: DataType | str) -> DataType:
    if isinstance(dtype, _Compound) or DataType(dtype).is_void:
        raise OperandError(f"a tensor's elements cannot be {dtype}")
    return DataType(dtype)


def _as_extent(size: Any) -> Extent:
    if size is None:
        return None
    if isinstance(size, Expr):
        if not is_index(size.type):
            raise OperandError(f"a size must be an integer of at most 64 bits, not {size.type}")
        if not isinstance(size, SupportsIndex):  # which only a constant is
            return size
    if not 0 <= as_integer(size) < 2**63:
        raise Error(f"a size must be 0 to 2^63 - 1, not {as_integer(size)}")
    return as_integer(size)


def _as_shape(sizes: Iterable[Extent]) -> tuple[Extent, ...]:
    return tuple(map(_as_extent, sizes))


def _shape_key(shape: tuple[Extent, ...]) -> tuple[object, ...]:
    """`==` on expressions builds a node, so symbolic extents are compared by identity."""
    return tuple(size if isinstance(size, int | None) else (id(size),) for size in shape)


def _as_layout(layout: Iterable[int] | None) -> tuple[int, ...] | None:
    return None if layout is None else tuple(map(as_integer, layout))


@frozen(repr=False)
class TensorType(_Compound):
    """A tensor. Each size in `shape` is a number, an integer expression, or None if unknown.

    `layout` lists the axes from outermost to innermost in memory; None is row-major.
    """

    dtype: DataType = field(converter=_as_element)
    shape: tuple[Extent, ...] = field(converter=_as_shape, eq=_shape_key)
    layout: tuple[int, ...] | None = field(converter=_as_layout, default=None)

    def __attrs_post_init__(self) -> None:
        row_major = tuple(range(len(self.shape)))
        if self.layout == row_major:
            object.__setattr__(self, "layout", None)
        if self.layout is not None and tuple(sorted(self.layout)) != row_major:
            raise Error(f"a layout lists each of the {len(row_major)} axes once")


@frozen(repr=False)
class PointerType(_Compound):
    """A 64-bit address of a `base`, which may be `void`."""

    base: ExprType = field(converter=as_type)


@frozen(repr=False)
class TensorPointerType(_Compound):
    """A view of a `tensor` that is held elsewhere, such as a slice."""

    tensor: TensorType

    def __attrs_post_init__(self) -> None:
        if not isinstance(self.tensor, TensorType):
            raise OperandError(f"expected a tensor type, not {self.tensor}")


@frozen(repr=False)
class ArrayType(_Compound):
    """`size` values of type `base`."""

    base: ExprType = field(converter=as_type)
    size: int

    def __attrs_post_init__(self) -> None:
        object.__setattr__(self, "size", _as_extent(as_integer(self.size)))
        super().__attrs_post_init__()


@frozen(repr=False)
class FunctionType(_Compound):
    """A function from `parameters` to one `result`."""

    parameters: tuple[ExprType, ...] = field(converter=_as_types)
    result: ExprType = field(converter=as_type)


@frozen(repr=False)
class StringType(_Compound):
    """Text."""


def _parts(type_: object) -> tuple[ExprType, ...]:
    if isinstance(type_, PointerType | ArrayType):
        return (type_.base,)
    if isinstance(type_, TensorPointerType):
        return (type_.tensor,)
    return (*type_.parameters, type_.result) if isinstance(type_, FunctionType) else ()


def symbolic_extents(type_: ExprType) -> Iterator[Expr]:
    """The expressions within a type, in the order in which they are written."""
    if isinstance(type_, TensorType):
        yield from (size for size in type_.shape if not isinstance(size, int | None))
    for part in _parts(type_):
        yield from symbolic_extents(part)


def replace_extents(type_: ExprType, replace: Callable[[Expr], Extent]) -> ExprType:
    """The type with each of its `symbolic_extents` replaced."""
    if isinstance(type_, TensorType):
        sizes = [size if isinstance(size, int | None) else replace(size) for size in type_.shape]
        return evolve(type_, shape=sizes)
    parts: list[Any] = [replace_extents(part, replace) for part in _parts(type_)]
    if isinstance(type_, FunctionType):
        return FunctionType(parts[:-1], parts[-1])
    if isinstance(type_, TensorPointerType):
        return TensorPointerType(*parts)
    return evolve(type_, base=parts[0]) if isinstance(type_, PointerType | ArrayType) else type_


def is_number(type_: ExprType) -> TypeGuard[DataType]:
    """Whether this is a bool, integer, float or complex type, or a vector of one."""
    return isinstance(type_, DataType) and not (type_.is_handle or type_.is_void)


def is_integer(type_: ExprType) -> TypeGuard[DataType]:
    return isinstance(type_, DataType) and (type_.is_int or type_.is_uint)


def is_index(type_: ExprType) -> bool:
    return is_integer(type_) and type_.is_scalar and type_.bits <= 64


def tensor_of(type_: ExprType) -> TensorType | None:
    """The tensor that a tensor, a tensor pointer or an array of a data type holds."""
    if isinstance(type_, ArrayType) and isinstance(type_.base, DataType):
        return TensorType(type_.base, [type_.size])
    if isinstance(type_, TensorPointerType):
        return type_.tensor
    return type_ if isinstance(type_, TensorType) else None


def axes_of(type_: ExprType) -> tuple[tuple[Extent, ...], ExprType]:
    """The shape and the element type of something that can be indexed."""
    if isinstance(type_, ArrayType):
        return (type_.size,), type_.base
    if isinstance(type_, PointerType):
        return (None,), pointee_of(type_)
    if tensor := tensor_of(type_):
        return tensor.shape, tensor.dtype
    raise OperandError(f"{type_} has no rank", hint="tensors, arrays and pointers have one")


def pointee_of(type_: ExprType) -> ExprType:
    if isinstance(type_, TensorPointerType):
        return type_.tensor
    if not isinstance(type_, PointerType) or type_.base == DataType("void"):
        raise OperandError(f"{type_} does not point to a value")
    return type_.base


def stride_of(pointer: PointerType) -> int:
    """The bytes by which adding 1 moves a pointer."""
    count, base = 1, pointee_of(pointer)
    while isinstance(base, ArrayType):
        count, base = count * base.size, base.base
    if not isinstance(base, DataType | PointerType | TensorPointerType):
        raise OperandError(f"{pointer} takes no arithmetic, since {base} has no known size")
    return count * (base.vector_bytes() if isinstance(base, DataType) else 8)


def common_type(a: ExprType, b: ExprType) -> ExprType | None:
    """The type that covers both without conversion: they may differ in dynamic extents only."""
    if a == b:
        return a
    first, second = tensor_of(a), tensor_of(b)
    if type(a) is not type(b) or not first or not second or isinstance(a, ArrayType):
        return None
    if (first.dtype, len(first.shape), first.layout) != (
        second.dtype,
        len(second.shape),
        second.layout,
    ):
        return None
    shape: list[Extent] = []
    for one, other in zip(first.shape, second.shape, strict=True):
        both_static = isinstance(one, int) and isinstance(other, int)
        if both_static and one != other:
            return None
        shape.append(one if both_static or one is other else None)
    tensor = evolve(first, shape=shape)
    return tensor if isinstance(a, TensorType) else TensorPointerType(tensor)


def promote_type(a: TypeLike, b: TypeLike) -> DataType:
    """The type in which an operator works on operands of these types; an Error if there is none."""
    a, b = as_type(a), as_type(b)
    if is_number(a) and is_number(b):
        if a == b:
            return a
        if a.is_scalar and b.is_scalar and (promoted := _absorbs(a, b) or _absorbs(b, a)):
            return promoted
    raise OperandError(f"{a} and {b} have no common type", hint="cast one of them")


def _absorbs(a: DataType, b: DataType) -> DataType | None:
    """The promoted type, if `a` is the operand that decides it."""
    if a.is_complex:
        return a if a == _COMPLEX_OF.get(b) else None
    if b.is_bool or (a.is_float and is_integer(b)):
        return a
    if a in _FLOAT_RANKS and b in _FLOAT_RANKS:
        return a if _FLOAT_RANKS[a] > _FLOAT_RANKS[b] else None
    if is_integer(a) and a.code is b.code:
        return a if a.bits > b.bits else None
    if a.is_int and b.is_uint:
        if a.bits > b.bits:
            return a
        return next((Int(bits) for bits in (8, 16, 32, 64) if bits > b.bits), None)
    return None
