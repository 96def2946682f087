"""The quantized types. A stored number `q` stands for `(q - zero_point) * scale`."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod
from typing import TYPE_CHECKING, Any

from irtext.core.declarations.counterparts import STORED_AS
from irtext.core.declarations.dialect_values import DialectType
from irtext.core.interfaces import index_interfaces
from irtext.core.values.attributes import FloatAttr, wrap_integer
from irtext.core.values.spelling import Speller
from irtext.core.values.types import FloatType, IntegerType, Signedness, f64
from irtext.diagnostics import Error
from irtext.dialects.quant.storage import Storage, read_storage
from irtext.syntax.formats.declaring import declare, declare_base
from irtext.syntax.formats.ops import FormatDialect
from irtext.syntax.formats.parameters import read_double
from irtext.syntax.reading.values import ValueReader

dialect = FormatDialect("quant")
dialect.encodings = {"quant": f"{__package__}.bytecode"}

_Pair = tuple[float, int]
"""A scale and its zero point."""


class QuantizedType(DialectType):
    """Any of the dialect's types."""

    __slots__ = ()
    if TYPE_CHECKING:

        @property
        def expressed_type(self) -> FloatType | None: ...


def _stored_as(type_: StoredType) -> IntegerType | FloatType:
    stored = type_.storage_type
    return stored if type_.is_signed else IntegerType(stored.width, Signedness.UNSIGNED)


@declare_base
class StoredType(QuantizedType):
    """One that has been given a way to be stored, as all but a calibrated type have."""

    storage_type: IntegerType | FloatType
    is_signed: bool
    storage_min: int
    storage_max: int

    interfaces = index_interfaces([STORED_AS(_stored_as)])

    @property
    def storage(self) -> Storage:
        return Storage(self.storage_type, self.is_signed, self.storage_min, self.storage_max)

    def validate(self) -> None:
        self.storage.check()


@declare(dialect, "any")
class AnyQuantizedType(StoredType):
    """`!quant.any<i8:f32>`, whose parameters are not chosen yet."""

    expressed_type: FloatType | None = None

    @classmethod
    def read(cls, reader: ValueReader) -> AnyQuantizedType:
        reader.expect("<")
        storage = read_storage(reader)
        expressed = reader.type_of_kind(FloatType) if reader.accept(":") else None
        reader.expect(">")
        return cls(*storage, expressed)

    def spell_parameters(self, speller: Speller) -> str:
        return (
            f"<{self.storage}:{self.expressed_type}>"
            if self.expressed_type
            else f"<{self.storage}>"
        )


@declare(dialect, "calibrated")
class CalibratedQuantizedType(QuantizedType):
    """`!quant.calibrated<f32<-1.0:1.0>>`: the range that was seen."""

    expressed_type: FloatType
    min: FloatAttr
    max: FloatAttr

    @classmethod
    def read(cls, reader: ValueReader) -> CalibratedQuantizedType:
        reader.expect("<")
        expressed = reader.type_of_kind(FloatType)
        reader.expect("<")
        lowest = read_double(reader)
        reader.expect(":")
        highest = read_double(reader)
        reader.expect(">")
        reader.expect(">")
        return cls(expressed, lowest, highest)

    def validate(self) -> None:
        if self.max.value <= self.min.value:
            raise Error(f"illegal min and max: ({self.min.value:e}:{self.max.value:e})")

    def spell_parameters(self, speller: Speller) -> str:
        return f"<{self.expressed_type}<{self.min.literal}:{self.max.literal}>>"


class _UniformType(StoredType):
    """The three uniform types share a mnemonic, and so a reader."""

    __slots__ = ()

    @classmethod
    def read(cls, reader: ValueReader) -> Any:
        return _read_uniform(reader)


def _read_uniform(reader: ValueReader) -> StoredType:
    reader.expect("<")
    storage = read_storage(reader)
    reader.expect(":")
    expressed = reader.type_of_kind(FloatType)
    blocks = axis = None
    if reader.accept(":"):
        if reader.at("{"):
            blocks = reader.delimited("{}", lambda: _read_block_size(reader))
        else:
            axis = reader.integer()
    reader.expect(",")
    pairs: list[_Pair] = []
    if (blocks is None and axis is None) == reader.at("{"):
        raise reader.error("expected floating point literal" if reader.at("{") else "expected '{'")
    shape = _read_nested(reader, expressed, pairs)
    reader.expect(">")
    scales, zero_points = zip(*pairs, strict=True)
    if axis is not None:
        return UniformQuantizedPerAxisType(*storage, expressed, scales, zero_points, axis)
    if blocks is None:
        return UniformQuantizedType(*storage, expressed, *pairs[0])
    # These are held as elements of the expressed and the storage type.
    scales = tuple(FloatAttr.rounded(scale, expressed).value for scale in scales)
    zero_points = tuple(wrap_integer(z, IntegerType(storage.type.width)) for z in zero_points)
    return UniformQuantizedSubChannelType(
        *storage, expressed, scales, zero_points, shape, tuple(blocks)
    )


