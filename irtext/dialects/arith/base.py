"""The dialect and its attributes."""

from irtext.core.declarations.constraints import with_default
from irtext.dialects.common.arithmetic import Modifiers
from irtext.dialects.common.enums import Enumeration
from irtext.dialects.common.fastmath import FASTMATH
from irtext.syntax.formats.ops import FormatDialect

dialect = FormatDialect("arith")
dialect.attribute("fastmath", FASTMATH.read)

OVERFLOW = Enumeration(dialect, "overflow", ["none", "nsw", "nuw"], separator=", ")
WRAPPING = Modifiers(
    "(`overflow` `` $overflowFlags^)?", overflowFlags=with_default(OVERFLOW.constraint, OVERFLOW())
)
