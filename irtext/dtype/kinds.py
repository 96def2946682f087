"""Which combinations of a type code, a width and a number of lanes exist."""

from __future__ import annotations

from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from irtext.diagnostics import Error

MAX_BITS = 255
MAX_LANES = 32767


class TypeCode(IntEnum):
    """The kind of a `DataType`. The numbers are DLPack's, but for the last two, which it lacks."""

    INT = 0
    UINT = 1
    FLOAT = 2
    HANDLE = 3
    BFLOAT = 4
    COMPLEX = 5
    BOOL = 6
    FLOAT8_E3M4 = 7
    FLOAT8_E4M3 = 8
    FLOAT8_E4M3B11FNUZ = 9
    FLOAT8_E4M3FN = 10
    FLOAT8_E4M3FNUZ = 11
    FLOAT8_E5M2 = 12
    FLOAT8_E5M2FNUZ = 13
    FLOAT8_E8M0FNU = 14
    FLOAT6_E2M3FN = 15
    FLOAT6_E3M2FN = 16
    FLOAT4_E2M1FN = 17
    BCOMPLEX = 18
    FLOAT8_E5M3FNU = 127
    TFLOAT = 128


NOT_IN_DLPACK = (TypeCode.FLOAT8_E5M3FNU, TypeCode.TFLOAT)


class _Kind(NamedTuple):
    """A scalar type that has one width only. For a complex one, `float_name` is each part's."""

    name: str
    code: TypeCode
    bits: int
    float_name: str = ""


def _small_float(code: TypeCode) -> _Kind:
    bits, layout = code.name.removeprefix("FLOAT").split("_")
    return _Kind(code.name.lower(), code, int(bits), f"f{bits}{layout}")


FLOATS = (
    *(_Kind(f"float{bits}", TypeCode.FLOAT, bits, f"f{bits}") for bits in (16, 32, 64, 80, 128)),
    _Kind("bfloat16", TypeCode.BFLOAT, 16, "bf16"),
    _Kind("tfloat32", TypeCode.TFLOAT, 32, "tf32"),
    *(_small_float(code) for code in TypeCode if "_" in code.name),
)
COMPLEXES = (
    *(_Kind(f"complex{2 * bits}", TypeCode.COMPLEX, 2 * bits, f"f{bits}") for bits in (16, 32, 64)),
    _Kind("bcomplex32", TypeCode.BCOMPLEX, 32, "bf16"),
)
KINDS = {
    (kind.code, kind.bits): kind for kind in (*FLOATS, *COMPLEXES, _Kind("bool", TypeCode.BOOL, 8))
}
ANY_WIDTH = {TypeCode.INT: "int", TypeCode.UINT: "uint", TypeCode.HANDLE: "handle"}
FLOAT_CODES = frozenset(kind.code for kind in FLOATS)
VOID = (TypeCode.HANDLE, 0, 0)


@lru_cache(maxsize=1024)
def checked(number: int, bits: int, lanes: int) -> tuple[TypeCode, int, int]:
    if (number, bits, lanes) == VOID:
        return VOID
    if number not in list(TypeCode):
        raise Error(f"unknown DLPack type code {number}")
    code = TypeCode(number)
    if code in ANY_WIDTH and not 0 < bits <= MAX_BITS:
        raise Error(f"{ANY_WIDTH[code]} types have 1 to {MAX_BITS} bits, not {bits}")
    if code not in ANY_WIDTH and (code, bits) not in KINDS:
        names = ", ".join(kind.name for kind in KINDS.values() if kind.code is code)
        raise Error(f"there is no {code.name.lower()} type of {bits} bits", hint=f"use {names}")
    if not 0 < abs(lanes) <= MAX_LANES:
        raise Error(f"a data type has 1 to {MAX_LANES} lanes, not {abs(lanes)}")
    return code, bits, lanes
