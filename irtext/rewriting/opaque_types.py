"""Replaces the types that the body of an opaque type spells, as the `f16` in `!tt.ptr<f16>`."""

from __future__ import annotations

import re
from collections.abc import Callable

from irtext.core.values.nodes import Type
from irtext.core.values.opaque import OpaqueType
from irtext.diagnostics import Error, Source
from irtext.syntax.reading.values import ValueReader
from irtext.syntax.tokens import QUOTED

# A word, after the sizes of a shape if it has any. An alias is replaced through the mentions.
_next_word = re.compile(
    rf"{QUOTED}|(?:\b(?:[0-9]++x)++|\?x(?:[0-9]++x)*+)?(?P<type>[a-z]\w*+|![\w$]++[.<])|[#!@%]?[\w$.]++"
).search
_is_key = re.compile(r"\s*+[=(]").match


def body_with_new_types(opaque: OpaqueType, replace: Callable[[Type], Type]) -> str:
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
            if (new := replace(old)) is not old:
                texts += body[copied : found.start("type")], str(new)
                copied = position
    return "".join([*texts, body[copied:]])
