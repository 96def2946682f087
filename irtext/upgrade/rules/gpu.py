"""Rules for `gpu`."""

from __future__ import annotations

from irtext.diagnostics import Error
from irtext.syntax.edits import Edit
from irtext.syntax.unknown.layout import RESULTS
from irtext.upgrade.old_syntax.cursor import Edits, Form, RuleCursor, rule


@rule()
def shuffle(cursor: RuleCursor) -> Edits:
    last = cursor.separated(cursor.operand)[-1]
    mode = cursor.token()
    yield cursor.after_name(f" {mode.text}")
    yield Edit(last.end, mode.end, "")


@rule()
def gpu_reduction(cursor: RuleCursor) -> Edits:
    if cursor.at_word("min", "max", "minf", "maxf"):
        kind = cursor.keyword()[:3]
        raise Error(
            f"its lowerings did not agree on how to compare: choose {kind}si, {kind}ui, "
            f"{kind}numf or {kind}imumf"
        )
    yield from ()


@rule()
def printf(cursor: RuleCursor) -> Edits:
    cursor.token()
    cursor.entries()
    cursor.allow_reading_past_op()
    end = cursor.previous_end()
    if cursor.at("%") and not RESULTS(cursor.text, cursor.pos):
        yield Edit(end, end, ",")


@rule(Form.EITHER)
def kernel_names(cursor: RuleCursor) -> Edits:
    """22 takes the old keys for anybody's, and outlines the kernel under another name."""
    entries = cursor.attributes_anywhere()
    for old, new in ("kernelModule", "module"), ("kernelFunc", "function"):
        if old in entries:
            yield Edit(entries[old].start, entries[old].key_end, new)


@rule(Form.EITHER)
def erase(cursor: RuleCursor) -> Edits:
    yield cursor.erased(cursor.op)
