"""The row that times replacing each op of a large function against parsing it, in this process."""

from __future__ import annotations

import gc
import time

import irtext
from irtext import ir
from timing.measure import Cost
from timing.rows import Target

ROW_NAME = "rewriting"
OPS = 100_000

_TARGET = Target("parsing", 2)


def _function() -> str:
    lines = "".join(f"  %{n + 1} = arith.addi %{n}, %0 : i32\n" for n in range(OPS))
    return f"func.func @sum(%0: i32) -> i32 {{\n{lines}  return %{OPS} : i32\n}}\n"


def _run(text: str) -> tuple[float, float, bool]:
    """The second time includes making the index and building the new ops."""
    gc.collect()
    start = time.process_time()
    module = irtext.parse(text)
    parsed = time.process_time()
    rewriter, ops = ir.Rewriter(module), module.body.operations[0].body.operations
    for op in ops[:-1]:
        lhs, rhs = op.operands
        rewriter.replace(op, ir.build("arith.muli", lhs=lhs, rhs=rhs))
    end = time.process_time()
    return parsed - start, end - parsed, str(module).count("arith.muli") == OPS


def rewriting_line(repeat: int) -> tuple[str, bool]:
    """A line of the table, and whether it meets its target."""
    title = f"Replace each op of a function of {OPS:,}"
    parsing, replacing, is_right = map(min, zip(*map(_run, [_function()] * repeat), strict=True))
    if not is_right:
        return f"| {title} | | | | **no result**: some op was not replaced |", False
    words, holds = _TARGET.judge({"irtext": Cost(replacing, 0), "parsing": Cost(parsing, 0)})
    return f"| {title} | {replacing:.3f} s | | | parsing takes {parsing:.3f} s: {words} |", holds
