"""The `stablehlo` dialect: the tensor programs that JAX and other frameworks export."""

from irtext.dialects.stablehlo import (  # noqa: F401
    calls,
    collectives,
    control,
    convolutions,
    creation,
    elementwise,
    indexing,
    numerics,
    products,
    reductions,
    reshaping,
    slicing,
    transfers,
)
from irtext.dialects.stablehlo.base import dialect

__all__ = ["dialect"]
