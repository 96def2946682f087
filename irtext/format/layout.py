"""Indents each line of a chunk by its nesting, and has what stands on one line spaced."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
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
            if not starts_within[number]:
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
        for op in record.ops:
            if op.parent is None:
                self._op(op, 0)

    def _alias(self, alias: WrittenAlias) -> None:
        first, last = self._line_of(alias.name_start), self._line_of(alias.end - 1)
        if first == last:
            self.edits += self._spacer.of_alias(alias)
        shift = -self._old_indentation(first)
        for line in range(first + 1, last + 1):
            self._indentation[line] = max(self._old_indentation(line) + shift, 0)

    def _op(self, op: WrittenOp, indentation: int) -> None:
        """The lines that continue an op keep their distance from its first."""
        spans = op.pieces
        first = self._line_of(op.start)
        lines = [(self._line_of(start), self._line_of(end - 1)) for start, end in spans]
        continuations = [line for top, bottom in lines for line in range(top + 1, bottom + 1)]
        can_be_printed = op.status is Status.READ and op.operation not in self._unsound
        if can_be_printed and not continuations:
            self.edits += self._spacer.of_op(op, spans)
        old, new = self._old_indentation(first), self._indentation.get(first, 0)
        is_flat = any(self._old_indentation(line) <= old for line in continuations)
        printed = self._spacer.indentation_in(op, spans) if can_be_printed and is_flat else {}

        def continuing(line: int) -> int:
            distance = self._old_indentation(line) - old
            if distance <= 0:
                distance = printed.get(self._lines[line].start(2), distance)
            return max(new + distance, 0)

        for line in continuations:
            self._indentation[line] = continuing(line)
        for region in op.regions:
            opening, closing = self._line_of(region.start), self._line_of(region.end - 1)
            # A region may hang from the line that opens it, as its closing brace then shows.
            hangs = opening != first and self._is_first_on_line(region.end - 1)
            hangs &= self._old_indentation(opening) == self._old_indentation(closing)
            hangs &= not self._starts_within[opening]
            base = indentation
            if hangs and self._old_indentation(closing) > old:
                base = self._indentation.get(opening, 0)
            elif hangs:
                base += printed.get(region.end - 1, 0)
            self._region(region, base)

    def _region(self, region: WrittenRegion, base: int) -> None:
        inner, end = base + _STEP, region.start + 1
        for block in region.blocks:
            if block.start < block.header_end:
                self._gap(end, block.start, base, base)
                self._header(block)
                end = block.header_end
            for op in block.ops:
                self._gap(end, op.start, inner, inner)
                self._op(op, inner)
                end = op.end
        if region.end - region.start > len("{}"):
            self._gap(end, region.end - 1, inner, base)

    def _header(self, block: WrittenBlock) -> None:
        first, last = self._line_of(block.start), self._line_of(block.header_end - 1)
        if first == last:
            self.edits += self._spacer.of_header(block)
        shift = self._indentation.get(first, 0) - self._old_indentation(first)
        for line in range(first + 1, last + 1):
            self._indentation[line] = max(self._old_indentation(line) + shift, 0)

    def _gap(self, start: int, end: int, of_comments: int, of_token: int) -> None:
        """Between two statements, or one and a brace."""
        first, last = self._line_of(start - 1), self._line_of(end)
        if first == last:
            if self._text[start:end] != " " and not self._text[start:end].strip(" \t"):
                self.edits.append(Edit(start, end, " "))
            return
        self._indentation.update(dict.fromkeys(range(first + 1, last), of_comments))
        self._indentation[last] = of_token
