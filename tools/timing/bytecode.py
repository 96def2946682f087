"""The rows that time reading bytecode."""

from __future__ import annotations

import subprocess
import sys
from pathlib import Path

from irtext.cli.files.output import encode
from timing.exports import model_with_resources
from timing.inputs import MLIR_OPT, custom_kernels
from timing.measure import Cost, measure
from timing.rows import REFERENCE, Target

_IRTEXT = str(Path(sys.executable).with_name("irtext"))
_MOST_MEGABYTES = 100
_READ = """
import irtext, os, sys, time
start = time.process_time()
module = irtext.parse_file(sys.argv[1])
print(time.process_time() - start, flush=True)
os._exit(0)
"""


def _converted(text: str, path: Path, flag: str) -> Path:
    subprocess.run([MLIR_OPT, flag, "-o", path], input=encode(text), check=True)
    return path


def _reading_line(folder: Path, repeat: int) -> tuple[str, bool]:
    """The time of `parse_file` in a new process. Bytecode always has a location for each op."""
    text = custom_kernels(1)
    flags = {
        "irtext": "--emit-bytecode",
        "the plain text": "--mlir-disable-threading",
        "the located text": "--mlir-print-debuginfo",
    }
    files = {
        name: _converted(text, folder / f"kernels{flag}", flag) for name, flag in flags.items()
    }
    turns = [
        [float(subprocess.check_output([sys.executable, "-c", _READ, it])) for it in files.values()]
        for _ in range(repeat)
    ]
    costs = {name: Cost(min(each), 0) for name, *each in zip(files, *turns, strict=True)}
    (plain, holds), (located, _) = (
        Target("the plain text", 0.7).judge(costs),
        Target("the located text", None).judge(costs),
    )
    seconds = costs["irtext"].seconds
    return f"| Read 25,000 ops as bytecode | {seconds:.3f} s | | | {plain}; {located} |", holds


def _summary_line(folder: Path, repeat: int) -> tuple[str, bool]:
    model = str(_converted(model_with_resources(400), folder / "model.mlirbc", "--emit-bytecode"))
    commands = [_IRTEXT, "summary", model], [MLIR_OPT, model, "-o", f"{model}.out"]
    turns = [[measure(command) for command in commands] for _ in range(repeat)]
    ours, theirs = map(min, zip(*turns, strict=True))
    words, is_quick = Target(REFERENCE, 1).judge({"irtext": ours, REFERENCE: theirs})
    is_small = ours.megabytes < _MOST_MEGABYTES
    words += f"; under {_MOST_MEGABYTES} MB: {'holds' if is_small else '**missed**'}"
    title = "`irtext summary` of 200 MB of bytecode, against printing it"
    return f"| {title} | {ours} | {theirs} | | {words} |", is_quick and is_small


ROWS = {"bytecode": _reading_line, "bytecode-summary": _summary_line}
