"""Time irtext-opt, its reference and xdsl-opt as whole processes, and print a Markdown table.

The inputs are generated, unless files are given. Times are CPU seconds, the best of --repeat runs
taken in turn; xDSL and the inputs at ten times the size run once. No time is reported unless
irtext's output equals the reference's. The targets are those of the build that is installed, pure
or compiled. The exit status is 1 unless every target holds.
"""

from __future__ import annotations

import argparse
import compileall
import filecmp
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import irtext
from irtext.cli.files.output import encode, write_atomically
from irtext.diagnostics import Error
from timing import (
    bytecode,
    comparing,
    language_server,
    lossless,
    pass_logs,
    rewriting,
    running,
    summarising,
)
from timing.growth import SHAPES, growth_lines
from timing.inputs import MLIR_OPT
from timing.measure import Cost, measure
from timing.packing import ROW_NAMES, packing_lines
from timing.rows import (
    GROWTH,
    MAIN_ROWS,
    REFERENCE,
    THE_FILE,
    Row,
    Target,
    file_row,
    generated_rows,
)

_OPT = str(Path(sys.executable).with_name("irtext-opt"))
_TOOLS = ("irtext", REFERENCE, "xDSL")
_XDSL_FLAGS = {"--mlir-print-op-generic": "--print-op-generic"}


