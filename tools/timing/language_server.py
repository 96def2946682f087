"""Rows that time the language server on a file of 2,000 lines, as a client sees it."""

from __future__ import annotations

import asyncio
import re
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path
from statistics import median

from irtext.diagnostics import Error
from timing.kernels import kernels
from timing.measure import Cost
from timing.rows import Target

ROWS = {
    "lsp-diagnostics": ("from an edit to its diagnostics", Target("irtext-opt", 1)),
    "lsp-hover": ("the first hover after an edit", Target("irtext-opt", 0.1)),
}

_LINES = 2000
_TURNS_PER_REPEAT = 3


def _one_chunk() -> str:
    text, more = "", kernels(10 * _LINES)
    while text.count("\n") < _LINES:
        text += next(more)
    return text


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
    path.write_text(_one_chunk())
    turns = asyncio.run(_turns(path, repeat * _TURNS_PER_REPEAT))
    opt, *ours = map(median, zip(*turns, strict=True))
    for (name, (title, target)), seconds in zip(ROWS.items(), ours, strict=True):
        if name in rows:
            words, holds = target.judge({"irtext": Cost(seconds, 0), target.peer: Cost(opt, 0)})
            ratio = f"irtext-opt takes {opt:.3f} s: {words}"
            yield f"| {_LINES:,} lines, {title} | {seconds:.3f} s | | | {ratio} |", holds
