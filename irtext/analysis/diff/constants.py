"""Says how two large constants differ, without printing either."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import compress
from math import isnan
from operator import ne, sub
from typing import Any

from irtext.core.values import packing
from irtext.core.values.elements import (
    DenseElementsAttr,
    DenseResourceElementsAttr,
    ElementsAttr,
    element_size,
    scalar_type_of,
    static_count,
)
from irtext.diagnostics import Error

_FEW_ELEMENTS = 3
"""So few are never left out of their line."""
_ELEMENTS_AT_ONCE = 4096


def summed_up(old: object, new: object) -> str:
    """Such as "12 of 4,096 differ, by at most 3e-3". Empty if the text itself shows it."""
    if not (isinstance(old, ElementsAttr) and isinstance(new, ElementsAttr)):
        return ""
    try:
        ours, theirs = (
            it.to_dense() if isinstance(it, DenseResourceElementsAttr) else it for it in (old, new)
        )
    except Error:
        return "a resource lacks its data"
    if not (isinstance(ours, DenseElementsAttr) and isinstance(theirs, DenseElementsAttr)):
        return ""
    total = static_count(ours.type)
    is_shown = total <= _FEW_ELEMENTS or (ours.is_splat and theirs.is_splat)
    if (is_shown and ours is old and theirs is new) or ours.type.shape != theirs.type.shape:
        return ""
    if not (element_size(ours.type) and element_size(theirs.type)):
        return ""
    count, distance = _compared(ours, theirs, total)
    if not count:
        return f"all {total:,} are equal"
    told = f"{count:,} of {total:,} differ{'s' * (count == 1)}"
    return f"{told}, some as NaN" if isnan(distance) else f"{told}, by at most {_short(distance)}"


def _compared(old: DenseElementsAttr, new: DenseElementsAttr, total: int) -> tuple[int, float]:
    """Goes piece by piece, since a weight as Python numbers takes ten times its size."""
    if old.is_splat and new.is_splat and total > 1:
        count, distance = _compared(old, new, 1)
        return count * total, distance
    count, distance = 0, 0.0
    is_one_type = old.type.element_type is new.type.element_type
    for start in range(0, total, _ELEMENTS_AT_ONCE):
        stop = min(start + _ELEMENTS_AT_ONCE, total)
        ours, theirs = _piece(old, start, stop), _piece(new, start, stop)
        if is_one_type and ours == theirs:
            continue
        left, right = _numbers(old, ours), _numbers(new, theirs)
        # Bits tell the two zeros apart, and make a NaN equal to itself.
        compared = (_bits(old, ours), _bits(new, theirs)) if is_one_type else (left, right)
        differs = list(map(ne, *compared))
        distances = list(map(abs, map(sub, compress(left, differs), compress(right, differs))))
        count += len(distances)
        distance = float("nan") if isnan(sum(distances)) else max([distance, *distances])
    return count, distance


def _piece(constant: DenseElementsAttr, start: int, stop: int) -> bytes:
    size, data = element_size(constant.type), constant.buffer
    if constant.is_splat:
        return constant.data * (stop - start)
    return bytes(data[start * size : stop * size])


def _numbers(constant: DenseElementsAttr, data: bytes) -> Sequence[Any]:
    scalar = scalar_type_of(constant.type.element_type)
    assert scalar
    numbers = packing.unpack_numbers(data, scalar)
    is_complex = scalar is not constant.type.element_type
    return list(map(complex, numbers[::2], numbers[1::2])) if is_complex else numbers


def _bits(constant: DenseElementsAttr, data: bytes) -> Sequence[object]:
    scalar = scalar_type_of(constant.type.element_type)
    assert scalar
    bits = packing.unpack_bits(data, scalar)
    is_complex = scalar is not constant.type.element_type
    return list(zip(bits[::2], bits[1::2], strict=True)) if is_complex else bits


def _short(number: float) -> str:
    if isinstance(number, int):
        return f"{number:,}"
    if 0.01 <= number < 1000 or number in (0, float("inf")):
        return f"{number:.3g}"
    digits, exponent = f"{number:.2e}".split("e")
    return f"{digits.rstrip('0').rstrip('.')}e{int(exponent)}"
