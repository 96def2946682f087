"""Spells a value for a glance: without its weights, and in little time however large it is."""

from __future__ import annotations

from attrs import evolve

from irtext.core.values.attributes import StringAttr
from irtext.core.values.elements import DenseArrayAttr
from irtext.core.values.locations import Location
from irtext.core.values.nodes import Node
from irtext.core.values.spelling import Speller

_DEEPEST = 40


def brief(value: Node, width: int = 200) -> str:
    """Its text, cut to about this many characters."""
    return shortened(_BriefSpeller(width).text(value), width)


def shortened(text: str, width: int) -> str:
    return text if len(text) <= width else f"{text[:width]}..."


class _BriefSpeller(Speller):
    """Through aliases, a few lines can make a value of millions of parts."""

    elide_above = 16
    elided = "dense<...>"

    def __init__(self, width: int) -> None:
        super().__init__()
        self._width = self._parts_left = width
        self._depth = 0

    def text(self, value: Node) -> str:
        self._parts_left -= 1
        if self._parts_left < 0 or self._depth > _DEEPEST:
            return "..."
        self._depth += 1
        text = self._start_of(value).spell(self)
        self._depth -= 1
        return text

    def _start_of(self, value: Node) -> Node:
        """A string may hold a whole GPU binary, which takes seconds to escape."""
        if isinstance(value, StringAttr) and len(value.value) > self._width:
            return evolve(value, value=value.value[: self._width])
        if isinstance(value, DenseArrayAttr) and len(value.items) > self._width:
            return evolve(value, items=value.items[: self._width])
        return value

    def location_alias(self, location: Location) -> str | None:
        self._parts_left -= 1
        return "..." if self._parts_left < 0 else None
