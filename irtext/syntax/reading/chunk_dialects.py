"""Which dialects one chunk of text is read with."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property

from irtext.core.context.registry import current_context, find_dialect, find_op
from irtext.core.declarations.definition import OpDefinition
from irtext.core.declarations.dialect import Dialect
from irtext.core.dialect_names import FRAMEWORK_DIALECTS
from irtext.core.values.nodes import Node
from irtext.core.values.opaque import OpaqueAttr, OpaqueType


def _bare_words(text: str, dialect: str) -> Iterator[str]:
    """Each `dialect.word` that is neither in a string or a comment, nor a key or part of a name."""
    # With the name in front of the lookbehind, the search is many times as quick.
    word = rf'{dialect}\.(?<![\w$.#!@%^"-]{dialect}\.)[\w$.]++(?!\s*+=)'
    matches = re.finditer(word, text) if f"{dialect}." in text else ()
    from irtext.syntax.tokens import TokenIndex  # most runs never come here

    tokens = TokenIndex(text)
    return (found[0] for found in matches if tokens.is_code(found.start()))


class ChunkDialects:
    """Where unregistered dialects are allowed, a framework's generic form passes through.

    mlir-opt can then read the output. It cannot read a chunk with any of their custom syntax, so
    that switches all of them on.
    """

    def __init__(self, text: str, *, allow_unregistered: bool) -> None:
        self._text = text
        self._allow_unregistered = allow_unregistered
        self._first_spellings: dict[object, Node] = {}

    def passes_through(self, name: str) -> bool:
        may_pass = self._allow_unregistered and current_context().is_optional(name)
        return may_pass and not self._has_framework_syntax

    def switch_frameworks_on(self) -> None:
        """For a text that will not be printed again."""
        self._has_framework_syntax = True

    def find(self, name: str) -> Dialect | None:
        return None if self.passes_through(name) else find_dialect(name)

    def find_op(self, name: str) -> OpDefinition | None:
        """For an op in generic form."""
        if self._allow_unregistered and self.passes_through(name.partition(".")[0]):
            return None
        return find_op(name)

    def as_first_spelled(self, value: OpaqueType | OpaqueAttr) -> Node:
        """To a dialect's own parser, neither spaces nor the names of aliases make another value."""
        return self._first_spellings.setdefault(value.compared_parts(), value)

    @cached_property
    def _has_framework_syntax(self) -> bool:
        return any(any(map(find_op, _bare_words(self._text, name))) for name in FRAMEWORK_DIALECTS)
