"""The `vector` dialect: values of many lanes, their arithmetic, and their way through memory."""

from irtext.dialects.vector import (  # noqa: F401
    casts,
    contraction,
    elements,
    masks,
    memory,
    outer_product,
    printing,
    reductions,
    shuffles,
    slices,
    transfers,
)
from irtext.dialects.vector.base import dialect

__all__ = ["dialect"]
