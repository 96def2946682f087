"""The `chlo` dialect: the ops that frameworks emit, and that decompose into `stablehlo`."""

from irtext.dialects.chlo import elementwise, ragged, sequences  # noqa: F401
from irtext.dialects.chlo.base import dialect as dialect
from irtext.dialects.chlo.ragged import RaggedDimensionsAttr

__all__ = ["RaggedDimensionsAttr"]
