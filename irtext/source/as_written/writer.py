"""Puts the text together: blocks from the lines of their ops, and the aliases around them."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Block, Operation, Region
from irtext.core.values.locations import Location
from irtext.source.as_written.comparing import has_same_arguments
from irtext.source.as_written.ops import OpWriter, RegionStyle
from irtext.source.as_written.preparing import Prepared
from irtext.source.as_written.text import Lines, Shift
from irtext.source.recording.record import WrittenOp
from irtext.syntax.tokens import TokenIndex

STEP = "  "


class Writer(OpWriter):
    def __init__(
        self, module: Operation, prepared: Prepared, generic: Collection[Operation]
    ) -> None:
        super().__init__(module, prepared, generic)
        self._module = module
        self._survivors = set(self.match.ops.values())
        self._top_level = Lines(self.newline)
        self._undefined = {each.name: each for each in prepared.record.definitions}
        """The aliases whose definitions the text has not yet come to."""

    def whole_text(self) -> str:
        module, record = self._module, self.record
        written = [op for op in record.ops if op.parent is None]
        ops = module.body.operations
        is_implicit = module not in self.match.ops and not module.attributes
        if is_implicit and [op.name for op in ops] != [module.name]:
            unmoved = self.names.unmoved
        else:
            ops, unmoved = [module], {module} if self.match.ops.get(module) in written else set()
        lines = self._top_level
        self._add_ops(lines, ops, unmoved, written, (0, len(self.old.text)), "", Shift(), "builtin")
        # The first op of the text has no line break before it, as all others do.
        return str(lines) if self.old.text[:1] in ("\r", "\n") else str(lines).lstrip("\r\n")

    def region(self, region: Region, indentation: str, style: RegionStyle) -> str:
        """What stands between the braces."""
        lines, old = Lines(self.newline), self.old
        if region.parent is self._module and (inside := self._top_level_within_braces()):
            return inside
        if style.written and style.written.blocks:  # comments may stand before the first label
            start, label = style.written.start + 1, style.written.blocks[0].start
            lines.add_between_ops(old.copy(start, max(old.approach(label), start), style.shift))
        for position, block in enumerate(region.blocks):
            written = self.match.blocks.get(block)
            owner = self.owners.get(written)
            own = owner and style.written is owner
            shift, inner = style.shift, indentation + STEP
            first = written.ops[0].start if written and written.ops else None
            if first is not None and old.starts_line(first):
                if own:
                    inner = shift.of(old.indentation_at(first))
                else:
                    shift = Shift(old.indentation_at(first), inner)
            ops = self._shown_ops(block, style)
            needs_label = position or (style.entry_arguments and block.arguments)
            needs_label = needs_label or (style.empty_block and not block.operations)
            self._add_label(lines, block, bool(needs_label), indentation, shift if own else None)
            span = (written.header_end, self.block_ends[written]) if written else (0, 0)
            olds, unmoved = written.ops if written else [], self.names.unmoved
            self._add_ops(lines, ops, unmoved, olds, span, inner, shift, style.dialect)
        if style.written is None:
            lines.start_line(indentation)
            return str(lines)
        start, end = style.written.start + 1, style.written.end - 1
        closing = old.copy(
            max(old.approach(end), start) if style.written.blocks else start, end, style.shift
        )
        lines.add(closing + "}", indentation)
        return str(lines)[:-1]

    def _top_level_within_braces(self) -> str | None:
        """A module that was implied takes in what lies between its ops, unless that is an alias."""
        old, record, lines = self.old, self.record, Lines(self.newline)
        written = [op for op in record.ops if op.parent is None]
        if self._module in self.match.ops or not written or written[0].operation is record.module:
            return None
        start, end = old.lead(written[0]), old.tail(written[-1])
        others = [*(each.start for each in record.definitions), *(at for at, _ in record.metadata)]
        if any(start < at < end for at in others):
            return None
        lines.needs_break = True
        ops, unmoved, shift = self._module.body.operations, self.names.unmoved, Shift("", STEP)
        self._add_ops(lines, ops, unmoved, written, (start, end), STEP, shift, "builtin")
        lines.start_line("")
        gaps = ((old.tail(first), old.lead(second)) for first, second in pairwise(written))
        old.removed += [(first, last) for first, last in gaps if first < last]
        return str(lines) if ops else None

    def _add_label(
        self, lines: Lines, block: Block, is_needed: bool, indentation: str, shift: Shift | None
    ) -> None:
        """`shift` is None if the block is not in its old region."""
        written = self.match.blocks.get(block)
        if written and written.start < written.header_end and (is_needed or not block.arguments):
            if has_same_arguments(block, written.block):
                start, edits = written.start, self.renamings([block, *block.arguments])
                label = self.old.copy(start, written.header_end, shift or Shift(), edits)
            else:
                label = self.printed_label(block)
            if shift:
                approach = self.old.copy(self.old.approach(written.start), written.start, shift)
                lines.add(approach + label, indentation)
            else:
                lines.start_line(indentation + label)
        elif is_needed:
            lines.start_line(indentation + self.printed_label(block))

    def _shown_ops(self, block: Block, style: RegionStyle) -> Sequence[Operation]:
        """A terminator that was implied stays so, and a new one is if the printer says so."""
        ops = block.operations
        if not ops or any(
            ops[-1] in of for of in (self.match.ops, self.inserted.ops, self.generic)
        ):
            return ops
        if style.terminators is not None:
            is_plain = ops[-1].has_trait(Trait.TERMINATOR) and not ops[-1].attributes
            is_entry = block.parent is not None and block is block.parent.blocks[0]
            return ops[:-1] if is_plain and is_entry and not style.terminators else ops
        return ops[:-1] if ops[-1] in self.match.implied else ops

    def _add_ops(
        self,
        lines: Lines,
        ops: Sequence[Operation],
        unmoved: Collection[Operation],
        written: Sequence[WrittenOp],
        span: tuple[int, int],
        indentation: str,
        shift: Shift,
        dialect: str,
    ) -> None:
        """What lies between the old ops, apart from their own comments, stays where it is."""
        old, (position, end) = self.old, span
        is_top_level = lines is self._top_level
        waiting, own_ops = list(written)[::-1], set(written)

        def pass_on_to(target: WrittenOp | None) -> None:
            nonlocal position
            while waiting:
                lead = max(old.lead(waiting[-1]), position)
                lines.add_between_ops(old.copy(position, lead, shift), indentation)
                position = lead
                if waiting[-1] is target:
                    return
                for comment in self._directives_left_by(waiting[-1]):
                    lines.start_line(indentation + comment)
                    lines.needs_break = True
                position = old.tail(waiting.pop())
            lines.add_between_ops(old.copy(position, end, shift), indentation)

        if waiting:
            pass_on_to(waiting[-1])
        elif is_top_level or ops:
            pass_on_to(None)
            position = end
        for op in ops:
            before = self.match.ops.get(op)
            stays = op in unmoved and before in own_ops
            if stays and before:
                pass_on_to(before)
                waiting.pop()
            if is_top_level:
                self._enter_scope_of_aliases(position)
            if stays and before:
                own, lead, position = shift, position, old.tail(before)
            elif before:
                own, lead = Shift(old.indentation_at(before.start), indentation), old.lead(before)
            else:
                own, lead = Shift(), 0
            start = own.of(old.indentation_at(before.start)) if before else indentation
            text = self.op(op, start, own, dialect)
            if is_top_level:
                self._define_aliases_of(text, lines)
            if before:
                above = old.copy(lead, before.start, own)
                after = old.text[before.end : old.tail(before)]
            else:
                above, after = self._comments_brought_by(op, indentation)
            lines.needs_break |= not stays
            lines.add(above + text + after, indentation)
            lines.needs_break = not stays or "//" in after
        pass_on_to(None)

    def _directives_left_by(self, written: WrittenOp) -> Iterator[str]:
        """A `RUN` line or a split marker outlives the op that it stood in, or after."""
        if written in self._survivors:
            return
        position = written.start
        for region in written.regions:
            for inner in (op for block in region.blocks for op in block.ops):
                yield from self.old.directives_in(position, inner.start)
                yield from self._directives_left_by(inner)
                position = self.old.tail(inner)
        yield from self.old.directives_in(position, self.old.tail(written))

    def _comments_brought_by(self, op: Operation, indentation: str) -> tuple[str, str]:
        """What stands before it, and what after it."""
        if not (inserted := self.inserted.ops.get(op)):
            return "", ""
        above, below = (
            "".join(self.newline + (line and indentation + line) for line in lines)
            for lines in (inserted.above, inserted.below)
        )
        return above + self.newline + indentation, inserted.after + below

    def _enter_scope_of_aliases(self, position: int) -> None:
        while (alias := next(iter(self._undefined.values()), None)) and alias.end <= position:
            del self._undefined[alias.name]
            if alias.value is not None:
                self.speller.aliases.setdefault(alias.value, alias.name)

    def _define_aliases_of(self, text: str, lines: Lines) -> None:
        """New aliases, and those that an op has been moved ahead of, go just before it."""
        # Debug info can lead through more aliases than Python's stack has room for.
        stack = [("", self._take_definitions(text, is_alias=False))]
        while stack:
            if needed := next(stack[-1][1], None):
                name, value = needed
                stack.append((f"{name} = {value}", self._take_definitions(value, is_alias=True)))
            elif definition := stack.pop()[0]:
                lines.start_line(definition)
                lines.needs_break = True

    def _take_definitions(self, text: str, *, is_alias: bool) -> Iterator[tuple[str, str]]:
        """The name and value of each alias that the text needs and that is not yet written."""
        pending = self.speller.new_aliases
        for found in TokenIndex(text).names() if pending or self._undefined else ():
            if (name := found["alias"]) in pending:
                yield name, pending.pop(name)
            elif alias := self._undefined.get(name):
                if isinstance(alias.value, Location) and not is_alias:
                    continue  # an op's location may be defined further on
                del self._undefined[name]
                self.old.removed.append((self.old.approach(alias.name_start), alias.end))
                yield name, self.old.text[alias.start : alias.end]
