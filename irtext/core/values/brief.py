"""Spells a value for a glance: without its weights, and in little time however large it is."""

from __future__ import annotations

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

    def __init__(self, parts: int) -> None:
        super().__init__()
        self._parts_left = parts
        self._depth = 0

    def text(self, value: Node) -> str:
        self._parts_left -= 1
        if self._parts_left < 0 or self._depth > _DEEPEST:
            return "..."
        self._depth += 1
        text = value.spell(self)
        self._depth -= 1
        return text

    def location_alias(self, location: Location) -> str | None:
        self._parts_left -= 1
        return "..." if self._parts_left < 0 else None
