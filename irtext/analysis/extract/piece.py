"""Decides which ops of a function make a piece, and leaves the function with only those."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from graphlib import CycleError, TopologicalSorter

from irtext.analysis.extract.structure import (
    is_terminator,
    outermost,
    values_defined_by,
    values_from_outside,
)
from irtext.analysis.regions import owner_of
from irtext.building.ops import build_function
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation, Value
from irtext.core.tree.symbols import symbol_name
from irtext.core.values.custom_syntax import UNKNOWN_TYPE
from irtext.core.values.elements import ElementsAttr
from irtext.core.values.types import RankedType
from irtext.rewriting.functions import Function, returns_of

_SMALL = 64
"""A constant of more elements, unless it is a splat, is a weight."""


def is_small_constant(op: Operation) -> bool:
    if not op.has_trait(Trait.CONSTANT):
        return False
    data = op.attributes.get("value")
    if not isinstance(data, ElementsAttr) or getattr(data, "is_splat", False):
        return True
    return isinstance(data.type, RankedType) and (data.type.element_count or 0) <= _SMALL


class Piece:
    """Ops of one function, with the ops that they cannot do without."""

    def __init__(
        self, function: Operation, chosen: Iterable[Operation], wanted: Sequence[Value], depth: int
    ) -> None:
        """It returns the `wanted` values, or if there are none, those that are used outside it."""
        self.function, self._chosen, self._wanted = function, set(chosen), wanted
        ends = [op for op in self._chosen if op is not function and is_terminator(op)]
        ops, fed = self._chosen - {*ends}, list(self._chosen)
        while fed and depth:
            fed = [op for op in self._makers(values_from_outside(fed)) if op not in ops]
            ops.update(fed)
            depth -= 1
        self.ops = self._completed(ops or [op.parent_op or op for op in ends])

    def _makers(self, values: Iterable[Value]) -> Iterable[Operation]:
        return dict.fromkeys(filter(None, (value.defining_op for value in values)))

    def _completed(self, given: Iterable[Operation]) -> list[Operation]:
        ops: set[Operation] = set()
        while fresh := {self._standing_alone(op) for op in given} - ops:
            ops |= fresh
            given = [
                owner
                for value in values_from_outside(fresh)
                if (owner := owner_of(value))
                and (value.type is UNKNOWN_TYPE or is_small_constant(owner))
            ]
        return outermost(op for op in self.function.walk() if op in ops)

    def _standing_alone(self, op: Operation) -> Operation:
        """An undeclared op may need the undeclared op around it, and irtext could not tell."""
        for parent in op.ancestors() if op is not self.function else ():
            if not is_terminator(op) and (
                parent is self.function or op.is_known or parent.is_known
            ):
                break
            op = parent
            if op is self.function:
                break
        return op

    @property
    def is_whole(self) -> bool:
        return self.function in self.ops

    def widened(self) -> Iterable[Piece]:
        """Ever larger pieces, for an op whose rules look at its operands or at the ops around."""
        piece = self
        while not piece.is_whole:
            yield Piece(self.function, piece.ops, self._wanted, 1)
            nested = [op.parent_op for op in piece.ops if op.parent_op is not self.function]
            around = [self._standing_alone(op) for op in nested if op]  # no terminator is copied
            ops = [*piece.ops, *around] if around else [self.function]
            yield (piece := Piece(self.function, ops, self._wanted, 0))

    def _results(self) -> list[Value]:
        inside = {each for op in self.ops for each in op.walk()}
        if self._wanted and {*self.ops}.issuperset(each.owner for each in self._wanted):
            return [each for each in self._wanted if each.type is not UNKNOWN_TYPE]
        used = {it for op in self.function.walk() if op not in inside for it in op.operand_list}
        givers = (op for op in self.ops if op in self._chosen or not is_small_constant(op))
        results = (value for op in givers for value in op.results if value in used)
        return [value for value in results if value.type is not UNKNOWN_TYPE]

    def cut(
        self, copies: dict[Operation, Operation], values: dict[Value, Value], *, as_func: bool
    ) -> Operation:
        """Do it in a copy of the module. With `as_func`, the function becomes a `func.func`."""
        function, ops = copies[self.function], _in_order_of_use([copies[op] for op in self.ops])
        outside = set(values_from_outside(ops))
        inputs = [it for op in function.walk() for it in values_defined_by(op) if it in outside]
        results = [values[each] for each in self._results()]
        for op in reversed(ops):
            op.detach()
        if as_func:
            function = _as_func(function)
        edited = Function(function, with_callers=False)
        end = _emptied(function)
        edited.change_results(
            range(edited.counts[1]), [it.type for it in results], lambda _: results
        )
        own = function.body.arguments
        unused = [at for at in range(edited.counts[0]) if own[at] not in outside]
        added = [value for value in inputs if value.owner is not function.body]
        for op in ops:
            end.insert_before(op)
        arguments = edited.change_arguments(unused, [value.type for value in added])
        given = dict(zip(added, arguments, strict=True))
        for old, new in given.items():
            # An unknown function's text gets no place for a location.
            if not function.syntax or isinstance(old.origin, int):
                new.origin = old.origin
        for op in function.body.walk():
            op.operands = [given.get(each, each) for each in op.operand_list]
        if function.is_known:  # a compiler drops a private function that nothing calls
            function.attributes.pop("sym_visibility", None)
        return function


def _in_order_of_use(ops: list[Operation]) -> list[Operation]:
    """That of the text, unless a block stands ahead of the one that defines its values."""
    places = {op: at for at, op in enumerate(ops)}
    feeders = {
        op: [it for each in values_from_outside([op]) if (it := each.defining_op) in places]
        for op in ops
    }
    if all(it and places[it] < places[op] for op in ops for it in feeders[op]):
        return ops
    try:
        return list(filter(None, TopologicalSorter(feeders).static_order()))
    except CycleError:
        return ops


def _as_func(old: Operation) -> Operation:
    new = build_function(symbol_name(old) or "piece", [], [])
    new.body.append(Operation("func.return"))
    old.insert_before(new)
    old.detach()
    return new


def _emptied(function: Operation) -> Operation:
    """Leaves only a return in it, and gives that."""
    ends = returns_of(function)
    if not ends:
        raise function.error("never returns")
    end = ends[0].detach()
    del function.regions[0].blocks[1:]
    for op in function.body.operations[::-1]:
        op.detach()
    return function.body.append(end)