def parse_arguments(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    names = [*(row.name for row in generated_rows(Path())), *SHAPES, *ROW_NAMES, rewriting.ROW_NAME]
    names += [*language_server.ROWS, *comparing.ROWS, running.ROW_NAME, summarising.ROW_NAME]
    names.append(pass_logs.ROW_NAME)
    names += [*bytecode.ROWS, *lossless.ROWS]
    add = parser.add_argument
    add("files", nargs="*", type=Path, metavar="FILE")
    add("--only", action="append", choices=names, metavar="ROW", help=f"one of {', '.join(names)}")
    add("--main", action="store_true", help=f"only the rows {', '.join(MAIN_ROWS)}")
    add("--repeat", type=int, default=3, metavar="N", help="runs of each tool (default: 3)")
    add("--corpus", type=Path, metavar="FOLDER", help="real .mlir files for the corpus row")
    add("--xdsl-opt", default="xdsl-opt", metavar="PROGRAM", help="left out if it is not found")
    add("--no-tenfold", action="store_true", help="skip the inputs at ten times the size")
    add("--keep", type=Path, metavar="FOLDER", help="keep the inputs there, for later runs")
    options = parser.parse_args(arguments)
    if options.main:
        options.only = [*MAIN_ROWS, *(options.only or ())]
    if any(name.startswith("corpus") for name in options.only or ()) and not options.corpus:
        parser.error("the corpus rows need --corpus")
    if options.repeat < 1:
        parser.error("--repeat must be at least 1")
    return options


def time_tools(row: Row, scale: int, folder: Path, options: argparse.Namespace) -> dict[str, Cost]:
    """Each tool's best run. At a larger scale, the reference only vouches for the output."""
    if not shutil.which(row.reference):
        raise Error(f"{row.reference} is not on the PATH")
    source = folder / f"{row.name}-{scale}.mlir"
    if options.files or not source.exists():
        write_atomically(source, encode(row.text(scale)))
    outputs = {tool: source.with_suffix(f".{tool.split()[-1]}.out") for tool in _TOOLS}

    def run(tool: str, *command: str) -> Cost:
        return measure([*command, str(source), "-o", str(outputs[tool])])

    turns = [
        (run("irtext", _OPT, *row.flags), run(REFERENCE, row.reference, *row.flags))
        for _ in range(options.repeat if scale == 1 else 1)
    ]
    if not filecmp.cmp(outputs["irtext"], outputs[REFERENCE], shallow=False):
        raise Error(f"irtext's output differs from {row.reference}'s")
    ours, theirs = map(min, zip(*turns, strict=True))
    costs = {"irtext": ours, REFERENCE: theirs, THE_FILE: Cost(0, source.stat().st_size / 1e6)}
    if scale == 1 and shutil.which(options.xdsl_opt) and any(t.peer == "xDSL" for t in row.targets):
        flags = [_XDSL_FLAGS.get(flag, flag) for flag in row.flags]
        try:
            costs["xDSL"] = run("xDSL", options.xdsl_opt, *flags)
        except Error as error:
            print(error, file=sys.stderr)
    return costs


def table_line(
    title: str, costs: Mapping[str, Cost], targets: Sequence[Target]
) -> tuple[str, bool]:
    verdicts = [target.judge(costs) for target in targets]
    cells = [title, *(str(costs.get(tool, "")) for tool in _TOOLS)]
    cells.append("; ".join(words for words, _ in verdicts))
    return f"| {' | '.join(cells)} |", all(holds for _, holds in verdicts)


def table_lines(row: Row, folder: Path, options: argparse.Namespace) -> Iterator[tuple[str, bool]]:
    try:
        costs = time_tools(row, 1, folder, options)
        yield table_line(row.title, costs, row.targets)
        if row.scales and not options.no_tenfold:
            larger = time_tools(row, 10, folder, options) | {GROWTH[0].peer: costs["irtext"]}
            yield table_line("the same, ten times the size", larger, GROWTH)
    except Error as error:
        yield f"| {row.title} | | | | **no result**: {error} |", False


def main(arguments: Sequence[str] | None = None) -> int:
    options = parse_arguments(arguments)
    if not shutil.which(MLIR_OPT):
        sys.exit(f"error: {MLIR_OPT} is not on the PATH")
    compileall.compile_dir(Path(irtext.__file__).parent, quiet=2)
    version = subprocess.check_output([_OPT, "--version"], text=True).strip()
    generated = generated_rows(options.corpus, is_compiled="compiled" in version)
    rows = [file_row(path) for path in options.files] or [
        row for row in generated if row.name in (options.only or [row.name])
    ]
    machine = f"{platform.machine()}, {os.cpu_count()} cores"
    print(f"{version}, Python {platform.python_version()}, {machine}\n")
    print(f"| Input | {' | '.join(_TOOLS)} | Ratios |\n|---|---|---|---|---|")
    all_hold = True
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        for row in rows:
            for line, holds in table_lines(row, folder, options):
                print(line, flush=True)
                all_hold = all_hold and holds
        shapes = [name for name in SHAPES if name in (options.only or [name])]
        if not options.files and not options.no_tenfold:
            for line, holds in growth_lines(shapes, folder, options.repeat):
                print(line, flush=True)
                all_hold = all_hold and holds
        diffs = [] if options.files else [n for n in comparing.ROWS if n in (options.only or [n])]
        for line, holds in comparing.comparing_lines(
            diffs, folder, options.repeat, tenfold=not options.no_tenfold
        ):
            print(line, flush=True)
            all_hold = all_hold and holds
        for name, line_in in (bytecode.ROWS | lossless.ROWS).items():
            if not options.files and name in (options.only or [name]):
                line, holds = line_in(folder, options.repeat)
                print(line, flush=True)
                all_hold = all_hold and holds
        edits = [name for name in language_server.ROWS if name in (options.only or [name])]
        for line, holds in language_server.editing_lines(
            [] if options.files else edits, folder, options.repeat
        ):
            print(line, flush=True)
            all_hold = all_hold and holds
    packing = [name for name in ROW_NAMES if name in (options.only or [name])]
    for line, holds in packing_lines([] if options.files else packing, options.repeat):
        print(line, flush=True)
        all_hold = all_hold and holds
    for name, line_of in (
        (rewriting.ROW_NAME, rewriting.rewriting_line),
        (running.ROW_NAME, running.running_line),
        (summarising.ROW_NAME, summarising.summary_line),
        (pass_logs.ROW_NAME, pass_logs.log_line),
    ):
        if not options.files and name in (options.only or [name]):
            line, holds = line_of(options.repeat)
            print(line, flush=True)
            all_hold = all_hold and holds
    return 0 if all_hold else 1


if __name__ == "__main__":
    sys.exit(main())
