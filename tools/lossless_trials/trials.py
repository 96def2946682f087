"""What `as_written`, `irtext fmt` and `irtext check` promise. Each trial gives its complaint."""

from __future__ import annotations

import copy
import re
from collections import Counter
from contextlib import suppress
from difflib import unified_diff
from random import Random

import irtext
from irtext.check.verdict import check_chunk
from irtext.diagnostics import Source
from irtext.format import format_file
from irtext.ir import Operation
from irtext.source.recording.reader import read_record
from lossless_trials.edits import EDITS

_tokens = re.compile(r'//[^\r\n]*|"(?:\\.|[^"\\\n])*"|[\w$.]+|\S').findall
_ATTEMPTS_PER_EDIT = 12
_UNKNOWN_OPS = (
    "npu.barrier",
    "%unknown = npu.const dense<1.0> : tensor<4xf32>",
    "%unknown:2 = npu.pair mode = fast [1, 2] {tag} : i32, !npu.token",
    "npu.repeat %unknown = 0 to 4 {\n  npu.step %unknown : index\n}",
)


def parse(text: str) -> Operation:
    return irtext.parse(text, allow_unregistered=True)


def _difference(complaint: str, before: str, after: str) -> str | None:
    if before == after:
        return None
    lines = list(unified_diff(before.split("\n"), after.split("\n"), n=0, lineterm=""))
    return "\n".join([complaint, *(line[:200] for line in lines[2:8])])


def round_trip(text: str, printed: list[str]) -> str | None:
    """`printed` are texts that mlir-opt gave for it."""
    kept = irtext.to_text(parse(text), as_written=True)
    formatted = format_file(Source(text))
    complaints = (
        _difference("it does not come back as written", text, kept),
        _difference("fmt changes a token", *("\n".join(_tokens(t)) for t in (text, formatted))),
        _difference("a second fmt changes it", formatted, format_file(Source(formatted))),
        *(_difference("fmt changes mlir-opt's text", t, format_file(Source(t))) for t in printed),
    )
    return next(filter(None, complaints), None)


def edited(text: str, random: Random, made: Counter[str]) -> tuple[Operation, set[int]]:
    """The module after up to three valid edits, and the offsets of the ops that they touched."""
    module, touched = parse(text), set[int]()
    for edit in random.choices(EDITS, k=random.randint(1, 3)):
        for _ in range(_ATTEMPTS_PER_EDIT):
            with suppress(irtext.Error):
                trial = copy.deepcopy(module)
                ops = [*trial.walk()][1:]
                if ops and (found := edit(random.choice(ops), random)) is not None:
                    irtext.verify(trial)
                    module = trial
                    touched.update(op.offset for op in found if op.source)
                    made[edit.__name__.replace("_", " ")] += 1
                    break
    return module, touched


def in_full(module: Operation) -> str:
    """As written, by way of a copy in which no function and no weight counts as untouched."""
    twin = copy.deepcopy(module)
    twin.body.snapshot = None
    if twin.source:
        twin.source.payload_starts.clear()
    return irtext.to_text(twin, as_written=True)


def random_edits(text: str, random: Random, made: Counter[str]) -> str | None:
    module, touched = edited(text, random, made)
    try:
        new = irtext.to_text(module, as_written=True)
    except irtext.Error as error:
        return str(error)
    if complaint := _difference("passing over what is untouched changes it", in_full(module), new):
        return complaint
    meant, found = (irtext.to_text(each, generic=True) for each in (module, parse(new)))
    if complaint := _difference("the text does not mean what the tree means", meant, found):
        return complaint
    lines = _untouched_lines(text, touched)
    missing = Counter(lines) - Counter(new.split("\n"))
    return _difference(f"this line has changed: {[*missing][:1]}", text, new) if missing else None


def _untouched_lines(text: str, touched: set[int]) -> list[str]:
    """Those with text of an untouched op and of no other. An op that implies another owns it."""
    record, lines = read_record(Source(text), frameworks=False), text.split("\n")
    owners: dict[int, set[bool]] = {}
    for op in record.ops:
        for start, end in op.pieces:
            first, last = (record.source.line_and_column(at)[0] - 1 for at in (start, end - 1))
            for line in range(first, last + 1):
                owners.setdefault(line, set()).add(op.name_start in touched)
    shared = Counter(record.source.line_and_column(op.start)[0] - 1 for op in record.ops)
    # A line with several ops is broken up if one is put between them.
    return [lines[n] for n, each in owners.items() if each == {False} and shared[n] < 2]


def with_unknown_op(text: str, random: Random, fault: int = -1) -> tuple[str, int] | None:
    """Before an op that starts its line, away from the line `fault`, which it then renumbers."""
    record, lines = read_record(Source(text), frameworks=False), text.split("\n")
    places = (record.source.line_and_column(op.start) for op in record.ops if op.name)
    rows = [
        line - 1
        for line, column in places
        if not lines[line - 1][: column - 1].strip() and abs(line - fault) > 1
    ]
    if not rows:
        return None
    row = random.choice(rows)
    indentation = lines[row][: -len(lines[row].lstrip())]
    new = [indentation + line for line in random.choice(_UNKNOWN_OPS).split("\n")]
    return "\n".join([*lines[:row], *new, *lines[row:]]), fault + len(new) * (row < fault)


def errors_of(text: str) -> tuple[irtext.Diagnostic, ...]:
    """As with `--error later-syntax`, since a slip beside an unknown op gets that warning.

    Cases are judged by mlir-opt, which lets a framework's generic form pass.
    """
    verdict = check_chunk(Source(text), frameworks=False)
    later = (each.diagnostic for each in verdict.warnings if each.lint == "later-syntax")
    return (*verdict.errors, *later)
