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
from irtext.dialects.stablehlo.attributes import ChannelHandleAttr, ResultAccuracyAttr
from irtext.dialects.stablehlo.base import dialect as dialect
from irtext.dialects.stablehlo.calls import OutputAliasAttr
from irtext.dialects.stablehlo.convolution_syntax import ConvolutionDimensionsAttr
from irtext.dialects.stablehlo.indexing import GatherDimensionsAttr, ScatterDimensionsAttr
from irtext.dialects.stablehlo.products import DotAlgorithmAttr, DotDimensionsAttr
from irtext.dialects.stablehlo.types import BoundsAttr

__all__ = [
    "BoundsAttr",
    "ChannelHandleAttr",
    "ConvolutionDimensionsAttr",
    "DotAlgorithmAttr",
    "DotDimensionsAttr",
    "GatherDimensionsAttr",
    "OutputAliasAttr",
    "ResultAccuracyAttr",
    "ScatterDimensionsAttr",
]
