"""The payload of `dense<...>` and `sparse<...>`, before its type is known.

The shortcuts here take regular text at the speed of Python's string methods. They report nothing:
whatever they decline is left to the grammar.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from attrs import frozen

from irtext.syntax.cursor import MAX_DEPTH, SPACE, STRING, Cursor
from irtext.syntax.payloads import decode_digits, end_of_digits

NUMBER = r"[0-9]++\.[0-9]*+(?:[eE][-+]?[0-9]++)?|0x[0-9a-fA-F]++|[0-9]++"

_OPENING = re.compile(r"[\[ \t\r\n]*+").match
_WORD_CHARACTERS = b"0123456789abcdefABCDEFx.+-truls"
_WHITE_SPACE = b" \t\r\n"
_DIGITS_TO_ZERO = bytes.maketrans(b"123456789E", b"000000000e")
_WORDS_TO_ZERO = bytes.maketrans(_WORD_CHARACTERS + b"()", b"0" * len(_WORD_CHARACTERS) + b"[]")
_BRACKETS_TO_SPACE = bytes.maketrans(b"[]()", b"    ")

Shape = tuple[int, ...]


@frozen
class Literal:
    """A well-formed literal between two offsets. A lone element has the shape `()`.

    `numbers` has its scalars if all are decimal integers or all are decimal floats. `data` has its
    bytes if it is one hexadecimal string.
    """

    start: int
    end: int
    shape: Shape = ()
    numbers: list[Any] | None = None
    data: bytes | None = None

    def scalars(self, text: str) -> Iterator[tuple[str, bool, int]]:
        """Each scalar's token, whether a minus sign precedes it, and the token's offset."""
        pattern = re.compile(rf"//[^\n\r]*+|(-{SPACE})?({NUMBER}|true|false|{STRING})")
        for found in pattern.finditer(text, self.start, self.end):
            if found[2]:
                yield found[2], bool(found[1]), found.start(2)


def hexadecimal_literal(cursor: Cursor) -> Literal | None:
    """The literal at the cursor, if it is a string of hexadecimal digits."""
    end = end_of_digits(cursor)
    if end is None:
        return None
    data = decode_digits(cursor.source, cursor.pos + len('"0x'), end)
    return None if data is None else Literal(cursor.pos, end + 1, data=data)


def regular_literal(cursor: Cursor) -> Literal | None:
    """The literal at the cursor, if it is a full grid without strings or comments."""
    rank = _OPENING(cursor.text, cursor.pos)[0].count("[")  # type: ignore[index]
    if not 0 < rank <= MAX_DEPTH - cursor.depth:
        return None
    closing = re.compile(r"[ \t\r\n]*+".join([r"\]"] * rank)).search
    found = closing(cursor.text, cursor.pos, cursor.text.find(">", cursor.pos))
    if not found:
        return None
    payload = cursor.text[cursor.pos : found.end()].encode("ascii", "replace")
    skeleton = payload.translate(None, _WORD_CHARACTERS + _WHITE_SPACE)
    shape = _grid_shape(skeleton, rank)
    outline = payload.translate(_WORDS_TO_ZERO, _WHITE_SPACE)
    if shape is None or b"0[" in outline or b"]0" in outline:
        return None
    flat = payload.translate(_BRACKETS_TO_SPACE)
    words = flat.split(b",")
    numbers = _decimal_numbers(flat, words)
    if numbers is None:
        is_scalar = re.compile(rf"\s*+(?:-?(?:{NUMBER})|true|false)\s*+".encode()).fullmatch
        if not all(map(is_scalar, set(words))):
            return None
    return Literal(cursor.pos, found.end(), shape, numbers)


def _grid_shape(skeleton: bytes, rank: int) -> Shape | None:
    """The shape of brackets and commas such as `[[,,],[,,]]`, if they form a grid."""
    row = b"(,)" if skeleton.startswith(b"(", rank) else b""
    sizes = []
    for depth in range(1, rank + 1):
        first, last = rank - depth, skeleton.find(b"]" * depth) + depth - 1
        sizes.append((last - first) // (len(row) + 1))
        row = b"[%b%b]" % ((row + b",") * (sizes[-1] - 1), row)
    return tuple(reversed(sizes)) if row == skeleton else None


def _decimal_numbers(flat: bytes, words: list[bytes]) -> list[Any] | None:
    # Python reads `1e3`, `.5`, `+1` and the integer `-0`. MLIR does not.
    try:
        if b"." not in flat:
            return None if b"+" in flat or b"-0" in flat else list(map(int, words))
        pattern = flat.translate(_DIGITS_TO_ZERO)
        if pattern.count(b"0.") == len(words) and b"+0" not in pattern.replace(b"e+", b""):
            return list(map(float, words))
    except ValueError:
        pass
    return None
