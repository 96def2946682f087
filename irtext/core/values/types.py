"""The builtin types."""

from __future__ import annotations

from collections.abc import Iterable
from enum import Enum
from math import prod
from operator import index as as_integer
from typing import TYPE_CHECKING, Self

from attrs import evolve, field, frozen

from irtext.core.interfaces import FLOAT_TYPE, VECTOR_ELEMENT, may_implement, may_list
from irtext.core.values.floats import FLOAT_FORMATS, FloatFormat
from irtext.core.values.nodes import Attribute, Type
from irtext.core.values.spelling import Speller
from irtext.diagnostics import Error

MAX_INTEGER_WIDTH = 2**24 - 1

Shape = tuple[int | None, ...]
"""Sizes, with None for a dynamic one."""


def as_shape(sizes: Iterable[int | None]) -> Shape:
    return tuple(sizes)


def as_types(types: Iterable[Type]) -> tuple[Type, ...]:
    return tuple(types)


class Signedness(Enum):
    """How an integer type reads its top bit. The value is the type's prefix."""

    SIGNLESS = "i"
    SIGNED = "si"
    UNSIGNED = "ui"


@frozen(eq=False, repr=False)
class IntegerType(Type):
    """`i32`, `si8` or `ui1`."""

    width: int
    signedness: Signedness = Signedness.SIGNLESS

    @property
    def is_signless(self) -> bool:
        return self.signedness is Signedness.SIGNLESS

    def validate(self) -> None:
        if not 0 <= self.width <= MAX_INTEGER_WIDTH:
            raise Error(f"integer bitwidth is limited to {MAX_INTEGER_WIDTH} bits")

    def spell(self, speller: Speller) -> str:
        return f"{self.signedness.value}{self.width}"


@frozen(eq=False, repr=False)
class IndexType(Type):
    """`index`."""

    @property
    def width(self) -> int:
        """The bits that an `index` constant is stored in."""
        return 64

    def spell(self, speller: Speller) -> str:
        return "index"


@frozen(eq=False, repr=False)
class FloatType(Type):
    """A float type by its MLIR name, such as `FloatType("f8E4M3FN")`."""

    name: str

    @property
    def format(self) -> FloatFormat:
        return FLOAT_FORMATS[self.name]

    @property
    def width(self) -> int:
        """The number of bits."""
        return self.format.width

    def validate(self) -> None:
        if self.name not in FLOAT_FORMATS:
            raise Error(f"unknown float type '{self.name}'", hint=", ".join(FLOAT_FORMATS))

    def spell(self, speller: Speller) -> str:
        return self.name


def may_be_float(type_: Type) -> bool:
    """Whether it is a builtin float type, or may be a dialect's own."""
    return isinstance(type_, FloatType) or may_list(type_, FLOAT_TYPE)


def width_of(type_: Type) -> int | None:
    """The bits of an integer or float. None for other types, and where only C++ knows them."""
    if isinstance(type_, IntegerType | FloatType):
        return type_.width
    width: int | None = FLOAT_TYPE.behaviour_of(type_)
    return width


@frozen(eq=False, repr=False)
class NoneType(Type):
    """`none`."""

    def spell(self, speller: Speller) -> str:
        return "none"


@frozen(eq=False, repr=False)
class ComplexType(Type):
    """`complex<f32>`."""

    element_type: Type

    def validate(self) -> None:
        if not (isinstance(self.element_type, IntegerType) or may_be_float(self.element_type)):
            raise Error("invalid element type for complex")

    def spell(self, speller: Speller) -> str:
        return f"complex<{speller.text(self.element_type)}>"


@frozen(eq=False, repr=False)
class TupleType(Type):
    """`tuple<i32, f32>`."""

    types: tuple[Type, ...] = field(converter=as_types)

    @property
    def alias_stem(self) -> str | None:
        return "tuple" if len(self.types) > 16 else None

    def spell(self, speller: Speller) -> str:
        return f"tuple<{speller.joined(self.types)}>"


@frozen(eq=False, repr=False)
class FunctionType(Type):
    """`(i32, f32) -> f32`."""

    inputs: tuple[Type, ...] = field(converter=as_types)
    results: tuple[Type, ...] = field(converter=as_types)

    def spell(self, speller: Speller) -> str:
        inputs, results = speller.joined(self.inputs), speller.joined(self.results)
        return f"({inputs}) -> {results if stands_alone(self.results) else f'({results})'}"


def stands_alone(results: tuple[Type, ...] | list[Type]) -> bool:
    """Whether result types go after `->` without parentheses."""
    return len(results) == 1 and not isinstance(results[0], FunctionType)


class ShapedType(Type):
    """A tensor, memref or vector type, ranked or not."""

    __slots__ = ()
    if TYPE_CHECKING:

        @property
        def element_type(self) -> Type: ...

    def with_element_type(self, element_type: Type) -> Self:
        """The same container of other elements."""
        return evolve(self, element_type=element_type)  # type: ignore[misc]


