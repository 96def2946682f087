"""Limits what aliases of aliases may add up to, since values are printed in full."""

from __future__ import annotations

from irtext.diagnostics import Error
from irtext.ir.affine_expr import AffineExpr
from irtext.ir.attributes import StringAttr
from irtext.ir.locations import Location
from irtext.ir.nodes import Node, parts
from irtext.ir.opaque import OpaqueAttr, OpaqueType
from irtext.syntax.cursor import MAX_NESTING

MAX_EXPANDED_VALUES = 4_000_000
_BYTES_PER_VALUE = 64


class Expansion:
    """Measures each value once."""

    def __init__(self) -> None:
        self._sizes: dict[Node, int] = {}
        self._depths: dict[Node, int] = {}

    def check(self, root: Node) -> None:
        pending = [root]
        while pending:
            value = pending[-1]
            members = list(parts(value))
            if waiting := [member for member in members if member not in self._sizes]:
                pending += dict.fromkeys(waiting)
            else:
                self._measure(pending.pop(), members)
        if self._depths[root] > MAX_NESTING:
            raise Error(f"nesting is deeper than the limit of {MAX_NESTING} levels")
        if self._sizes[root] > MAX_EXPANDED_VALUES:
            raise Error(f"the alias expands to more than the limit of {MAX_EXPANDED_VALUES} values")

    def _measure(self, value: Node, members: list[Node]) -> None:
        payload = value.value if isinstance(value, StringAttr) else getattr(value, "data", "")
        size = 1 + len(payload) // _BYTES_PER_VALUE
        if not isinstance(value, OpaqueAttr | OpaqueType):  # their bodies keep the aliases' names
            size += sum(map(self._sizes.__getitem__, members))
        self._sizes[value] = size
        # These two are printed without recursion, and form long chains in ordinary files.
        is_a_level = not isinstance(value, Location | AffineExpr)
        self._depths[value] = is_a_level + max(map(self._depths.__getitem__, members), default=0)
