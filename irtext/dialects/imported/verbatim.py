"""Types and attributes whose syntax is in C++. What follows the mnemonic is kept as written."""

from __future__ import annotations

import re
from typing import Any, Self

from irtext.ir.dialect_values import DialectValue
from irtext.ir.mentions import Mentions, spell_body
from irtext.ir.nodes import Type
from irtext.ir.spelling import Speller
from irtext.ir.types import NoneType
from irtext.syntax.dialect_values import body_end, find_mentions
from irtext.syntax.values import ValueReader

_LONGEST_GAP = 200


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
        elif reader.at("<"):
            start, end = reader.pos, body_end(reader, reader.pos)
        elif reader.text.endswith(cls.mnemonic, 0, start):
            end = start
        else:
            hint = f"the short form of {cls.sigil}{cls.dialect}.{cls.mnemonic} is read by C++"
            raise reader.error("expected '<'", hint=f"{hint}; write it in full")
        text = reader.text[start:end].replace("\r\n", "\n")
        reader.move_to(end)
        stated = () if isinstance(type_, NoneType | None) else (type_,)
        value: Any = cls(*(text, find_mentions(reader, text), *stated))  # type: ignore[call-arg]
        return reader.dialects.as_first_spelled(value)  # type: ignore[return-value]

    def spell_parameters(self, speller: Speller) -> str:
        return spell_body(self.text, self.mentions, speller)

    def spell(self, speller: Speller) -> str:
        text, type_ = super().spell(speller), getattr(self, "type", None)
        return text if type_ is None else f"{text} : {speller.text(type_)}"

    def spell_short(self, speller: Speller) -> str:
        is_enclosed = self.text[:1] + self.text[-1:] == "<>" and not getattr(self, "type", None)
        return super().spell_short(speller) if is_enclosed else speller.text(self)
