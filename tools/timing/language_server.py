"""Rows that time the language server, as a client sees it."""

from __future__ import annotations

import asyncio
import re
import subprocess
import time
from collections.abc import Callable, Iterator
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from statistics import median
from typing import NamedTuple

from irtext.diagnostics import Error
from timing.inputs import custom_kernels
from timing.kernels import kernels
from timing.measure import IRTEXT_OPT, Cost
from timing.table import Line, Row, Run, Target

_TURNS_PER_REPEAT = 3


def _two_thousand_lines() -> str:
    text, more = "", kernels(20_000)
    while text.count("\n") < 2000:
        text += next(more)
    return text


class _Edit(NamedTuple):
    title: str
    text: Callable[[], str]
    limit: float
    is_of_hover: bool = False


_WAIT, _LARGE = "from an edit to its diagnostics", partial(custom_kernels, 1)
_EDITS = {
    "lsp-diagnostics": _Edit(f"2,000 lines, {_WAIT}", _two_thousand_lines, 1),
    "lsp-hover": _Edit(
        "2,000 lines, the first hover after an edit", _two_thousand_lines, 0.1, True
    ),
    "lsp-large": _Edit(f"25,000 ops, {_WAIT}", _LARGE, 0.2),
}


async def _turns(path: Path, count: int) -> list[tuple[float, float, float]]:
    """Seconds on the clock, since a user also waits through the server's pause."""
    from lsp_client import editing  # needs pytest-lsp

    opt = [IRTEXT_OPT, str(path)]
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


def _lines(edit: _Edit, run: Run) -> Iterator[Line]:
    if not find_spec("pytest_lsp"):
        raise Error("it needs the extra `dev`")
    path = Path(run.file("edited.mlir", edit.text()))
    turns = asyncio.run(_turns(path, run.repeat * _TURNS_PER_REPEAT))
    opt, diagnostics, hover = (Cost(median(each)) for each in zip(*turns, strict=True))
    ours = hover if edit.is_of_hover else diagnostics
    yield Line.judged(edit.title, ours, opt, Target("irtext-opt", edit.limit))


ROWS: dict[str, Row] = {name: partial(_lines, edit) for name, edit in _EDITS.items()}
