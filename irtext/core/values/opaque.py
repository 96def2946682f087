"""Types and attributes that irtext has no definition of, kept as they were written."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TypeGuard

from attrs import frozen

from irtext.core.values.attributes import DistinctAttr
from irtext.core.values.elements import ElementsAttr
from irtext.core.values.mentions import STRING, MentionedResource, Mentions, names_in, spell_body
from irtext.core.values.nodes import Attribute, Node, Type, bottom_up
from irtext.core.values.spelling import Speller, spell_qualified

_TOKEN = rf"{STRING}|[#!]?[\w$.]++|\S"


@frozen(eq=False, repr=False)
class OpaqueType(Type):
    """`!dialect.body`."""

    dialect: str
    body: str
    mentions: Mentions = ()

    @property
    def undeclared_dialect(self) -> str:
        return self.dialect

    def compared_parts(self) -> tuple[object, ...]:
        return OpaqueType, self.dialect, *tokens_meant(self.body, self.mentions)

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

    def compared_parts(self) -> tuple[object, ...]:
        return OpaqueAttr, self.dialect, self.type, *tokens_meant(self.body, self.mentions)

    def spell(self, speller: Speller) -> str:
        text = _spell("#", self, speller)
        return text if self.type is None else f"{text} : {speller.text(self.type)}"


def _spell(sigil: str, value: OpaqueType | OpaqueAttr, speller: Speller) -> str:
    body = spell_body(value.body, value.mentions, speller)
    if _goes_on_after_its_brackets(body):
        return f"{sigil}{value.dialect}<{body}>"
    return spell_qualified(sigil, value.dialect, body)


def _goes_on_after_its_brackets(body: str) -> bool:
    """mlir-opt prints `a<1>, b<2>` after a dot too, and then cannot read it."""
    depth = 0
    for found in re.finditer(rf"{STRING}|->|[<>]", body) if body.count("<") > 1 else ():
        depth += (found[0] == "<") - (found[0] == ">")
        if not depth and found[0] == ">":
            return found.end() < len(body)
    return False


def tokens_meant(body: str, mentions: Mentions) -> Iterator[str | Node]:
    """The tokens of a body, with each name of an alias, id or resource replaced by its meaning."""
    meanings, start = dict(mentions), 0
    for name, found in names_in(body) if meanings else ():
        if meaning := meanings.get(name):
            yield from re.findall(_TOKEN, body[start : found.start()])
            yield from re.findall(_TOKEN, str(meaning)) if _is_plain(meaning) else (meaning,)
            start = found.end()
    yield from re.findall(_TOKEN, body[start:])


def _is_plain(value: Node) -> bool:
    """Whether its text is short, and means the same in any file."""
    return value.levels_within < 3 and not any(
        isinstance(part, ElementsAttr | DistinctAttr | MentionedResource)
        or (is_opaque(part) and part.mentions)
        for part in bottom_up(value)
    )


def is_opaque(value: Node) -> TypeGuard[OpaqueType | OpaqueAttr]:
    return isinstance(value, (OpaqueType, OpaqueAttr))
