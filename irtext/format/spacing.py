"""Finds the white space that the printer would put between the tokens of an op."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from irtext.source.alignment import Word, opaque_names, paired, words_of
from irtext.source.recording.record import Record, Status, WrittenAlias, WrittenBlock, WrittenOp
from irtext.source.reprinting import Reprinter
from irtext.syntax.edits import Edit
from irtext.syntax.tokens import CLOSER_OF

_Spans = Sequence[tuple[int, int]]

_MOST_ELEMENTS_TO_PRINT = 32


class Spacer:
    """Prints an op, and gives each gap between its tokens the white space that it has there."""

    def __init__(self, record: Record) -> None:
        self._text = record.source.text
        self._opaque = opaque_names(record)
        self._reprinter = Reprinter(record, elide_above=_MOST_ELEMENTS_TO_PRINT)

    def of_op(self, op: WrittenOp, spans: _Spans) -> Iterator[Edit]:
        """`spans` are the parts of its text outside its regions, with their braces."""
        printed = self._printed(op)
        if printed is None or [self._text[a:b] for a, b in spans] == printed.split("\n"):
            return iter(())
        return self._respaced(spans, printed)

    def indentation_in(self, op: WrittenOp, spans: _Spans) -> dict[int, int]:
        """How far the printer indents each token before which it breaks the line, by offset."""
        printed = self._printed(op)
        gaps = self._gaps(spans, printed) if printed else ()
        return {
            word.start: len(gap.rpartition("\n")[2]) for _, word, gap in gaps if gap and "\n" in gap
        }

    def may_end_a_line_with(self, op: WrittenOp, space: str) -> bool:
        """mlir-opt leaves spaces after some ops, and what it prints is to stay as it is."""
        printed = self._printed(op) if op.status is Status.READ else None
        return space == " " if printed is None else f"{space}\n" in printed + "\n"

    def of_header(self, block: WrittenBlock) -> Iterator[Edit]:
        return self._respaced([(block.start, block.header_end)], self._reprinter.header(block))

    def of_alias(self, alias: WrittenAlias) -> Iterator[Edit]:
        return self._respaced([(alias.name_start, alias.end)], self._reprinter.alias(alias))

    def _printed(self, op: WrittenOp) -> str | None:
        return self._reprinter.op(op, generic=op.is_generic)

    def _gaps(self, spans: _Spans, printed: str) -> Iterator[tuple[Word, Word, str | None]]:
        """Each two neighbours, and the white space between them if the printer has both."""
        ours = words_of(self._text, spans, self._opaque)
        theirs = words_of(printed, [(0, len(printed))], self._opaque)
        pairs = paired(ours, theirs)
        for at, (before, after) in enumerate(pairwise(ours)):
            partner = pairs.get(at, -2)
            is_known = pairs.get(at + 1) == partner + 1
            gap = printed[theirs[partner].end : theirs[partner + 1].start] if is_known else None
            yield before, after, gap

    def _respaced(self, spans: _Spans, printed: str) -> Iterator[Edit]:
        """Spaces that may line up columns stay: before `=`, or in an op on several lines."""
        region_starts = {end for _, end in spans}
        brackets, data_depth = [""], 0
        has_breaks = any("\n" in self._text[start:end] for start, end in spans)
        for before, after, wanted in self._gaps(spans, printed):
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
