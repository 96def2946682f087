"""Reads lines of coordinates and values. Each number is read as it is written, or refused."""

from __future__ import annotations

import io
import math
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from typing import Any, NamedTuple

import numpy as np

from irtext.diagnostics import Error
from irtext.sparse.elements import Array

_LARGEST_SIZE = 2**63 - 1
_LINES_WITH_DATA = re.compile(r"(?m)^[^\S\n]*+([^\s%#][^\n%#]*).*")
_DECIMAL = re.compile(r"[-+]?(?P<digits>[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eEdD][-+]?[0-9]{1,9})?")
_HEXADECIMAL = re.compile(r"(?i)[-+]?0x(?P<digits>[0-9a-f]+\.?[0-9a-f]*)(?:p[-+]?[0-9]{1,9})?")
_NOT_FINITE = re.compile(r"(?i)[-+]?(?:inf|infinity|nan)")
_could_underflow = re.compile(r"[eE]-0*[1-9][0-9]{2}").search
_FORTRAN_EXPONENTS = str.maketrans("dD", "ee")


class Line(NamedTuple):
    """The `fields` of a line, which ends at the offset `end` of the file's `text`."""

    fields: list[str]
    text: str
    end: int

    def error(self, reason: str) -> Error:
        number = self.text.count("\n", 0, self.end) + 1
        return Error(f"line {number}: {reason}")


def lines_of(text: str, start: int = 0) -> Iterator[Line]:
    """Blank lines and comments are left out."""
    for found in _LINES_WITH_DATA.finditer(text, start):
        yield Line(found[1].split(), text, found.end())


def read_entries(
    text: str, start: int, shape: Sequence[int | None], dtype: str, parts: int
) -> tuple[list[Array], Array]:
    """The coordinates, counted from 0, and the values. A value of no `parts` is 1."""
    sizes = [_LARGEST_SIZE if size is None else size for size in shape]
    row = np.dtype([("place", np.int64, (len(sizes),)), ("value", dtype, (parts,))])
    table = _read_plain_table(text[start:], sizes, row)
    if table is None:
        rows = (_read_row(line, sizes, np.dtype(dtype), parts) for line in lines_of(text, start))
        table = np.fromiter(rows, row)
    values = np.ascontiguousarray(table["value"]) if parts else np.ones(len(table))
    values = values.view(np.complex128) if parts == 2 else values
    return [axis - 1 for axis in table["place"].T], values.ravel()


def _read_plain_table(text: str, sizes: list[int], row: np.dtype[Any]) -> Array | None:
    """Many times as fast as `_read_row`, to which it leaves all that is unusual or wrong."""
    with suppress(ValueError, DeprecationWarning), warnings.catch_warnings(action="ignore"):
        warnings.simplefilter("error", DeprecationWarning)  # older NumPy reads 0.5 as the integer 0
        table = np.loadtxt(io.BytesIO(text.encode()), row, comments=None, ndmin=1)
        places, values = table["place"], table["value"]
        is_in_range = ((places >= 1) & (places <= sizes)).all() and np.isfinite(values).all()
        if is_in_range and (values.all() or not _could_underflow(text)):
            return table
    return None


def _read_row(
    line: Line, sizes: list[int], dtype: np.dtype[Any], parts: int
) -> tuple[list[int], Sequence[float]]:
    wanted, found = len(sizes) + parts, len(line.fields)
    # Patterns are often cut from files with values, which then mean nothing.
    if found < wanted or (found > wanted and parts):
        raise line.error(f"expected {wanted} numbers, but found {found}")
    place = [
        whole_number(line, field, range(1, size + 1), "coordinate")
        for field, size in zip(line.fields, sizes, strict=False)
    ]
    fields = line.fields[len(sizes) : wanted]
    if dtype.kind == "f":
        return place, [_real_number(line, field) for field in fields]
    allowed = range(np.iinfo(dtype).min, np.iinfo(dtype).max + 1)
    return place, [whole_number(line, field, allowed, "value") for field in fields]


def whole_number(line: Line, field: str, allowed: range, role: str) -> int:
    """`5.0` and `5e2` are whole too."""
    number = Decimal(field.translate(_FORTRAN_EXPONENTS)) if _DECIMAL.fullmatch(field) else None
    if number is None or number != number.to_integral_value():
        raise line.error(f"the {role} '{field}' is not an integer")
    if not allowed.start <= number < allowed.stop:
        raise line.error(f"the {role} {field} is outside {allowed.start} to {allowed.stop - 1}")
    return int(number)


def _real_number(line: Line, field: str) -> float:
    if _NOT_FINITE.fullmatch(field):
        return float(field)
    number = math.inf
    if found := _DECIMAL.fullmatch(field):
        number = float(field.translate(_FORTRAN_EXPONENTS))
    elif found := _HEXADECIMAL.fullmatch(field):
        with suppress(OverflowError):
            number = float.fromhex(field)
    else:
        advice = ": write a point, and no separators" if "," in field else ""
        raise line.error(f"the value '{field}' is not a number{advice}")
    if math.isinf(number) or (not number and found["digits"].strip("0.")):
        raise line.error(f"the value {field} is beyond the range of float64")
    return number
