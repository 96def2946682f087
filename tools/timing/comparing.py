"""The rows that time `irtext diff` against `irtext-opt` on one of its two files."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import partial
from random import Random

from timing.inputs import custom_kernels
from timing.measure import IRTEXT, IRTEXT_OPT, Cost, measure
from timing.table import TENFOLD, Line, Row, Run, Target

_FLOAT_OPS = ("addf", "mulf", "subf", "divf")


def _function(
    scale: int, names: tuple[str, ...] = _FLOAT_OPS, type: str = "f32", seed: int = 0
) -> str:
    random, count = Random(seed), 25_000 * scale
    lines = "".join(
        f"  %{n + 1} = arith.{random.choice(names)} %{n}, %{max(n - random.randrange(20), 0)}"
        f" : {type}\n"
        for n in range(count)
    )
    return f"func.func @f(%0: {type}) -> {type} {{\n{lines}  return %{count} : {type}\n}}\n"


def _edited(text: str) -> tuple[str, str]:
    """Twenty additions, from all over the text, become other ops."""
    places = [found.start() for found in re.finditer(r"arith\.addf ", text)]
    chosen = set(Random(0).sample(places, 20))
    edited = re.sub(
        r"arith\.addf ", lambda it: "arith.remf " if it.start() in chosen else it[0], text
    )
    return text, edited


_PAIRS: dict[str, tuple[str, Callable[[int], tuple[str, str]]]] = {
    "diff-kernels": ("kernels, with 20 edits", lambda scale: _edited(custom_kernels(scale))),
    "diff-function": ("one function, with 20 edits", lambda scale: _edited(_function(scale))),
    "diff-disjoint": (
        "one function, no op in common",
        lambda scale: (_function(scale), _function(scale, ("addi", "muli", "xori"), "i32", 1)),
    ),
    "diff-unrelated": (
        "one function, the same kinds of op at random",
        lambda scale: (_function(scale), _function(scale, seed=1)),
    ),
    "diff-retyped": (
        "one function, every type changed",
        lambda scale: (_function(scale), _function(scale, type="f16")),
    ),
    "diff-strangers": (
        "kernels against one function",
        lambda scale: (custom_kernels(scale), _function(scale)),
    ),
}


def _lines(name: str, run: Run) -> Iterator[Line]:
    old, new = _files(name, 1, run)
    ours, theirs = run.best(partial(_diff, old, new), partial(measure, [IRTEXT_OPT, old]))
    title = f"`irtext diff` of 25,000 ops: {_PAIRS[name][0]}"
    yield Line.judged(title, ours, theirs, Target("irtext-opt", 3))
    if run.tenfold:
        larger = _diff(*_files(name, 10, run))
        yield Line.judged(TENFOLD, larger, ours, Target("the usual size", 15))


def _files(name: str, scale: int, run: Run) -> list[str]:
    sides = zip(("old", "new"), _PAIRS[name][1](scale), strict=True)
    return [run.file(f"{name}-{scale}-{side}.mlir", text) for side, text in sides]


def _diff(old: str, new: str) -> Cost:
    return measure([IRTEXT, "diff", old, new], status=1)


ROWS: dict[str, Row] = {name: partial(_lines, name) for name in _PAIRS}
