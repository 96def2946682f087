"""The rows that time irtext-opt, its reference and xdsl-opt as whole processes on one text."""

from __future__ import annotations

import filecmp
import shutil
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from irtext.cli.files.output import encode, write_atomically
from irtext.diagnostics import Error
from irtext.syntax.files import read_text
from scoring.programs import find_torch_mlir_opt
from timing import exports, inputs
from timing.kernels import small_kernel
from timing.measure import IRTEXT_OPT, Cost, measure
from timing.table import GROWTH, REFERENCE, TENFOLD, THE_FILE, Line, Run, Target

_XDSL_FLAGS = {"--mlir-print-op-generic": "--print-op-generic"}


class RoundTrip(NamedTuple):
    name: str
    title: str
    text: Callable[[int], str]
    targets: tuple[Target, ...]
    flags: tuple[str, ...] = ()
    scales: bool = True
    reference: str = inputs.MLIR_OPT

    def lines(self, run: Run) -> Iterator[Line]:
        ours, peers = self._costs(1, run)
        verdicts = [target.judge(ours, peers.get(target.peer)) for target in self.targets]
        yield Line(self.title, ours, peers[REFERENCE], verdicts)
        if self.scales and run.tenfold:
            larger, _ = self._costs(10, run._replace(repeat=1))
            yield Line.judged(TENFOLD, larger, ours, *GROWTH)

    def _costs(self, scale: int, run: Run) -> tuple[Cost, dict[str, Cost]]:
        if not shutil.which(self.reference):
            raise Error(f"{self.reference} is not on the PATH")
        source = run.folder / f"{self.name}-{scale}.mlir"
        write_atomically(source, encode(self.text(scale)))
        own, other = source.with_suffix(".irtext.out"), source.with_suffix(".peer.out")
        ours, theirs = run.best(
            partial(measure, [IRTEXT_OPT, *self.flags, str(source), "-o", str(own)]),
            partial(measure, [self.reference, *self.flags, str(source), "-o", str(other)]),
        )
        if not filecmp.cmp(own, other, shallow=False):
            raise Error(f"irtext's output differs from {self.reference}'s")
        peers = {REFERENCE: theirs, THE_FILE: Cost(0, source.stat().st_size / 1e6)}
        wants_xdsl = scale == 1 and any(target.peer == "xDSL" for target in self.targets)
        if wants_xdsl and shutil.which(run.xdsl_opt):
            flags = [_XDSL_FLAGS.get(flag, flag) for flag in self.flags]
            try:
                peers["xDSL"] = measure([run.xdsl_opt, *flags, str(source), "-o", str(other)])
            except Error as error:
                print(error, file=sys.stderr)
        return ours, peers


ANY_INPUT = ("--split-input-file", "--allow-unregistered-dialect")
MAIN_ROWS = (
    *("custom", "generic", "corpus", "llvm", "locations", "jax"),
    *("encodings", "model", "weights", "startup"),
)

_WITH_LOCATIONS = ("--mlir-print-debuginfo",)
_NEAR_THE_FILE = Target(THE_FILE, 2, memory=True)


def generated(corpus: Path | None, *, is_compiled: bool = False) -> Iterator[RoundTrip]:
    def times(pure: float | None, compiled: float | None = None) -> tuple[Target]:
        return (Target(REFERENCE, compiled if compiled and is_compiled else pure),)

    kernels = (*times(4, 3), Target(REFERENCE, 1, memory=True), Target("xDSL", 1 / 10))
    for name, title, text in (
        ("custom", "no two kernels alike, custom form", inputs.custom_kernels),
        ("generic", "no two kernels alike, generic form", inputs.generic_kernels),
        ("repeated", "repeated kernels, custom form", inputs.repeated_kernels),
        ("repeated-generic", "repeated kernels, generic form", inputs.repeated_generic_kernels),
    ):
        yield RoundTrip(name, f"25,000 ops, {title}", text, kernels)
    yield RoundTrip(
        "generic-out",
        "25,000 ops, generic form in and out",
        inputs.generic_kernels,
        (*times(None), Target("xDSL", 1 / 8)),
        ("--mlir-print-op-generic",),
        scales=False,
    )
    if corpus:
        joined = partial(inputs.cases_as_one_module, corpus)
        yield RoundTrip(
            "corpus", "real cases joined into one module", joined, times(4, 2.5), ANY_INPUT
        )
        # mlir-opt slows down with each further chunk, and cannot check ten times as many in time.
        chunks = partial(inputs.cases_as_chunks, corpus)
        title = "real cases as chunks of one file"
        yield RoundTrip("corpus-chunks", title, chunks, times(5), ANY_INPUT, scales=False)
    title = "25,000 ops of the sparsifier's `llvm` output"
    yield RoundTrip("llvm", title, exports.sparsifier_output, times(4.5, 3))
    title = "25,000 ops with locations, printed with them"
    yield RoundTrip("locations", title, inputs.located_kernels, times(5.5, 3.5), _WITH_LOCATIONS)
    yield RoundTrip(
        "jax",
        "a JAX export of 25,000 ops with locations, against torch-mlir-opt",
        exports.jax_export,
        times(5.5, 3.5),
        _WITH_LOCATIONS,
        reference=find_torch_mlir_opt() or "torch-mlir-opt",
    )
    yield RoundTrip("encodings", "10,000 distinct encodings", inputs.sparse_encodings, times(9, 6))
    yield RoundTrip(
        "model",
        "a model with 200 MB of resources",
        lambda _: exports.model_with_resources(200),
        (*times(1.5), _NEAR_THE_FILE),
        scales=False,  # `growth` has it against a tenth
    )
    yield RoundTrip("hex", "a 50 MB hex constant", inputs.hex_constant, (*times(3), _NEAR_THE_FILE))
    yield RoundTrip("decimal", "300,000 f32 in decimal", inputs.decimal_constant, times(1))
    targets = (*times(3), Target("xDSL", 2 / 3))
    yield RoundTrip("startup", "a 20-line kernel", lambda _: small_kernel(), targets, scales=False)


def of_file(path: Path) -> RoundTrip:
    targets = (Target("xDSL", None), Target(REFERENCE, None), Target(REFERENCE, None, True))
    return RoundTrip(
        path.stem, str(path), lambda _: read_text(path), targets, ANY_INPUT, scales=False
    )
