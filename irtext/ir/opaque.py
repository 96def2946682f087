"""Types and attributes of dialects that irtext does not define, kept as they were written."""

from __future__ import annotations

import re

from attrs import frozen

from irtext.ir.nodes import Attribute, Node, Type
from irtext.ir.registry import REFERENCE_DIALECTS
from irtext.ir.spelling import Speller

Mentions = tuple[tuple[str, Node], ...]
"""What each alias (`#map`, `!row`) or `distinct[N]` named in a body stands for."""

_fits_after_a_dot = re.compile(r"[A-Za-z][A-Za-z0-9._]*+(?:<.*>)?", re.DOTALL).fullmatch


@frozen(eq=False, repr=False)
class OpaqueType(Type):
    """`!dialect.body`."""

    dialect: str
    body: str
    mentions: Mentions = ()

    @property
    def is_foreign(self) -> bool:
        return self.dialect in REFERENCE_DIALECTS

    def spell(self, speller: Speller) -> str:
        return "!" + _spell_body(self, speller)


@frozen(eq=False, repr=False)
class OpaqueAttr(Attribute):
    """`#dialect.body`, or `#dialect.body : type`."""

    dialect: str
    body: str
    type: Type | None = None
    mentions: Mentions = ()

    @property
    def is_foreign(self) -> bool:
        return self.dialect in REFERENCE_DIALECTS

    def spell(self, speller: Speller) -> str:
        text = "#" + _spell_body(self, speller)
        return text if self.type is None else f"{text} : {speller.text(self.type)}"


def _spell_body(value: OpaqueType | OpaqueAttr, speller: Speller) -> str:
    for name, meaning in value.mentions:
        speller.keep(name, meaning)
    dotted = _fits_after_a_dot(value.body)
    return f"{value.dialect}.{value.body}" if dotted else f"{value.dialect}<{value.body}>"
