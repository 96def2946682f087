"""Time irtext against its references and its targets, and print a Markdown table.

The inputs are generated, unless files are given. Times are CPU seconds, the best of --repeat runs
taken in turn; xDSL and the inputs at ten times the size run once. No time is reported for a wrong
result. The targets are those of the build that is installed, pure or compiled. The exit status is
1 unless every target holds.
"""

from __future__ import annotations

import argparse
import compileall
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import irtext
from irtext.diagnostics import Error
from timing import (
    bytecode,
    comparing,
    growth,
    language_server,
    lossless,
    packing,
    pass_logs,
    rewriting,
    round_trips,
    running,
)
from timing.inputs import MLIR_OPT
from timing.measure import IRTEXT_OPT
from timing.round_trips import MAIN_ROWS
from timing.table import Line, Row, Run, Verdict

_JOBS = (
    growth,
    lossless,
    rewriting,
    language_server,
    comparing,
    pass_logs,
    bytecode,
    packing,
    running,
)


def all_rows(corpus: Path | None, *, is_compiled: bool = False) -> dict[str, Row]:
    trips = round_trips.generated(corpus, is_compiled=is_compiled)
    jobs = {name: row for job in _JOBS for name, row in job.ROWS.items()}
    return {trip.name: trip.lines for trip in trips} | jobs


def parse_arguments(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    names = list(all_rows(Path()))
    add = parser.add_argument
    add("files", nargs="*", type=Path, metavar="FILE")
    add("--only", action="append", choices=names, metavar="ROW", help=f"one of {', '.join(names)}")
    add("--main", action="store_true", help=f"only the rows {', '.join(MAIN_ROWS)}")
    add("--repeat", type=int, default=3, metavar="N", help="runs of each tool (default: 3)")
    add("--corpus", type=Path, metavar="FOLDER", help="real .mlir files for the corpus row")
    add("--xdsl-opt", default="xdsl-opt", metavar="PROGRAM", help="left out if it is not found")
    add("--no-tenfold", action="store_true", help="skip the inputs at ten times the size")
    add("--keep", type=Path, metavar="FOLDER", help="leave the inputs there")
    options = parser.parse_args(arguments)
    if options.main:
        options.only = [*MAIN_ROWS, *(options.only or ())]
    if any(name.startswith("corpus") for name in options.only or ()) and not options.corpus:
        parser.error("the corpus rows need --corpus")
    if options.repeat < 1:
        parser.error("--repeat must be at least 1")
    return options


def lines_of(name: str, row: Row, run: Run) -> Iterator[Line]:
    try:
        yield from row(run)
    except Error as error:
        yield Line(name, None, None, [Verdict(f"**no result**: {error}", False)])


def main(arguments: Sequence[str] | None = None) -> int:
    options = parse_arguments(arguments)
    if not shutil.which(MLIR_OPT):
        sys.exit(f"error: {MLIR_OPT} is not on the PATH")
    compileall.compile_dir(Path(irtext.__file__).parent, quiet=2)
    version = subprocess.check_output([IRTEXT_OPT, "--version"], text=True).strip()
    generated = all_rows(options.corpus, is_compiled="compiled" in version)
    rows: dict[str, Row] = {
        str(path): round_trips.of_file(path).lines for path in options.files
    } or {name: generated[name] for name in options.only or generated}
    machine = f"{platform.machine()}, {os.cpu_count()} cores"
    print(f"{version}, Python {platform.python_version()}, {machine}\n")
    print("| Job | irtext | Against | Ratios |\n|---|---|---|---|")
    all_hold = True
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        run = Run(folder, options.repeat, not options.no_tenfold, options.xdsl_opt)
        for name, row in rows.items():
            for line in lines_of(name, row, run):
                print(line, flush=True)
                all_hold &= all(verdict.holds for verdict in line.verdicts)
    return 0 if all_hold else 1


if __name__ == "__main__":
    sys.exit(main())
