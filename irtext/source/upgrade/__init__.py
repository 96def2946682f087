"""Rewrites the sparse code of LLVM 13 to 18 for LLVM 22, and lists what it must leave."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import accumulate

from attrs import evolve, frozen

from irtext.diagnostics import Diagnostic, Source
from irtext.source.chunks import Chunk, chunks_of
from irtext.source.outline import outline_of
from irtext.source.upgrade.attributes import upgrade_attributes
from irtext.source.upgrade.comments import old_check_lines
from irtext.source.upgrade.operations import upgrade_operations
from irtext.syntax.edits import Edit, Rewrite
from irtext.syntax.recursion import room_to_nest


@frozen
class Upgrade:
    """The new text, and remarks on it: an error for old code that remains, else a warning."""

    text: str
    remarks: tuple[Diagnostic, ...]
    """Placed in the old text."""
    remarks_after: tuple[Diagnostic, ...]
    """The same, placed in the new text."""


def upgrade(file: Source) -> Upgrade:
    chunks = chunks_of(file)
    with room_to_nest():
        upgrades = [_upgrade_chunk(chunk) for chunk in chunks]
    whole = Rewrite(
        file.text,
        (
            Edit(chunk.offset, chunk.offset + len(chunk.source.text), new.text)
            for chunk, new in zip(chunks, upgrades, strict=True)
        ),
    )
    new_file = Source(whole.text, file.name)
    growth = (
        len(new.text) - len(old.source.text) for old, new in zip(chunks, upgrades, strict=True)
    )
    before: list[Diagnostic] = []
    after: list[Diagnostic] = []
    for chunk, new, shift in zip(chunks, upgrades, accumulate(growth, initial=0), strict=False):
        before += _placed(new.remarks, file, chunk.offset)
        after += _placed(new.remarks_after, new_file, chunk.offset + shift)
    return Upgrade(whole.text, tuple(before), tuple(after))


def _placed(remarks: Iterable[Diagnostic], file: Source, start: int) -> list[Diagnostic]:
    return [evolve(each, source=file, offset=start + each.offset) for each in remarks]


def _upgrade_chunk(chunk: Chunk) -> Upgrade:
    """Encodings go first, since the rules for ops need to read the tensor types.

    Ops may take several rounds: the edits for one can overlap those for another.
    """
    outline = outline_of(chunk.source)
    edits, early_remarks = upgrade_attributes(outline, chunk.is_meant_to_fail)
    early_remarks += old_check_lines(outline.source.text)
    rewrites: list[Rewrite] = []
    while True:
        if edits:
            rewrites.append(Rewrite(outline.source.text, edits))
            outline = outline_of(Source(rewrites[-1].text))
        edits, late_remarks = upgrade_operations(outline, chunk.is_meant_to_fail)
        if not edits:
            break
    before = [*early_remarks, *(_traced_back(remark, rewrites) for remark in late_remarks)]
    after = [*(_followed(remark, rewrites) for remark in early_remarks), *late_remarks]
    return Upgrade(outline.source.text, _in_order(before), _in_order(after))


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
