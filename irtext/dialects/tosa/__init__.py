"""The `tosa` dialect: Arm's Tensor Operator Set Architecture."""

from irtext.dialects.tosa import (
    control,
    conversions,
    elementwise,
    layout,
    products,
    reductions,
    shapes,
    state,
    windows,
)
from irtext.dialects.tosa.types import dialect

__all__ = [
    "control",
    "conversions",
    "dialect",
    "elementwise",
    "layout",
    "products",
    "reductions",
    "shapes",
    "state",
    "windows",
]
