"""Adds up the multiply-adds of a module over its loops and calls, looking at each op once."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from irtext.analysis.functions import CALLS, Functions, has_body
from irtext.analysis.labels import symbol_label
from irtext.analysis.summary.known import LARGEST_COUNT, Uncountable
from irtext.analysis.summary.products import work_of
from irtext.analysis.summary.repeats import runs_of
from irtext.analysis.summary.windows import Work
from irtext.core.tree.operations import Operation

UNKNOWN_OP = "irtext does not know the op"
_TOO_OFTEN = "it runs too often to count"


class Runs(NamedTuple):
    """How often something certainly runs, and why it may also run at other times."""

    certain: int = 0
    doubt: str | None = None

    def times(self, other: Runs) -> Runs:
        if _NEVER in (self, other):
            return _NEVER
        return Runs(self.certain * other.certain, other.doubt or self.doubt).bounded()

    def plus(self, other: Runs) -> Runs:
        return Runs(self.certain + other.certain, self.doubt or other.doubt).bounded()

    def bounded(self) -> Runs:
        return self if self.certain <= LARGEST_COUNT else Runs(0, _TOO_OFTEN)


_NEVER, _ONCE = Runs(), Runs(1)
_RECURSIVE = Runs(0, "a recursion leads to it")


class Site(NamedTuple):
    """A contraction or a convolution, or an op that may hide one. `work` is that of one run."""

    op: Operation
    work: Work | None
    runs: Runs


class Arithmetic:
    """`sites` has the runs for one call of each entry point that no other one leads to."""

    def __init__(self, root: Operation, functions: Functions) -> None:
        self._functions = functions
        self._own: dict[Operation, list[Site]] = {each: [] for each in (root, *functions.all)}
        self._calls: dict[Operation, list[tuple[Operation, Runs]]] = {it: [] for it in self._own}
        self._starts = {root: _ONCE}
        self._scan(root)
        self._forget_idle_callees()
        entry_points = dict.fromkeys([root, *functions.entry_points])
        self._order = self._callees_first([*entry_points, *self._own])
        self.per_call = self._totals_per_call()
        """For each function, its multiply-adds."""
        self.sites = list(self._sites_from(entry_points))

    def _scan(self, root: Operation) -> None:
        pending, functions = [(root, root, _ONCE)], set(self._functions.all)
        while pending:
            op, function, runs = pending.pop()
            if is_function := op in functions:
                self._starts[op], function, runs = runs, op, _ONCE
            else:
                self._note(op, function, runs)
            for position, region in reversed(list(enumerate(op.regions))):
                inner = runs if is_function else runs.times(self._runs_of(op, position))
                later = inner.times(Runs(0, "branches between blocks lead to it"))
                for block in reversed(region.blocks):
                    each = inner if block is region.blocks[0] else later
                    pending += [(it, function, each) for it in reversed(block.operations)]

    @staticmethod
    def _runs_of(op: Operation, region: int) -> Runs:
        try:
            return Runs(runs_of(op, region))
        except Uncountable as reason:
            return Runs(0, str(reason))

    def _note(self, op: Operation, function: Operation, runs: Runs) -> None:
        named = self._functions.named_by.get(op, [])
        how = _ONCE if op.name in CALLS else Runs(0, f"{op.name} may run it any number of times")
        self._calls[function] += [(it, runs.times(how)) for it in named if has_body(it)]
        try:
            if op.name in CALLS and not any(map(has_body, named)):
                if not named:
                    raise Uncountable("its callee is unknown")
                raise Uncountable(f"{symbol_label(named[0])} has no body")
            if work := work_of(op):
                self._own[function].append(Site(op, work, runs))
            elif not (op.is_known or op.name in CALLS):
                raise Uncountable(UNKNOWN_OP)
        except Uncountable as reason:
            self._own[function].append(Site(op, None, runs.times(Runs(0, str(reason)))))

    def _forget_idle_callees(self) -> None:
        """It does not matter how often a function runs that leads to no arithmetic."""
        callers: dict[Operation, list[Operation]] = {each: [] for each in self._own}
        for caller, calls in self._calls.items():
            for callee, _ in calls:
                callers[callee].append(caller)
        pending = [each for each, sites in self._own.items() if sites]
        busy = set(pending)
        while pending:
            found = set(callers[pending.pop()]) - busy
            busy |= found
            pending += found
        for calls in self._calls.values():
            calls[:] = [call for call in calls if call[0] in busy]

    def _callees_first(self, starts: list[Operation]) -> dict[Operation, int]:
        """Each function's rank. Only a recursive call goes to one that is not ranked lower."""
        order: dict[Operation, int] = {}
        seen = set()
        for start in starts:
            stack = [] if start in seen else [(start, iter(self._calls[start]))]
            seen.add(start)
            while stack:
                callee = next((each for each, _ in stack[-1][1] if each not in seen), None)
                if callee is None:
                    order[stack.pop()[0]] = len(order)
                else:
                    seen.add(callee)
                    stack.append((callee, iter(self._calls[callee])))
        return order

    def _totals_per_call(self) -> dict[Operation, Runs]:
        totals: dict[Operation, Runs] = {}
        for function in self._order:
            total = _NEVER
            for _, work, runs in self._own[function]:
                total = total.plus(runs.times(Runs(work.multiply_adds) if work else _ONCE))
            for callee, runs in self._calls[function]:
                total = total.plus(runs.times(totals.get(callee, _RECURSIVE)))
            totals[function] = total
        return totals

    def _sites_from(self, entry_points: dict[Operation, None]) -> Iterator[Site]:
        last = max(map(self._order.__getitem__, entry_points))
        recursive = {
            callee
            for caller, calls in self._calls.items()
            for callee, _ in calls
            if self._order[callee] >= self._order[caller]
        }
        runs: dict[Operation, Runs] = {}
        for function, rank in reversed(self._order.items()):
            if rank > last:
                runs[function] = Runs(0, "no entry point calls its function")
                continue
            own = runs.get(function, self._starts[function])
            runs[function] = own = own.plus(_RECURSIVE) if function in recursive else own
            for callee, each in self._calls[function]:
                if self._order[callee] < rank:
                    runs[callee] = runs.get(callee, _NEVER).plus(own.times(each))
        for function, sites in self._own.items():
            for site in sites:
                if (total := runs[function].times(site.runs)) != _NEVER:
                    yield site._replace(runs=total)
