"""The rows that time Python programs which rewrite a module."""

from __future__ import annotations

import gc
import subprocess
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import irtext
from irtext import ir
from irtext.diagnostics import Error
from scoring.programs import frameworks_python
from timing import tasks
from timing.exports import jax_export
from timing.measure import Cost, measure
from timing.table import TENFOLD, Line, Row, Run, Target

_OPS = 100_000


def _parse_and_replace(count: int) -> tuple[Cost, Cost]:
    """The second time includes making the index and building the new ops."""
    lines = "".join(f"  %{n + 1} = arith.addi %{n}, %0 : i32\n" for n in range(count))
    text = f"func.func @sum(%0: i32) -> i32 {{\n{lines}  return %{count} : i32\n}}\n"
    gc.collect()
    start = time.process_time()
    module = irtext.parse(text)
    parsed = time.process_time()
    rewriter, ops = ir.Rewriter(module), module.body.operations[0].body.operations
    for op in ops[:-1]:
        lhs, rhs = op.operands
        rewriter.replace(op, ir.build("arith.muli", lhs=lhs, rhs=rhs))
    end = time.process_time()
    if str(module).count("arith.muli") != count:
        raise Error("some op was not replaced")
    return Cost(parsed - start), Cost(end - parsed)


def _replacing(run: Run) -> Iterator[Line]:
    parsing, ours = map(min, zip(*map(_parse_and_replace, [_OPS] * run.repeat), strict=True))
    title = f"Replace each op of a function of {_OPS:,}"
    yield Line.judged(title, ours, parsing, Target("parsing", 2))
    if run.tenfold:
        _, larger = _parse_and_replace(10 * _OPS)
        yield Line.judged(TENFOLD, larger, ours, Target("the usual size", 13))


def _whole_job(run: Run) -> Iterator[Line]:
    path = run.file("export.mlir", jax_export(1))
    ours = [*tasks.command(tasks.swap_operands), path]
    theirs = [frameworks_python(), "-P", str(Path(__file__).with_name("jaxlib_job.py")), path]
    if subprocess.check_output(ours).strip() != subprocess.check_output(theirs).strip():
        raise Error("irtext's output differs from jaxlib's")
    own, other = run.best(partial(measure, ours), partial(measure, theirs))
    yield Line.judged(
        "Parse, walk, rewrite and print a JAX export of 25,000 ops",
        own,
        other,
        Target("jaxlib", None),
        Target("jaxlib", None, memory=True),
    )


ROWS: dict[str, Row] = {"rewriting": _replacing, "whole-job": _whole_job}
