"""The `ub` dialect: undefined behaviour."""

from irtext.dialects.common.attributes import attribute_implementing
from irtext.dialects.common.interfaces import POISON
from irtext.dialects.common.types import ANY_TYPE
from irtext.ir.constraints import with_default
from irtext.ir.dialect_values import DialectAttribute
from irtext.ir.interfaces import Trait
from irtext.ir.registry import Dialect
from irtext.syntax.declaring import declare

dialect = Dialect("ub")


@declare(dialect, "poison", interfaces=[POISON])
class PoisonAttr(DialectAttribute):
    """`#ub.poison`: a value of which no bit is defined."""


dialect.op(
    "poison",
    results={"result": ANY_TYPE},
    attributes={"value": with_default(attribute_implementing(POISON), PoisonAttr())},
    traits=[Trait.CONSTANT, Trait.PURE],
    format="attr-dict (`<` $value^ `>`)? `:` type($result)",
)

dialect.op("unreachable", traits=[Trait.TERMINATOR], format="attr-dict")
