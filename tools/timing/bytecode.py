"""The rows that time reading bytecode."""

from __future__ import annotations

import os
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from irtext.cli.files.output import encode
from timing.exports import model_with_resources
from timing.inputs import MLIR_OPT, custom_kernels
from timing.measure import IRTEXT, Cost, measure
from timing.table import REFERENCE, Line, Row, Run, Target, bounded

_MOST_MEGABYTES = 100
_READ = """
import irtext, os, sys, time
start = time.process_time()
module = irtext.parse_file(sys.argv[1])
print(time.process_time() - start, flush=True)
os._exit(0)
"""


def _converted(text: str, path: Path, flag: str) -> str:
    subprocess.run([MLIR_OPT, flag, "-o", path], input=encode(text), check=True)
    return str(path)


def _time_to_read(path: str) -> Cost:
    return Cost(float(subprocess.check_output([sys.executable, "-c", _READ, path])))


def _reading(run: Run) -> Iterator[Line]:
    """The time of `parse_file` in a new process. Bytecode always has a location for each op."""
    text = custom_kernels(1)
    flags = "--emit-bytecode", "--mlir-disable-threading", "--mlir-print-debuginfo"
    paths = [_converted(text, run.folder / f"kernels{flag}", flag) for flag in flags]
    ours, plain, located = run.best(*(partial(_time_to_read, path) for path in paths))
    verdicts = [
        Target("the plain text", 0.7).judge(ours, plain),
        Target("the located text", None).judge(ours, located),
    ]
    yield Line("Read 25,000 ops as bytecode", ours, plain, verdicts)


def _summary(run: Run) -> Iterator[Line]:
    text = model_with_resources(400)  # it has two digits for each byte
    model = _converted(text, run.folder / "model.mlirbc", "--emit-bytecode")
    ours, theirs = run.best(
        partial(measure, [IRTEXT, "summary", model]),
        partial(measure, [MLIR_OPT, model, "-o", os.devnull]),
    )
    is_small = ours.megabytes < _MOST_MEGABYTES
    verdicts = [
        Target(REFERENCE, 1).judge(ours, theirs),
        bounded("the peak memory", f"under {_MOST_MEGABYTES} MB", is_small),
    ]
    title = "`irtext summary` of 200 MB of bytecode, against printing it"
    yield Line(title, ours, theirs, verdicts)


ROWS: dict[str, Row] = {"bytecode": _reading, "summary": _summary}
