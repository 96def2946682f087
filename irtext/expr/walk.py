"""Visits expressions without recursion, so that chains of any length are safe."""

from __future__ import annotations

from collections.abc import Callable, Container, Generator, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

from attrs import fields

from irtext.core.values.nodes import Earlier, swap
from irtext.expr.base import Var, check_operands
from irtext.expr.control import Let
from irtext.expr.expression import Expr
from irtext.expr.types import symbolic_extents

T = TypeVar("T")

Visit = Generator[Expr, T, T]
"""Yields each operand that it needs, is sent that operand's result, and returns its own."""


def bottom_up(root: Expr, done: Container[Expr] = frozenset()) -> Iterator[Expr]:
    """Each distinct node once, after its operands. It does not enter those that are `done`."""
    seen = {root}
    stack = [(root, iter(root.operands))]
    while stack:
        operand = next((each for each in stack[-1][1] if not (each in seen or each in done)), None)
        if operand is None:
            yield stack.pop()[0]
        else:
            seen.add(operand)
            stack.append((operand, iter(operand.operands)))


def any_within(root: Expr, test: Callable[[Expr], bool]) -> set[Expr]:
    """The nodes that pass the test, or have a node below them that does."""
    found: set[Expr] = set()
    for node in bottom_up(root):
        if test(node) or not found.isdisjoint(node.operands):
            found.add(node)
    return found


class Walker(Generic[T]):
    """Computes a result for each node that is needed, once however often the node is shared."""

    def __init__(self) -> None:
        self.bound: dict[Var, T] = {}
        self._results: dict[Expr, T] = {}

    def visit(self, node: Expr) -> Visit[T]:
        """The result for a node that is not a variable in `bound`."""
        raise NotImplementedError

    def run(self, root: Expr) -> T:
        check_operands(root)
        stack: list[tuple[Expr, Visit[T]]] = []
        wanted: Expr | None = root
        result: Any = None
        while True:
            if wanted in self._results:
                result = self._results[wanted]
            elif isinstance(wanted, Var) and wanted in self.bound:
                result = self._results[wanted] = self.bound[wanted]
            elif wanted is not None:
                stack.append((wanted, self.visit(wanted)))
                result = None
            if not stack:
                return result  # type: ignore[no-any-return]
            try:
                wanted = stack[-1][1].send(result)
            except StopIteration as finished:
                result = self._results[stack.pop()[0]] = finished.value
                wanted = None

    def each(self, nodes: Iterable[Expr]) -> Generator[Expr, T, list[T]]:
        """For `yield from`: the results of several nodes."""
        results = []
        for node in nodes:
            results.append((yield node))
        return results

    @contextmanager
    def forgetting(self) -> Iterator[None]:
        """Results that are found within this block are not used after it."""
        count = len(self._results)
        yield
        while len(self._results) > count:
            self._results.popitem()

    @contextmanager
    def binding(self, var: Var, result: T) -> Iterator[None]:
        """Within this block the variable gives `result`."""
        outer_results = self._results
        outer_binding = {var: self.bound[var]} if var in self.bound else {}
        if var in outer_results:  # some of them rest on what the variable meant before
            self._results = {}
        self.bound[var] = result
        with self.forgetting():
            yield
        del self.bound[var]
        self.bound.update(outer_binding)
        self._results = outer_results


class _FreeVariables(Walker[None]):
    def __init__(self, *, within_types: bool) -> None:
        super().__init__()
        self.found: dict[Var, None] = {}
        self._within_types = within_types

    def visit(self, node: Expr) -> Visit[None]:
        if isinstance(node, Let):
            if self._within_types:
                yield from self.each(symbolic_extents(node.var.type))
            yield node.value
            with self.binding(node.var, None):
                yield node.body
        elif not isinstance(node, Var):
            yield from self.each(node.operands)
        else:
            self.found[node] = None


def free_vars(expr: Expr) -> list[Var]:
    """The variables that need a value for `expr` to have one, in order of first use."""
    walker = _FreeVariables(within_types=False)
    walker.run(expr)
    return list(walker.found)


def declared_vars(expr: Expr, first: Iterable[Var] = ()) -> list[Var]:
    """`first`, then the other free variables. Each follows the variables that its type names."""

    def named_in(root: Expr) -> list[Var]:
        walker = _FreeVariables(within_types=True)
        walker.run(root)
        return list(walker.found)

    ordered: dict[Var, None] = {}
    pending = [*first, *named_in(expr)][::-1]
    while pending:
        sizes = symbolic_extents(pending[-1].type)
        needed = [each for size in sizes for each in named_in(size) if each not in ordered]
        if needed:
            pending += needed[::-1]
        else:
            ordered[pending.pop()] = None
    return list(ordered)


def flattened(root: Expr) -> tuple[Any, ...]:
    """What to pickle: the nodes bottom-up, so that pickle does not recurse down a chain."""
    order = {node: Earlier(index) for index, node in enumerate(bottom_up(root))}
    steps: list[Any] = []
    for node in order:
        cls: Any = type(node)
        values = tuple(getattr(node, each.name) for each in fields(cls) if each.init)
        steps.append((cls, swap(values, Expr, order.__getitem__)) if node.operands else node)
    return _rebuild, (steps,)


def _rebuild(steps: list[Any]) -> Expr:
    built: list[Expr] = []
    for step in steps:
        is_leaf = isinstance(step, Expr)
        built.append(step if is_leaf else step[0](*swap(step[1], Earlier, built.__getitem__)))
    return built[-1]
