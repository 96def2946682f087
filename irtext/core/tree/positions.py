"""Finds an item in a long list that is being edited, without scanning the list each time."""

from __future__ import annotations

from bisect import bisect_left
from contextlib import suppress
from typing import Generic, TypeVar

T = TypeVar("T")

_NEARBY = 16  # most edits go down the list
_SCANS_PER_RANKING = 20  # ranking an item costs about as much as comparing so many


class Positions(Generic[T]):
    """Gives each item a rank that never falls along the list, and bisects by it.

    A new item shares its predecessor's rank. The ranks are only a hint: an answer is always checked
    against the list, which Python code may have changed behind our back.
    """

    def __init__(self) -> None:
        self.ranks: dict[T, int] = {}
        self._last = 0
        self._scanned = 0

    def find(self, items: list[T], item: T) -> int:
        try:
            self._last = items.index(item, self._last, self._last + _NEARBY)
        except ValueError:
            self._last = self._search(items, item)
        return self._last

    def _search(self, items: list[T], item: T) -> int:
        if self._scanned < _SCANS_PER_RANKING * len(items):
            with suppress(KeyError, ValueError):
                start = bisect_left(items, self.ranks[item], key=self.ranks.__getitem__)
                position = items.index(item, start)
                self._scanned += position - start
                return position
        self.ranks, self._scanned = dict(zip(items, range(len(items)), strict=True)), 0
        return self.ranks[item]

    def note_inserted(self, items: list[T], position: int) -> None:
        if self.ranks:
            self.ranks[items[position]] = self.ranks.get(items[position - 1], 0) if position else -1
