"""The rows that time what keeps the text as written, and text of unknown syntax."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterator
from functools import cache, partial

import irtext
from irtext.diagnostics import Error, Source
from irtext.format import format_file
from timing import tasks
from timing.exports import model_with_resources
from timing.inputs import custom_kernels
from timing.measure import IRTEXT, IRTEXT_OPT, measure, time_of
from timing.table import Line, Row, Run, Target

_PARSE = "import irtext, os, sys; irtext.parse_file(sys.argv[1], allow_unknown=True); os._exit(0)"


@cache
def _formatted() -> str:
    return format_file(Source(custom_kernels(1)))


def _against_opt(title: str, command: list[str], limit: float | None, run: Run) -> Iterator[Line]:
    path = run.file("formatted.mlir", _formatted())
    ours, theirs = run.best(
        partial(measure, [*command, path]), partial(measure, [IRTEXT_OPT, path, "-o", os.devnull])
    )
    yield Line.judged(f"{title} of 25,000 ops", ours, theirs, Target("irtext-opt", limit))


def _command(words: str, limit: float) -> Row:
    return partial(_against_opt, f"`irtext {words}`", [IRTEXT, *words.split()], limit)


def _one_edit(run: Run) -> Iterator[Line]:
    title = "Parse, one edit and `as_written`"
    yield from _against_opt(title, tasks.command(tasks.one_edit_then_exit), 1.5, run)
    title += ", with Python's own clean-up,"
    yield from _against_opt(title, tasks.command(tasks.one_edit), None, run)


def _edited_model(run: Run) -> Iterator[Line]:
    module = irtext.parse(model_with_resources(180))
    module.body.operations[0].attributes["my.note"] = irtext.parse_attribute("1")
    plain = partial(irtext.to_text, module)
    as_written = partial(plain, as_written=True)
    if "my.note" not in as_written():
        raise Error("the edit is not in the text")
    ours, theirs = run.best(partial(time_of, as_written), partial(time_of, plain))
    title = "`as_written` of a 180 MB model with one edit"
    yield Line.judged(title, ours, theirs, Target("plain printing", 2))


def _unknown(run: Run) -> Iterator[Line]:
    text = custom_kernels(1)
    hidden = re.sub(r"\b(?=(?:arith|linalg|memref|scf)\.)", "npu_", text)
    paths = run.file("unknown.mlir", hidden), run.file("known.mlir", text)
    ours, theirs = run.best(
        *(partial(measure, [sys.executable, "-c", _PARSE, path]) for path in paths)
    )
    title = "25,000 ops of unknown syntax, read with `allow_unknown`"
    yield Line.judged(title, ours, theirs, Target("the known text", 1.5))


ROWS: dict[str, Row] = {
    "check": _command("check", 1.3),
    "upgrade": _command("upgrade --check", 1.3),
    "fmt": _command("fmt --check", 2),
    "one-edit": _one_edit,
    "edited-model": _edited_model,
    "unknown": _unknown,
}
