"""The `quant` dialect: quantized element types, and the casts to and from them."""

from irtext.dialects.quant import casts
from irtext.dialects.quant.types import (
    QuantizedType,
    UniformQuantizedPerAxisType,
    UniformQuantizedSubChannelType,
    UniformQuantizedType,
    dialect,
)

__all__ = [
    "QuantizedType",
    "UniformQuantizedPerAxisType",
    "UniformQuantizedSubChannelType",
    "UniformQuantizedType",
    "casts",
    "dialect",
]
