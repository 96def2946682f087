"""The dialect's types, the bounds of dynamic sizes, and the tensors that ops take."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import reduce
from operator import or_

from attrs import field

from irtext.core.declarations.constraints import TypeConstraint
from irtext.core.declarations.dialect_values import DialectAttribute, DialectType
from irtext.core.values.nodes import Type
from irtext.core.values.spelling import Speller
from irtext.core.values.types import (
    ComplexType,
    FloatType,
    IntegerType,
    RankedType,
    Shape,
    Signedness,
    TensorType,
    TupleType,
    as_shape,
    f32,
    f64,
    i1,
)
from irtext.diagnostics import Error
from irtext.dialects.common import types as builtin
from irtext.dialects.common.rules import spell_sizes
from irtext.dialects.common.types import containing, exactly, such_that
from irtext.dialects.quant import UniformQuantizedPerAxisType, UniformQuantizedType
from irtext.dialects.stablehlo.base import dialect
from irtext.syntax.formats.declaring import declare, parameter
from irtext.syntax.reading.values import ValueReader


@declare(dialect, "token", description="token")
class TokenType(DialectType):
    """`!stablehlo.token`, which orders ops that have side effects."""


@declare(dialect, "future", format="`<` $types `>`", description="future")
class FutureType(DialectType):
    """`!stablehlo.future<tensor<4xf32>>`: what an asynchronous op will give."""

    types: tuple[Type, ...] = parameter([Type])

    def validate(self) -> None:
        for each in self.types:
            if not isinstance(each, TensorType):
                raise Error(f"future element type must be a ranked tensor, but got '{each}'")


def _read_sizes(reader: ValueReader, brackets: str) -> Shape:
    sizes = reader.delimited(brackets, lambda: None if reader.accept("?") else reader.integer())
    return tuple(sizes)


@declare(dialect, "bounds")
class BoundsAttr(DialectAttribute):
    """`#stablehlo.bounds<8, ?>`: as an encoding, the most that each dynamic size can be."""

    bounds: Shape = field(converter=as_shape)

    @classmethod
    def read(cls, reader: ValueReader) -> BoundsAttr:
        return cls(_read_sizes(reader, "<>"))

    def spell_parameters(self, speller: Speller) -> str:
        return f"<{spell_sizes(self.bounds)}>"

    def check_as_encoding(self, tensor: RankedType) -> None:
        if len(self.bounds) != tensor.rank:
            raise Error(
                f"Bounds length is {len(self.bounds)}, expected to be equal to "
                f"rank({tensor.rank}) of the tensor"
            )
        for dimension, (size, bound) in enumerate(zip(tensor.shape, self.bounds, strict=True)):
            if size is not None and bound is not None:
                raise Error(f"Static dimension {dimension} cannot have a bound", hint="use ?")


def _read_type_extensions(reader: ValueReader) -> BoundsAttr:
    reader.expect("<")
    reader.expect_keyword("bounds")
    reader.expect("=")
    bounds = _read_sizes(reader, "[]")
    reader.expect(">")
    return BoundsAttr(bounds)


dialect.attribute("type_extensions", _read_type_extensions)


def _integers(description: str, *signs: Signedness) -> TypeConstraint:
    return such_that(
        f"2/4/8/16/32/64-bit {description}",
        IntegerType,
        lambda found: found.signedness in signs and found.width in (2, 4, 8, 16, 32, 64),
    )


def _is_storable(type_: UniformQuantizedType | UniformQuantizedPerAxisType) -> bool:
    points = [type_.zero_point] if isinstance(type_, UniformQuantizedType) else type_.zero_points
    return (
        isinstance(type_.storage_type, IntegerType)
        and type_.storage_type.width in (2, 4, 8, 16, 32)
        and all(type_.storage_min <= point <= type_.storage_max for point in points)
    )


BOOL = exactly(i1, "bool")
SIGNED = _integers("signless integer", Signedness.SIGNLESS)
INTEGER = _integers("integer", Signedness.SIGNLESS, Signedness.UNSIGNED)
FLOAT = such_that(
    "4/6/8/16/32/64-bit float", FloatType, lambda found: found.width in (4, 6, 8, 16, 32, 64)
)
WIDE_FLOAT = TypeConstraint("32/64-bit float", lambda found: found in (f32, f64))
COMPLEX = such_that(
    "complex type with 32/64-bit float elements",
    ComplexType,
    lambda found: WIDE_FLOAT.allows(found.element_type),
)
PER_TENSOR = such_that("per-tensor integer quantized", UniformQuantizedType, _is_storable)
PER_AXIS = such_that("per-axis integer quantized", UniformQuantizedPerAxisType, _is_storable)
UNQUANTIZED = FLOAT | BOOL | INTEGER | COMPLEX
ELEMENT = UNQUANTIZED | PER_TENSOR


def _has_a_scale_for_each_index(tensor: Type) -> bool:
    if not isinstance(tensor, TensorType):
        return True
    element = tensor.element_type
    if not isinstance(element, UniformQuantizedPerAxisType):
        return True
    axis = element.quantized_dimension
    return axis < tensor.rank and tensor.shape[axis] in (None, len(element.scales))


def tensor_of(
    *elements: TypeConstraint, rank: int | None = None, kind: TypeConstraint = builtin.RANKED_TENSOR
) -> TypeConstraint:
    """Such a tensor of any of these elements."""
    plain = containing(kind, reduce(or_, elements), rank)
    return TypeConstraint(
        plain.description, lambda found: plain.allows(found) and _has_a_scale_for_each_index(found)
    )


def _tensors(description: str, test: Callable[[TensorType], object]) -> TypeConstraint:
    return such_that(description, TensorType, test)


def _has_one_bounded_size(tensor: TensorType) -> bool:
    if not isinstance(tensor.encoding, BoundsAttr):
        return False
    return tensor.shape.count(None) == 1 == tensor.rank - tensor.encoding.bounds.count(None)


STATIC = _tensors("statically shaped tensor", lambda found: found.has_static_shape)
STATIC_OR_BOUNDED = _tensors(
    "statically shaped or single bounded dimension tensor",
    lambda found: found.has_static_shape or _has_one_bounded_size(found),
)


def leaves(root: Type) -> Iterator[tuple[tuple[int, ...], Type]]:
    """What nested tuples hold, each with the indices that lead to it."""
    pending: list[tuple[tuple[int, ...], Type]] = [((), root)]
    while pending:
        path, type_ = pending.pop()
        if isinstance(type_, TupleType):
            pending += [((*path, index), each) for index, each in enumerate(type_.types)]
        else:
            yield path, type_


def tuple_of(member: TypeConstraint) -> TypeConstraint:
    return such_that(
        f"nested tuple with any combination of {member.description} values",
        TupleType,
        lambda found: all(member.allows(leaf) for _, leaf in leaves(found)),
    )


TOKEN = TokenType.constraint
TENSOR = tensor_of(ELEMENT)
ANY_QUANTIZATION = tensor_of(ELEMENT, PER_AXIS)
"""Most ops take a `TENSOR`, which cannot be quantized per axis."""
BOOL_TENSOR = tensor_of(BOOL)
INTEGER_TENSOR = tensor_of(INTEGER)
I32_TENSOR = tensor_of(exactly(IntegerType(32), "32-bit signless integer"))
SIZES = tensor_of(builtin.INDEX, INTEGER, rank=1, kind=STATIC)
BUFFER = containing(builtin.MEMREF, ELEMENT)
TUPLE = tuple_of(ANY_QUANTIZATION | BUFFER | TOKEN)
