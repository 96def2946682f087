"""The benchmark's rows, and the ratios that each must reach."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple

from irtext.syntax.files import read_text
from timing import inputs
from timing.kernels import small_kernel
from timing.measure import Cost


class Target(NamedTuple):
    """A bound on irtext's cost as a multiple of another's: a peer's, or its own at scale 1."""

    peer: str
    limit: float | None
    memory: bool = False

    def judge(self, costs: Mapping[str, Cost]) -> tuple[str, bool]:
        """The ratio in words, and whether it is within the limit."""
        if self.peer not in costs:
            return f"{self.peer}: not measured", self.limit is None
        ours, theirs = (costs[name][self.memory] for name in ("irtext", self.peer))
        ratio, what = ours / theirs, "memory" if self.memory else "time"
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


GROWTH = (Target("the usual size", 12), Target("the usual size", 12, memory=True))
_KERNELS = (Target("xDSL", 1 / 10), Target("mlir-opt", 4), Target("mlir-opt", 1, memory=True))
ANY_INPUT = ("--split-input-file", "--allow-unregistered-dialect")


def generated_rows(corpus: Path | None) -> Iterator[Row]:
    for name, title, text in (
        ("custom", "no two kernels alike, custom form", inputs.custom_kernels),
        ("generic", "no two kernels alike, generic form", inputs.generic_kernels),
        ("repeated", "repeated kernels, custom form", inputs.repeated_kernels),
        ("repeated-generic", "repeated kernels, generic form", inputs.repeated_generic_kernels),
    ):
        yield Row(name, f"25,000 ops, {title}", text, _KERNELS)
    yield Row(
        "generic-out",
        "25,000 ops, generic form in and out",
        inputs.generic_kernels,
        (Target("xDSL", 1 / 8), Target("mlir-opt", None)),
        ("--mlir-print-op-generic",),
        scales=False,
    )
    if corpus:
        real = (Target("mlir-opt", 5),)
        joined = partial(inputs.cases_as_one_module, corpus)
        yield Row("corpus", "real cases joined into one module", joined, real, ANY_INPUT)
        # mlir-opt slows down with each further chunk, and cannot check ten times as many in time.
        chunks = partial(inputs.cases_as_chunks, corpus)
        title = "real cases as chunks of one file"
        yield Row("corpus-chunks", title, chunks, real, ANY_INPUT, scales=False)
    yield Row(
        "decimal", "300,000 f32 in decimal", inputs.decimal_constant, (Target("mlir-opt", 1),)
    )
    yield Row("hex", "a 50 MB hex constant", inputs.hex_constant, (Target("mlir-opt", 3),))
    yield Row(
        "locations",
        "25,000 ops with locations",
        inputs.located_kernels,
        (Target("mlir-opt", 8),),
        ("--mlir-print-debuginfo",),
    )
    yield Row(
        "encodings", "10,000 sparse encodings", inputs.sparse_encodings, (Target("mlir-opt", 15),)
    )
    targets = (Target("xDSL", 2 / 3), Target("mlir-opt", None))
    yield Row("startup", "a 20-line kernel", lambda _: small_kernel(), targets, scales=False)


def file_row(path: Path) -> Row:
    targets = (Target("xDSL", None), Target("mlir-opt", None), Target("mlir-opt", None, True))
    return Row(path.stem, str(path), lambda _: read_text(path), targets, ANY_INPUT, scales=False)
