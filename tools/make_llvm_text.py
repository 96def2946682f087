"""Write text in the llvm dialect for conformance.py to score.

mlir-opt lowers the cases of the given folders into OUTPUT/lowered. Clang compiles the programs in
c_programs, with and without debug info, and mlir-translate imports them into OUTPUT/imported.
"""

from __future__ import annotations

import argparse
import subprocess
from collections.abc import Sequence
from pathlib import Path

_PROGRAMS = Path(__file__).with_name("c_programs")
_SEPARATOR = "// -----\n"
_LONGEST_CASE = 10_000
_LOWER = (
    "mlir-opt-22 --split-input-file --allow-unregistered-dialect --convert-linalg-to-loops "
    "--convert-vector-to-scf --expand-strided-metadata --lower-affine --convert-scf-to-cf "
    "--convert-vector-to-llvm --convert-to-llvm --reconcile-unrealized-casts"
)
_IMPORT = ("mlir-translate-22", "--import-llvm", "--mlir-print-debuginfo")
_OPTIONS = ("-O0", "-O0 -g", "-O2 -g", "-O3 -ffast-math")


def lowered_cases(path: Path) -> list[str]:
    """Those that mlir-opt cannot lower are left out, and those that unroll to a vast size."""
    command = [*_LOWER.split(), str(path)]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    chunks = done.stdout.split(_SEPARATOR)
    return [chunk for chunk in chunks if " llvm." in chunk and len(chunk) < _LONGEST_CASE]


def imported(program: Path, options: str) -> bytes:
    compile_ = ["clang-22", "-S", "-emit-llvm", *options.split(), "-o", "-", str(program)]
    text = subprocess.check_output(compile_)
    return subprocess.run(_IMPORT, input=text, capture_output=True, check=True).stdout


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path, metavar="OUTPUT")
    parser.add_argument("folders", type=Path, nargs="+", metavar="FOLDER")
    given = parser.parse_args(arguments)
    for name in ("lowered", "imported"):
        (given.output / name).mkdir(parents=True, exist_ok=True)
    paths = [path for folder in given.folders for path in sorted(folder.rglob("*.mlir"))]
    for number, path in enumerate(paths):
        if cases := lowered_cases(path):
            target = given.output / "lowered" / f"{number}-{path.name}"
            target.write_text(_SEPARATOR.join(cases), encoding="utf-8")
    for program in sorted(_PROGRAMS.iterdir()):
        for options in _OPTIONS:
            name = f"{program.stem}{options.replace(' ', '')}.mlir"
            (given.output / "imported" / name).write_bytes(imported(program, options))


if __name__ == "__main__":
    main()
