"""The ways to combine two numbers that `memref.atomic_rmw` and `affine.parallel` choose from."""

from irtext.core.values.types import i64
from irtext.dialects.common.enums import Enumeration

_KINDS = """
    addf addi andi assign maximumf maxnumf maxs maxu minimumf minnumf mins minu mulf muli ori xori
"""
ATOMIC_KINDS = tuple(_KINDS.split())
"""An attribute holds a kind as its position here. The kinds that end in `f` are for floats."""

ATOMIC_KIND = Enumeration("arith", "atomic_rmw_kind", ATOMIC_KINDS).stored_as(i64)
