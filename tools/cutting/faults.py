"""Runs `irtext reduce` on planted faults, on other compilers' dumps, and on faults of mlir-opt."""

from __future__ import annotations

import re
import resource
import shlex
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

import irtext
from irtext import ir
from irtext.analysis.extract.files import extract_from_file
from irtext.analysis.extract.selection import ByLine
from irtext.analysis.extract.structure import count_ops, is_implied, is_terminator
from irtext.programs import TimedOut, run_program
from irtext.syntax.files import read_source

Trials = Iterator[tuple[str, str | None]]
"""A line of figures for each trial, and what is wrong with it."""

_MOST_RUNS = 150
_MOST_OPS = {"one op": 8, "two neighbours": 12, "two ops with others between": 12}
_SECONDS_FOR_MLIR_REDUCE = 120

# Follows the names in the text, so that the judge shares no code with irtext.
_PLANTED = """
import re, sys
reached = set()
for line in sys.stdin:
    results, _, rest = line.partition(" = ")
    is_reached = reached.intersection(re.findall(r"%[\\w.]+", rest))
    if "func.func" in line:
        reached = set()
    if "fault.only" in line or ("fault.last" in line and is_reached):
        sys.exit("error: planted")
    if "fault.first" in line or is_reached:
        reached.update(re.findall(r"%[\\w.]+", results))
"""


class Figures(NamedTuple):
    ops: int
    size: int
    runs: int
    seconds: float
    """Of CPU time, with the command's."""

    def __str__(self) -> str:
        return f"{self.ops} ops, {self.size} bytes, {self.runs} runs, {self.seconds:.1f} s"


def _ops_in(file: Path) -> int:
    return count_ops(irtext.parse_file(file, allow_unknown=True, verify=False))


def _seconds() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def _reduced(file: Path, command: Sequence[str], *options: str) -> Figures:
    with TemporaryDirectory() as folder:
        output, began = Path(folder, file.name), _seconds()
        program = [str(Path(sys.executable).with_name("irtext")), "reduce", str(file), "-j1"]
        arguments = [*program, *options, "-o", str(output), "--", *command]
        log = run_program(arguments, seconds=None).stderr
        runs = int(re.findall(rb"Done after ([0-9]+)", log)[0])
        return Figures(_ops_in(output), output.stat().st_size, runs, _seconds() - began)


def planted(export: Path, count: int, seed: int) -> Trials:
    random = Random(seed)
    for kind in [*_MOST_OPS] * count:
        module = irtext.parse_file(export)
        ops = [op for op in module.walk() if op.results and not op.regions and not is_implied(op)]
        chain = [random.choice(ops)]
        for _ in range([*_MOST_OPS].index(kind) ** 3):
            users = [it for it in chain[-1].results[0].users() if it.results and not it.regions]
            chain += random.sample(users, len(users) > 0)
        marks = {"fault.first": chain[0], "fault.last": chain[-1]}
        for name, op in (marks if len(chain) > 1 else {"fault.only": chain[0]}).items():
            op.attributes[name] = ir.UnitAttr()
        with TemporaryDirectory() as folder:
            file = Path(folder, "planted.mlir")
            file.write_text(irtext.to_text(module, debug_info=True))
            found = _reduced(file, [sys.executable, "-S", "-c", _PLANTED])
        is_good = found.ops <= _MOST_OPS[kind] and found.runs <= _MOST_RUNS
        title = f"{kind} ({len(chain)}, {chain[0].name}) in {count_ops(module)} ops"
        yield f"{title}: {found}", None if is_good else "too large, or too many runs"


def dumps(files: Sequence[Path], python: Path, seed: int) -> Trials:
    """The fault is that the dump's own compiler accepts the text, and finds a certain op in it."""
    random = Random(seed)
    for file in files:
        ops = list(irtext.parse_file(file, allow_unknown=True).walk())
        inner = [op for op in ops if not (op.regions or is_terminator(op) or is_implied(op))]
        name = random.choice(sorted({op.name for op in inner if op.syntax and op.operands}))
        # A message quotes an op's name in the same way, so only the output may count.
        quiet = ["sh", "-c", 'exec "$@" 2>/dev/null', "sh", *_reader_of(file, python), "{}"]
        found, size = _reduced(file, quiet, f'--match="{name}"'), file.stat().st_size
        shrunk = 1 - found.size / size
        line = f"{file.name} for {name}: {len(ops)} ops, {size} bytes to {found}"
        line += f"; {1 - found.ops / len(ops):.0%} of ops, {shrunk:.0%} of bytes"
        yield line, None if shrunk >= 0.8 else "less than 80%"


def pieces_of_dumps(files: Sequence[Path], python: Path, count: int, seed: int) -> Trials:
    random = Random(seed)
    for file in random.choices(files, k=count):
        source = read_source(file)
        ops = irtext.parse_file(file, allow_unknown=True).walk()
        line = source.line_and_column(random.choice([op.offset for op in ops if op.parent]))[0]
        selector = ByLine(range(line, line + random.choice([1, 1, 5])))
        text, _ = extract_from_file(source, [selector], depth := random.choice([0, 0, 2]))
        with TemporaryDirectory() as folder:
            Path(folder, file.name).write_text(text)
            done = run_program([*_reader_of(file, python), f"{folder}/{file.name}"], check=False)
        fault = done.stderr.decode()[:300] if done.returncode else None
        yield f"{file.name} {selector} depth {depth}", fault