class RankedType(ShapedType):
    """A tensor, memref or vector type with a `shape`, in which None is a dynamic size."""

    __slots__ = ()
    if TYPE_CHECKING:

        @property
        def shape(self) -> Shape: ...

    @property
    def rank(self) -> int:
        """The number of dimensions."""
        return len(self.shape)

    @property
    def has_static_shape(self) -> bool:
        return None not in self.shape

    @property
    def element_count(self) -> int | None:
        """The product of the sizes, or None if one is dynamic."""
        sizes = [size for size in self.shape if size is not None]
        return prod(sizes) if len(sizes) == len(self.shape) else None


def check_sizes(shape: Shape, message: str) -> None:
    for size in shape:
        if size is not None and not 0 <= as_integer(size) < 2**63:
            raise Error(message, hint="a size is an int from 0 up, or None if it is dynamic")


def spell_sizes(shape: Shape) -> str:
    """The `4x?x` in front of an element type."""
    return "".join(["?x" if size is None else f"{size}x" for size in shape])


def is_builtin(value: Type | Attribute) -> bool:
    """Rules on element types and memory spaces leave the values of other dialects alone."""
    return type(value).__module__.startswith("irtext.core.") and not hasattr(value, "dialect")


@frozen(eq=False, repr=False)
class TensorType(RankedType):
    """`tensor<4x?xf32, #encoding>`."""

    shape: Shape = field(converter=as_shape)
    element_type: Type
    encoding: Attribute | None = None

    def validate(self) -> None:
        check_sizes(self.shape, "invalid tensor dimension size")
        if self.encoding is not None:
            self.encoding.check_as_encoding(self)
        _check_tensor_element(self.element_type)

    def spell(self, speller: Speller) -> str:
        element = speller.text(self.element_type)
        encoding = "" if self.encoding is None else f", {speller.text(self.encoding)}"
        return f"tensor<{spell_sizes(self.shape)}{element}{encoding}>"


@frozen(eq=False, repr=False)
class UnrankedTensorType(ShapedType):
    """`tensor<*xf32>`."""

    element_type: Type

    def validate(self) -> None:
        _check_tensor_element(self.element_type)

    def spell(self, speller: Speller) -> str:
        return f"tensor<*x{speller.text(self.element_type)}>"


def _check_tensor_element(element: Type) -> None:
    if not isinstance(element, ELEMENT_TYPES) and is_builtin(element):
        raise Error("invalid tensor element type")


def _as_sizes(sizes: Iterable[int]) -> tuple[int, ...]:
    return tuple(sizes)


def as_flags(flags: Iterable[bool]) -> tuple[bool, ...]:
    return tuple(map(bool, flags))


@frozen(eq=False, repr=False)
class VectorType(RankedType):
    """`vector<4x[8]xf32>`. `scalable` has a flag for each size, all False by default."""

    shape: tuple[int, ...] = field(converter=_as_sizes)
    element_type: Type
    scalable: tuple[bool, ...] = field(converter=as_flags)

    @scalable.default
    def _fixed_length(self) -> tuple[bool, ...]:
        return (False,) * len(self.shape)

    @property
    def is_scalable(self) -> bool:
        return any(self.scalable)

    def validate(self) -> None:
        element = self.element_type
        if not isinstance(element, SCALAR_TYPES) and not may_implement(element, VECTOR_ELEMENT):
            raise Error(
                "failed to verify 'elementType': VectorElementTypeInterface instance",
                hint="vector elements are integers, floats or index",
            )
        if any(size is None or size <= 0 for size in self.shape):
            sizes = ", ".join(map(str, self.shape))
            raise Error(f"vector types must have positive constant sizes but got {sizes}")
        if len(self.scalable) != len(self.shape):
            raise Error("a vector type needs one scalable flag for each size")

    def spell(self, speller: Speller) -> str:
        sizes = zip(self.shape, self.scalable, strict=True)
        text = "".join([f"[{size}]x" if scalable else f"{size}x" for size, scalable in sizes])
        return f"vector<{text}{speller.text(self.element_type)}>"


SCALAR_TYPES = (FloatType, IntegerType, IndexType)
ELEMENT_TYPES = (*SCALAR_TYPES, ComplexType, VectorType)
"""The builtin types that a tensor can hold."""

index = IndexType()
i1, i8, i16, i32, i64 = (IntegerType(width) for width in (1, 8, 16, 32, 64))
f16, bf16, f32, f64 = (FloatType(name) for name in ("f16", "bf16", "f32", "f64"))


def element_type_of(type_: Type) -> Type:
    """The element type of a shaped type; any other type is its own element."""
    return type_.element_type if isinstance(type_, ShapedType) else type_
