"""The tokens and brackets of a text, for whatever works on syntax that the reader cannot parse.

The patterns are compiled on first use, since most runs of `irtext-opt` need none of them.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple
from weakref import WeakKeyDictionary

from irtext.diagnostics import Source
from irtext.syntax.cursor import (
    BARE_ID,
    SPACE,
    STRING,
    SUFFIX_ID,
    Cursor,
    Token,
    compiled,
    lazy_token,
)

COMMENT = r"//[^\n\r]*+"
QUOTED = rf'{STRING}|"[^\n]*+'
"""A string. One that lacks its closing quote ends with its line."""
CLOSER_OF = {"(": ")", "[": "]", "{": "}", "<": ">"}

TOKEN = (
    rf"{BARE_ID}|%{SUFFIX_ID}(?:#[0-9]++)?|\{{-#|#-\}}|[-=]>|<=|::|[\^#!]{SUFFIX_ID}"
    rf"|@(?:{BARE_ID}|{STRING})|[0-9][\w.]*+(?:(?<=[eE])[-+][0-9]++)?|{QUOTED}|(?s:.)"
)
token_at = lazy_token(TOKEN)
"""The token that starts at an offset of a text, whatever it is. Its match takes the space after."""

_DIALECT_NAME = r"[#!][\w$.-]++"
_LONGEST_DIALECT_NAME = 200
_BRACKET_IN_BODY = rf"{QUOTED}|->|([][(){{}}<>])|{_DIALECT_NAME}(<)"
_BRACKET = rf'(?=[][(){{}}<>"/#!=-])(?:=>|<=|{_BRACKET_IN_BODY}|{COMMENT})'
_FLAT = r'(?:[^][(){}<>"/]++|<[\w?]*+>)*+'
_FLAT_BRACKETS = rf"\({_FLAT}\)|\[{_FLAT}\]"
_NAME = (
    rf"(?P<nested>::{SPACE})?(?P<symbol>@(?:{BARE_ID}|{STRING}))|%{SUFFIX_ID}{SPACE}#[0-9]++"
    rf"|(?P<alias>[#!]{SUFFIX_ID})(?!<)|dense_resource{SPACE}<{SPACE}(?P<key>{BARE_ID}|{STRING})"
)


class TokenIndex:
    """Finds tokens on demand, and matches each bracket once. Get one from `tokens_of`.

    A dialect body is the `<...>` after `#name` or `!name`. mlir-opt finds its end by brackets,
    strings and `->` alone, so the `//` in `#site.url<http://x>` hides no bracket.
    """

    def __init__(self, text: str) -> None:
        self.text = text
        self._ends: dict[int, int] = {}
        """The end of each pair of brackets or, for one that is unclosed, where that shows."""
        self._unclosed: set[int] = set()
        self._bounds_of_code: tuple[int, list[int]] = 0, []
        """How far they are known, and the offsets at which code stops and starts again."""

    def between(self, start: int, end: int) -> Iterator[Token]:
        """The tokens that start in this span. Comments are none."""
        text, match = self.text, compiled(f"({TOKEN}){SPACE}").match
        position = compiled(SPACE).match(text, start).end()  # type: ignore[union-attr]
        while position < end and (found := match(text, position)):
            yield found
            position = found.end()

    # Brackets

    def end_of_brackets(self, start: int) -> int | None:
        """The offset after the bracket that closes the one at `start`, or None if none does.

        A `<` that is still open at `)`, `]` or `}` was an operator, as is a `>` that closes no `<`.
        """
        if start not in self._ends:
            if flat := compiled(_FLAT_BRACKETS).match(self.text, start):  # only quicker
                return flat.end()
            self._match_from(start)
        return None if start in self._unclosed else self._ends[start]

    def end_of_group(self, token: Token) -> int | None:
        """The offset after a token or, if it opens brackets, after those."""
        opens = token[1] in CLOSER_OF or (token[1] == "<=" and self._opens_a_body(token.start()))
        return self.end_of_brackets(token.start()) if opens else token.end(1)

    def _opens_a_body(self, offset: int) -> bool:
        if self.text[offset] != "<":
            return False
        floor = max(offset - _LONGEST_DIALECT_NAME, 0)
        sigil = max(self.text.rfind("#", floor, offset), self.text.rfind("!", floor, offset))
        return sigil >= 0 and bool(compiled(_DIALECT_NAME).fullmatch(self.text, sigil, offset))

    def _match_from(self, start: int) -> None:
        text, ends = self.text, self._ends
        in_code, in_body = compiled(_BRACKET).search, compiled(_BRACKET_IN_BODY).search
        position, pending = start + 1, [start]
        body = start if self._opens_a_body(start) else len(text)  # where the one at hand starts
        while pending and (found := (in_body if pending[-1] >= body else in_code)(text, position)):
            position, bracket = found.end(), found[1] or found[2]
            if bracket in CLOSER_OF and position - 1 in ends:
                position = ends[position - 1]
            elif bracket in CLOSER_OF:
                if pending[-1] < body:
                    body = position - 1 if found[2] else len(text)
                pending.append(position - 1)
            elif bracket:
                leaves_open = "" if bracket == ">" else "<(["
                while pending and CLOSER_OF[opener := text[pending[-1]]] != bracket:
                    if opener not in leaves_open:
                        break
                    self._unclosed.add(pending[-1])
                    ends[pending.pop()] = position - 1
                else:
                    ends.update({pending.pop(): position} if pending else {})
        self._unclosed.update(pending)
        ends.update(dict.fromkeys(pending, len(text)))

    # Comments and strings

    def comments(self, start: int = 0, end: int | None = None) -> Iterator[Token]:
        """Those in a span, which must not start within a comment or a string."""
        return (found for found in self._scan("(?!)", "", start, end) if found.lastgroup)

    def names(self, start: int = 0, end: int | None = None) -> Iterator[Token]:
        """Each has a group `symbol` (`nested` too, after `::`), `alias`, or a resource's `key`."""
        return self.find(_NAME, ":@%#!d", start, end)

    def find(self, pattern: str, initials: str, start: int, end: int | None) -> Iterator[Token]:
        """The matches outside comments and strings in which a named group takes part.

        `initials` is the inside of a `[...]` with every character that a match may start with.
        """
        matches = self._scan(pattern, initials, start, end)
        return (found for found in matches if found.lastgroup not in (None, "comment"))

    def is_code(self, offset: int) -> bool:
        """Whether it is outside all comments and strings. The first character of each is code."""
        known, bounds = self._bounds_of_code
        if offset >= known:  # a question about the top of a vast text need not read all of it
            known = 8 * offset + 1000
            spans = (found.span() for found in self._scan("(?!)", "", 0, known))
            bounds = [bound for start, end in spans for bound in (start + 1, end)]
            self._bounds_of_code = known, bounds
        return bisect_right(bounds, offset) % 2 == 0

    def _scan(self, pattern: str, initials: str, start: int, end: int | None) -> Iterator[Token]:
        """The matches, the strings and, with a group `comment`, the comments."""
        text, end, after_bodies = self.text, len(self.text) if end is None else end, start
        search = compiled(f'(?=[/"{initials}])(?:(?P<comment>//)|{pattern}|{QUOTED})').search
        comment_at = compiled(f"(?P<comment>{COMMENT})").match
        may_end_a_body = compiled(r"[^\n>]*+>").match
        while found := search(text, start, end):
            start = found.end()
            if found.lastgroup == "comment":
                if may_end_a_body(text, start):
                    after_bodies = self._after_bodies(after_bodies, start)
                    if after_bodies > start and text.find("\n", start, after_bodies) < 0:
                        continue  # a comment would hide the end of its body
                found = comment_at(text, found.start(), end) or found
                start = found.end()
            yield found

    def _after_bodies(self, position: int, offset: int) -> int:
        """Pass the dialect bodies that start on the line of `offset`, from `position` up to it."""
        position = max(position, self.text.rfind("\n", position, offset))
        search = compiled(rf'(?=["#!])(?:{QUOTED}|{_DIALECT_NAME}(<))').search
        while found := search(self.text, position, offset):
            position = (found[1] and self.end_of_brackets(found.start(1))) or found.end()
        return position


