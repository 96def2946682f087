"""Numbers as little-endian bytes, each in the fewest whole bytes that hold its type."""

from __future__ import annotations

import struct
from collections.abc import Sequence
from contextlib import suppress

from irtext.core.values.attributes import wrap_integer
from irtext.core.values.floats import NativeFormat
from irtext.core.values.types import FloatType, IndexType, IntegerType
from irtext.diagnostics import Error

ScalarType = IntegerType | IndexType | FloatType

_SIGNED_CODES = {8: "b", 16: "h", 32: "i", 64: "q"}
_BITS_TO_DIGITS = bytes.maketrans(b"\0\1", b"01")
_DIGITS_TO_BITS = bytes.maketrans(b"01", b"\0\1")


def byte_size(type: ScalarType) -> int:
    return (type.width + 7) // 8


def pack_integers(values: Sequence[int], type: ScalarType) -> bytes:
    """Signed or unsigned integers, or the bit patterns of floats."""
    width, size = type.width, byte_size(type)
    least, greatest = min(values, default=0), max(values, default=0)
    if least < -(1 << width >> 1) or greatest >> width > 0:
        raise Error("integer constant out of range for type")
    code = _SIGNED_CODES.get(width)
    if code and (least >= 0 or greatest.bit_length() < width):
        return struct.pack(f"<{len(values)}{code if least < 0 else code.upper()}", *values)
    mask = (1 << width) - 1
    return b"".join([(value & mask).to_bytes(size, "little") for value in values])


def pack_floats(values: Sequence[float], type: FloatType) -> bytes:
    format = type.format
    if isinstance(format, NativeFormat):
        with suppress(OverflowError):
            return struct.pack(f"<{len(values)}{format.code}", *values)
    return pack_integers(list(map(format.from_float, values)), type)


def unpack_bits(data: bytes, type: ScalarType) -> Sequence[int]:
    """The bit pattern of each number."""
    size = byte_size(type)
    if code := _SIGNED_CODES.get(size * 8):
        return struct.unpack(f"<{len(data) // size}{code.upper()}", data)
    return [int.from_bytes(data[at : at + size], "little") for at in range(0, len(data), size or 1)]


def unpack_numbers(data: bytes, type: ScalarType) -> Sequence[float]:
    if not isinstance(type, FloatType):
        return [wrap_integer(bits, type) for bits in unpack_bits(data, type)]
    format = type.format
    if isinstance(format, NativeFormat):
        return struct.unpack(f"<{len(data) // byte_size(type)}{format.code}", data)
    return list(map(format.to_float, unpack_bits(data, type)))


def without_padding(data: bytes, type: ScalarType) -> bytes:
    """The same numbers, with the unused bits of each one's last byte cleared."""
    size, used_bits = byte_size(type), type.width % 8
    if not used_bits:
        return data
    cleared, table = bytearray(data), bytes(range(1 << used_bits)) * (256 >> used_bits)
    cleared[size - 1 :: size] = data[size - 1 :: size].translate(table)
    return bytes(cleared)


def as_flags(data: bytes) -> bytes:
    """1 for each byte that is not 0."""
    return data.translate(b"\0" + b"\1" * 255)


def flags_to_bitmap(flags: bytes) -> bytes:
    """Bytes that are 0 or 1, packed eight to a byte from the lowest bit up."""
    return int(flags.translate(_BITS_TO_DIGITS)[::-1], 2).to_bytes((len(flags) + 7) // 8, "little")


def bitmap_to_flags(bitmap: bytes, count: int) -> bytes:
    digits = f"{int.from_bytes(bitmap, 'little'):0{count}b}"
    return digits.encode()[::-1][:count].translate(_DIGITS_TO_BITS)
