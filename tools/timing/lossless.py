"""The rows that time `check`, `upgrade`, `fmt` and unknown syntax on 25,000 valid ops."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from irtext.diagnostics import Source
from irtext.format import format_file
from timing.inputs import custom_kernels
from timing.measure import measure
from timing.rows import Target

_OPT = str(Path(sys.executable).with_name("irtext-opt"))
_IRTEXT = str(Path(sys.executable).with_name("irtext"))
_PARSE = "import irtext, os, sys; irtext.parse_file(sys.argv[1], allow_unknown=True); os._exit(0)"


def _line(
    title: str, ours: list[str], theirs: list[str], target: Target, repeat: int
) -> tuple[str, bool]:
    turns = [(measure(ours), measure(theirs)) for _ in range(repeat)]
    own, other = map(min, zip(*turns, strict=True))
    words, holds = target.judge({"irtext": own, target.peer: other})
    return f"| {title} | {own} | | | {words} |", holds


def _command_line(command: str, limit: float, folder: Path, repeat: int) -> tuple[str, bool]:
    path = folder / "formatted.mlir"
    if not path.exists():
        path.write_text(format_file(Source(custom_kernels(1))))
    ours, target = [_IRTEXT, *command.split(), str(path)], Target("irtext-opt", limit)
    return _line(f"`irtext {command}` of 25,000 ops", ours, [_OPT, str(path)], target, repeat)


def _unknown_line(folder: Path, repeat: int) -> tuple[str, bool]:
    known, unknown, text = folder / "known.mlir", folder / "unknown.mlir", custom_kernels(1)
    known.write_text(text)
    unknown.write_text(re.sub(r"\b(?=(?:arith|linalg|memref|scf)\.)", "npu_", text))
    ours, theirs = ([sys.executable, "-c", _PARSE, str(path)] for path in (unknown, known))
    title = "25,000 ops of unknown syntax, read with `allow_unknown`"
    return _line(title, ours, theirs, Target("the known text", 1.5), repeat)


ROWS: dict[str, Callable[[Path, int], tuple[str, bool]]] = {
    "check": partial(_command_line, "check", 1.3),
    "upgrade": partial(_command_line, "upgrade --check", 1.3),
    "fmt": partial(_command_line, "fmt --check", 2),
    "unknown": _unknown_line,
}
