"""Types and attributes that irtext has no definition of, kept as they were written."""

from __future__ import annotations

from typing import TypeGuard

from attrs import frozen

from irtext.core.values.mentions import Mentions, spell_body
from irtext.core.values.nodes import Attribute, Node, Type
from irtext.core.values.spelling import Speller, spell_qualified


@frozen(eq=False, repr=False)
class OpaqueType(Type):
    """`!dialect.body`."""

    dialect: str
    body: str
    mentions: Mentions = ()

    @property
    def undeclared_dialect(self) -> str:
        return self.dialect

    def spell(self, speller: Speller) -> str:
        return _spell("!", self, speller)


@frozen(eq=False, repr=False)
class OpaqueAttr(Attribute):
    """`#dialect.body`, or `#dialect.body : type`."""

    dialect: str
    body: str
    type: Type | None = None
    mentions: Mentions = ()

    @property
    def undeclared_dialect(self) -> str:
        return self.dialect

    def spell(self, speller: Speller) -> str:
        text = _spell("#", self, speller)
        return text if self.type is None else f"{text} : {speller.text(self.type)}"


def _spell(sigil: str, value: OpaqueType | OpaqueAttr, speller: Speller) -> str:
    return spell_qualified(sigil, value.dialect, spell_body(value.body, value.mentions, speller))


def is_opaque(value: Node) -> TypeGuard[OpaqueType | OpaqueAttr]:
    return isinstance(value, (OpaqueType, OpaqueAttr))
