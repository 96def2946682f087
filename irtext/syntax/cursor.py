"""MLIR's lexical rules, and a position that moves through a text."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cache
from typing import Final, TypeVar

from irtext.compiling import mypyc_attr
from irtext.core.values.nodes import MAX_NESTING, TOO_DEEP
from irtext.core.values.spelling import from_decimal
from irtext.core.values.types import FloatType
from irtext.diagnostics import Diagnostic, Error, Source

T = TypeVar("T")

Token = re.Match[str]
"""A match whose group 1 is the token's text."""

MAX_DEPTH: Final = MAX_NESTING + 16
"""Guards the stack. The limit itself is measured on the tree, as forms differ by a few levels."""
MAX_INTEGER_DIGITS = 40_000

# A branch is quicker than a loop. Dozens of patterns have this, and escapes are slow to compile.
SPACE = "[ \t\r\n\0]*+(?:(?!//)|(?://[^\n\r]*+[ \t\r\n\0]*+)+)"
BARE_ID = r"[A-Za-z_][A-Za-z0-9_$.]*+"
SUFFIX_ID = r"(?:[A-Za-z_$.\-][A-Za-z0-9_$.\-]*+|[0-9]++)"
STRING = r'"[^"\\\n\v\f]*+(?:\\[^\n][^"\\\n\v\f]*+)*"'


compiled = cache(re.compile)
"""For a pattern that many texts never need. Compiling patterns is a fifth of every start."""


def token(pattern: str) -> Callable[[str, int], Token | None]:
    """A matcher for one token and the space after it."""
    return re.compile(f"({pattern}){SPACE}").match


cached_token: Callable[[str], Callable[[str, int], Token | None]] = cache(token)


def lazy_token(pattern: str) -> Callable[[str, int], Token | None]:
    """For a token that many texts lack."""
    return lambda text, offset: cached_token(pattern)(text, offset)


_skip_space: Final[Callable[[str, int], Token]] = re.compile(SPACE).match  # type: ignore[assignment]
_WORD: Final = token(BARE_ID)
_STRING: Final = token(STRING)
_INTEGER = lazy_token(rf"(-{SPACE})?(0x[0-9a-fA-F]++|[0-9]++(?!\.))")
_SYMBOL: Final = token(f"@(?:{BARE_ID}|{STRING})")
_NAMED_ESCAPES = {b'"': b'"', b"\\": b"\\", b"n": b"\n", b"t": b"\t"}


class _Punctuation(dict[str, Callable[[str, int], Token | None]]):
    """A matcher for each piece of punctuation that has been asked for."""

    def __missing__(self, text: str) -> Callable[[str, int], Token | None]:
        return self.setdefault(text, re.compile(re.escape(text) + SPACE).match)


_PUNCTUATION: Final = _Punctuation()
_COMMA: Final = _PUNCTUATION[","]