_INDEXES: WeakKeyDictionary[Source, TokenIndex] = WeakKeyDictionary()


def tokens_of(source: Source) -> TokenIndex:
    """The one index of this text."""
    return _INDEXES.get(source) or _INDEXES.setdefault(source, TokenIndex(source.text))


def comments_in(text: str) -> list[str]:
    return [found[0] for found in TokenIndex(text).comments()] if "//" in text else []


def without_comments(text: str) -> str:
    bounds = [0, *(at for found in TokenIndex(text).comments() for at in found.span()), len(text)]
    return "".join(text[start:end] for start, end in zip(bounds[::2], bounds[1::2], strict=True))


def peek(cursor: Cursor) -> Token:
    """The next token, whatever it is. The cursor must not be at the end."""
    found = token_at(cursor.text, cursor.pos)
    assert found
    return found


class Entry(NamedTuple):
    """`key = value` in a dictionary. A key alone has an empty value."""

    key: str
    start: int
    key_end: int
    value_start: int
    end: int


def read_entries(cursor: Cursor) -> list[Entry]:
    """Read `{key = value, ...}` if it is next, without looking into the values."""
    entries: list[Entry] = []
    if not cursor.accept("{"):
        return entries
    tokens = tokens_of(cursor.source)
    while not cursor.at_end and not cursor.accept("}"):
        key = peek(cursor)
        cursor.pos = key.end()
        value_start = end = cursor.pos if cursor.accept("=") else key.end(1)
        while not cursor.at_end and not cursor.at((",", "}")):
            found = peek(cursor)
            cursor.move_to(end := tokens.end_of_group(found) or found.end(1))
        entries.append(Entry(key[1].strip('"'), *key.span(1), value_start, end))
        cursor.accept(",")
    return entries
