"""The rows that time `irtext diff` against `irtext-opt` on one of its two files."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from random import Random

from irtext.diagnostics import Error
from timing.inputs import custom_kernels
from timing.measure import Cost, measure
from timing.rows import Target

_OPT = str(Path(sys.executable).with_name("irtext-opt"))
_IRTEXT = str(Path(sys.executable).with_name("irtext"))
_SPEED, _GROWTH = Target("irtext-opt", 3), Target("the usual size", 15)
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


ROWS: dict[str, tuple[str, Callable[[int], tuple[str, str]]]] = {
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


def comparing_lines(
    names: Iterable[str], folder: Path, repeat: int, *, tenfold: bool
) -> Iterator[tuple[str, bool]]:
    for name in names:
        title = f"`irtext diff` of 25,000 ops: {ROWS[name][0]}"
        try:
            old, new = _files(name, 1, folder)
            turns = [(_diff(old, new), measure([_OPT, old])) for _ in range(repeat)]
            ours, theirs = map(min, zip(*turns, strict=True))
            verdicts = [_SPEED.judge({"irtext": ours, _SPEED.peer: theirs})]
            if tenfold:
                larger = _diff(*_files(name, 10, folder))
                verdicts.append(_GROWTH.judge({"irtext": larger, _GROWTH.peer: ours}))
        except Error as error:
            yield f"| {title} | | | | **no result**: {error} |", False
            continue
        words = "; ten times the size takes ".join(words for words, _ in verdicts)
        yield f"| {title} | {ours} | | | {words} |", all(holds for _, holds in verdicts)


def _files(name: str, scale: int, folder: Path) -> list[str]:
    paths = [folder / f"{name}-{scale}-{side}.mlir" for side in ("old", "new")]
    for path, text in zip(paths, ROWS[name][1](scale), strict=True):
        path.write_text(text)
    return list(map(str, paths))


def _diff(old: str, new: str) -> Cost:
    return measure([_IRTEXT, "diff", old, new], status=1)
