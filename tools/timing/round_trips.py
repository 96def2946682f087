"""The benchmark's rows, and the ratios that each must reach."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple

from irtext.syntax.files import read_text
from scoring.programs import find_torch_mlir_opt
from timing import exports, inputs
from timing.kernels import small_kernel
from timing.measure import Cost

THE_FILE = "the file"
REFERENCE = "the reference"


class Target(NamedTuple):
    """A bound on irtext's cost as a multiple of another's: a peer's, its own at scale 1, or, for
    memory, the size of the file.
    """

    peer: str
    limit: float | None
    memory: bool = False

    def judge(self, costs: Mapping[str, Cost]) -> tuple[str, bool]:
        """The ratio in words, and whether it is within the limit."""
        if self.peer not in costs:
            return f"{self.peer}: not measured", self.limit is None
        ours, theirs = (costs[name][self.memory] for name in ("irtext", self.peer))
        ratio, what = ours / theirs, "memory" if self.memory else "time"
        what = "size" if self.peer == THE_FILE else what
        if self.peer == "xDSL":
            words, bound = (
                f"{1 / ratio:.1f}x as fast as xDSL",
                f"at least {1 / (self.limit or 1):g}",
            )
        else:
            words, bound = f"{ratio:.2f}x {self.peer}'s {what}", f"at most {self.limit}"
        if self.limit is None:
            return words, True
        holds = ratio <= self.limit
        return f"{words} ({bound}: {'holds' if holds else '**missed**'})", holds


class Row(NamedTuple):
    name: str
    title: str
    text: Callable[[int], str]
    targets: tuple[Target, ...]
    flags: tuple[str, ...] = ()
    scales: bool = True
    reference: str = inputs.MLIR_OPT


GROWTH = (Target("the usual size", 12), Target("the usual size", 12, memory=True))
ANY_INPUT = ("--split-input-file", "--allow-unregistered-dialect")
MAIN_ROWS = (
    *("custom", "generic", "corpus", "llvm", "locations", "jax"),
    *("encodings", "model", "weights", "startup"),
)

_WITH_LOCATIONS = ("--mlir-print-debuginfo",)
_NEAR_THE_FILE = Target(THE_FILE, 2, memory=True)


def generated_rows(corpus: Path | None, *, is_compiled: bool = False) -> Iterator[Row]:
    def times(pure: float | None, compiled: float | None = None) -> tuple[Target]:
        return (Target(REFERENCE, compiled if compiled and is_compiled else pure),)

    kernels = (*times(4, 3), Target(REFERENCE, 1, memory=True), Target("xDSL", 1 / 10))
    for name, title, text in (
        ("custom", "no two kernels alike, custom form", inputs.custom_kernels),
        ("generic", "no two kernels alike, generic form", inputs.generic_kernels),
        ("repeated", "repeated kernels, custom form", inputs.repeated_kernels),
        ("repeated-generic", "repeated kernels, generic form", inputs.repeated_generic_kernels),
    ):
        yield Row(name, f"25,000 ops, {title}", text, kernels)
    yield Row(
        "generic-out",
        "25,000 ops, generic form in and out",
        inputs.generic_kernels,
        (*times(None), Target("xDSL", 1 / 8)),
        ("--mlir-print-op-generic",),
        scales=False,
    )
    if corpus:
        joined = partial(inputs.cases_as_one_module, corpus)
        yield Row("corpus", "real cases joined into one module", joined, times(4, 2.5), ANY_INPUT)
        # mlir-opt slows down with each further chunk, and cannot check ten times as many in time.
        chunks = partial(inputs.cases_as_chunks, corpus)
        title = "real cases as chunks of one file"
        yield Row("corpus-chunks", title, chunks, times(5), ANY_INPUT, scales=False)
    title = "25,000 ops of the sparsifier's `llvm` output"
    yield Row("llvm", title, exports.sparsifier_output, times(4.5, 3))
    title = "25,000 ops with locations, printed with them"
    yield Row("locations", title, inputs.located_kernels, times(5.5, 3.5), _WITH_LOCATIONS)
    yield Row(
        "jax",
        "a JAX export of 25,000 ops with locations, against torch-mlir-opt",
        exports.jax_export,
        times(5.5, 3.5),
        _WITH_LOCATIONS,
        reference=find_torch_mlir_opt() or "torch-mlir-opt",
    )
    yield Row("encodings", "10,000 distinct encodings", inputs.sparse_encodings, times(9, 6))
    yield Row(
        "model",
        "a model with 200 MB of resources",
        lambda _: exports.model_with_resources(200),
        (*times(1.5), _NEAR_THE_FILE),
        scales=False,  # `growth` has it against a tenth
    )
    yield Row("hex", "a 50 MB hex constant", inputs.hex_constant, (*times(3), _NEAR_THE_FILE))
    yield Row("decimal", "300,000 f32 in decimal", inputs.decimal_constant, times(1))
    targets = (*times(3), Target("xDSL", 2 / 3))
    yield Row("startup", "a 20-line kernel", lambda _: small_kernel(), targets, scales=False)


def file_row(path: Path) -> Row:
    targets = (Target("xDSL", None), Target(REFERENCE, None), Target(REFERENCE, None, True))
    return Row(path.stem, str(path), lambda _: read_text(path), targets, ANY_INPUT, scales=False)
