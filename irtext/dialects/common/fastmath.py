"""`#arith.fastmath`, which the ops of several dialects carry."""

from irtext.core.declarations.constraints import with_default
from irtext.dialects.common.enums import Enumeration

_FLAGS = ("reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn")
FASTMATH_MASKS = {"none": 0, **{flag: 1 << bit for bit, flag in enumerate(_FLAGS)}, "fast": 127}

FASTMATH = Enumeration("arith", "fastmath", FASTMATH_MASKS, separator=",")
FASTMATH_ATTR = with_default(FASTMATH.constraint, FASTMATH())
FASTMATH_CLAUSE = "(`fastmath` `` $fastmath^)?"
