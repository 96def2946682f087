"""How a quantized value is stored: `i8`, `u4` or `i8<-127:127>`."""

from __future__ import annotations

import re
from typing import NamedTuple

from irtext.core.values.types import FloatType, IntegerType, Signedness
from irtext.diagnostics import Error
from irtext.syntax.reading.values import ValueReader

MAX_STORAGE_BITS = 32

# Exporters that follow a later LLVM than 22 also store in these.
_FLOAT_LIMITS = {"f8E5M2": 57344, "f8E4M3FN": 448, "f4E2M1FN": 6}
_unsigned = re.compile(r"u([0-9]{1,9})").fullmatch


class Storage(NamedTuple):
    type: IntegerType | FloatType
    """An integer type here is signless."""
    is_signed: bool
    min: int
    max: int

    @classmethod
    def full(cls, type_: IntegerType | FloatType, is_signed: bool) -> Storage:
        """With all the values that the type has."""
        if isinstance(type_, FloatType):
            return cls(type_, True, -_FLOAT_LIMITS[type_.name], _FLOAT_LIMITS[type_.name])
        lowest = -(1 << type_.width - 1) if is_signed else 0
        return cls(type_, is_signed, lowest, lowest + (1 << type_.width) - 1)

    def check(self) -> None:
        full = Storage.full(self.type, self.is_signed)
        if not full.min <= self.min < self.max <= full.max:
            raise Error(f"illegal storage min and storage max: ({self.min}:{self.max})")

    def __str__(self) -> str:
        name = str(self.type) if self.is_signed else f"u{self.type.width}"
        is_full = self == Storage.full(self.type, self.is_signed)
        return name if is_full else f"{name}<{self.min}:{self.max}>"


def read_storage(reader: ValueReader) -> Storage:
    full = _read_full_storage(reader)
    if not reader.accept("<"):
        return full
    start, lowest = reader.pos, reader.integer()
    reader.expect(":")
    middle, highest = reader.pos, reader.integer()
    reader.expect(">")
    if lowest < full.min:
        raise reader.error(f"illegal storage type minimum: {lowest}", start)
    if highest > full.max:
        raise reader.error(f"illegal storage type maximum: {highest}", middle)
    return full._replace(min=lowest, max=highest)


def _read_full_storage(reader: ValueReader) -> Storage:
    start, type_ = reader.pos, reader.optional_type()
    if isinstance(type_, FloatType) and type_.name in _FLOAT_LIMITS:
        return Storage.full(type_, True)
    if isinstance(type_, IntegerType):
        width, is_signed = type_.width, type_.signedness is not Signedness.UNSIGNED
    elif type_ is None and (found := _unsigned(reader.keyword())):
        width, is_signed = int(found[1]), False
    else:
        raise reader.error("illegal storage type prefix", start, hint="use one such as i8 or u4")
    if not 0 < width <= MAX_STORAGE_BITS:
        raise reader.error(f"illegal storage type size: {width}", start)
    return Storage.full(IntegerType(width), is_signed)


def check_storage_type(type_: IntegerType | FloatType) -> None:
    """For one that did not come from text."""
    is_integer = isinstance(type_, IntegerType)
    if not (0 < type_.width <= MAX_STORAGE_BITS if is_integer else str(type_) in _FLOAT_LIMITS):
        raise Error(f"illegal storage type: '{type_}'")
