"""Indents each line of a chunk by its nesting, and has what stands on one line spaced."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import accumulate

from irtext.core.tree.operations import Operation
from irtext.format.spacing import Spacer
from irtext.source.alignment import opaque_spans
from irtext.source.recording.definitions import op_at
from irtext.source.recording.record import (
    Record,
    Status,
    WrittenAlias,
    WrittenBlock,
    WrittenOp,
    WrittenRegion,
)
from irtext.syntax.edits import Edit
from irtext.syntax.recursion import room_to_nest
from irtext.syntax.tokens import comments_in

_STEP = 2

_is_directive = re.compile(r"//\s*+[A-Z][A-Z0-9_-]++(?:\{LITERAL\})?:").match
_lines = re.compile(r"([ \t]*+)([^\n]*+)\n?").finditer


def format_chunk(record: Record, unsound: set[Operation]) -> list[Edit]:
    """The ops in `unsound` may break their own rules, so the printer is not asked about them."""
    if record.faults:  # after a fault of reading, the nesting would be a guess
        return []
    with room_to_nest():
        layout = _Layout(record, unsound)
        layout.lay_out_chunk()
        return sorted([*layout.edits, *layout.edits_of_lines()])


class _Layout:
    """Lines are known by their numbers, from 0."""

    def __init__(self, record: Record, unsound: set[Operation]) -> None:
        self._record = record
        self._unsound = unsound
        self._text = record.source.text
        self._spacer = Spacer(record)
        self._lines = list(_lines(self._text))
        self._starts = [line.start() for line in self._lines]
        self._indentation: dict[int, int] = {}
        self._moved_comments: set[int] = set()
        self.edits: list[Edit] = []

    @cached_property
    def _starts_within(self) -> list[int]:
        """Nonzero for a line that starts in an opaque body, whose white space is part of it."""
        changes = [0] * (len(self._lines) + 1)
        for start, end in (*opaque_spans(self._record), *self._record.metadata):
            changes[self._line_of(start) + 1] += 1
            changes[self._line_of(end - 1) + 1] -= 1
        starts_within = [*accumulate(changes)]
        if self._record.source.first_column > 1:  # the rest of a split marker's line
            starts_within[0] = 1
        return starts_within

    def edits_of_lines(self) -> Iterator[Edit]:
        starts_within = self._starts_within
        for number, line in enumerate(self._lines):
            content = line[2].removesuffix("\r")
            if not starts_within[number] and not self._is_a_placed_directive(number):
                # The last line may lead up to a split marker.
                is_blank = not content and line[0].endswith("\n")
                wanted = "" if is_blank else " " * self._indentation.get(number, 0)
                if line[1] != wanted:
                    yield Edit(*line.span(1), wanted)
            stripped = content.rstrip(" \t")
            may_strip = stripped != content and line[0].endswith("\n") and not comments_in(content)
            if may_strip and not starts_within[number + 1]:
                start, end = line.start(2) + len(stripped), line.start(2) + len(content)
                if not self._is_the_printers_space(start, end):
                    yield Edit(start, end, "")

    def _is_a_placed_directive(self, line: int) -> bool:
        """CHECK lines are often kept at the margin, or lined up by their colons."""
        return bool(_is_directive(self._lines[line][2])) and line not in self._moved_comments

    def _is_the_printers_space(self, start: int, end: int) -> bool:
        op = op_at(self._record, start - 1)
        if op is None or op.operation in self._unsound:
            return False
        return self._spacer.may_end_a_line_with(op, self._text[start:end])

    def _line_of(self, offset: int) -> int:
        return bisect_right(self._starts, offset) - 1

    def _old_indentation(self, line: int) -> int:
        return len(self._lines[line][1].expandtabs(_STEP))

    def _is_first_on_line(self, offset: int) -> bool:
        return self._lines[self._line_of(offset)].start(2) == offset

    def lay_out_chunk(self) -> None:
        record = self._record
        for alias in record.definitions:
            self._alias(alias)
        previous = -1
        for op in record.ops:
            if op.parent is None:
                first = self._line_of(op.start)
                self._move_directives(range(previous + 1, first), first, 0)
                self._op(op, 0)
                previous = self._line_of(op.end - 1)

    def _alias(self, alias: WrittenAlias) -> None:
        first, last = self._line_of(alias.name_start), self._line_of(alias.end - 1)
        self._statement(first, range(first + 1, last + 1), self._spacer.of_alias(alias))

    def _header(self, block: WrittenBlock) -> None:
        first, last = self._line_of(block.start), self._line_of(block.header_end - 1)
        self._statement(first, range(first + 1, last + 1), self._spacer.of_header(block))

    def _statement(self, first: int, continuations: Iterable[int], spacing: Iterable[Edit]) -> None:
        """A later line keeps its distance from the first, or stays under its token."""
        edits_by_line = defaultdict(list)
        for edit in spacing:
            self.edits.append(edit)
            edits_by_line[self._line_of(edit.start)].append(edit)
        shift = self._indentation.get(first, 0) - self._old_indentation(first)
        above = [(first, shift)]  # the lines that a later one may be lined up with
        for line in continuations:
            column = self._old_indentation(line)
            while len(above) > 1 and self._old_indentation(above[-1][0]) >= column:
                above.pop()
            anchor, shift = above[-1]
            if column > self._old_indentation(anchor) + 2 * _STEP:
                under = self._starts[anchor] + column
                before = (each for each in edits_by_line[anchor] if each.end <= under)
                shift += sum(len(each.text) - (each.end - each.start) for each in before)
            self._indentation[line] = max(column + shift, 0)
            above.append((line, shift))

    def _op(self, op: WrittenOp, indentation: int) -> None:
        if op.operation.signature in self._spacer.well_spaced_lines:
            return
        spans = op.pieces
        can_be_printed = op.status is Status.READ and op.operation not in self._unsound
        spacing = self._spacer.of_op(op, spans) if can_be_printed else ()
        if not op.regions and self._text.find("\n", op.start, op.end) < 0:
            self.edits += spacing
            return
        first = self._line_of(op.start)
        lines = [(self._line_of(start), self._line_of(end - 1)) for start, end in spans]
        continuations = [line for top, bottom in lines for line in range(top + 1, bottom + 1)]
        self._statement(first, continuations, spacing)
        old, new = self._old_indentation(first), self._indentation.get(first, 0)
        flat = [line for line in continuations if self._old_indentation(line) <= old]
        printed = {}
        if can_be_printed and flat:
            own = (line for top, bottom in lines for line in range(top, bottom + 1))
            printed = self._spacer.indentation_in(op, [self._lines[at].start(2) for at in own])
        for line in flat:
            if (distance := printed.get(self._lines[line].start(2))) is not None:
                self._indentation[line] = new + distance
        for region in op.regions:
            closing = self._closing_indentation(region, first, indentation, printed)
            self._region(region, self._label_indentation(op, region, closing), closing)

    def _closing_indentation(
        self, region: WrittenRegion, first: int, of_op: int, printed: dict[int, int]
    ) -> int:
        """A region may hang from a later line that opens it, as its closing brace then shows."""
        opening, closing = self._line_of(region.start), self._line_of(region.end - 1)
        if not self._is_first_on_line(region.end - 1) or self._starts_within[opening]:
            return of_op
        distance = self._old_indentation(closing) - self._old_indentation(first)
        if opening != first and self._old_indentation(opening) == self._old_indentation(closing):
            if distance > 0:
                return self._indentation.get(opening, 0)
            return of_op + printed.get(region.end - 1, 0)
        is_under_label = self._old_indentation(closing) == self._old_label_indentation(region)
        return of_op + _STEP * (distance == _STEP and is_under_label and opening != first)

    def _old_label_indentation(self, region: WrittenRegion) -> int | None:
        """Where its first label is, or would be by its first op. None if they do not agree."""
        block = region.blocks[0] if region.blocks else None
        if not (block and block.ops and self._is_first_on_line(block.ops[0].start)):
            return None
        of_body = self._old_indentation(self._line_of(block.ops[0].start))
        if block.start == block.header_end or not self._is_first_on_line(block.start):
            return of_body - _STEP
        of_label = self._old_indentation(self._line_of(block.start))
        return of_label if of_label < of_body else None

    def _label_indentation(self, op: WrittenOp, region: WrittenRegion, closing: int) -> int:
        """Projects differ on this, so each of the usual places is kept."""
        first, opening = self._line_of(op.start), self._line_of(region.start)
        written = self._old_label_indentation(region)
        if written is None or not self._is_first_on_line(op.start) or self._starts_within[opening]:
            return closing
        old, new = self._old_indentation(first), self._indentation.get(first, 0)
        if written == old - _STEP and op.parent is None and self._has_indented_ops(region):
            return new - _STEP
        entry = region.blocks[0]
        has_label = entry.start < entry.header_end and self._is_first_on_line(entry.start)
        for line in (first, opening):
            distance = written - self._old_indentation(line)
            if distance == 0 or (distance == _STEP and has_label):
                return self._indentation.get(line, 0) + distance
        return closing

    def _has_indented_ops(self, region: WrittenRegion) -> bool:
        """Whether it is a module, or the like, whose body alone is not indented."""
        for op in region.blocks[0].ops:
            inner = (each for body in op.regions for block in body.blocks for each in block.ops)
            first, head = next(inner, None), self._lines[self._line_of(op.start)][2]
            if first and "@" in head and self._is_first_on_line(first.start):
                return self._old_indentation(self._line_of(first.start)) > 0
        return False

    def _region(self, region: WrittenRegion, of_labels: int, closing: int) -> None:
        inner, end = of_labels + _STEP, region.start + 1
        of_labels = max(of_labels, 0)
        for block in region.blocks:
            if block.start < block.header_end:
                self._gap(end, block.start, of_labels, of_labels)
                self._header(block)
                end = block.header_end
            for op in block.ops:
                self._gap(end, op.start, inner, inner)
                self._op(op, inner)
                end = op.end
        if region.end - region.start > len("{}"):
            self._gap(end, region.end - 1, inner, closing)

    def _gap(self, start: int, end: int, of_comments: int, of_token: int) -> None:
        """Between two statements, or one and a brace."""
        first, last = self._line_of(start - 1), self._line_of(end)
        if first == last:
            if self._text[start:end] != " " and not self._text[start:end].strip(" \t"):
                self.edits.append(Edit(start, end, " "))
            return
        self._indentation[last] = of_token
        if between := range(first + 1, last):
            self._indentation.update(dict.fromkeys(between, of_comments))
            self._move_directives(between, last, of_comments - of_token)

    def _move_directives(self, lines: range, following: int, distance: int) -> None:
        """Those that are lined up with the code move with it."""
        old = self._old_indentation(following)
        if old + distance and old != self._indentation.get(following, 0):
            lined_up = (at for at in lines if self._old_indentation(at) == old + distance)
            self._moved_comments.update(lined_up)
