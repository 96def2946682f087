"""The table that makes equal values of one class one object, for as long as that is in use."""

from __future__ import annotations

from _thread import RLock
from collections.abc import Callable, Mapping
from operator import attrgetter
from typing import Any, Final

from attrs import fields

from irtext.core.values.fields import normalisers

_set: Final = object.__setattr__


class Table:
    """`entry` makes a weak reference that can hold its `key`. `kinds` are as in `normalisers`."""

    def __init__(self, cls: type, kinds: Mapping[str, type], entry: Callable[..., Any]) -> None:
        self.field_names = [each.name for each in fields(cls) if each.init]
        self._normalisers = normalisers(cls, kinds)
        plain = {each.name for each in self._normalisers if each.usual & {int, str}}
        self._holders = [name for name in self.field_names if name not in plain]
        self._key_of: Callable[[Any], Any] = attrgetter(*(self.field_names or ["__class__"]))
        self._counts_its_levels = hasattr(cls, "count_levels")
        self._live: dict[object, Any] = {}
        self._lock = RLock()
        self._entry = entry
        self._on_death = self._forget  # bound once, or each entry would hold its own

    def intern(self, candidate: Any) -> Any:
        """The value that equals this one. A new one has to pass its rules first."""
        key = self._key_of(candidate)
        known = self._live.get(key)
        if known is not None and (existing := known()) is not None:
            return existing
        values = key if len(self.field_names) > 1 else (key,)
        for each in self._normalisers:
            given, usual = values[each.position], each.usual
            if type(given) not in usual and (
                type(given) is not tuple or not usual.issuperset(map(type, given))
            ):
                _set(candidate, each.name, each.normal(given))
        candidate.validate()
        levels = candidate.count_levels() if self._counts_its_levels else self._levels(candidate)
        _set(candidate, "levels_within", levels)
        new = self._entry(candidate, self._on_death)
        new.key = key
        with self._lock:
            existing = self._live.setdefault(key, new)()
            if existing is None:  # an equal value has died, and is not yet forgotten
                self._live[key], existing = new, candidate
        return existing

    def _forget(self, dead: Any) -> None:
        key = dead.key
        with self._lock:
            if self._live.get(key) is dead:
                del self._live[key]

    def _levels(self, value: object) -> int:
        levels = 0
        for name in self._holders:
            item = getattr(value, name)
            if item is not None and (own := _levels_with(item)) > levels:
                levels = own
        return levels


def _levels_with(item: Any) -> int:
    """Those within a field's value, and one for the value itself unless it is a mere tuple."""
    if type(item) is not tuple:
        return int(getattr(item, "levels_within", -1)) + 1
    levels = 0
    for each in item:
        own = _levels_with(each) if type(each) is tuple else getattr(each, "levels_within", -1) + 1
        if own > levels:
            levels = own
    return levels
