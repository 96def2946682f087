"""Time irtext-opt, mlir-opt-22 and xdsl-opt as whole processes, and print a Markdown table.

The inputs are generated, unless files are given. Times are CPU seconds, the best of --repeat runs
taken in turn. No time is reported unless irtext's output equals mlir-opt's. The exit status is 1
unless every target holds.
"""

from __future__ import annotations

import argparse
import compileall
import filecmp
import os
import platform
import shutil
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import irtext
from irtext.cli.output import encode
from irtext.diagnostics import Error
from timing import rewriting
from timing.growth import SHAPES, growth_lines
from timing.inputs import MLIR_OPT
from timing.measure import Cost, measure
from timing.packing import ROW_NAMES, packing_lines
from timing.rows import GROWTH, Row, Target, file_row, generated_rows

_TOOLS = ("irtext", "mlir-opt", "xDSL")
_XDSL_FLAGS = {"--mlir-print-op-generic": "--print-op-generic"}


def parse_arguments(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    names = [*(row.name for row in generated_rows(Path())), *SHAPES, *ROW_NAMES, rewriting.ROW_NAME]
    add = parser.add_argument
    add("files", nargs="*", type=Path, metavar="FILE")
    add("--only", action="append", choices=names, metavar="ROW", help=f"one of {', '.join(names)}")
    add("--repeat", type=int, default=3, metavar="N", help="runs of each tool (default: 3)")
    add("--corpus", type=Path, metavar="FOLDER", help="real .mlir files for the corpus row")
    add("--xdsl-opt", default="xdsl-opt", metavar="PROGRAM", help="left out if it is not found")
    add("--no-tenfold", action="store_true", help="skip the inputs at ten times the size")
    add("--keep", type=Path, metavar="FOLDER", help="leave inputs and outputs there, to profile")
    options = parser.parse_args(arguments)
    if any(name.startswith("corpus") for name in options.only or ()) and not options.corpus:
        parser.error("the corpus rows need --corpus")
    if options.repeat < 1:
        parser.error("--repeat must be at least 1")
    return options


def time_tools(row: Row, scale: int, folder: Path, options: argparse.Namespace) -> dict[str, Cost]:
    """Each tool's best run. At a larger scale, mlir-opt runs once, to vouch for the output."""
    source = folder / f"{row.name}-{scale}.mlir"
    source.write_bytes(encode(row.text(scale)))
    outputs = {tool: source.with_suffix(f".{tool}.out") for tool in _TOOLS}
    commands = {
        "irtext": [str(Path(sys.executable).with_name("irtext-opt")), *row.flags],
        "mlir-opt": [MLIR_OPT, *row.flags],
    }
    if scale == 1 and shutil.which(options.xdsl_opt) and any(t.peer == "xDSL" for t in row.targets):
        commands["xDSL"] = [options.xdsl_opt, *(_XDSL_FLAGS.get(flag, flag) for flag in row.flags)]

    runs: dict[str, list[Cost]] = {tool: [] for tool in commands}
    for turn in range(options.repeat):
        for tool in list(commands) if scale == 1 or turn == 0 else ["irtext"]:
            try:
                runs[tool].append(measure([*commands[tool], str(source), "-o", str(outputs[tool])]))
            except Error as error:
                if tool != "xDSL":
                    raise
                print(error, file=sys.stderr)
                del commands[tool]
    if not filecmp.cmp(outputs["irtext"], outputs["mlir-opt"], shallow=False):
        raise Error("irtext's output differs from mlir-opt's")
    return {tool: min(costs) for tool, costs in runs.items() if costs}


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
    rows = [file_row(path) for path in options.files] or [
        row for row in generated_rows(options.corpus) if row.name in (options.only or [row.name])
    ]
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores\n")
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
    packing = [name for name in ROW_NAMES if name in (options.only or [name])]
    for line, holds in packing_lines([] if options.files else packing, options.repeat):
        print(line, flush=True)
        all_hold = all_hold and holds
    if not options.files and rewriting.ROW_NAME in (options.only or [rewriting.ROW_NAME]):
        line, holds = rewriting.rewriting_line(options.repeat)
        print(line, flush=True)
        all_hold = all_hold and holds
    return 0 if all_hold else 1


if __name__ == "__main__":
    sys.exit(main())
