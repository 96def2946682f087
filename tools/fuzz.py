"""Fuzz one of irtext's parsers with atheris, which the extra `fuzz` installs.

The only failure allowed is the documented error, and whatever parses must print to text that
parses to the same thing. The run goes on after a finding. The shortest input for each cause is
kept in the output folder, and the exit status is 1 if there is any.

Seeds come from lit_tests/, examples/ and the `.mlir` files in the folders given.
"""

from __future__ import annotations

import argparse
import importlib
import os
import pkgutil
import resource
import sys
import time
from pathlib import Path
from random import Random
from typing import NoReturn

import atheris

_ROOT = Path(__file__).resolve().parent.parent
_MEMORY_CAP = 3 << 30
_MAX_INPUT_BYTES = 6000


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("target", choices=["module", "document", "recovery", "unknown", "dtype", "expr"])
    add("paths", nargs="*", type=Path, metavar="FOLDER-or-FILE", help="more seeds")
    add("--minutes", type=float, default=5, help="of processor time (default: 5)")
    add("--seed", type=int, default=1, help="for the random choices (default: 1)")
    add("--output", type=Path, default=_ROOT / "build/fuzz", help="(default: build/fuzz)")
    return parser.parse_args()


def import_instrumented() -> None:
    """Dialects are imported on first use, which would be too late for atheris to see them."""
    with atheris.instrument_imports(include=["irtext"]):
        package = importlib.import_module("irtext")
        for module in pkgutil.walk_packages(package.__path__, "irtext."):
            if not module.name.startswith(("irtext.cli", "irtext.explain", "irtext.lsp")):
                importlib.import_module(module.name)


def main() -> NoReturn:
    options = parse_arguments()
    import_instrumented()
    from fuzzing.findings import Findings
    from fuzzing.targets import TARGETS
    from fuzzing.token_mutator import Mutator

    target = TARGETS[options.target]
    seeds = target.seeds([_ROOT / "lit_tests", _ROOT / "examples", *options.paths])
    mutator = Mutator(seeds, target.respell)
    findings = Findings(target.check, options.output / options.target)
    resource.setrlimit(resource.RLIMIT_AS, (_MEMORY_CAP, _MEMORY_CAP))
    start = time.process_time()

    def mutate(data: bytes, max_size: int, seed: int) -> bytes:
        text = mutator.next_input(data.decode("utf-8", "surrogateescape"), Random(seed))
        return text.encode("utf-8", "surrogateescape")[:max_size]

    def run_one(data: bytes) -> None:
        findings.run(data.decode("utf-8", "surrogateescape"))
        minutes = (time.process_time() - start) / 60
        if minutes >= options.minutes:
            print(f"{options.target}: {minutes:.1f} minutes, {findings.summary()}", flush=True)
            os._exit(1 if findings.causes else 0)  # libFuzzer takes SystemExit for a crash

    flags = [f"-seed={options.seed}", f"-max_len={_MAX_INPUT_BYTES}", "-len_control=0"]
    flags += ["-mutate_depth=2", "-rss_limit_mb=0", "-report_slow_units=1000", "-verbosity=0"]
    atheris.Setup([sys.argv[0], *flags], run_one, custom_mutator=mutate)
    atheris.Fuzz()
    raise SystemExit("libFuzzer stopped early")


if __name__ == "__main__":
    main()
