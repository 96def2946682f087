"""How deep a value nests in its text, where debug info and the like are named by aliases."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Final
from weakref import WeakKeyDictionary

from irtext.core.values.locations import Location
from irtext.core.values.nodes import MAX_NESTING, TOO_DEEP, Node, parts

MAX_CHAIN: Final = 100_000
"""Of the levels within a value, those behind aliases included."""

_SHALLOW: Final = 16
"""A value with no more levels is not searched for aliases."""

_written_levels: WeakKeyDictionary[Node, int] = WeakKeyDictionary()


def is_aliased_by_its_dialect(value: Node) -> bool:
    return value.is_of_a_dialect and value.alias_stem is not None


def nesting_fault(values: Iterable[Node], depth: int = 0) -> str | None:
    """The limit that one of the values passes, where it stands within `depth` regions."""
    for value in values:
        if depth + value.levels_within <= MAX_NESTING:
            continue
        if value.levels_within > MAX_CHAIN:
            return f"nesting through aliases is deeper than the limit of {MAX_CHAIN} levels"
        if depth + _as_written(value) > MAX_NESTING:
            return TOO_DEEP
    return None


def _as_written(root: Node) -> int:
    pending = [] if root in _written_levels else [root]
    while pending:
        value = pending[-1]
        deep = [part for part in parts(value) if part.levels_within > _SHALLOW]
        if waiting := [part for part in deep if part not in _written_levels]:
            pending += dict.fromkeys(waiting)
        else:
            levels = (_levels_with(part, value) for part in deep)
            _written_levels[pending.pop()] = max(levels, default=value.levels_within)
    return _written_levels[root]


def _levels_with(part: Node, holder: Node) -> int:
    """A part that has an alias is only a name, unless its own definition is too deep."""
    levels = _written_levels[part]
    if is_aliased_by_its_dialect(part) and levels <= MAX_NESTING:
        return 1
    return levels if isinstance(part, Location) and isinstance(holder, Location) else levels + 1
