"""The row that times `irtext log` on a log with repeats, against its distinct dumps alone."""

from __future__ import annotations

import sys
from pathlib import Path
from tempfile import NamedTemporaryFile

from timing.measure import Cost, measure
from timing.rows import Target

ROW_NAME = "log"

_IRTEXT = str(Path(sys.executable).with_name("irtext"))
_TIME = Target("the short log", 1.5)
_MEMORY = Target("the short log", 1.1, memory=True)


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


def log_line(repeat: int) -> tuple[str, bool]:
    def cost(copies: int) -> Cost:
        with NamedTemporaryFile("w", suffix=".log") as file:
            for step in range(40):
                file.writelines([dump_of(step, 1000)] * copies)
            file.flush()
            return min(measure([_IRTEXT, "log", file.name]) for _ in range(repeat))

    distinct, usual, tenfold = cost(1), cost(10), cost(100)
    time = _TIME.judge({"irtext": usual, _TIME.peer: distinct})
    memory = _MEMORY.judge({"irtext": tenfold, _MEMORY.peer: distinct})
    title = "`irtext log` of 40 dumps of 1,000 ops, each 10 times"
    words = f"{time[0]}; each 100 times takes {tenfold.seconds:.3f} s and {memory[0]}"
    return f"| {title} | {usual} | | | {words} |", time[1] and memory[1]
