"""Limits what aliases of aliases may add up to, since values are printed in full."""

from __future__ import annotations

from irtext.core.values.attributes import StringAttr
from irtext.core.values.locations import FileLocation, Location
from irtext.core.values.nesting import is_aliased_by_its_dialect, nesting_fault
from irtext.core.values.nodes import MAX_NESTING, Node, parts
from irtext.core.values.opaque import is_opaque
from irtext.diagnostics import Error

MAX_EXPANDED_VALUES = 4_000_000
_BYTES_PER_VALUE = 64


class Expansion:
    """Measures each value once.

    Debug info shares so much that it is vast when spelled out. Where aliases are printed, a
    dialect's value that gets one counts as only its name.
    """

    def __init__(self, *, with_aliases: bool = True) -> None:
        self._with_aliases = with_aliases
        self._sizes: dict[Node, int] = {}

    def check(self, root: Node) -> None:
        size = self._size_of(root)
        if fault := nesting_fault([root]):
            raise Error(fault)
        if size > MAX_EXPANDED_VALUES:
            raise Error(f"the alias expands to more than the limit of {MAX_EXPANDED_VALUES} values")

    def admits(self, location: Location) -> bool:
        """A quicker `check`, for a location that holds nothing but others."""
        size = 1
        for member in location.nested:
            is_plain = isinstance(member, FileLocation)
            size += 1 if is_plain else self._sizes.get(member) or self._size_of(member)
        if location.nested:
            self._sizes.setdefault(location, size)
        is_shallow = location.levels_within <= MAX_NESTING or not nesting_fault([location])
        return size <= MAX_EXPANDED_VALUES and is_shallow

    def _size_of(self, root: Node) -> int:
        pending = [root]
        while pending:
            value = pending[-1]
            members = list(parts(value))
            if waiting := [member for member in members if member not in self._sizes]:
                pending += dict.fromkeys(waiting)
            else:
                self._measure(pending.pop(), members)
        return self._sizes[root]

    def _measure(self, value: Node, members: list[Node]) -> None:
        payload = value.value if isinstance(value, StringAttr) else getattr(value, "buffer", "")
        size = 1 + len(payload) // _BYTES_PER_VALUE
        if not is_opaque(value):  # their bodies keep the aliases' names
            size += sum(map(self._size_within, members))
        self._sizes[value] = size

    def _size_within(self, member: Node) -> int:
        is_a_name = self._with_aliases and is_aliased_by_its_dialect(member)
        return 1 if is_a_name else self._sizes[member]
