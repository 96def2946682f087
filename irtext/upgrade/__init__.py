"""Rewrites the text of LLVM 13 to 21 for LLVM 22, and lists what it must leave."""

from __future__ import annotations

from collections.abc import Iterable

from attrs import define, evolve, field, frozen

from irtext.diagnostics import Diagnostic, Source
from irtext.history import TODAY, check_release
from irtext.source.chunks import Chunk, chunks_of
from irtext.source.file_reader import FileReader
from irtext.source.recording.reader import read_record
from irtext.syntax.edits import Edit, Rewrite
from irtext.syntax.recursion import room_to_nest
from irtext.upgrade.checks import stale_run_lines, upgrade_check_lines
from irtext.upgrade.checks.output import LitTest
from irtext.upgrade.leftovers import expects_its_first_error, leftovers
from irtext.upgrade.old_syntax.cursor import RuleCursor
from irtext.upgrade.operations import OpUpgrader, Round, keep_meanings
from irtext.upgrade.rounds import MAX_ROUNDS, next_round
from irtext.upgrade.rules.layouts import as_strided
from irtext.upgrade.up_to_date import is_up_to_date


@frozen
class Upgrade:
    """The new text, and remarks on it: an error for old code that remains, else a warning."""

    text: str
    remarks: tuple[Diagnostic, ...]
    """Placed in the old text."""
    remarks_after: tuple[Diagnostic, ...]
    """The same, placed in the new text."""


@define
class _Revision:
    """A chunk on its way through several rewrites."""

    source: Source
    releases: set[int] = field(factory=set)
    """Those whose changes it needed."""
    has_maps_as_layouts: bool = False
    reinterpreted: set[str] = field(factory=set)
    _rewrites: list[Rewrite] = field(factory=list)
    _remarks: list[tuple[int, Diagnostic]] = field(factory=list)
    """Each with the number of rewrites that came before it."""

    @property
    def rewrite_count(self) -> int:
        return len(self._rewrites)

    def add(self, remarks: Iterable[Diagnostic], edits: Iterable[Edit] = ()) -> None:
        self._remarks += [(len(self._rewrites), remark) for remark in remarks]
        if edits:
            self._rewrites.append(Rewrite(self.source.text, edits))
            self.source = self.source.edited(self._rewrites[-1].text)

    def old_offset(self, offset: int, made: int | None = None) -> int:
        for rewrite in reversed(self._rewrites[:made]):
            offset = rewrite.old_offset(offset)
        return offset

    def new_offset(self, offset: int, made: int) -> int:
        for rewrite in self._rewrites[made:]:
            offset = rewrite.new_offset(offset)
        return offset

    def remarks_in(self, file: Source, start: int, *, is_new: bool) -> list[Diagnostic]:
        follow = self.new_offset if is_new else self.old_offset
        placed = (
            evolve(each, source=file, offset=start + follow(each.offset, made))
            for made, each in self._remarks
        )
        return sorted(placed, key=lambda remark: remark.offset)


def upgrade(file: Source, from_release: int | None = None) -> Upgrade:
    """`from_release` is the release that the text was written for, if the user has named it."""
    if from_release is not None:
        check_release(from_release)
    chunks = chunks_of(file)
    reader = FileReader(chunks) if from_release in (None, TODAY) else None
    with room_to_nest():
        revisions = [
            _Revision(chunk.source)
            if _can_stay(chunk, file, from_release)
            else _upgrade_code(chunk, from_release, reader)
            for chunk in chunks
        ]
        later = {release for each in revisions for release in each.releases}
        first_later = from_release + 1 if from_release else min(later, default=None)
        has_maps = any(each.has_maps_as_layouts for each in revisions)
        reinterpreted = {name for each in revisions for name in each.reinterpreted}
        test = LitTest(file.text, first_later, has_maps, reinterpreted)
        for revision in revisions:
            revision.add(*upgrade_check_lines(revision.source.text, test))
    whole = Rewrite(
        file.text,
        (
            Edit(chunk.offset, chunk.offset + len(chunk.source.text), new.source.text)
            for chunk, new in zip(chunks, revisions, strict=True)
        ),
    )
    new_file, growth = Source(whole.text, file.name), 0
    before = [evolve(each, source=file) for each in stale_run_lines(test)]
    after = [evolve(each, source=new_file, offset=whole.new_offset(each.offset)) for each in before]
    for chunk, new in zip(chunks, revisions, strict=True):
        before += new.remarks_in(file, chunk.offset, is_new=False)
        after += new.remarks_in(new_file, chunk.offset + growth, is_new=True)
        growth += len(new.source.text) - len(chunk.source.text)
    return Upgrade(whole.text, tuple(before), tuple(after))


def _can_stay(chunk: Chunk, file: Source, from_release: int | None) -> bool:
    """Only a record tells whether a layout is a map, and CHECK lines depend on that."""
    text = chunk.source.text
    if chunk.is_meant_to_fail or ("//" in file.text and "memref" in text and "affine_map" in text):
        return False
    return is_up_to_date(chunk.source, from_release)


def _upgrade_code(chunk: Chunk, from_release: int | None, reader: FileReader | None) -> _Revision:
    """Edit and read again, until no rule has more to do."""
    revision, is_meant_to_fail, ops = _Revision(chunk.source), chunk.is_meant_to_fail, OpUpgrader()
    if is_meant_to_fail and expects_its_first_error(chunk.source):
        return revision
    while True:
        record = read_record(revision.source)
        cursor = RuleCursor(record, from_release, is_meant_to_fail=is_meant_to_fail)
        done = next_round(cursor, ops)
        if not done.edits:  # the rules of meaning read today's syntax
            edits_by_name, doubts = keep_meanings(cursor)
            done.edits = [edit for edits in edits_by_name.values() for edit in edits]
            revision.reinterpreted.update(name for name, edits in edits_by_name.items() if edits)
            if doubts and (revision.rewrite_count or _has_old_syntax(done) or _has_errors(doubts)):
                return _left_whole(chunk, revision, doubts)
            done.cautions += doubts
        if not done.edits or revision.rewrite_count == MAX_ROUNDS:
            revision.add(leftovers(cursor, done, None if revision.rewrite_count else reader))
            revision.has_maps_as_layouts = any(as_strided(each.value) for each in record.values)
            return revision
        revision.add(done.warnings, done.edits)
        revision.releases |= done.releases


def _has_old_syntax(done: Round) -> bool:
    has_old_op = any(not refusal.still_exists for refusal in done.refusals)
    return bool(done.edits) or has_old_op or _has_errors(done.cautions)


def _has_errors(remarks: list[Diagnostic]) -> bool:
    return any(remark.severity == "error" for remark in remarks)


def _left_whole(chunk: Chunk, attempt: _Revision, doubts: list[Diagnostic]) -> _Revision:
    """With the rest upgraded, nothing would tell a later run that these ops are old."""
    whole = _Revision(chunk.source)
    for each in doubts:
        message = f"cannot upgrade this chunk: {each.message}"
        whole.add([Diagnostic(message, None, attempt.old_offset(each.offset))])
    return whole
