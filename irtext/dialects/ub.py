"""The `ub` dialect: undefined behaviour."""

from attrs import frozen

from irtext.dialects.common.types import ANY_TYPE
from irtext.ir.constraints import AttributeConstraint, with_default
from irtext.ir.definition import Trait
from irtext.ir.nodes import Attribute
from irtext.ir.registry import Dialect
from irtext.ir.spelling import Speller
from irtext.ir.types import is_foreign


@frozen(eq=False, repr=False)
class PoisonAttr(Attribute):
    """`#ub.poison`: a value of which no bit is defined."""

    def spell(self, speller: Speller) -> str:
        return "#ub.poison"


POISON = PoisonAttr()
_ANY_POISON = AttributeConstraint(
    "PoisonAttrInterface instance", lambda value: value is POISON or is_foreign(value)
)

dialect = Dialect("ub")
dialect.attribute("poison", lambda _: POISON)

dialect.op(
    "poison",
    results={"result": ANY_TYPE},
    attributes={"value": with_default(_ANY_POISON, POISON)},
    traits=[Trait.CONSTANT, Trait.PURE],
    format="attr-dict (`<` $value^ `>`)? `:` type($result)",
)

dialect.op("unreachable", traits=[Trait.TERMINATOR], format="attr-dict")
