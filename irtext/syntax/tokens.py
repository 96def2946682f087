"""The tokens and brackets of a text, for whatever works on syntax that the reader cannot parse."""

from __future__ import annotations

import re
from collections.abc import Iterator
from weakref import WeakKeyDictionary

from irtext.diagnostics import Source
from irtext.syntax.cursor import BARE_ID, SPACE, STRING, SUFFIX_ID, Token, token

COMMENT = r"//[^\n\r]*+"
QUOTED = rf'{STRING}|"[^\n]*+'
"""A string. One that lacks its closing quote ends with its line."""
CLOSER_OF = {"(": ")", "[": "]", "{": "}", "<": ">"}

token_at = token(
    rf"{BARE_ID}|%{SUFFIX_ID}(?:#[0-9]++)?|\{{-#|#-\}}|[-=]>|<=|::|[\^#!]{SUFFIX_ID}"
    rf"|@(?:{BARE_ID}|{STRING})|[0-9][\w.]*+(?:(?<=[eE])[-+][0-9]++)?|{QUOTED}|(?s:.)"
)
"""The token that starts at an offset of a text, whatever it is. Its match takes the space after."""

_space_at = re.compile(SPACE).match
_BRACKET = rf"{QUOTED}|[-=]>|<=|([][(){{}}<>])|[#!][\w$.]++(<)"
_next_bracket = re.compile(rf'(?=[][(){{}}<>"/#!=-])(?:{_BRACKET}|{COMMENT})').search
_next_bracket_in_body = re.compile(_BRACKET).search


class TokenIndex:
    """Finds tokens on demand, and matches each bracket once. Get one from `tokens_of`."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._ends: dict[int, int | None] = {}

    def between(self, start: int, end: int) -> Iterator[Token]:
        """The tokens that start in this span. Comments are none."""
        position = _space_at(self.text, start).end()  # type: ignore[union-attr]
        while position < end and (found := token_at(self.text, position)):
            yield found
            position = found.end()

    def end_of_brackets(self, start: int) -> int | None:
        """The offset after the bracket that closes the one at `start`, or None if none does.

        A `<` that is still open at `)`, `]` or `}` was an operator, as is a `>` that closes no `<`.
        """
        if start not in self._ends:
            self._match_from(start)
        return self._ends[start]

    def _match_from(self, start: int) -> None:
        text, ends = self.text, self._ends
        position, pending = start + 1, [start]
        body = len(text)  # where the dialect body at hand starts. A `//` in it is no comment.
        while pending:
            search = _next_bracket_in_body if pending[-1] >= body else _next_bracket
            if not (found := search(text, position)):
                break
            position, bracket = found.end(), found[1] or found[2]
            if bracket in CLOSER_OF:
                if end := ends.get(position - 1):
                    position = end
                    continue
                if pending[-1] < body:
                    body = position - 1 if found[2] else len(text)
                pending.append(position - 1)
            elif bracket:
                leaves_open = "" if bracket == ">" else "<(["
                while pending and CLOSER_OF[opener := text[pending[-1]]] != bracket:
                    if opener not in leaves_open:
                        break
                    ends[pending.pop()] = None
                else:
                    ends.update({pending.pop(): position} if pending else {})
        ends.update(dict.fromkeys(pending))


_INDEXES: WeakKeyDictionary[Source, TokenIndex] = WeakKeyDictionary()


def tokens_of(source: Source) -> TokenIndex:
    """The one index of this text."""
    return _INDEXES.get(source) or _INDEXES.setdefault(source, TokenIndex(source.text))
