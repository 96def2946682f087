"""The texts to time. Each takes a scale: 1 for the usual size, 10 for ten times that."""

from __future__ import annotations

import re
import subprocess
import sys
from functools import cache
from itertools import islice, permutations, product
from pathlib import Path
from random import Random

from irtext.core.context.registry import dialect_names
from irtext.syntax.files import SPLIT_MARKER
from scoring.cache import Cache
from scoring.corpus import Case, find_cases, read_chunks
from scoring.in_process import run_irtext
from scoring.reference import OptProgram
from scoring.scope import Scope
from timing.kernels import kernels

MLIR_OPT = "mlir-opt-22"

_ALIAS_DEFINITION = re.compile(r"^([#!][\w$]+) = ", re.MULTILINE)
_ALIAS_USE = re.compile(r"[#!][\w$]++(?![.<])")
_STRUCT_NAME = re.compile(r'\bstruct<"')
_FILE_WIDE = re.compile(r"dense_resource|distinct\[|\{-#")


def custom_kernels(scale: int) -> str:
    return "".join(kernels(25_000 * scale))


def generic_kernels(scale: int) -> str:
    return _reprinted(custom_kernels(scale), "--mlir-print-op-generic")


def repeated_kernels(scale: int) -> str:
    """About twenty kernels, over and over under new names, as the layers of a model are."""
    few = "".join(kernels(300))
    return "".join(re.sub(r"@\w+", rf"\g<0>_{copy}", few) for copy in range(83 * scale))


def repeated_generic_kernels(scale: int) -> str:
    return _reprinted(repeated_kernels(scale), "--mlir-print-op-generic")


def located_kernels(scale: int) -> str:
    """Every op and argument has a location, as front ends leave them: some named or inlined."""
    random = Random(0)

    def vary(found: re.Match[str]) -> str:
        line, column = found[1], found[2]
        place = f'"models/block_{int(line) // 900}.py":{int(line) % 900 + 1}:{column}'
        caller = f'"train.py":{random.randrange(1, 200)}:4'
        forms = (
            place,
            f'"layer_{random.randrange(400)}"({place})',
            f"callsite({place} at {caller})",
        )
        return random.choices(forms, (7, 2, 1))[0]

    plain = _reprinted(custom_kernels(scale), "--mlir-print-debuginfo")
    return _reprinted(re.sub(r'"<stdin>":(\d+):(\d+)', vary, plain), "--mlir-print-debuginfo")


def _reprinted(text: str, flag: str) -> str:
    return subprocess.check_output([MLIR_OPT, flag], input=text, text=True)


def decimal_constant(scale: int) -> str:
    random = Random(0)
    rows = (", ".join(f"{random.gauss():.6e}" for _ in range(500)) for _ in range(600 * scale))
    return _constant(f"[[{'], ['.join(rows)}]]", f"tensor<{600 * scale}x500xf32>")


def hex_constant(scale: int) -> str:
    random = Random(0)
    digits = "".join(random.randbytes(25_000_000).hex().upper() for _ in range(scale))
    return _constant(f'"0x{digits}"', f"tensor<{6250 * scale}x1000xf32>")


def _constant(literal: str, tensor: str) -> str:
    return (
        f"func.func @weights() -> {tensor} {{\n"
        f"  %0 = arith.constant dense<{literal}> : {tensor}\n"
        f"  return %0 : {tensor}\n}}\n"
    )


def sparse_encodings(scale: int) -> str:
    """Distinct encodings of rank 2 to 4, each used by one function."""
    formats = ("dense", "compressed", "loose_compressed", "compressed(nonordered)")
    widths = (0, 8, 16, 32, 64)
    choices = [
        choice
        for dimensions in ("ij", "ijk", "ijkl")
        for choice in product(
            permutations(dimensions), product(formats, repeat=len(dimensions)), widths, widths
        )
    ]
    Random(0).shuffle(choices)
    lines = []
    for number, (order, levels, positions, coordinates) in enumerate(
        islice(choices, 10_000 * scale)
    ):
        specifiers = ", ".join(map(" : ".join, zip(order, levels, strict=True)))
        lines += [
            f"#e{number} = #sparse_tensor.encoding<{{ map = ({', '.join(sorted(order))}) -> "
            f"({specifiers}), posWidth = {positions}, crdWidth = {coordinates} }}>",
            f"func.func private @f{number}(tensor<{'?x' * len(order)}f32, #e{number}>)",
        ]
    return "\n".join(lines) + "\n"


def cases_as_chunks(folder: Path, scale: int) -> str:
    """The cases as they are written. mlir-opt pays a high price for each chunk."""
    return f"\n{SPLIT_MARKER}\n".join([case.chunk.text for case in _real_cases(folder)] * scale)


def cases_as_one_module(folder: Path, scale: int) -> str:
    """Each case in a module of its own, with its aliases renamed and moved in front of it."""
    # Resources and distinct ids belong to a whole file, so they would clash.
    texts = [case.custom for case in _real_cases(folder) if not _FILE_WIDE.search(case.custom)]
    # mlir-opt prints a few cases in a form that it cannot read.
    answers = OptProgram(MLIR_OPT, Cache()).answers(texts)
    texts = [text for text, answer in zip(texts, answers, strict=True) if answer.text == text]
    return "".join(_nested(text, number) for number, text in enumerate(texts * scale))


def _nested(text: str, number: int) -> str:
    defined = set(_ALIAS_DEFINITION.findall(text))
    text = _ALIAS_USE.sub(lambda use: f"{use[0]}_{number}" if use[0] in defined else use[0], text)
    text = _STRUCT_NAME.sub(rf"\g<0>case{number}.", text)  # a name has one body in a file
    *aliases, module = text.split("\n", len(defined))
    is_unnamed = module.startswith("module {")  # two modules of one name would clash
    return "\n".join([*aliases, module if is_unnamed else f"module {{\n{module}}}\n"])


@cache
def _real_cases(folder: Path) -> list[Case]:
    """The cases in scope, less any that irtext prints differently."""
    reference = OptProgram(MLIR_OPT, Cache())
    scope = Scope(reference.dialects - set(dialect_names()))
    cases = find_cases(read_chunks([folder]), reference, scope)
    alike = [case for case in cases if run_irtext(case.chunk.text).text == case.custom]
    print(f"(using {len(alike)} of the {len(cases)} cases in scope)", file=sys.stderr)
    return alike
