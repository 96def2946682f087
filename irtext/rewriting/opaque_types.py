"""Replaces the types that the body of an opaque value spells, as the `f16` in `!tt.ptr<f16>`."""

from __future__ import annotations

import re
from collections.abc import Callable

from irtext.core.values.nodes import Type
from irtext.core.values.opaque import OpaqueAttr, OpaqueType
from irtext.diagnostics import Error, Source
from irtext.syntax.reading.values import ValueReader
from irtext.syntax.tokens import QUOTED

# A word, after the sizes of a shape if it has any. An alias is replaced through the mentions.
_next_word = re.compile(
    rf"{QUOTED}|(?:\b(?:[0-9]++x)++|\?x(?:[0-9]++x)*+)?(?P<type>[a-z]\w*+|![\w$]++[.<])|[#!@%]?[\w$.]++"
).search
_is_key = re.compile(r"\s*+[=(]").match


def body_with_new_types(opaque: OpaqueType | OpaqueAttr, replace: Callable[[Type], Type]) -> str:
    body = opaque.body
    reader = ValueReader(Source(body), allow_unregistered=True)
    reader.aliases.update(opaque.mentions)
    texts, copied, position = list[str](), 0, body.find("<")
    while position >= 0 and (found := _next_word(body, position)):
        reader.pos, reader.depth, position = found.start("type"), 0, found.end()
        try:
            old = reader.optional_type() if found["type"] else None
        except Error:
            continue
        if old and not _is_key(body, reader.pos):
            position = reader.previous_end()
            if isinstance(opaque, OpaqueAttr) and _must_stay(body, found.start("type"), position):
                continue
            if (new := replace(old)) is not old:
                texts += body[copied : found.start("type")], str(new)
                copied = position
    return "".join([*texts, body[copied:]])


def _must_stay(body: str, start: int, end: int) -> bool:
    """A constant's digits cannot be converted here, and a lone word may be an enum's case."""
    before, after = body[max(start - 8, 0) : start].rstrip(), body[end : end + 8].lstrip()
    is_alone = start == body.find("<") + 1 and end == len(body) - 1 and body[start:end].isalpha()
    return before.endswith(":") or after.startswith(":") or is_alone
