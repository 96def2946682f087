"""Reads the binary form of the quantized types. They are written as text."""

from __future__ import annotations

from collections.abc import Iterable

from irtext.bytecode.encoding import Encoding
from irtext.bytecode.entries import EntryReader
from irtext.core.values.attributes import wrap_integer
from irtext.core.values.elements import DenseElementsAttr, static_count
from irtext.core.values.types import FloatType, IntegerType
from irtext.diagnostics import Error
from irtext.dialects.quant.storage import Storage, check_storage_type
from irtext.dialects.quant.types import (
    AnyQuantizedType,
    CalibratedQuantizedType,
    UniformQuantizedPerAxisType,
    UniformQuantizedSubChannelType,
    UniformQuantizedType,
    scale_fault,
)

_MOST_BLOCKS_OF_A_SPLAT = 1 << 22


def _read_stored(entry: EntryReader) -> tuple[IntegerType | FloatType, bool]:
    """The type, and whether it is signed."""
    is_signed, type_ = bool(entry.number() & 1), entry.type(IntegerType | FloatType)
    check_storage_type(type_)
    return (
        (IntegerType(type_.width), is_signed) if isinstance(type_, IntegerType) else (type_, True)
    )


def _check_scales(scales: Iterable[float], expressed: FloatType) -> None:
    for scale in scales:
        if fault := scale_fault(scale, expressed):
            raise Error(fault)


def _any(entry: EntryReader, *, has_expressed: bool) -> AnyQuantizedType:
    stored, expressed = _read_stored(entry), entry.type(FloatType) if has_expressed else None
    return AnyQuantizedType(*stored, entry.signed(), entry.signed(), expressed)


def _calibrated(entry: EntryReader) -> CalibratedQuantizedType:
    return CalibratedQuantizedType(entry.type(FloatType), entry.double(), entry.double())


def read_uniform(entry: EntryReader) -> UniformQuantizedType:
    stored, expressed = _read_stored(entry), entry.type(FloatType)
    scale, zero_point = entry.double().value, entry.signed()
    storage = Storage(*stored, entry.signed(), entry.signed())
    _check_scales([scale], expressed)
    return UniformQuantizedType(*storage, expressed, scale, zero_point)


def read_per_axis(entry: EntryReader) -> UniformQuantizedPerAxisType:
    stored, expressed, axis = _read_stored(entry), entry.type(FloatType), entry.number()
    storage = Storage(*stored, entry.signed(), entry.signed())
    scales, zero_points = entry.several(lambda: entry.double().value), entry.signed_list()
    if not scales or len(scales) != len(zero_points):
        raise Error("expected a zero point for each scale")
    _check_scales(scales, expressed)
    return UniformQuantizedPerAxisType(*storage, expressed, scales, zero_points, axis)


def _sub_channel(entry: EntryReader) -> UniformQuantizedSubChannelType:
    stored, expressed = _read_stored(entry), entry.type(FloatType)
    storage = Storage(*stored, entry.signed(), entry.signed())
    blocks = tuple(zip(entry.signed_list(), entry.signed_list(), strict=True))
    scales, zeros = entry.attribute(DenseElementsAttr), entry.attribute(DenseElementsAttr)
    is_sound = scales.type.element_type is expressed and scales.type.shape == zeros.type.shape
    if not (is_sound and isinstance(zeros.type.element_type, IntegerType)):
        raise Error("expected a zero point for each scale")
    most = max(_MOST_BLOCKS_OF_A_SPLAT, len(scales.buffer), len(zeros.buffer))
    if not 0 < static_count(scales.type) <= most:
        raise Error(f"expected from 1 to {most} scales")
    _check_scales(scales.stored_values, expressed)
    zero_points = tuple(wrap_integer(z, IntegerType(storage.type.width)) for z in zeros.values)
    return UniformQuantizedSubChannelType(
        *storage, expressed, tuple(scales.values), zero_points, scales.type.shape, blocks
    )


ENCODING = Encoding(
    types={
        1: lambda entry: _any(entry, has_expressed=False),
        2: lambda entry: _any(entry, has_expressed=True),
        3: _calibrated,
        4: read_uniform,
        5: read_per_axis,
        6: _sub_channel,
    }
)
