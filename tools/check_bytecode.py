"""Score irtext's bytecode against mlir-opt 22 on a corpus.

Each case in scope is written as bytecode by --writer. irtext must print that as mlir-opt 22 does,
in custom form and in generic form with locations, or refuse it. Where mlir-opt 22 cannot be
trusted with another release's bytecode, the expected text is what it prints for the case itself.

With --write, irtext writes each case, and mlir-opt 22 must read it as the module of the case.
The exit status is 1 after a wrong module or a traceback, or if too few are identical.
"""

from __future__ import annotations

import argparse
import re
import subprocess
import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

from irtext import Error, parse, to_bytecode, to_text
from irtext.api import read_module
from irtext.cli.files.output import encode
from irtext.core.context.registry import dialect_names
from irtext.core.tree.operations import Operation
from irtext.syntax.binary_files import MAGIC, Bytecode
from irtext.syntax.printing.printer import print_operation
from irtext.syntax.recursion import room_to_nest
from scoring.cache import Cache
from scoring.corpus import Case, find_cases, place, read_chunks
from scoring.outcomes import Outcome, first_difference, percent, show_failures
from scoring.reference import OptProgram
from scoring.scope import Scope

REFERENCE = "mlir-opt-22"
_MARKER = b"// -----"
_BATCH_SIZE = 50
_LOCATED = ("--mlir-print-op-generic", "--mlir-print-debuginfo")


def run_each(program: str, inputs: Sequence[bytes], *flags: str) -> list[bytes]:
    """What the program writes for each input, or nothing. A process takes many texts at once."""
    if len(inputs) > _BATCH_SIZE:
        batches = (inputs[at : at + _BATCH_SIZE] for at in range(0, len(inputs), _BATCH_SIZE))
        return [output for batch in batches for output in run_each(program, batch, *flags)]
    command = [program, "--allow-unregistered-dialect", "--mlir-disable-threading", *flags]
    if len(inputs) < 2 or inputs[0].startswith(MAGIC):  # it cannot split bytecode
        runs = [subprocess.run(command, input=each, capture_output=True) for each in inputs]
        return [b"" if done.returncode else done.stdout for done in runs]
    joined = _MARKER.join(inputs)
    done = subprocess.run([*command, "--split-input-file"], input=joined, capture_output=True)
    before = b"\n?" if "--emit-bytecode" in flags else b""  # LLVM 16 and 17 put one there
    outputs = re.split(before + _MARKER + b"\n", done.stdout)
    if done.returncode in (0, 1) and len(outputs) == len(inputs):
        return outputs
    half = len(inputs) // 2
    return run_each(program, inputs[:half], *flags) + run_each(program, inputs[half:], *flags)


def decoded(outputs: Sequence[bytes]) -> list[str]:
    return [each.decode("utf-8", "surrogateescape") for each in outputs]


@room_to_nest()
def judge(case: Case, data: bytes, **expected: str) -> Outcome:
    """`expected` has a text for each of the forms `custom`, `generic` and `located` that counts."""
    try:
        module = read_module(Bytecode("case", data, 0, len(data)), allow_unregistered=True)
    except Error as error:
        return Outcome(place(case.chunk), "apart", error.diagnostics[0].message)
    for form, text in expected.items():
        ours = print_operation(module, generic=form != "custom", debug_info=form == "located")
        if difference := first_difference(text, ours):
            return Outcome(place(case.chunk), "failed", f"the {form} form differs{difference}")
    return Outcome(place(case.chunk), "passed")


def check_reading(cases: Sequence[Case], writer: str, flags: Sequence[str]) -> Iterator[Outcome]:
    """mlir-opt takes a process for each bytecode file. So it is asked about one only where irtext
    prints something else than mlir-opt does for the case's text.
    """
    texts = [b"\n" + encode(case.chunk.text) for case in cases]
    written = run_each(writer, texts, "--emit-bytecode", *flags)
    located = decoded(run_each(REFERENCE, texts, *_LOCATED))
    for case, data, text in zip(cases, written, located, strict=True):
        if not data.startswith(MAGIC):
            continue
        if writer != REFERENCE:
            yield judge(case, data, custom=case.custom)
        elif (outcome := judge(case, data, custom=case.custom, located=text)).kind == "passed":
            yield outcome
        else:
            custom, text = (decoded(run_each(REFERENCE, [data], *it))[0] for it in ((), _LOCATED))
            if custom:
                yield judge(case, data, custom=custom, located=text)


def check_writing(cases: Sequence[Case]) -> Iterator[Outcome]:
    """Many cases go into one file, each in a module. If that fails, each half is tried alone."""
    if len(cases) <= _BATCH_SIZE:
        outcome = _write_and_read(cases)
        if outcome.kind == "passed" or len(cases) == 1:
            yield from [outcome] * len(cases)
            return
    yield from check_writing(cases[: len(cases) // 2])
    yield from check_writing(cases[len(cases) // 2 :])


def _write_and_read(cases: Sequence[Case]) -> Outcome:
    first, modules = cases[0], [parse(case.chunk.text, allow_unregistered=True) for case in cases]
    whole = modules[0] if len(cases) == 1 else _module_of(map(_module_of, zip(modules)))
    try:
        data = to_bytecode(whole)
    except Error as error:
        return Outcome(place(first.chunk), "apart", error.diagnostics[0].message)
    expected = first.generic if len(cases) == 1 else to_text(whole, generic=True)
    (text,) = decoded(run_each(REFERENCE, [data], "--mlir-print-op-generic"))
    if difference := first_difference(expected, text):
        return Outcome(place(first.chunk), "failed", f"mlir-opt reads another module{difference}")
    outcome = judge(first, data, generic=expected)
    return outcome._replace(kind="failed") if outcome.detail else outcome


def _module_of(ops: Iterable[Operation]) -> Operation:
    module = parse("module {}")
    for op in ops:
        module.body.append(op)
    return module


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("paths", nargs="+", type=Path, metavar="PATH")
    add("--writer", default=REFERENCE, metavar="PROGRAM", help=f"(default: {REFERENCE})")
    add("--version", type=int, metavar="N", help="have the writer use this version of the format")
    add("--write", action="store_true", help="check what irtext writes")
    add("--every", type=int, default=1, metavar="N", help="take only each Nth chunk")
    add("--min-identical", type=float, default=99, metavar="PERCENT")
    add("--show", type=int, default=10, metavar="N", help="so many refusals and differences")
    options = parser.parse_args()
    reference = OptProgram(REFERENCE, Cache())
    scope = Scope(reference.dialects - set(dialect_names()))
    cases = find_cases(read_chunks(options.paths)[:: options.every], reference, scope)
    flags = [] if options.version is None else [f"--emit-bytecode-version={options.version}"]
    check = partial(check_reading, writer=options.writer, flags=flags)
    outcomes = list(check_writing(cases) if options.write else check(cases))
    same, refused, wrong = (
        [each for each in outcomes if each.kind == kind] for kind in ("passed", "apart", "failed")
    )
    show_failures(refused, options.show)
    show_failures(wrong, options.show)
    score = percent(len(same), len(outcomes))
    print(
        f"{len(cases)} cases, {len(outcomes)} with bytecode: {len(same)} identical ({score:.2f}%), "
        f"{len(refused)} refused, {len(wrong)} different"
    )
    return int(bool(wrong) or score < options.min_identical)


if __name__ == "__main__":
    sys.exit(main())
