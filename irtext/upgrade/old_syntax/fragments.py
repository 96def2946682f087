"""Fragments of old text, and a cursor that finds them without asking what they mean."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from attrs import frozen

from irtext.diagnostics import Error, Source
from irtext.syntax.cursor import SPACE, SUFFIX_ID, Cursor, token
from irtext.syntax.edits import Edit
from irtext.syntax.tokens import Entry, peek, read_entries, tokens_of, without_comments

_OPERAND = token(rf"%{SUFFIX_ID}(?:{SPACE}#[0-9]++)?")


class Unfamiliar(Error):
    """The text is not in any old syntax that a rule knows."""

    def __init__(self) -> None:
        super().__init__("its syntax is not that of any release from 13 to 21")


@frozen
class Fragment:
    """An operand, a type or anything else, as it is written."""

    start: int
    end: int
    text: str

    @property
    def code(self) -> str:
        """The text without its comments."""
        return without_comments(self.text)

    def becomes(self, text: str) -> Edit:
        return Edit(self.start, self.end, text)

    def preceded_by(self, text: str) -> Edit:
        return Edit(self.start, self.start, text)

    def followed_by(self, text: str) -> Edit:
        return Edit(self.end, self.end, text)


@frozen
class Bracketed(Fragment):
    """A pair of brackets, and what commas separate between them."""

    items: list[Fragment]

    def appended(self, item: str) -> Edit:
        if self.items:
            return self.items[-1].followed_by(f", {item}")
        return Edit(self.start + 1, self.start + 1, item)


class FragmentCursor(Cursor):
    """Raises `Unfamiliar` when what is asked for does not come before `limit`."""

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.limit = len(self.text)
        self.tokens = tokens_of(source)

    @contextmanager
    def visiting(self, start: int, limit: int) -> Iterator[None]:
        """Read elsewhere for a while."""
        resume, self.limit = (self.pos, self.limit), limit
        self.move_to(start)
        try:
            yield
        finally:
            self.pos, self.limit = resume

    def fragment(self, start: int, end: int) -> Fragment:
        return Fragment(start, end, self.text[start:end])

    def at(self, prefix: str | tuple[str, ...]) -> bool:
        return self.pos < self.limit and super().at(prefix)

    def at_word(self, *words: str) -> bool:
        return self.pos < self.limit and self.peek_keyword() in words

    def token(self) -> Fragment:
        """The next token, or a pair of brackets with all that is in them."""
        start, end = self.pos, self._end_of_group()
        self.move_to(end)
        return self.fragment(start, end)

    def _end_of_group(self) -> int:
        end = self.pos < self.limit and self.tokens.end_of_group(peek(self))
        if not end or end > self.limit:
            raise Unfamiliar
        return end

    def take(self, expected: str) -> Fragment:
        """Take this punctuation or keyword."""
        start = self.pos
        if not (self.at_word if expected[0].isalpha() else self.at)(expected):
            raise Unfamiliar
        self.move_to(start + len(expected))
        return self.fragment(start, start + len(expected))

    def has_ahead(self, *tokens: str) -> bool:
        """Go to the first of these tokens that is not within brackets, if there is one."""
        while self.pos < self.limit:
            if peek(self)[1] in tokens:
                return True
            self.token()
        return False

    def skip_to(self, *tokens: str) -> None:
        if not self.has_ahead(*tokens):
            raise Unfamiliar

    def skip_past(self, expected: str) -> Fragment:
        self.skip_to(expected)
        return self.take(expected)

    def operand(self) -> Fragment:
        found = self.match(_OPERAND) if self.at("%") else None
        if not found:
            raise Unfamiliar
        return self.fragment(*found.span(1))

    def type(self) -> Fragment:
        """Any type but a function's, even one that cannot be parsed."""
        if not (self.at("!") or self.peek_keyword()):
            raise Unfamiliar
        name = self.token()
        return self.fragment(name.start, self.token().end) if self.at("<") else name

    def bracketed(self, brackets: str) -> Bracketed:
        start, items = self.take(brackets[0]).start, []
        while not self.at(brackets[1]):
            first = last = self.token()
            while not self.at((",", brackets[1])):
                last = self.token()
            items.append(self.fragment(first.start, last.end))
            self.accept(",")
        end = self.take(brackets[1]).end
        return Bracketed(start, end, self.text[start:end], items)

    def entries(self) -> dict[str, Entry]:
        """A dictionary, if one is next."""
        if not self.at("{"):
            return {}
        self._end_of_group()
        return {entry.key: entry for entry in read_entries(self)}

    def value_of(self, entry: Entry) -> Fragment:
        return self.fragment(entry.value_start, entry.end)


def replace_each(slots: Iterable[Fragment], texts: Iterable[str]) -> Iterator[Edit]:
    """Put new texts in the places of old ones. What stands between the places does not move."""
    return (slot.becomes(text) for slot, text in zip(slots, texts, strict=True))


def only(fragments: list[Fragment]) -> Fragment:
    if len(fragments) != 1:
        raise Unfamiliar
    return fragments[0]
