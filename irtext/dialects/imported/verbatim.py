"""Types and attributes whose syntax is in C++. What follows the mnemonic is kept as written."""

from __future__ import annotations

import re
from typing import Any, Self

from irtext.core.declarations.dialect_values import DialectValue
from irtext.core.values.mentions import Mentions, spell_body
from irtext.core.values.nodes import Type
from irtext.core.values.opaque import tokens_meant
from irtext.core.values.spelling import Speller
from irtext.core.values.types import NoneType
from irtext.diagnostics import Source
from irtext.syntax.cursor import BARE_ID, STRING, Cursor
from irtext.syntax.reading.dialect_values import body_end, find_mentions
from irtext.syntax.reading.values import ValueReader

SHORT_STARTS = ("<", "[", "@")

_LONGEST_GAP = 200
_SYMBOL = rf"(?:(?:::)?@(?:{BARE_ID}|{STRING}))+"


class Verbatim(DialectValue):
    """A subclass has the fields `text` and `mentions`, and for an attribute `type`."""

    __slots__ = ()

    text: str
    mentions: Mentions

    @classmethod
    def read(cls, reader: ValueReader, type_: Type | None = None) -> Self:
        start = reader.previous_end() if cls.mnemonic else reader.pos
        # In `#dialect<mnemonic ...>` the text goes on to the bracket that was opened before.
        opening = re.compile(rf"(?<=\w)<\s*{re.escape(cls.mnemonic)}\Z").search(
            reader.text, max(start - _LONGEST_GAP - len(cls.mnemonic), 0), start
        )
        if opening:
            end = body_end(reader, opening.start()) - 1
        elif not reader.at("<") and reader.text.endswith(f"{cls.dialect}.{cls.mnemonic}", 0, start):
            end = start
        elif end := _end_of_short_form(reader):
            start = reader.pos
        else:
            hint = f"the short form of {cls.sigil}{cls.dialect}.{cls.mnemonic} is read by C++"
            raise reader.error("expected '<'", hint=f"{hint}; write it in full")
        text = reader.text[start:end].replace("\r\n", "\n")
        reader.move_to(end)
        stated = () if isinstance(type_, NoneType | None) else (type_,)
        value: Any = cls(*(text, find_mentions(reader, text), *stated))
        return reader.dialects.as_first_spelled(value)  # type: ignore[return-value]

    def compared_parts(self) -> tuple[Any, ...]:
        tokens, type_ = tokens_meant(self.text, self.mentions), getattr(self, "type", None)
        return self.sigil, self.dialect, self.mnemonic, type_, *tokens

    def spell_parameters(self, speller: Speller) -> str:
        return spell_body(self.text, self.mentions, speller)

    def spell(self, speller: Speller) -> str:
        text, type_ = super().spell(speller), getattr(self, "type", None)
        return text if type_ is None else f"{text} : {speller.text(type_)}"

    def spell_short(self, speller: Speller) -> str:
        is_whole = self.text.startswith(SHORT_STARTS) and (
            _end_of_short_form(Cursor(Source(self.text))) == len(self.text)
        )
        is_short = is_whole and getattr(self, "type", None) is None
        return super().spell_short(speller) if is_short else speller.text(self)


def _end_of_short_form(reader: Cursor) -> int:
    """Without C++, the end is known only of a symbol and of what is in brackets. Else it is 0."""
    if reader.at(("<", "[")):
        return body_end(reader, reader.pos)
    symbol = re.compile(_SYMBOL).match(reader.text, reader.pos)
    return symbol.end() if symbol else 0
