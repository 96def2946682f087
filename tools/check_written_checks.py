"""Score `irtext update-checks` on lit tests, in a copy of their folder.

Each test loses its CHECK lines and gets new ones. It counts if its RUN lines succeed. Then:

  passes   The checks pass under each FileCheck, with those of the test's flags that both know.
  settles  Writing them again changes nothing.
  catches  Each FileCheck fails when two operands of an op are swapped, or an op is another.
  stays    After such a change, writing them again changes only the checks of that line.

The exit status is 1 if a test misses one of these.
"""

from __future__ import annotations

import argparse
import re
import shutil
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from attrs import evolve

from irtext.diagnostics import Error, Source
from irtext.lit.run_lines import read_run_lines
from irtext.update_checks import write_checks
from irtext.update_checks.outputs import LitOptions, Output, complaint_of, outputs_of

# Changes are made to the bare text, so that they do not depend on how irtext reads it.
_OP = re.compile(r'(?m)^ *(?:%[^=\n]*= )?"?([a-z_0-9]+\.[\w.]+|return|call)\b(.*)')
_SHARED_FLAGS = ("allow-empty", "enable-var-scope", "match-full-lines", "strict-whitespace")
_OPERAND = re.compile(r"%[\w$.-]+(?:#[0-9]+)?")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("folder", type=Path)
    add("--count", type=int, default=200, help="stop after this many tests (default: 200)")
    add("--seed", type=int, default=0, help="for the random choices (default: 0)")
    add("--path", action="append", default=[], help="a folder with the tests' tools")
    add("--filecheck", action="append", help="(default: FileCheck-22 and filecheck)")
    return parser.parse_args()


def without_checks(text: str) -> str:
    prefixes = "|".join(map(re.escape, read_run_lines(text).prefixes))
    return re.sub(rf"(?<![\w-])(?:{prefixes})(?:-[-A-Z0-9]+)?(?:\{{LITERAL\}})?:.*", "", text)


def changed_outputs(text: str, random: Random) -> Iterator[tuple[str, str]]:
    ops = list(_OP.finditer(text))
    for op in random.sample(ops, min(len(ops), 1)):
        name = random.choice([f"{op[1]}x", op[1][:-1] + "Z", f"my.{op[1].rpartition('.')[2]}"])
        yield "op", text[: op.start(1)] + name + text[op.end(1) :]
    random.shuffle(ops)
    for op in (each for each in ops if not each[2].rstrip().endswith("{")):  # those define names
        uses = {use[0]: use for use in _OPERAND.finditer(text, *op.span(2))}
        if len(uses) > 1 and not re.search(r'%[\w$.-]+:|"[^"]*%', op[2]):
            a, b = sorted(random.sample(list(uses.values()), 2), key=re.Match.start)
            middle = b[0] + text[a.end() : b.start()] + a[0]
            yield "operands", text[: a.start()] + middle + text[b.end() :]
            break


def trials(
    file: Path, outputs: list[Output], filechecks: list[str], random: Random
) -> Iterator[tuple[str, bool]]:
    def write(text: str, outputs: list[Output]) -> str:
        return write_checks(Source(text, str(file)), outputs)[0]

    def passes(program: str, output: Output) -> bool:
        flags = [f"--{each}" for each in _SHARED_FLAGS if output.call.has_flag(each)]
        prefixes = f"--check-prefixes={','.join(output.call.prefixes)}"
        call = evolve(output.call, words=(program, str(file), prefixes, *flags))
        return not complaint_of(program, evolve(output, call=call), str(file), file, 600)

    file.write_text(text := write(file.read_text(), outputs))
    for program in filechecks:
        yield f"passes {Path(program).name}", all(passes(program, each) for each in outputs)
    yield "settles", write(text, outputs) == text
    output = random.choice(outputs)
    for kind, changed in changed_outputs(output.text, random):
        wrong = evolve(output, text=changed)
        for program in filechecks:
            yield f"catches {kind} {Path(program).name}", not passes(program, wrong)
        if len(outputs) == 1:
            gone = Counter(text.splitlines()) - Counter(write(text, [wrong]).splitlines())
            yield f"stays {kind}", sum("-SAME:" not in line for line in gone.elements()) <= 1


def main() -> int:
    options = parse_arguments()
    names = options.filecheck or ["FileCheck-22", "filecheck"]
    filechecks = [shutil.which(each) or sys.exit(f"{each} is not on the PATH") for each in names]
    tried, passed, left_out = Counter[str](), Counter[str](), Counter[str]()
    with TemporaryDirectory() as scratch:
        copy = Path(shutil.copytree(options.folder, Path(scratch, "tests")))
        files = sorted(copy.rglob("*.mlir"))
        Random(options.seed).shuffle(files)
        for file in files:
            name, text = file.relative_to(copy), file.read_text(errors="replace")
            if tried["written"] == options.count or not read_run_lines(text).filechecks:
                continue
            file.chmod(0o644)
            file.write_text(without_checks(text))
            with TemporaryDirectory() as records:
                try:
                    found = outputs_of(str(file), LitOptions(path=(*options.path,)), Path(records))
                except Error:
                    found = []
                if not (outputs := [each for each in found if each.is_checked_by(str(file))]):
                    left_out["the RUN lines fail"] += 1
                    continue
                try:
                    random = Random(f"{options.seed} {name}")
                    results = [("written", True), *trials(file, outputs, filechecks, random)]
                except Error as error:
                    print(f"{name}: {error.diagnostics[0].message}")
                    results = [("written", False)]
            for trial, is_met in results:
                tried[trial] += 1
                passed[trial] += is_met
                if not is_met:
                    print(f"{name}: misses '{trial}'", flush=True)
    for trial in sorted(tried):
        print(f"{trial}: {passed[trial]} of {tried[trial]}")
    print(f"left out, since their RUN lines fail: {left_out.total()}")
    return int(not tried or passed != tried)


if __name__ == "__main__":
    sys.exit(main())
