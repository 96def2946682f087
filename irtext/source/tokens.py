"""Tokens and brackets, for text whose grammar is unknown or out of date."""

from __future__ import annotations

import re

from attrs import frozen

from irtext.syntax.cursor import BARE_ID, SPACE, STRING, SUFFIX_ID, Cursor, Token, token

COMMENT = r"//[^\n\r]*+"
QUOTED = rf'{STRING}|"[^\n]*+'
"""A string. One that lacks its closing quote ends with its line."""
ENCODING_START = rf"#sparse_tensor(?:\.|<{SPACE})encoding(?={SPACE}<)"

_ANY_TOKEN = token(
    rf"{BARE_ID}|\{{-#|#-\}}|->|[%^#!]{SUFFIX_ID}(?:#[0-9]++)?|@(?:{BARE_ID}|{STRING})"
    rf"|[0-9][\w.]*+|{QUOTED}|(?s:.)"
)
_OPENERS, _CLOSERS = frozenset("([{<"), frozenset(")]}>")
_encoding_start = re.compile(ENCODING_START).match
_comments_and_strings = re.compile(f"({COMMENT})|{QUOTED}").findall


def comments_in(text: str) -> list[str]:
    return list(filter(None, _comments_and_strings(text))) if "//" in text else []


def peek(cursor: Cursor) -> Token:
    """The next token, whatever it is. The cursor must not be at the end."""
    found = _ANY_TOKEN(cursor.text, cursor.pos)
    assert found
    return found


def token_span(text: str, offset: int) -> tuple[int, int]:
    """That of the token at `offset`. It is empty at the end of a line or of the text."""
    found = None if text.startswith(("\r", "\n"), offset) else _ANY_TOKEN(text, offset)
    return (offset, offset + len(found[1].rstrip("\r"))) if found else (offset, offset)


@frozen
class Entry:
    """`key = value` in a dictionary or an encoding. A key alone has an empty value."""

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
    while not cursor.at_end and not cursor.accept("}"):
        key = peek(cursor)
        cursor.pos = key.end()
        value_start = end = cursor.pos if cursor.accept("=") else key.end(1)
        depth = 0
        while not cursor.at_end and (depth > 0 or not cursor.at((",", "}"))):
            found = peek(cursor)
            depth += (found[1] in _OPENERS) - (found[1] in _CLOSERS)
            cursor.pos, end = found.end(), found.end(1)
        entries.append(Entry(key[1].strip('"'), *key.span(1), value_start, end))
        cursor.accept(",")
    return entries


def encoding_entries(cursor: Cursor, offset: int) -> list[Entry]:
    """The entries of the encoding that is spelled out at `offset`; none for an alias's name."""
    start = _encoding_start(cursor.text, offset)
    if not start:
        return []
    cursor.move_to(start.end())
    cursor.expect("<")
    return read_entries(cursor)
