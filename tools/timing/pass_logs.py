"""The row that times `irtext log` on a log with repeats, against its distinct dumps alone."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial

from timing.measure import IRTEXT, Cost, measure
from timing.table import Line, Row, Run, Target


def dump_of(step: int, ops: int) -> str:
    """A function in which each step has made one more addition a multiplication."""
    lines = "".join(
        f"    %{n + 1} = arith.{'mulf' if n % 7 == 0 and n < 7 * step else 'addf'} "
        f"%{n}, %{n // 2} : f32\n"
        for n in range(ops)
    )
    header = f"// -----// IR Dump After Step{step} (step-{step}) //----- //"
    function = f"  func.func @f(%0: f32) -> f32 {{\n{lines}    return %{ops} : f32\n  }}"
    return f"{header}\nmodule {{\n{function}\n}}\n\n\n"


def _lines(run: Run) -> Iterator[Line]:
    def measurement(copies: int) -> Callable[[], Cost]:
        text = "".join(dump_of(step, 1000) * copies for step in range(40))
        return partial(measure, [IRTEXT, "log", run.file(f"repeats-{copies}.log", text)])

    distinct, usual, tenfold = run.best(*map(measurement, (1, 10, 100)))
    title = "`irtext log` of 40 dumps of 1,000 ops, each 10 times"
    yield Line.judged(title, usual, distinct, Target("the short log", 1.5))
    memory = Target("the short log", 1.1, memory=True)
    yield Line.judged("the same, each 100 times", tenfold, distinct, memory)


ROWS: dict[str, Row] = {"log": _lines}
