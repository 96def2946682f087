"""Dense elements as NumPy arrays. Only `to_numpy` imports this."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import ml_dtypes
import numpy as np
from numpy.typing import NDArray

from irtext.ir.nodes import Type
from irtext.ir.types import ComplexType, FloatType, IndexType, IntegerType, Signedness

if TYPE_CHECKING:
    from irtext.ir.elements import DenseElementsAttr

_FLOAT_DTYPES = {"f16": "<f2", "f32": "<f4", "f64": "<f8", "bf16": ml_dtypes.bfloat16}
_STAND_INS = {"tf32": "<f4", "f80": "<f8", "f128": "<f8"}


def as_array(attribute: DenseElementsAttr) -> NDArray[Any]:
    """Complex integers get a last axis of size 2."""
    element = attribute.type.element_type
    dtype, has_same_bytes = _closest_dtype(element)
    if has_same_bytes:
        flat = np.frombuffer(attribute.data, dtype)
    else:
        flat = np.array(attribute.stored_values, dtype)
    shape = [size or 0 for size in attribute.type.shape]
    if isinstance(element, ComplexType) and isinstance(element.element_type, IntegerType):
        shape.append(2)
    return np.broadcast_to(flat if attribute.is_splat and shape else flat.reshape(shape), shape)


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
        return (_FLOAT_DTYPES | _STAND_INS)[type.name], type.name in _FLOAT_DTYPES
    assert isinstance(type, IntegerType | IndexType)
    if type.width == 1:
        return np.bool_, True
    if type.width > 64:
        return object, False
    kind = "u" if isinstance(type, IntegerType) and type.signedness is Signedness.UNSIGNED else "i"
    size = next(size for size in (1, 2, 4, 8) if size * 8 >= type.width)
    return f"<{kind}{size}", size * 8 == type.width
