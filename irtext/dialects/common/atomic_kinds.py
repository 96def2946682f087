"""The ways to combine two values that atomic updates and parallel reductions choose among."""

from irtext.dialects.common.enums import keyword_integer

_NAMES = """
    addf addi andi assign maximumf maxnumf maxs maxu minimumf minnumf mins minu mulf muli ori xori
"""
ATOMIC_KINDS = _NAMES.split()
"""An attribute holds a kind's position in this list."""
ATOMIC_KIND = keyword_integer(ATOMIC_KINDS)
