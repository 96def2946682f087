"""Finds the white space that the printer would put between the tokens of an op."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from irtext.core.tree.operations import Signature
from irtext.source.alignment import Word, opaque_names, paired, words_of
from irtext.source.recording.record import Record, Status, WrittenAlias, WrittenBlock, WrittenOp
from irtext.source.reprinting import Reprinter
from irtext.syntax.edits import Edit
from irtext.syntax.memo import MEMOS_ARE_ON
from irtext.syntax.reading.lines import Pattern
from irtext.syntax.tokens import CLOSER_OF

_Spans = Sequence[tuple[int, int]]
_Gap = tuple[Word, Word, str | None]

_MOST_ELEMENTS_TO_PRINT = 32

_blank_out = re.compile(r"[0-9%@](?:(?<=[%@])[\w$.]*+|[0-9]*+)").sub


class Spacer:
    """Prints an op, and gives each gap between its tokens the white space that it has there."""

    def __init__(self, record: Record) -> None:
        self._text = record.source.text
        self._opaque = opaque_names(record)
        self._reprinter = Reprinter(record, elide_above=_MOST_ELEMENTS_TO_PRINT)
        self._well_spaced: set[str] = set()
        """The shapes of the ops and block headers that needed no edit."""
        self.well_spaced_lines: set[Signature | None] = set()
        """The same for ops that the reader knows to be copies of one line."""
        self._indentations: dict[str, dict[int, int]] = {}
        self._latest_gaps: tuple[WrittenOp | None, list[_Gap]] = None, []

    def of_op(self, op: WrittenOp, spans: _Spans) -> list[Edit]:
        """`spans` are the parts of its text outside its regions, with their braces."""
        pieces = [self._text[start:end] for start, end in spans]
        shape = _shape_of(op.name, *pieces)
        if shape in self._well_spaced:
            edits = []
        elif (printed := self._printed(op)) is None:
            return []
        else:
            is_alike = pieces == printed.split("\n")
            edits = (
                [] if is_alike else [*self._respaced(spans, self._gaps_in(op, printed), printed)]
            )
        if not edits and MEMOS_ARE_ON:
            self._well_spaced.add(shape)
            if isinstance(op.operation.signature, Pattern):
                self.well_spaced_lines.add(op.operation.signature)
        return edits

    def indentation_in(self, op: WrittenOp, starts: list[int]) -> dict[int, int]:
        """`starts` are where the text of each of its lines starts.

        Gives how far the printer indents those before which it also breaks the line.
        """
        shape = _shape_of(op.name, *(self._text[start:end] for start, end in op.pieces))
        if shape not in self._indentations or not MEMOS_ARE_ON:
            printed = self._printed(op)
            gaps = self._gaps_in(op, printed) if printed and "\n" in printed else ()
            breaks = {word.start: gap for _, word, gap in gaps if gap and "\n" in gap}
            self._indentations[shape] = {
                line: len(breaks[start].rpartition("\n")[2])
                for line, start in enumerate(starts)
                if start in breaks
            }
        return {starts[line]: distance for line, distance in self._indentations[shape].items()}

    def may_end_a_line_with(self, op: WrittenOp, space: str) -> bool:
        """mlir-opt leaves spaces after some ops, and what it prints is to stay as it is."""
        printed = self._printed(op) if op.status is Status.READ else None
        return space == " " if printed is None else f"{space}\n" in printed + "\n"

    def of_header(self, block: WrittenBlock) -> list[Edit]:
        shape = _shape_of(self._text[block.start : block.header_end])
        if shape in self._well_spaced:
            return []
        edits = self._like([(block.start, block.header_end)], self._reprinter.header(block))
        if not edits and MEMOS_ARE_ON:
            self._well_spaced.add(shape)
        return edits

    def of_alias(self, alias: WrittenAlias) -> list[Edit]:
        return self._like([(alias.name_start, alias.end)], self._reprinter.alias(alias))

    def _like(self, spans: _Spans, printed: str) -> list[Edit]:
        return [*self._respaced(spans, self._gaps(spans, printed), printed)]

    def _printed(self, op: WrittenOp) -> str | None:
        return self._reprinter.op(op, generic=op.is_generic)

    def _gaps_in(self, op: WrittenOp, printed: str) -> list[_Gap]:
        """Its spaces and its indentation are asked for in turn."""
        if self._latest_gaps[0] is not op:
            self._latest_gaps = op, [*self._gaps(op.pieces, printed)]
        return self._latest_gaps[1]

    def _gaps(self, spans: _Spans, printed: str) -> Iterator[_Gap]:
        """Each two neighbours, and the white space between them if the printer has both."""
        ours = words_of(self._text, spans, self._opaque)
        theirs = words_of(printed, [(0, len(printed))], self._opaque)
        pairs = paired(ours, theirs)
        for at, (before, after) in enumerate(pairwise(ours)):
            partner = pairs.get(at, -2)
            is_known = pairs.get(at + 1) == partner + 1
            gap = printed[theirs[partner].end : theirs[partner + 1].start] if is_known else None
            yield before, after, gap

    def _respaced(self, spans: _Spans, gaps: Iterable[_Gap], printed: str) -> Iterator[Edit]:
        """Spaces that may line up columns stay: before `=`, or in an op on several lines."""
        region_starts = {end for _, end in spans}
        brackets, data_depth = [""], 0
        has_breaks = any("\n" in self._text[start:end] for start, end in spans)
        for before, after, wanted in gaps:
            if before.kind in CLOSER_OF:
                brackets.append(before.kind)
            elif before.kind in CLOSER_OF.values() and len(brackets) > 1:
                brackets.pop()
            if before.kind == "dense" or len(brackets) <= data_depth:
                data_depth = len(brackets) if before.kind == "dense" else 0
            written = self._text[before.end : after.start]
            if before.end in region_starts or "\n" in written:
                continue
            may_be_aligned = has_breaks or (after.kind == "=" and len(brackets) == 1)
            if (has_breaks and 0 < data_depth < len(brackets)) or (may_be_aligned and written[1:]):
                continue
            if after.kind == "loc" and written[1:] and printed.endswith(written[1:]):
                continue
            if wanted is None or "\n" in wanted:
                wanted = _usual_gap(before.kind, after.kind, written or wanted, brackets[-1])
            elif wanted[1:] and wanted != written:  # the printer leaves room for an absent part
                wanted = written and " "
            if bool(wanted) != bool(written) and self._would_change_tokens(before, after):
                wanted = written and " "
            if wanted != written:
                yield Edit(before.end, after.start, wanted)

    def _would_change_tokens(self, before: Word, after: Word) -> bool:
        """Whether it matters that the two touch, or that they do not."""
        left, right = self._text[before.start : before.end], self._text[after.start : after.end]
        if before.kind == "sizes" or (left[0] in "#!" and right == "<"):
            return True
        if (left[-1].isalnum() and right[0].isalnum()) or left[-1] + right[0] in ("{-", "-#", "#-"):
            return True
        if left == "loc" or right.startswith("#") or len(left) + len(right) > 1000:
            return left == "loc" or left[0] == "%"
        joined = left + right
        return words_of(joined, [(0, len(joined))], self._opaque)[0].end != len(left)


def _shape_of(*pieces: str) -> str:
    """The text without its names and numbers, on which no space depends."""
    return _blank_out("0", "\0".join(pieces))


def _usual_gap(before: str, after: str, has_space: str | None, bracket: str) -> str:
    """For tokens that the printer does not have side by side."""
    if before in ("(", "[") or after in (")", "]", ","):
        return ""
    if before == ",":
        is_complex_number = bracket == "(" and after in ("0", "-")
        return " " if has_space or not is_complex_number else ""
    if "->" in (before, after) or after == "loc":
        return " "
    if "=" in (before, after) and not {before, after} <= {"<", ">", "="}:
        return " " if has_space or before not in "<>" else ""
    return " " if has_space else ""
