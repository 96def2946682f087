"""Applies the table of changes to the ops of a chunk."""

from __future__ import annotations

from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Callable, Iterator

from attrs import define, field, frozen

from irtext.diagnostics import Diagnostic, Error
from irtext.history import MEANINGS, Change, changes_to, old_name
from irtext.source.recording.record import Status, WrittenOp
from irtext.syntax.edits import Edit
from irtext.upgrade.old_syntax.cursor import Form, RuleCursor, UnknownRelease
from irtext.upgrade.old_syntax.fragments import Unfamiliar
from irtext.upgrade.rules import RULES

_FUNCTIONS = ("func", "builtin.func", "func.func")
_SHORT_IN_FUNCTIONS = ("return", "call", "call_indirect")
_SHORT_IN_MODULES = ("module", "unrealized_conversion_cast")
_RULES_OF_MEANING = {change.rule for change in MEANINGS}


@frozen
class Refusal:
    """Why an op is left. If it `still_exists`, it may also have been right all along."""

    op: WrittenOp
    rule: str
    reason: str
    still_exists: bool
    read_up_to: int


@define
class Round:
    """An op whose edits overlap those of an earlier one waits for the next round."""

    edits: list[Edit] = field(factory=list)
    warnings: list[Diagnostic] = field(factory=list)
    """About those edits."""
    cautions: list[Diagnostic] = field(factory=list)
    """About text that is left as it is. Each round repeats them, as it does the refusals."""
    refusals: list[Refusal] = field(factory=list)
    releases: set[int] = field(factory=set)
    """Those that made the changes which the edits follow."""


class OpUpgrader:
    """`applies` can exempt an op, which the table knows by that name, from a change."""

    def __init__(
        self, applies: Callable[[RuleCursor, WrittenOp, str, Change], bool] = lambda *_: True
    ) -> None:
        self._applies = applies
        self._has_met_std = False

    def next_round(self, cursor: RuleCursor) -> Round:
        done = Round()
        for op, name in self._old_names(cursor):
            for change in changes_to(name):
                if change.rule in _RULES_OF_MEANING or not self._applies(cursor, op, name, change):
                    continue
                try:
                    edits = _edits_for(cursor, op, name, change)
                except Error as error:
                    still_exists = change.ops[name] == name
                    if not (still_exists and isinstance(error, Unfamiliar)):
                        reason, end = error.diagnostics[0].message, cursor.previous_end()
                        refusal = Refusal(op, change.rule, reason, still_exists, end)
                        done.refusals.append(refusal)
                        break
                    continue
                if edits:
                    if not any(_overlaps(done.edits, edit) for edit in edits):
                        done.warnings += cursor.remarks
                        done.releases.add(change.release)
                        for edit in edits:
                            insort(done.edits, edit)
                    break
                done.cautions += cursor.remarks
        return done

    def _old_names(self, cursor: RuleCursor) -> Iterator[tuple[WrittenOp, str]]:
        """In another dialect's op, a short name may be that dialect's, unless `std` is in use."""
        doubtful = []
        for op in cursor.record.ops:
            written = cursor.text[op.name_start : op.name_end]
            if op.is_generic or op.status is Status.READ or "." in written:
                yield op, op.name
                continue
            owner = _owner_of_syntax(op)
            owner_name = cursor.text[owner.name_start : owner.name_end] if owner else "module"
            if written in _SHORT_IN_FUNCTIONS and owner_name in _FUNCTIONS:
                continue
            if written in _SHORT_IN_MODULES and owner_name in ("module", "builtin.module"):
                continue
            name = old_name(written)
            if owner and owner.status is Status.UNKNOWN and not changes_to(old_name(owner_name)):
                doubtful.append((op, name))
            elif changes_to(name) and (not op.is_known or op.name == "func.constant"):
                self._has_met_std = True
                yield op, name
        if self._has_met_std:
            yield from doubtful


def keep_meanings(cursor: RuleCursor) -> tuple[dict[str, list[Edit]], list[Diagnostic]]:
    """The edits for ops whose meaning a release changed, by name, and remarks on those in doubt."""
    edits, doubts = defaultdict[str, list[Edit]](list), []
    for op in cursor.record.ops:
        for change in (each for each in MEANINGS if op.name in each.ops):
            news = f"'{op.name}' changed in LLVM {change.release}: {change.plain_summary}"
            try:
                edits[op.name] += _edits_for(cursor, op, op.name, change)
            except Unfamiliar:
                continue
            except UnknownRelease:
                advice = "say with --from which release this was written for"
                doubts.append(Diagnostic(f"{news}; {advice}", None, op.name_start, "warning"))
            except Error as error:
                if cursor.from_release is None or cursor.predates_change():
                    reason = error.diagnostics[0].message
                    doubts.append(Diagnostic(f"{news}; {reason}", None, op.name_start))
    return edits, doubts


def _owner_of_syntax(op: WrittenOp) -> WrittenOp | None:
    """The op that says what short names mean here. The generic form says nothing."""
    owner = op.parent
    while owner and owner.is_generic:
        owner = owner.parent
    return owner


def _edits_for(cursor: RuleCursor, op: WrittenOp, name: str, change: Change) -> list[Edit]:
    successor = change.ops[name]
    cursor.enter(op, name, change)
    edits = []
    if change.rule:
        rewrite, forms, _ = RULES[change.rule]
        if (Form.GENERIC if op.is_generic else Form.CUSTOM) in forms:
            edits = list(rewrite(cursor))
        elif successor != name:
            raise Error("only its custom form can be rewritten")
    elif successor is None:
        raise Error(change.plain_summary)
    if successor and successor != name and not any(each.start == op.name_start for each in edits):
        edits.append(cursor.renamed(successor))
    if cursor.new_ops:
        separator = cursor.separator_before(op)
        edits.append(Edit(op.start, op.start, separator.join([*cursor.new_ops, ""])))
    edits = cursor.with_comments_kept(edits)
    return [edit for edit in edits if cursor.text[edit.start : edit.end] != edit.text]


def _overlaps(edits: list[Edit], edit: Edit) -> bool:
    at = bisect_left(edits, edit)
    neighbours = edits[max(at - 1, 0) : at + 1]
    return any(other.start <= edit.end and edit.start <= other.end for other in neighbours)
