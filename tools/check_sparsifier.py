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
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

from irtext.diagnostics import Source
from scoring.cache import Cache
from scoring.checks import check_identical
from scoring.corpus import find_cases, place, read_chunks
from scoring.outcomes import summarise
from scoring.reference import OptProgram
from scoring.scope import Scope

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


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("paths", nargs="+", type=Path, metavar="FOLDER-or-FILE")
    add("--route", action="append", choices=ROUTES, help="may repeat (default: all)")
    add("--jobs", type=int, default=1, metavar="N", help="processes to use (default: 1)")
    options = parser.parse_args(arguments)
    runs = list(product(read_chunks(options.paths), options.route or ROUTES))
    stages: dict[str, Source] = {}
    with ThreadPoolExecutor(options.jobs) as pool:
        results = list(pool.map(lambda run: stages_of(*run), runs))
    for (kernel, route), (found, is_finished) in zip(runs, results, strict=True):
        stages.update((stage.text, stage) for stage in found)
        if not is_finished:
            print(f"{place(kernel)}, {route}: mlir-opt stops after {len(found)} stages")
    reference = OptProgram("mlir-opt-22", Cache(), options.jobs)
    cases = find_cases(list(stages.values()), reference, Scope())
    print(f"{len(runs)} runs, {len(stages)} distinct stages; mlir-opt reads back {len(cases)}")
    outcomes = check_identical(cases, reference.dialects, options.jobs)
    return 0 if cases and summarise(outcomes, "identical", 10, 100) else 1


if __name__ == "__main__":
    sys.exit(main())
