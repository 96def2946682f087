"""Compares expressions by their structure."""

from __future__ import annotations

from collections.abc import Hashable

from irtext.expr.base import Constant, Var, check_operands
from irtext.expr.control import Cast, Let
from irtext.expr.expression import Expr
from irtext.expr.memory import TensorElement, TensorSlice, TensorStore
from irtext.expr.types import replace_extents, symbolic_extents
from irtext.expr.walk import Visit, Walker, bottom_up, declared_vars


def structurally_equal(a: Expr, b: Expr, *, map_free_vars: bool = False) -> bool:
    """Whether two expressions have the same nodes, types and constants, bit for bit.

    The variables that a `Let` binds may differ. Free variables must be the very same, unless
    `map_free_vars` lets them pair up, one to one, with others of the same type.
    """
    check_operands(a, b)
    numbers: dict[Hashable, int] = {}
    first, second = (_Numbering(expr, numbers, map_free_vars).run(expr) for expr in (a, b))
    return first == second


class _Numbering(Walker[int]):
    """Gives two nodes the same number just when they are structurally equal."""

    def __init__(self, root: Expr, numbers: dict[Hashable, int], map_free_vars: bool) -> None:
        super().__init__()
        self._numbers = numbers
        self._heights: dict[Expr, int] = {}
        for position, var in enumerate(declared_vars(root) if map_free_vars else ()):
            extents = tuple(map(self.run, symbolic_extents(var.type)))
            self.bound[var] = self._number(("free", position, _details(var), extents))

    def _number(self, key: Hashable) -> int:
        return self._numbers.setdefault(key, len(self._numbers))

    def _height(self, let: Let) -> int:
        """How deeply Lets nest in this one. It tells a Let from all those around it."""
        if let not in self._heights:
            for node in bottom_up(let, done=self._heights):
                below = max((self._heights[each] for each in node.operands), default=0)
                self._heights[node] = below + isinstance(node, Let)
        return self._heights[let]

    def visit(self, node: Expr) -> Visit[int]:
        if isinstance(node, Var):
            return self._number(id(node))
        if not isinstance(node, Let):
            return self._number((_details(node), *(yield from self.each(node.operands))))
        outside = yield from self.each([*symbolic_extents(node.var.type), node.value])
        with self.binding(node.var, self._number(("bound", self._height(node)))):
            body = yield node.body
        return self._number((Let, _details(node.var), *outside, body))


def _details(node: Expr) -> tuple[object, ...]:
    """What sets a node apart from others of the same operands."""
    if isinstance(node, Var | Cast):
        # The two types tell a symbolic extent both from an unknown one and from any number.
        erased = replace_extents(node.type, lambda _: None)
        return type(node), erased, replace_extents(node.type, lambda _: 0)
    if isinstance(node, Constant):
        return node.type, repr(node.value)  # `repr` tells -0.0 from 0.0, and matches NaN
    if isinstance(node, TensorSlice):
        return TensorSlice, *(entry is None for axis in node.axes for entry in axis)
    return type(node), isinstance(node, TensorElement | TensorStore) and node.protected
