"""Run mlir-opt's --sparsifier on kernels, and compare irtext with it on the text after every pass.

Each chunk of each file goes down each route. A stage is identical as in conformance.py. A route
that mlir-opt cannot finish for some kernel still counts as far as it went, and is reported.
"""

from __future__ import annotations

import argparse
import re
import subprocess
import sys
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

from irtext.diagnostics import Source
from scoring.cache import Cache
from scoring.checks import check_identical
from scoring.corpus import find_cases, place, read_chunks
from scoring.outcomes import Outcome, summarise
from scoring.reference import OptProgram
from scoring.scope import Scope
from scoring.workers import in_parallel

_GPU = "gpu-triple=nvptx64-nvidia-cuda gpu-chip=sm_80 gpu-features=+ptx71 gpu-format=llvm"
ROUTES = {
    "runtime": "enable-runtime-library=true",
    "codegen": "enable-runtime-library=false",
    "vectors": "enable-runtime-library=false vl=8 reassociate-fp-reductions",
    "gpu-kernels": f"enable-runtime-library=false parallelization-strategy=dense-outer-loop {_GPU}",
    "gpu-library": f"enable-runtime-library=true enable-gpu-libgen {_GPU}",
}
_DUMP_EACH_CHANGE = (
    "--mlir-print-ir-after-all",
    "--mlir-print-ir-after-change",
    "--mlir-print-ir-module-scope",
    "--mlir-disable-threading",
)
_dumps = re.compile(r"^// -----// IR Dump After (\S+).*\n((?s:.*?)^\}\n)", re.MULTILINE).findall


def stages_of(kernel: Source, route: str) -> tuple[list[Source], bool]:
    """The module after each pass that changed it, and whether the last pass was reached."""
    command = ["mlir-opt-22", f"--sparsifier={ROUTES[route]}", *_DUMP_EACH_CHANGE]
    done = subprocess.run(command, input=kernel.text, capture_output=True, text=True)
    name = f"{place(kernel)}, {route}, after"
    stages = [Source(text, f"{name} {step}") for step, text in _dumps(done.stderr)]
    return stages, done.returncode == 0


def check_kernel(kernel: Source) -> list[Outcome]:
    """One kernel at a time, since all the stages of a corpus would take gigabytes."""
    stages: dict[str, Source] = {}
    unfinished = []
    for route in ROUTES:
        found, is_finished = stages_of(kernel, route)
        stages.update((stage.text, stage) for stage in found)
        unfinished += [] if is_finished else [route]
    reference = OptProgram("mlir-opt-22", Cache())
    cases = find_cases(list(stages.values()), reference, Scope())
    outcomes = check_identical(cases, reference.dialects, jobs=1)
    identical = sum(outcome.kind == "passed" for outcome in outcomes)
    remark = f"; mlir-opt does not finish {', '.join(unfinished)}" if unfinished else ""
    counts = f"{len(stages)} distinct stages, {len(cases)} are cases, {identical} identical"
    print(f"{place(kernel)}: {counts}{remark}", flush=True)
    return outcomes


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("paths", nargs="+", type=Path, metavar="FILE")
    add("--first", type=int, metavar="N", help="kernels to take from each file (default: all)")
    add("--jobs", type=int, default=1, metavar="N", help="processes to use (default: 1)")
    options = parser.parse_args(arguments)
    kernels = [each for path in options.paths for each in read_chunks([path])[: options.first]]
    outcomes = list(chain.from_iterable(in_parallel(check_kernel, kernels, options.jobs)))
    return 0 if outcomes and summarise(outcomes, "identical", 10, 100) else 1


if __name__ == "__main__":
    sys.exit(main())
