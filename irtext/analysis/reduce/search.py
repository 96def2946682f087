"""Goes through the ways to shrink a module, each on halves, quarters and so on of its parts.

Of several candidates that run at once, the first in this order that fails is taken. So the result
does not depend on how many run, nor on which is quickest.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from functools import cached_property, partial
from typing import Any, NamedTuple

from irtext.analysis.extract.structure import count_ops
from irtext.analysis.extract.text import (
    fault_of,
    read_whatever_is_there,
    text_of,
    without_remarks,
    without_unknown_locations,
    without_unused_aliases,
)
from irtext.analysis.reduce import dropping, trimming, unwrapping
from irtext.analysis.reduce.judges import Judge
from irtext.analysis.regions import ops_in
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.diagnostics import Error
from irtext.syntax.files import source_of

_FIRST_PATIENCE = 8
"""A step gives way after so many misses in a row, since another may be quicker. It is doubled."""
_FEW = 16
"""After the first round most parts are needed, so of so few, groups are not worth their runs."""


class Step(NamedTuple):
    parts: Callable[[Operation], Sequence[Any]]
    """Lists what could be changed in a module, in an order that is the same for its copies."""
    change: Callable[[Operation, Sequence[Any]], None]
    drops_ops: bool = True
    """If it does, and none went, nothing has changed. That spares printing a large module."""


class _Span(NamedTuple):
    """So many of a step's parts, up to `end`. Going backwards keeps the earlier ones in place."""

    size: int
    end: int


_SPLATS = Step(trimming.weights, trimming.make_splats, drops_ops=False)
_LATER_STEPS = (
    Step(trimming.unused_results, trimming.drop_results, drops_ops=False),
    Step(trimming.unused_arguments, trimming.drop_arguments, drops_ops=False),
    Step(unwrapping.functions_called_once, unwrapping.inline),
    Step(unwrapping.wrapped_blocks, unwrapping.unwrap),
    Step(unwrapping.branching_regions, unwrapping.flatten),
    Step(unwrapping.branches, unwrapping.end_early, drops_ops=False),
    Step(dropping.ops_of_unknown_type, dropping.drop_by_likely_type),
    Step(dropping.ops_with_results, partial(dropping.bypass, side=0)),
    Step(dropping.ops_with_results, partial(dropping.bypass, side=-1)),
    Step(dropping.ops_with_results, dropping.make_constants),
    Step(trimming.ops_with_locations, trimming.drop_locations, drops_ops=False),
    Step(trimming.optional_attributes, trimming.drop_attributes, drops_ops=False),
    Step(trimming.ops_with_metadata, trimming.drop_metadata, drops_ops=False),
)


class Best:
    """The smallest text so far on which the command fails."""

    def __init__(self, text: str, module: Operation | None = None) -> None:
        self.text = text
        self.module = module or read_whatever_is_there(source_of(text))
        self.size = (*_weight_of(self.module), len(text))
        self.op_count = count_ops(self.module)
        self.tried: set[tuple[object, int, int]] = set()

    @cached_property
    def is_valid(self) -> bool:
        return not fault_of(self.module)


def _weight_of(module: Operation) -> tuple[int, int]:
    """A constant is simpler than any other op. Each step lowers this, or else the text's length."""
    ops = list(module.walk())
    return sum(not op.has_trait(Trait.CONSTANT) for op in ops), len(ops)


class Search:
    def __init__(self, start: Best, judge: Judge, on_progress: Callable[[Best], None]) -> None:
        """`on_progress` is called after each verdict."""
        self.best, self._judge, self._on_progress = start, judge, on_progress
        self._patience, self._has_given_way = _FIRST_PATIENCE, False

    def run(self) -> Best:
        while True:
            before, self._has_given_way = self.best, False
            self._round()
            if self.best is before and not self._has_given_way:
                return self.best
            self._patience *= 2

    def _round(self) -> None:
        self._tidy(without_remarks)
        self._take("splats", _SPLATS)
        for keeps_alive in (True, False):
            depth, change = 1, partial(dropping.drop, keeps_alive=keeps_alive)
            while depth <= _depth_of(self.best.module):
                self._take((depth, keeps_alive), Step(partial(dropping.ops_at, depth), change))
                depth += 1
        for step in _LATER_STEPS:
            self._take(step, step)
        self._tidy(without_unknown_locations)
        self._tidy(without_unused_aliases)

    def _tidy(self, tidied: Callable[[str], str]) -> None:
        text = tidied(self.best.text)
        if len(text) < len(self.best.text) and self._judge.verdict(text).result():
            self.best = Best(text)
            self._on_progress(self.best)

    def _take(self, name: object, step: Step) -> None:
        span = None
        while found := self._first_that_fails(self._candidates(name, step, span)):
            span, text = found
            self.best = Best(text)
            self._on_progress(self.best)

    def _first_that_fails(
        self, candidates: Iterator[tuple[_Span, str]]
    ) -> tuple[_Span, str] | None:
        running: deque[tuple[tuple[_Span, str], Future[bool]]] = deque()
        while True:
            has_room = not running or (len(running) < self._judge.jobs and not running[0][1].done())
            if has_room and (candidate := next(candidates, None)):
                running.append((candidate, self._judge.verdict(candidate[1])))
                continue
            if not running:
                return None
            candidate, verdict = running.popleft()
            if verdict.result():
                return candidate
            self._on_progress(self.best)

    def _candidates(
        self, name: object, step: Step, after: _Span | None
    ) -> Iterator[tuple[_Span, str]]:
        best, misses = self.best, 0
        few = 0 if self._patience == _FIRST_PATIENCE else _FEW
        for span in _spans(len(step.parts(best.module)), after, few):
            start = max(span.end - span.size, 0)
            if (name, start, span.end) in best.tried:
                continue
            if (misses := misses + 1) > self._patience:
                self._has_given_way = True
                return
            best.tried.add((name, start, span.end))
            if text := _changed(best, step, slice(start, span.end)):
                yield span, text


def _spans(count: int, after: _Span | None, few: int) -> Iterator[_Span]:
    size, end = (after.size, min(after.end - after.size, count)) if after else (count, count)
    while count:
        yield from (_Span(size, each) for each in range(end, 0, -size))
        if size == 1:
            return
        size, end = 1 if count <= few else (min(size, count) + 1) // 2, count


def _changed(best: Best, step: Step, span: slice) -> str | None:
    """None unless it is smaller, and valid. If the best is invalid, that may be the very fault."""
    module = best.module.clone()
    try:
        step.change(module, step.parts(module)[span])
        weight = _weight_of(module)
        is_no_gain = weight >= best.size[:2] if step.drops_ops else weight > best.size[:2]
        if is_no_gain or (best.is_valid and fault_of(module)):
            return None
        text = text_of(module)
    except Error:
        return None
    return text if (*weight, len(text)) < best.size else None


def _depth_of(module: Operation) -> int:
    depth, ops = 0, [module]
    while ops := [each for op in ops for each in ops_in(op)]:
        depth += 1
    return depth
