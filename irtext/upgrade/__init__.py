"""Rewrites the text of LLVM 13 to 21 for LLVM 22, and lists what it must leave."""

from __future__ import annotations

from collections.abc import Iterable

from attrs import evolve, frozen

from irtext.diagnostics import Diagnostic, Source
from irtext.history import CHANGES, TODAY, check_release
from irtext.source.chunks import Chunk, chunks_of
from irtext.source.file_reader import FileReader
from irtext.source.recording.reader import read_record
from irtext.syntax.edits import Edit, Rewrite
from irtext.syntax.recursion import room_to_nest
from irtext.upgrade.check_lines import old_check_lines
from irtext.upgrade.leftovers import expects_its_first_error, leftovers
from irtext.upgrade.old_syntax.cursor import RuleCursor
from irtext.upgrade.operations import OpUpgrader, Round, keep_meanings
from irtext.upgrade.rules import RULES

_MAX_ROUNDS = 100
_LAST_RULE = "opaque_pointer"
_SPELLING_RULES = [each.rule for each in CHANGES if not each.ops and each.rule != _LAST_RULE]


@frozen
class Upgrade:
    """The new text, and remarks on it: an error for old code that remains, else a warning."""

    text: str
    remarks: tuple[Diagnostic, ...]
    """Placed in the old text."""
    remarks_after: tuple[Diagnostic, ...]
    """The same, placed in the new text."""


def upgrade(file: Source, from_release: int | None = None) -> Upgrade:
    """`from_release` is the release that the text was written for, if the user has named it."""
    if from_release is not None:
        check_release(from_release)
    chunks = chunks_of(file)
    reader = FileReader(chunks) if from_release in (None, TODAY) else None
    with room_to_nest():
        upgrades = [_upgrade_chunk(chunk, from_release, reader) for chunk in chunks]
    whole = Rewrite(
        file.text,
        (
            Edit(chunk.offset, chunk.offset + len(chunk.source.text), new.text)
            for chunk, new in zip(chunks, upgrades, strict=True)
        ),
    )
    new_file = Source(whole.text, file.name)
    before: list[Diagnostic] = []
    after: list[Diagnostic] = []
    growth = 0
    for chunk, new in zip(chunks, upgrades, strict=True):
        before += _placed(new.remarks, file, chunk.offset)
        after += _placed(new.remarks_after, new_file, chunk.offset + growth)
        growth += len(new.text) - len(chunk.source.text)
    return Upgrade(whole.text, tuple(before), tuple(after))


def _placed(remarks: Iterable[Diagnostic], file: Source, start: int) -> list[Diagnostic]:
    return [evolve(each, source=file, offset=start + each.offset) for each in remarks]


def _upgrade_chunk(chunk: Chunk, from_release: int | None, reader: FileReader | None) -> Upgrade:
    """Edit and read again, until no rule has more to do."""
    source, is_meant_to_fail, ops = chunk.source, chunk.is_meant_to_fail, OpUpgrader()
    if is_meant_to_fail and expects_its_first_error(source):
        return Upgrade(source.text, (), ())
    rewrites: list[Rewrite] = []
    remarks = [(0, remark) for remark in old_check_lines(source)]
    while True:
        cursor = RuleCursor(read_record(source), from_release, is_meant_to_fail=is_meant_to_fail)
        done = _next_round(cursor, ops)
        if not done.edits:  # the rules of meaning read today's syntax
            done.edits, doubts = keep_meanings(cursor)
            if doubts and (rewrites or _has_old_syntax(done) or _has_errors(doubts)):
                return _left_whole(chunk, [_traced_back(each, rewrites) for each in doubts])
            done.cautions += doubts
        if not done.edits or len(rewrites) == _MAX_ROUNDS:
            break
        remarks += [(len(rewrites), warning) for warning in done.warnings]
        rewrites.append(Rewrite(source.text, done.edits))
        source = source.edited(rewrites[-1].text)
    left = leftovers(cursor, done, None if rewrites else reader)
    remarks += [(len(rewrites), remark) for remark in left]
    before = [_traced_back(remark, rewrites[:made]) for made, remark in remarks]
    after = [_followed(remark, rewrites[made:]) for made, remark in remarks]
    return Upgrade(source.text, _in_order(before), _in_order(after))


def _has_old_syntax(done: Round) -> bool:
    has_old_op = any(not refusal.still_exists for refusal in done.refusals)
    return bool(done.edits) or has_old_op or _has_errors(done.cautions)


def _has_errors(remarks: list[Diagnostic]) -> bool:
    return any(remark.severity == "error" for remark in remarks)


def _left_whole(chunk: Chunk, doubts: list[Diagnostic]) -> Upgrade:
    """With the rest upgraded, nothing would tell a later run that these ops are old."""
    errors = tuple(
        evolve(each, message=f"cannot upgrade this chunk: {each.message}", severity="error")
        for each in doubts
    )
    return Upgrade(chunk.source.text, errors, errors)


def _next_round(cursor: RuleCursor, ops: OpUpgrader) -> Round:
    """Types and attributes go first, since the rules for ops read them.

    Pointers go last, once no op needs their element types any more.
    """
    cautions = []
    for name in _SPELLING_RULES:
        cursor.remarks = []
        if edits := cursor.with_comments_kept(list(RULES[name].rewrite(cursor))):
            return Round(edits, [each for each in cursor.remarks if each.severity == "warning"])
        cautions += cursor.remarks
    done = ops.next_round(cursor)
    done.cautions += cautions
    if not done.edits and not any(each.rule == "callee_type" for each in done.refusals):
        done.edits = cursor.with_comments_kept(list(RULES[_LAST_RULE].rewrite(cursor)))
    return done


def _followed(remark: Diagnostic, rewrites: list[Rewrite]) -> Diagnostic:
    for rewrite in rewrites:
        remark = evolve(remark, offset=rewrite.new_offset(remark.offset))
    return remark


def _traced_back(remark: Diagnostic, rewrites: list[Rewrite]) -> Diagnostic:
    for rewrite in reversed(rewrites):
        remark = evolve(remark, offset=rewrite.old_offset(remark.offset))
    return remark


def _in_order(remarks: list[Diagnostic]) -> tuple[Diagnostic, ...]:
    return tuple(sorted(remarks, key=lambda remark: remark.offset))
