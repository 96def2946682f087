"""Rows that time the language server, as a client sees it."""

from __future__ import annotations

import asyncio
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from statistics import median
from typing import NamedTuple

from irtext.diagnostics import Error
from timing.inputs import custom_kernels
from timing.kernels import kernels
from timing.measure import Cost
from timing.rows import Target

_TURNS_PER_REPEAT = 3


def _two_thousand_lines() -> str:
    text, more = "", kernels(20_000)
    while text.count("\n") < 2000:
        text += next(more)
    return text


class _Row(NamedTuple):
    title: str
    text: Callable[[], str]
    limit: float
    is_of_hover: bool = False


_EDIT, _LARGE = "from an edit to its diagnostics", partial(custom_kernels, 1)
ROWS = {
    "lsp-diagnostics": _Row(f"2,000 lines, {_EDIT}", _two_thousand_lines, 1),
    "lsp-hover": _Row("2,000 lines, the first hover after an edit", _two_thousand_lines, 0.1, True),
    "lsp-large": _Row(f"25,000 ops, {_EDIT}", _LARGE, 0.2),
}


async def _turns(path: Path, count: int) -> list[tuple[float, float, float]]:
    """Seconds on the clock, since a user also waits through the server's pause."""
    from lsp_client import editing  # needs pytest-lsp

    opt = [str(Path(sys.executable).with_name("irtext-opt")), str(path)]
    turns = []
    async with editing(path.parent) as editor:
        await editor.open(text := path.read_text())
        uses = [found.end() for found in re.finditer(r"= \w+\.\w+ (?=%)", text)]
        for turn in range(count):
            start = time.perf_counter()
            subprocess.run(opt, stdout=subprocess.DEVNULL, check=True)
            edited = time.perf_counter()
            at = uses[len(uses) * turn // count] + turn
            editor.edit(at, at, " ")
            faults = await editor.diagnostics()
            diagnosed = time.perf_counter()
            hover = await editor.ask("hover", at + 1)
            turns.append((edited - start, diagnosed - edited, time.perf_counter() - diagnosed))
            if faults or not hover:
                raise Error("the server's answer is wrong")
    return turns


def editing_lines(rows: Sequence[str], folder: Path, repeat: int) -> Iterator[tuple[str, bool]]:
    """A line of the table for each of these rows, and whether it meets its target."""
    if not rows:
        return
    if not find_spec("pytest_lsp"):
        yield "| the language server | | | | **no result**: it needs the extra `dev` |", False
        return
    path = folder / "edited.mlir"
    for row in (ROWS[name] for name in rows):
        path.write_text(row.text())
        turns = asyncio.run(_turns(path, repeat * _TURNS_PER_REPEAT))
        opt, diagnostics, hover = map(median, zip(*turns, strict=True))
        seconds, target = hover if row.is_of_hover else diagnostics, Target("irtext-opt", row.limit)
        words, holds = target.judge({"irtext": Cost(seconds, 0), target.peer: Cost(opt, 0)})
        yield (
            f"| {row.title} | {seconds:.3f} s | | | irtext-opt takes {opt:.3f} s: {words} |",
            holds,
        )
