"""Make old tests, upgrade them, and ask FileCheck whether they pass with mlir-opt 22.

Each chunk that an old mlir-opt accepts gets CHECK lines for what that one prints, in three styles.
A test counts if it passes with the old release and fails with 22. No file is changed.
"""

from __future__ import annotations

import argparse
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from irtext.diagnostics import Source
from irtext.upgrade import upgrade
from scoring.corpus import place, read_chunks

_VALUE = r"%[\w-]++"
_DEFINITION = r"(?::\d+)?(?:, %[\w-]+(?::\d+)?)*(?:\)? = |\) in )|: "


def _escaped(line: str) -> str:
    line = re.sub(r"\{\{+", lambda found: "{{" + r"\{" * len(found[0]) + "}}", line)
    return re.sub(r"\[\[+", lambda found: "{{" + r"\[" * len(found[0]) + "}}", line)


def _captured(printed: str) -> Iterator[str]:
    names: dict[str, str] = {}
    numbers = iter(range(sys.maxsize))

    def capture(found: re.Match[str]) -> str:
        name = found[0]
        if name not in names or re.compile(_DEFINITION).match(found.string, found.end()):
            names[name] = f"{'VAL_' if name[0] == '%' else '$ATTR_'}{next(numbers)}"
            return f"{name[0]}[[{names[name]}:[-a-zA-Z0-9_]+]]"
        return f"{name[0]}[[{names[name]}]]"

    aliases = "".join(rf"|{name}\b(?![.<])" for name in re.findall(r"(?m)^(#\w+) =", printed))
    for line in filter(str.strip, printed.splitlines()):
        yield re.sub(_VALUE + aliases, capture, _escaped(line.strip()))


def generated(printed: str) -> Iterator[str]:
    """Every line with captures, and a function's arguments on lines of their own."""
    for line in _captured(printed):
        if re.match(r"(?:func\.)?func ", line):
            label, *arguments = re.split(r"(?=[%#]\[\[)", line)
            yield f"CHECK-LABEL: {label}"
            yield from (f"CHECK-SAME: {each}" for each in arguments)
        else:
            yield f"CHECK: {line}"


def pasted(printed: str) -> Iterator[str]:
    """Every line as it is."""
    for number, line in enumerate(filter(str.strip, printed.splitlines())):
        yield f"CHECK{'-NEXT' * bool(number)}: {_escaped(line.strip())}"


def excerpted(printed: str) -> Iterator[str]:
    """Some lines, without names. Some of those lack their types, or are only the op's name."""
    choose = random.Random(printed)
    for line in filter(str.strip, printed.splitlines()):
        line = re.sub(_VALUE, "%{{.*}}", _escaped(line.strip()))
        if label := re.match(r"(?:func\.)?func [^(]*", line):
            yield f"CHECK-LABEL: {label[0]}"
        elif (name := re.match(r'(?:%\S+ = )?("?\w+\.[\w.]+"?)', line)) and choose.random() < 0.5:
            yield f"CHECK: {choose.choice([line, line, line.partition(' : ')[0], name[1]])}"


STYLES: list[Callable[[str], Iterator[str]]] = [generated, pasted, excerpted]


def _printed(program: str, flags: Sequence[str], text: str) -> str:
    command = [program, "--allow-unregistered-dialect", *flags]
    run = subprocess.run(command, input=text, capture_output=True, text=True, timeout=60)
    return "" if run.returncode else run.stdout


def _failure(test: str, printed: str) -> str:
    """FileCheck's first complaint, if it has one."""
    with tempfile.NamedTemporaryFile("w", suffix=".mlir", encoding="utf-8") as file:
        file.write(test)
        file.flush()
        command = ["FileCheck-22", "--dump-input=never", file.name]
        run = subprocess.run(command, input=printed, capture_output=True, text=True)
    return run.stderr.removeprefix(file.name) if run.returncode else ""


def outcomes(chunk: Source, old_opt: str, flags: Sequence[str]) -> Iterator[tuple[str, str, str]]:
    """For each test that counts: its style, how it fares after the upgrade, and why."""
    code = re.sub(r"(?m)//.*(?:RUN:|CHECK|expected-).*", "", chunk.text)
    old = _printed(old_opt, flags, code)
    new = old and _printed("mlir-opt-22", flags, upgrade(Source(code)).text)
    if not new:
        return
    is_current = bool(_printed("mlir-opt-22", flags, code))
    run_line = f"// RUN: mlir-opt {' '.join(flags)} %s | FileCheck %s\n"
    for style in STYLES:
        test = run_line + "".join(f"// {line}\n" for line in style(old)) + code
        if _failure(test, old):
            continue
        was_stale = bool(_failure(test, new))
        result = upgrade(Source(test))
        errors = [each.message for each in result.remarks if each.severity == "error"]
        if not was_stale and result.text == test and is_current:
            continue
        failure = _failure(result.text, new)
        if upgrade(Source(result.text)).text != result.text:
            yield style.__name__, "unsettled", ""
        if was_stale or failure:
            outcome = "passed" if not failure else "listed" if errors else "not listed"
            yield style.__name__, outcome, errors[0] if errors else failure


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("paths", nargs="+", type=Path, metavar="FOLDER-or-FILE")
    add("--old", metavar="PROGRAM", help="by default mlir-opt-N, for a file in a folder llvm-N")
    add("--flag", action="append", default=[], help="a flag for both, such as --flag=--cse")
    add("--count", type=int, help="take only so many chunks, at random")
    add("--min-passed", type=float, default=0, metavar="PERCENT")
    add("--max-unlisted", type=float, default=100, metavar="PERCENT")
    options = parser.parse_args(arguments)
    chunks = read_chunks(options.paths)
    if options.count:
        chunks = random.Random(1).sample(chunks, min(options.count, len(chunks)))
    counts: Counter[str] = Counter()
    for chunk in chunks:
        old_opt = options.old or "mlir-opt-" + re.findall(r"llvm-(\d+)", chunk.name)[-1]
        for style, outcome, reason in outcomes(chunk, old_opt, options.flag):
            counts[outcome] += 1
            if outcome != "passed":
                lines = (each[:240] for each in reason.splitlines() if "~~" not in each)
                print(f"{place(chunk)}: {style}: {outcome}:", *[*lines][:8], sep="\n  ")
    total = max(counts.total() - counts["unsettled"], 1)
    passed, unlisted = (100 * counts[each] / total for each in ("passed", "not listed"))
    print(f"{dict(counts)}: {passed:.1f}% pass, {unlisted:.1f}% fail without being listed")
    is_good = passed >= options.min_passed and unlisted <= options.max_unlisted
    return 0 if is_good and counts and not counts["unsettled"] else 1


if __name__ == "__main__":
    sys.exit(main())