@mypyc_attr(allow_interpreted_subclasses=True, weakrefs=True)  # dialects keep notes by reader
class Cursor:
    """Reads tokens. `pos` always rests on the start of one, past any space and comments.

    `accept...` and `optional_...` methods leave `pos` alone when their token is not next; the
    others raise.
    """

    def __init__(self, source: Source) -> None:
        self.source = source
        self.text = source.text
        self.depth = 0
        self.verbatim_end = 0
        """The end of the furthest dialect body so far. A `//` in such a body starts no comment."""
        self.unclosed_brackets: dict[int, int] = {}
        """The bracket or quote to blame for each, so that recovering does not search again."""
        self.pos = _skip_space(self.text, 0).end()

    def move_to(self, offset: int) -> None:
        """Go to the first token at or after `offset`."""
        self.pos = _skip_space(self.text, offset).end()

    @property
    def at_end(self) -> bool:
        return self.pos >= len(self.text)

    def at(self, prefix: str | tuple[str, ...]) -> bool:
        """Whether the next token starts with this text."""
        return self.text.startswith(prefix, self.pos)

    def match(self, matcher: Callable[[str, int], Token | None]) -> Token | None:
        """Take the next token if a matcher made by `token` recognises it."""
        found = matcher(self.text, self.pos)
        if found:
            self.pos = found.end()
        return found

    def accept(self, punctuation: str) -> bool:
        """Take this punctuation if it is next."""
        found = _PUNCTUATION[punctuation](self.text, self.pos)
        if found:
            self.pos = found.end()
        return found is not None

    def expect(self, punctuation: str, context: str = "") -> None:
        """Take this punctuation. `context` ends the message if it is missing."""
        found = _PUNCTUATION[punctuation](self.text, self.pos)
        if found is None:
            raise self.missing(f"expected '{punctuation}' {context}".rstrip())
        self.pos = found.end()

    def peek_keyword(self) -> str | None:
        """The next token if it is a word, without taking it."""
        found = _WORD(self.text, self.pos)
        return found[1] if found else None

    def accept_keyword(self, word: str) -> bool:
        """Take this word if it is next."""
        found = _WORD(self.text, self.pos) if self.text.startswith(word, self.pos) else None
        if found and found[1] == word:
            self.pos = found.end()
            return True
        return False

    def expect_keyword(self, word: str) -> None:
        if not self.accept_keyword(word):
            raise self.error(f"expected '{word}'")

    def optional_keyword(self) -> str | None:
        found = self.match(_WORD)
        return found[1] if found else None

    def keyword(self) -> str:
        """Read any word."""
        found = self.match(_WORD)
        if not found:
            raise self.error("expected valid keyword")
        return found[1]

    def optional_integer(self) -> int | None:
        """A signed 64-bit integer, decimal or hexadecimal."""
        found = self.match(_INTEGER)
        if not found:
            return None
        value = self.integer_value(found[3], found.start())
        value = -value if found[2] else value
        if not -(2**63) <= value < 2**63:
            raise self.error("integer value too large", found.start())
        return value

    def integer(self) -> int:
        """Read a signed 64-bit integer."""
        value = self.optional_integer()
        if value is None:
            raise self.error("expected integer value")
        return value

    def integer_value(self, digits: str, offset: int) -> int:
        """The value of an unsigned integer token that stands at `offset`."""
        if len(digits) > MAX_INTEGER_DIGITS:
            raise self.error(f"integer has more than {MAX_INTEGER_DIGITS} digits", offset)
        return int(digits, 16) if digits.startswith("0x") else from_decimal(digits)

    def optional_string(self) -> str | None:
        found = self.match(_STRING)
        return self.string_value(found[1], found.start()) if found else None

    def string(self) -> str:
        """Read a string literal, and give its value."""
        value = self.optional_string()
        if value is None:
            raise self.error("expected string")
        return value

    def string_value(self, literal: str, offset: int) -> str:
        """The value of a string token that stands at `offset`."""
        if "\\" not in literal:
            return literal[1:-1]

        def unescape(escape: re.Match[bytes]) -> bytes:
            if escape[1]:
                return bytes([int(escape[1], 16)])
            if escape[2] not in _NAMED_ESCAPES:
                hint = r"the escapes are \\, \", \n, \t and \ with two hex digits"
                raise self.error("unknown escape in string literal", offset, hint=hint)
            return _NAMED_ESCAPES[escape[2]]

        raw = literal[1:-1].encode("utf-8", "surrogateescape")
        return re.sub(rb"\\(?:([0-9a-fA-F]{2})|(.))", unescape, raw).decode(
            "utf-8", "surrogateescape"
        )

    def optional_symbol_name(self) -> str | None:
        """The name in `@name` or `@"any name"`."""
        found = self.match(_SYMBOL)
        return self.symbol_value(found) if found else None

    def symbol_name(self) -> str:
        name = self.optional_symbol_name()
        if name is None:
            raise self.error("expected valid '@'-identifier for symbol name")
        return name

    def symbol_value(self, found: Token) -> str:
        name = found[1][1:]
        return self.string_value(name, found.start()) if name.startswith('"') else name

    def separated(self, item: Callable[[], T]) -> list[T]:
        """One or more items with commas between them."""
        items = [item()]
        while comma := _COMMA(self.text, self.pos):
            self.pos = comma.end()
            items.append(item())
        return items

    def delimited(self, brackets: str, item: Callable[[], T], context: str = "") -> list[T]:
        """Any number of comma-separated items within a pair of brackets, such as "()"."""
        self.expect(brackets[0], context)
        if self.accept(brackets[1]):
            return []
        items = self.separated(item)
        self.expect(brackets[1], context)
        return items

    def note_overflow(self, offset: int, literal: str, type: FloatType) -> None:
        """A finite literal has become infinite or NaN. That is legal, so only a recorder cares."""

    def descend(self) -> None:
        """Count one more level of nesting. The caller takes it off `depth` again."""
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise self.error(TOO_DEEP)

    def error(
        self,
        message: str,
        offset: int | None = None,
        *,
        hint: str | None = None,
        culprit: tuple[int, int] | None = None,
    ) -> Error:
        """An error to raise, at `offset` or else at the next token."""
        # A pasted no-break space or curly quote cuts short what stands before it.
        is_cut_short = offset != self.pos and not self.text[self.pos : self.pos + 1].isascii()
        if (offset is None or is_cut_short) and (fault := self._lexical_fault()):
            return fault
        if offset is None:
            offset = self.pos if not self.at_end else max(self.pos - 1, 0)
        return Error([Diagnostic(message, self.source, offset, hint=hint, culprit=culprit)])

    def placed(self, error: Error, offset: int) -> Error:
        """An error that may have no position yet, as if `error` had been called with this one."""
        first, *others = error.diagnostics
        if first.source or others or first.notes:
            return error.placed(self.source, offset)
        return self.error(first.message, offset, hint=first.hint)

    def missing(self, message: str, *, hint: str | None = None) -> Error:
        """An error for an absent token. As in mlir-opt, it points just past the previous one."""
        return self._lexical_fault() or self.error(message, self.previous_end(), hint=hint)

    def previous_end(self) -> int:
        """Where the last token that was taken ends."""
        end = self.pos
        floor = self.verbatim_end if self.verbatim_end <= end else 0
        while True:
            start = max(self.text.rfind("\n", floor, end) + 1, floor)
            line = self.text[start:end]
            if end != self.pos or self.at_end:
                line = line[: re.match(f'(?:[^"/]++|{STRING}|/(?!/)|")*', line).end()]  # type: ignore[union-attr]
            if line.strip() or start == floor:
                return start + len(line.rstrip(" \t\r"))
            end = start - 1

    def _lexical_fault(self) -> Error | None:
        """The real cause, when the next character starts no token at all."""
        character = self.text[self.pos : self.pos + 1]
        if character == '"' and not _STRING(self.text, self.pos):
            return self.error("expected '\"' in string literal", self.pos)
        if not character or (" " <= character <= "~" and character not in "&';\\`~"):
            return None
        import unicodedata

        name = unicodedata.name(character, "").lower()
        if 0xDC80 <= ord(character) <= 0xDCFF:
            return self.error(
                f"unexpected character: the byte {ord(character) & 0xFF:#x} is not UTF-8", self.pos
            )
        hint = "use a plain space" if "space" in name else None
        hint = 'use a straight quote (")' if "quotation" in name else hint
        described = f"U+{ord(character):04X} {name}".rstrip()
        return self.error(f"unexpected character: {described}", self.pos, hint=hint)
