"""Which dialects one chunk of text is read with."""

from __future__ import annotations

import re
from functools import cached_property

from irtext.ir.attributes import DistinctAttr
from irtext.ir.definition import OpDefinition
from irtext.ir.dialect_names import FRAMEWORK_DIALECTS
from irtext.ir.elements import ElementsAttr
from irtext.ir.nodes import Node, bottom_up
from irtext.ir.opaque import OpaqueAttr, OpaqueType
from irtext.ir.registry import Dialect, find_dialect, find_op, is_optional
from irtext.syntax.cursor import STRING

_FRAMEWORK_WORD = rf"(?:{'|'.join(sorted(FRAMEWORK_DIALECTS))})\.[\w$.]++"
_BARE_FRAMEWORK_WORDS = rf"{STRING}|//[^\n]*+|(?<![\w$.#!@%^-])({_FRAMEWORK_WORD})(?!\s*+=)"
_tokens = re.compile(rf"{STRING}|[#!]?[\w$.]++|\S").findall


def _tokens_of(aliased: Node) -> list[object]:
    """A deep value stands for itself, as its text could be vast."""
    is_small = aliased.levels_within < 3 and not isinstance(aliased, ElementsAttr | DistinctAttr)
    has_aliases = is_small and any(getattr(part, "mentions", ()) for part in bottom_up(aliased))
    return _tokens(str(aliased)) if is_small and not has_aliases else [aliased]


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
        return self._allow_unregistered and is_optional(name) and not self._has_framework_syntax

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
        meanings = dict(value.mentions)
        tokens = (
            piece
            for token in _tokens(value.body)
            for piece in (_tokens_of(meanings[token]) if token in meanings else (token,))
        )
        key = (type(value), value.dialect, getattr(value, "type", None), *tokens)
        return self._first_spellings.setdefault(key, value)

    @cached_property
    def _has_framework_syntax(self) -> bool:
        words = (found[1] for found in re.finditer(_BARE_FRAMEWORK_WORDS, self._text))
        return any(map(find_op, filter(None, words)))
