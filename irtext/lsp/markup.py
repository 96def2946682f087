"""Text for an editor to show, both plain and as Markdown in which a file's words stay words."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from lsprotocol.types import MarkupContent, MarkupKind

from irtext.diagnostics import printable

_markdown_sign = re.compile(r"[\\`*_\[\]<>&~|$#]")


class Markup(NamedTuple):
    plain: str
    markdown: str


def content(paragraphs: Sequence[Markup], formats: Sequence[MarkupKind]) -> MarkupContent:
    """`formats` are those that the editor can show, with its favourite first."""
    if formats and formats[0] == MarkupKind.Markdown:
        return MarkupContent(MarkupKind.Markdown, "\n\n".join(it.markdown for it in paragraphs))
    return MarkupContent(MarkupKind.PlainText, "\n\n".join(it.plain for it in paragraphs))


def prose(*pieces: Markup | str) -> Markup:
    marked = [_words(piece) if isinstance(piece, str) else piece for piece in pieces]
    return Markup("".join(it.plain for it in marked), "".join(it.markdown for it in marked))


def _words(text: str) -> Markup:
    return Markup(printable(text), _markdown_sign.sub(r"\\\g<0>", printable(text)))


def bold(text: str) -> Markup:
    plain, markdown = _words(text)
    return Markup(plain, f"**{markdown}**")


def code_span(text: str) -> Markup:
    text = printable(text)
    ticks, gap = _ticks_around(text, 1), " " if "`" in text else ""
    return Markup(text, f"{ticks}{gap}{text}{gap}{ticks}")


def code_block(text: str, language: str) -> Markup:
    text = "\n".join(printable(line.rstrip("\r").expandtabs(2)) for line in text.split("\n"))
    fence = _ticks_around(text, 3)
    return Markup(text, f"{fence}{language}\n{text}\n{fence}")


def _ticks_around(text: str, fewest: int) -> str:
    """More than the text has in a row, so that it cannot close them."""
    return "`" * max([fewest, *(len(run) + 1 for run in re.findall("`+", text))])
