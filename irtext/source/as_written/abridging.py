"""Leaves out of a text what no edit has touched, weights and functions, and puts it back after.

A weight's digits give way to a mark, which the reader takes for the data. Of a run of untouched
functions only the last ones are shown, in the text and in a copy of the module, and the text of
the others goes back in front of them.
"""

from __future__ import annotations

import os
from bisect import bisect_right
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property

from irtext.core.tree.operations import Block, Operation, Region
from irtext.core.tree.snapshots import Outline
from irtext.core.values.resources import Buffer
from irtext.core.values.spelling import hex_digits
from irtext.diagnostics import Source
from irtext.source.alignment import longest_rising_run
from irtext.source.as_written.text import Shift, shifted
from irtext.syntax.edits import Edit, Rewrite
from irtext.syntax.payloads import LARGE_PAYLOAD, MARK_START


class NeedsAllFunctions(Exception):
    """The result may depend on the text of a function that was left out."""


class Abridged:
    def __init__(
        self,
        module: Operation,
        outline: Outline | None = None,
        untouched: Collection[Operation] = (),
    ) -> None:
        self.whole, self.source = module, module.source or Source("")
        self.outline = outline
        self.module = module
        """The ops to write. They keep their offsets in the whole text."""
        self.hidden: list[Operation] = []
        self.cuts: dict[int, tuple[int, int]] = {}
        """The span of the hidden ops, by the place in the body of the op that follows them."""
        self._weights = _weights_in(self.source)
        if outline and untouched and self._may_hide():
            self._hide(outline, set(untouched))
        self._mark = f"{MARK_START}{os.urandom(16).hex()}"
        spans = list(self.cuts.values())
        bounds = [at for span in spans for at in span]
        edits = [Edit(*span, "") for span in spans]
        self.payloads: dict[str, bytes] = {}
        """By mark."""
        self._spans_of_digits: dict[str, tuple[int, int]] = {}
        for start, end, data in self._weights:
            if bisect_right(bounds, start) % 2 == 0:
                edits.append(Edit(start, end, self.digits_of(data)))
                self._spans_of_digits[edits[-1].text] = start, end
        rewrite = Rewrite(self.source.text, edits)
        self.text, self.new_offset = rewrite.text, rewrite.new_offset

    def digits_of(self, data: Buffer) -> str:
        """A new mark, if the data is large."""
        if len(data) < LARGE_PAYLOAD:
            return hex_digits(data)
        mark = f"{self._mark}{len(self.payloads)}"
        self.payloads[mark] = bytes(data)
        return mark

    def has(self, word: str) -> bool:
        """Whether it stands anywhere in the whole text. The weights need not be searched."""
        text = self.source.text
        bounds = [0, *(at for start, end, _ in self._weights for at in (start, end)), len(text)]
        spans = zip(bounds[::2], bounds[1::2], strict=True)
        return any(text.find(word, *span) >= 0 for span in spans)

    @cached_property
    def newline(self) -> str:
        return "\r\n" if self.has("\r\n") else "\n"

    def _may_hide(self) -> bool:
        """A `distinct`'s number, and the name of a value outside all functions, depend on all."""
        return not self.has("distinct") and not any(op.results for op in self.whole.body.operations)

    def _hide(self, outline: Outline, untouched: set[Operation]) -> None:
        ops = self.whole.body.operations
        # A run must still outweigh the ops that have moved, or it would count as moved itself.
        offsets = [op.offset for op in ops if op.source is self.source]
        shown_of_a_run = len(offsets) - len(longest_rising_run(offsets)) + 1
        followers = {}
        for run in _runs(ops, untouched, outline):
            # A module that stands alone at the top level would be read as the outermost.
            shown = max(shown_of_a_run, 2 if run[-1].name == self.whole.name else 1)
            if len(run) > shown:
                self.hidden += run[:-shown]
                followers[run[-shown]] = run[0].offset, run[-shown].offset
        if followers:
            hidden = set(self.hidden)
            ops = [op for op in ops if op not in hidden]
            self.cuts = {at: followers[op] for at, op in enumerate(ops) if op in followers}
            self.module = _copy_with(self.whole, ops)

    def restored(self, text: str, offsets: Sequence[int], shift: Shift) -> str:
        """`offsets` are those of the ops of the module's body in `text`."""
        old = self.source.text
        if text == self.text:
            return old
        edits = [
            Edit(offsets[at], offsets[at], shifted(old[start:end], shift))
            for at, (start, end) in self.cuts.items()
        ]
        first, *rest = Rewrite(text, edits).text.split(self._mark)
        pieces = [first]
        for piece in rest:
            number = piece[: piece.index('"')]
            span = self._spans_of_digits.get(mark := self._mark + number)
            digits = old[span[0] : span[1]] if span else hex_digits(self.payloads[mark])
            pieces += digits, piece[len(number) :]
        return "".join(pieces)


def _weights_in(source: Source) -> list[tuple[int, int, bytes]]:
    """An unknown op keeps the digits of a constant in its text, but not those of a resource."""
    return sorted(
        (start, start + 2 * len(data), data)
        for data, start in source.payload_starts.items()
        if not (source.allows_unknown and source.text.endswith("0x", 0, start))
    )


def _runs(
    ops: list[Operation], untouched: set[Operation], outline: Outline
) -> Iterator[list[Operation]]:
    """Untouched ops that follow each other as in the text, and of which nothing has been copied."""
    needed: set[int] = set()
    for op in (each for root in ops if root not in untouched for each in root.walk()):
        arguments = (each for r in op.regions for block in r.blocks for each in block.arguments)
        offsets = [each.origin for each in arguments if isinstance(each.origin, int)]
        offsets += [op.offset] if op.source is outline.source else []
        needed.update(bisect_right(outline.offsets, each) for each in offsets)
    resumptions = set(outline.resumptions)
    run: list[Operation] = []
    last = -1
    for op in ops:
        number = bisect_right(outline.offsets, op.offset) if op in untouched else -1
        if run and (number != last + 1 or number in needed or op.offset in resumptions):
            yield run
            run = []
        if op in untouched and number not in needed:
            run.append(op)
        last = number
    if run:
        yield run


def _copy_with(module: Operation, ops: list[Operation]) -> Operation:
    copy = Operation(module.name, (), (), module.attributes, [Region([Block()])])
    copy.copy_location_from(module)
    copy.context = module.context
    for op in ops:
        copy.body.append(op.clone())
    return copy
