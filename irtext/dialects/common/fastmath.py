"""`#arith.fastmath`, which the ops of several dialects carry."""

from irtext.dialects.common.enums import Flags
from irtext.ir.constraints import with_default

FASTMATH = Flags(
    "arith",
    "fastmath",
    ["reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn"],
    separator=",",
    everything="fast",
)
FASTMATH_ATTR = with_default(FASTMATH.constraint, FASTMATH())
FASTMATH_CLAUSE = "(`fastmath` `` $fastmath^)?"
