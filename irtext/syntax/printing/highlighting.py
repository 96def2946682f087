"""Printed IR as HTML for a notebook: coloured, with regions that fold, and without a script."""

from __future__ import annotations

import re
from collections.abc import Iterator
from html import escape

from irtext.diagnostics import printable
from irtext.syntax.tokens import TokenIndex

MOST_ELEMENTS = 64
"""A constant with more is shown without its data."""

_MOST_LINES = 1000
_MOST_ALIASES = 100
_FEW_ALIASES = 8
_LONGEST_LINE = 400

# Each colour is mixed with that of the notebook's text, so it suits a light theme and a dark one.
_STYLE = """<style>
pre.irtext { padding-left: 2ch; overflow: auto; max-height: 40em; line-height: 1.35 }
.irtext span { color: color-mix(in srgb, currentColor 35%, var(--hue)) }
.irtext .op { --hue: #9a55ff } .irtext .value { --hue: #2079ff } .irtext .type { --hue: #00a0a0 }
.irtext .literal { --hue: #d96a00 } .irtext .symbol { --hue: #e0408a }
.irtext .comment { --hue: #808890 }
.irtext summary { display: block; cursor: pointer; position: relative }
.irtext summary::-webkit-details-marker { display: none }
.irtext summary::before { content: "\\25BE"; position: absolute; left: -2ch; opacity: .6 }
.irtext details:not([open]) > summary::before { content: "\\25B8" }
.irtext details:not([open]) > summary::after { content: " \\2026"; opacity: .6 }
</style>"""

_kind_of_token = re.compile(
    r'(?P<value>[%^])|(?P<symbol>@)|(?P<literal>["\d]|(?:true|false)$)'
    r"|(?P<type>[!#]|(?:tensor|memref|vector|complex|tuple|index|none|[su]?i\d+|[bt]?f\d+\w*)$)"
).match
_op_name = re.compile(r'\s*+(?:%[^=]*+= )?+(?=["A-Za-z_])').match


def as_html(text: str) -> str:
    """`text` is as the printer lays it out, so indentation tells where a region ends."""
    lines = text.partition("\n{-#\n")[0].rstrip("\n").split("\n")
    count = next((at for at, line in enumerate(lines) if not line.startswith(("#", "!"))), 0)
    aliases = "".join(_folded(_first(lines[:count], _MOST_ALIASES)))
    if count > _FEW_ALIASES:
        title = _coloured(f"// {count:,} aliases")
        aliases = f"<details><summary>{title}</summary>{aliases}</details>"
    body = "".join(_folded(_first(lines[count:], _MOST_LINES)))
    return f'{_STYLE}<pre class="irtext" style="white-space: pre">{aliases}{body}</pre>'


def _first(lines: list[str], most: int) -> list[str]:
    note = f"// {len(lines) - most:,} more lines are not shown; irtext.to_text gives them all"
    return lines if len(lines) <= most else [*lines[:most], note]


def _folded(lines: list[str]) -> Iterator[str]:
    open_at: list[int] = []
    for line in lines:
        indent = len(line) - len(line.lstrip())
        while open_at and indent <= open_at[-1] and not line.startswith("^", indent):
            open_at.pop()
            yield "</details>"
        if line.endswith("{"):
            open_at.append(indent)
            yield f"<details open><summary>{_coloured(line)}</summary>"
        else:
            yield f"<div>{_coloured(line)}</div>"
    yield "</details>" * len(open_at)


def _coloured(whole: str) -> str:
    line = printable(whole[:_LONGEST_LINE])
    name, index = _op_name(line), TokenIndex(line)
    kinds = {found.span(): "comment" for found in index.comments()}
    for token in index.between(0, len(line)):
        if name and token.start() == name.end():
            kinds[token.span(1)] = "op"
        elif found := _kind_of_token(token[1]):
            kinds[token.span(1)] = str(found.lastgroup)
    pieces: list[str] = []
    position = 0
    for (start, end), kind in sorted(kinds.items()):
        if start >= position:
            pieces += escape(line[position:start]), _span(kind, line[start:end])
            position = end
    left_out = len(whole) - _LONGEST_LINE
    note = _span("comment", f" … {left_out:,} more characters") if left_out > 0 else ""
    return "".join(pieces) + escape(line[position:]) + note


def _span(kind: str, text: str) -> str:
    return f'<span class="{kind}">{escape(text)}</span>'
