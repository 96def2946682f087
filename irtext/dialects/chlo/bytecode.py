"""Reads the binary form of CHLO's attributes. They are written as text."""

from irtext.bytecode.encoding import Encoding
from irtext.dialects.chlo.base import dialect
from irtext.dialects.stablehlo.bytecode import case_of

ENCODING = Encoding(
    attributes={0: case_of("comparison_direction", dialect), 1: case_of("comparison_type", dialect)}
)
