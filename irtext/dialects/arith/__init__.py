"""The `arith` dialect: constants, and arithmetic on scalars, vectors and tensors."""

from irtext.dialects.arith import casts, comparisons, constant, operators  # noqa: F401
from irtext.dialects.arith.base import dialect

__all__ = ["dialect"]
