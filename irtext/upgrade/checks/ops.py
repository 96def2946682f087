"""Runs the rules for code on a draft, and prints ops as release 22 does."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from irtext.diagnostics import Source
from irtext.history import TODAY, Change
from irtext.source.recording.reader import read_record
from irtext.source.recording.record import Status, WrittenOp
from irtext.source.recording.verifying import verify_record
from irtext.source.reprinting import Reprinter
from irtext.syntax.edits import Edit, Rewrite
from irtext.upgrade.checks.draft import Draft, Statement
from irtext.upgrade.checks.output import Output
from irtext.upgrade.old_syntax.cursor import RuleCursor
from irtext.upgrade.operations import OpUpgrader
from irtext.upgrade.rounds import MAX_ROUNDS, next_round
from irtext.upgrade.rules.layouts import maps_as_strides

_MODELS = ("tosa.", "stablehlo.", "chlo.")
"""The rules for their ops need all types or a whole attribute, so no part can mislead them."""
_NEVER = ("std.return", "module")
_ONLY_FOR_READING = "numbered_result"


def upgrade_ops(statements: list[Statement], output: Output) -> None:
    draft = Draft(statements)
    text = draft.text()
    old_lines = set(text.split("\n"))
    ops = OpUpgrader(partial(_applies, output))
    for _ in range(MAX_ROUNDS):
        cursor = RuleCursor(read_record(Source(text)), None, is_meant_to_fail=False)
        done = next_round(cursor, ops)
        if not done.edits and output.test.predates(16) and not output.test.has_maps_as_layouts:
            done.edits = cursor.with_comments_kept([*maps_as_strides(cursor)])
        if not done.edits:
            break
        text = Rewrite(text, done.edits).text
    text = Rewrite(cursor.text, _as_printed(cursor, old_lines, output)).text
    if moved := draft.take(text):
        for statement in statements:
            statement.restore()
        moved.stale = "the ops that it describes are now in another order"


def _applies(output: Output, cursor: RuleCursor, op: WrittenOp, name: str, change: Change) -> bool:
    """A CHECK line may show only a part of an op, and today's op may start as the old one did."""
    if name in _NEVER or change.rule == _ONLY_FOR_READING:
        return False
    if "." not in cursor.text[op.name_start : op.name_end]:
        return output.is_mlir and output.test.predates(15)
    if change.ops[name] != name or output.test.predates(change.release) or name == "scf.yield":
        return True
    if op.status is Status.READ:
        return op.is_generic or name.startswith(_MODELS)
    return not _is_cut_short(cursor, op) or name.startswith(_MODELS)


def _is_cut_short(cursor: RuleCursor, op: WrittenOp) -> bool:
    return not op.faults or op.faults[0].offset >= op.end


def _as_printed(cursor: RuleCursor, old_lines: set[str], output: Output) -> Iterator[Edit]:
    """The rules write what 22 reads. A CHECK line needs just what it prints."""
    record = cursor.record
    ops = [op for op in record.ops if _may_print_otherwise(cursor, op, old_lines, output)]
    if not ops:
        return
    unsound, reprinter = verify_record(record)[1], Reprinter(record)
    for op in (each for each in ops if each.operation not in unsound):
        names = {
            use.target: cursor.text[use.start : use.end] for use in op.uses.values() if use.target
        }
        is_generic = op.is_generic and not output.has_custom_forms
        printed = reprinter.op(op, generic=is_generic, names=names)
        pieces = printed.split("\n") if printed else []
        if len(pieces) != len(op.pieces) or "%_" in (printed or ""):
            continue
        for (start, end), new in zip(op.pieces, pieces, strict=True):
            old = cursor.fragment(start, end)
            gap = "" if "\n" in old.text else " "  # a CHECK-SAME may start anywhere
            if gap.join(old.code.split()) != gap.join(new.split()):
                yield from cursor.with_comments_kept([old.becomes(new.strip())])


def _may_print_otherwise(
    cursor: RuleCursor, op: WrittenOp, old_lines: set[str], output: Output
) -> bool:
    """An op without types may be only the start of one, as `arith.constant 0` is."""
    if op.status is not Status.READ or not op.is_known:
        return False
    if op.name.startswith("tosa.") or (op.is_generic and op.name.startswith(_MODELS)):
        return True
    if op.is_generic:  # another tool may print today's properties in its own way
        has_properties = "<{" in cursor.text[op.name_end : op.pieces[0][1]]
        return output.test.predates(TODAY) or (output.is_generic and not has_properties)
    line = cursor.text[cursor.text.rfind("\n", 0, op.start) + 1 : cursor.text.find("\n", op.end)]
    is_whole = not op.regions and "\n" not in line and " : " in line
    return is_whole and line not in old_lines
