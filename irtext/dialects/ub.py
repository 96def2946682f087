"""The `ub` dialect: undefined behaviour."""

from irtext.core.declarations.constraints import with_default
from irtext.core.declarations.dialect_values import DialectAttribute
from irtext.core.interfaces import Trait
from irtext.dialects.common.attributes import attribute_implementing
from irtext.dialects.common.interfaces import POISON
from irtext.dialects.common.types import ANY_TYPE
from irtext.syntax.formats.declaring import declare
from irtext.syntax.formats.ops import FormatDialect

dialect = FormatDialect("ub")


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
