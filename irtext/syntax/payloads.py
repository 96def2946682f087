"""Data that is written as a string of hex digits.

One weight may be most of a file, so it is read and written in pieces, and never copied whole.
"""

from __future__ import annotations

from binascii import a2b_hex
from collections.abc import Iterator
from io import BytesIO

from irtext.diagnostics import Source
from irtext.syntax.cursor import Cursor

LARGE_PAYLOAD = 4096
"""From this many bytes on, printing copies the digits from the text that they were read from."""

MARK_START = "#"
"""Of what stands for left-out digits. No memo keeps a spelling with it for longer than a chunk."""

_DIGITS_AT_ONCE = 1 << 16


def end_of_digits(cursor: Cursor) -> int | None:
    """Where the closing quote is, if the next token starts with `"0x`."""
    end = cursor.text.find('"', cursor.pos + 1) if cursor.at('"0x') else -1
    return None if end < 0 else end


def decode_digits(source: Source, start: int, end: int) -> bytes | None:
    """None unless the text between these offsets is pairs of hex digits, or a mark for some."""
    if source.marked_payloads and source.text.startswith(MARK_START, start, end):
        return source.marked_payloads.get(source.text[start:end])
    buffer = BytesIO()  # it hands over its bytes, where `join` would copy them
    try:
        buffer.writelines(map(a2b_hex, _pieces(source.text, start, end)))
    except ValueError:
        return None
    data = buffer.getvalue()
    if len(data) >= LARGE_PAYLOAD:
        source.payload_starts[data] = start
    return data


def interleave(
    texts: list[str], payloads: list[memoryview], source: Source | None
) -> Iterator[str]:
    """The texts, with the digits of a payload between each two."""
    yield texts[0]
    for data, text in zip(payloads, texts[1:], strict=True):
        yield from _spell_digits(data, source)
        yield text


def _spell_digits(data: memoryview, source: Source | None) -> Iterator[str]:
    """The digits in upper case, copied from `source` if it has them."""
    is_whole = isinstance(data.obj, bytes) and len(data.obj) == len(data)
    if source and is_whole and data.obj in source.payload_starts:
        start = source.payload_starts[data.obj]
        for piece in _pieces(source.text, start, start + 2 * len(data)):
            # Searching is several times as quick as `upper`.
            yield piece.upper() if any(map(piece.__contains__, "abcdef")) else piece
    else:
        for start in range(0, len(data), _DIGITS_AT_ONCE):
            yield data[start : start + _DIGITS_AT_ONCE].hex().upper()


def _pieces(text: str, start: int, end: int) -> Iterator[str]:
    for offset in range(start, end, _DIGITS_AT_ONCE):
        yield text[offset : min(offset + _DIGITS_AT_ONCE, end)]