def _reader_of(file: Path, python: Path) -> list[str]:
    """A command that lists the ops of a dump, each in quotes."""
    if file.suffix == ".mlir":
        return [str(python.with_name("iree-opt")), "--mlir-print-op-generic"]
    return [str(python), "-P", str(Path(__file__).parents[1] / "unknown_syntax" / "triton_ops.py")]


_KERNEL = """
func.func @kernel(%x: f32, %a: {type}, %b: {type}) -> (f32, {type}) {{
{before}
{fault}
{after}
  return %v499, %result : f32, {type}
}}
"""
_SUM = """\
  %empty = tensor.empty() : {type}
  %result = linalg.add ins(%a, %b : {type}, {type}) outs(%empty : {type}) -> {type}"""
_ROUND_TRIP = """\
  %dense = sparse_tensor.convert %a : {type} to tensor<{shape}>
  %result = sparse_tensor.convert %dense : tensor<{shape}> to {type}"""
_BLOCKS = "i floordiv 2 : dense, j : compressed, i mod 2 : dense"
_CODEGEN = "--sparsifier=enable-runtime-library=false"
_REAL_FAULTS = {
    "index elements": (_ROUND_TRIP, "8x8xindex", "i : dense, j : compressed", "--sparsifier"),
    "a sum of blocks": (_SUM, "8x6xf64", _BLOCKS, _CODEGEN),
    "a conversion of blocks": (_ROUND_TRIP, "8x6xf64", _BLOCKS, _CODEGEN),
}


def _filler(random: Random, start: int, end: int) -> str:
    lines = []
    for at in range(start, end):
        lhs, rhs = (
            f"%v{each}" if each >= 0 else "%x" for each in (at - 1, random.randint(-1, at - 1))
        )
        name = random.choice(["addf", "subf", "mulf", "maximumf"])
        lines.append(f"  %v{at} = arith.{name} {lhs}, {rhs} : f32")
    return "\n".join(lines)


def _buried(fault: str, shape: str, levels: str, random: Random) -> str:
    """Half of the other ops are around the fault, and half in functions of their own."""
    type_ = f"tensor<{shape}, #sparse_tensor.encoding<{{map = (i, j) -> ({levels})}}>>"
    text = _KERNEL.format(
        type=type_,
        fault=fault.format(type=type_, shape=shape),
        before=_filler(random, 0, 250),
        after=_filler(random, 250, 500),
    )
    body = "(%x: f32) -> f32 {{\n{}\n  return %v47 : f32\n}}\n"
    others = [f"func.func @f{at}{body.format(_filler(random, 0, 48))}" for at in range(10)]
    return "".join([*others[:6], text, *others[6:]])


def real_faults(seed: int) -> Trials:
    for title, (fault, shape, levels, flag) in _REAL_FAULTS.items():
        with TemporaryDirectory() as folder:
            file, command = Path(folder, "buried.mlir"), ["mlir-opt-22", flag]
            file.write_text(_buried(fault, shape, levels, Random(seed)))
            run_program([command[0], str(file)])  # it is valid, so the pass is what fails
            ours = _reduced(file, ["env", "LLVM_DISABLE_SYMBOLIZATION=1", *command, "{}"])
            line = f"{title}: {_ops_in(file)} ops to {ours}; mlir-reduce: {_theirs(file, command)}"
        yield line, None if ours.ops <= 12 else "not found again"


def _theirs(file: Path, command: list[str]) -> Figures | str:
    """Its script asks for the same status and message. mlir-reduce takes 1 for "it still fails"."""
    done = run_program([*command, str(file)], check=False)
    message = re.search(rb"error: ([^\n%]*)", done.stderr)
    script, output, count = (file.with_name(it) for it in ("test.sh", "out.mlir", "count"))
    status = done.returncode if done.returncode > 0 else 128 - done.returncode
    script.write_text(
        f"#!/bin/sh\necho >> {count}\nexport LLVM_DISABLE_SYMBOLIZATION=1\n"
        f'said=$({shlex.join(command)} "$1" 2>&1 >/dev/null)\n[ $? = {status} ] || exit 0\n'
        f'case "$said" in *{shlex.quote(message[1].decode() if message else "")}*) exit 1;; esac\n'
    )
    script.chmod(0o700)
    count.touch()
    began, tree = _seconds(), f"--reduction-tree=traversal-mode=0 test={script}"
    try:
        arguments = ["mlir-reduce-22", str(file), tree, "-o", str(output)]
        done = run_program(arguments, seconds=_SECONDS_FOR_MLIR_REDUCE, check=False)
    except TimedOut:
        return f"no result in {_SECONDS_FOR_MLIR_REDUCE} s and {count.stat().st_size} runs"
    if done.returncode:
        return f"status {done.returncode} after {count.stat().st_size} runs"
    return Figures(_ops_in(output), output.stat().st_size, count.stat().st_size, _seconds() - began)
