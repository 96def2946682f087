"""Dense elements as NumPy arrays. Only `to_numpy` and `from_numpy` import this."""

from __future__ import annotations

import re
import sys
from typing import Any

import ml_dtypes
import numpy as np
from numpy.typing import NDArray

from irtext.core.values.elements import DenseElementsAttr
from irtext.core.values.floats import FLOAT_FORMATS
from irtext.core.values.nodes import Type
from irtext.core.values.packing import unpack_bits
from irtext.core.values.types import (
    ComplexType,
    FloatType,
    IndexType,
    IntegerType,
    Signedness,
    TensorType,
)
from irtext.diagnostics import Error

_FLOAT_DTYPES = {"f16": "<f2", "f32": "<f4", "f64": "<f8", "bf16": ml_dtypes.bfloat16}
_NEAREST_DTYPES = {"tf32": "<f4", "f80": "<f8", "f128": "<f8"}


def as_array(attribute: DenseElementsAttr) -> NDArray[Any]:
    """Complex integers get a last axis of size 2."""
    element = attribute.type.element_type
    dtype, has_same_bytes = _closest_dtype(element)
    if has_same_bytes:
        flat = np.frombuffer(attribute.buffer, dtype)
    else:
        flat = np.array(attribute.stored_values, dtype)
        _check_nothing_overflowed(attribute, flat)
    shape = [size or 0 for size in attribute.type.shape]
    if isinstance(element, ComplexType) and isinstance(element.element_type, IntegerType):
        shape.append(2)
    return np.broadcast_to(flat if attribute.is_splat and shape else flat.reshape(shape), shape)


def _check_nothing_overflowed(attribute: DenseElementsAttr, flat: NDArray[Any]) -> None:
    """`f80` and `f128` have a wider range than the `float64` that they become."""
    element = attribute.type.element_type
    scalar = element.element_type if isinstance(element, ComplexType) else element
    if isinstance(scalar, FloatType) and scalar.width > 64:
        patterns = unpack_bits(attribute.data, scalar)
        for position in np.flatnonzero(np.isinf(flat.view("<f8"))):
            if scalar.format.is_finite(bits := patterns[int(position)]):
                raise Error(f"{scalar.format.spell(bits)} is out of range for NumPy's float64")


def as_elements(given: Any) -> tuple[TensorType, bytes]:
    """The type and data of a `DenseElementsAttr`."""
    if np.ma.is_masked(given):
        raise Error("the array has masked elements", hint="give them a value with its `filled`")
    array = np.asarray(given)
    if not array.dtype.isnative or sys.byteorder == "big":
        array = array.astype(array.dtype.newbyteorder("<"))
    return TensorType(array.shape, _element_type(array.dtype)), array.tobytes()


def _element_type(dtype: np.dtype[Any]) -> Type:
    """An unsigned integer stays unsigned, so that it reads back as the same number."""
    if found := re.fullmatch(r"(u?)int(\d+)", dtype.name):
        return IntegerType(int(found[2]), Signedness.UNSIGNED if found[1] else Signedness.SIGNLESS)
    floats = [FloatType(name) for name in FLOAT_FORMATS if name not in _NEAREST_DTYPES]
    for type in (IntegerType(1), *floats, *(ComplexType(FloatType(n)) for n in ("f32", "f64"))):
        if np.dtype(_closest_dtype(type)[0]).name == dtype.name:
            return type
    raise Error(f"MLIR has no element type for NumPy's '{dtype}'")


def _closest_dtype(type: Type) -> tuple[Any, bool]:
    """A dtype, and whether it lays a value out as `DenseElementsAttr.data` does."""
    if isinstance(type, ComplexType):
        half = type.element_type
        if isinstance(half, FloatType):
            return "<c8" if half.width <= 32 else "<c16", half.width in (32, 64)
        return _closest_dtype(half)
    if isinstance(type, FloatType):
        if type.width <= 8:
            return getattr(ml_dtypes, f"float{type.width}_{type.name[2:].lower()}"), True
        return (_FLOAT_DTYPES | _NEAREST_DTYPES)[type.name], type.name in _FLOAT_DTYPES
    assert isinstance(type, IntegerType | IndexType)
    if type.width == 1:
        return np.bool_, True
    if type.width > 64:
        return object, False
    kind = "u" if isinstance(type, IntegerType) and type.signedness is Signedness.UNSIGNED else "i"
    size = next(size for size in (1, 2, 4, 8) if size * 8 >= type.width)
    return f"<{kind}{size}", size * 8 == type.width