def _read_block_size(reader: ValueReader) -> tuple[int, int]:
    axis = reader.integer()
    reader.expect(":")
    return axis, reader.integer()


def _read_nested(reader: ValueReader, expressed: FloatType, pairs: list[_Pair]) -> tuple[int, ...]:
    """Add a pair, or all within nested braces, to `pairs`, and give their shape."""
    if not reader.accept("{"):
        scale = read_double(reader).value
        if fault := scale_fault(scale, expressed):
            raise reader.error(fault)
        pairs.append((scale, reader.integer() if reader.accept(":") else 0))
        return ()
    reader.descend()
    shapes = reader.separated(lambda: _read_nested(reader, expressed, pairs))
    if len(set(shapes)) > 1:
        raise reader.error("tensor literal is invalid; ranks are not consistent between elements")
    reader.expect("}")
    reader.depth -= 1
    return len(shapes), *shapes[0]


def scale_fault(scale: float, expressed: FloatType) -> str | None:
    format_ = expressed.format
    least, most = format_.to_float(0) or format_.to_float(1), format_.largest
    if least <= scale <= most:
        return None
    return f"scale {scale:e} out of expressed type range [{least:e}, {most:e}]"


def _spell_pairs(
    scales: Sequence[float], zero_points: Sequence[int], type_: FloatType = f64
) -> list[str]:
    literals = (FloatAttr.rounded(scale, type_).literal for scale in scales)
    return [f"{s}:{z}" if z else s for s, z in zip(literals, zero_points, strict=True)]


@declare(dialect, "uniform")
class UniformQuantizedType(_UniformType):
    """`!quant.uniform<i8:f32, 0.5:3>`, with one scale and zero point for all elements."""

    expressed_type: FloatType
    scale: float
    zero_point: int

    def spell_parameters(self, speller: Speller) -> str:
        (pair,) = _spell_pairs([self.scale], [self.zero_point])
        return f"<{self.storage}:{self.expressed_type}, {pair}>"


@declare(dialect, "uniform")
class UniformQuantizedPerAxisType(_UniformType):
    """`!quant.uniform<i8:f32:1, {0.5:3, 2.0}>`, with a pair for each index of one dimension."""

    expressed_type: FloatType
    scales: tuple[float, ...]
    zero_points: tuple[int, ...]
    quantized_dimension: int

    def validate(self) -> None:
        self.storage.check()
        _check_dimension(self.quantized_dimension)

    def spell_parameters(self, speller: Speller) -> str:
        pairs = ",".join(_spell_pairs(self.scales, self.zero_points))
        return f"<{self.storage}:{self.expressed_type}:{self.quantized_dimension}, {{{pairs}}}>"


@declare(dialect, "uniform")
class UniformQuantizedSubChannelType(_UniformType):
    """`!quant.uniform<i8:f32:{0:1, 1:2}, {{0.5, 2.0}}>`, with a pair for each block of elements."""

    expressed_type: FloatType
    scales: tuple[float, ...]
    zero_points: tuple[int, ...]
    scales_shape: tuple[int, ...]
    block_sizes: tuple[tuple[int, int], ...]
    """Pairs of a dimension and the size of its blocks."""

    def validate(self) -> None:
        self.storage.check()
        if prod(self.scales_shape) != len(self.scales):
            raise Error("the scales do not have the shape that is given for them")
        for dimension, size in self.block_sizes:
            _check_dimension(dimension)
            if size <= 0:
                raise Error(f"illegal block size: {size}")

    def spell_parameters(self, speller: Speller) -> str:
        blocks = ", ".join(f"{dimension}:{size}" for dimension, size in self.block_sizes)
        rows = _spell_pairs(self.scales, self.zero_points, self.expressed_type)
        for n in reversed(self.scales_shape):
            rows = [f"{{{', '.join(rows[at : at + n])}}}" for at in range(0, len(rows), n)]
        return f"<{self.storage}:{self.expressed_type}:{{{blocks}}}, {rows[0]}>"


def _check_dimension(dimension: int) -> None:
    if not 0 <= dimension < 2**31:
        raise Error(f"illegal quantized dimension: {dimension}")
