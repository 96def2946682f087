"""Writes one op: its old text with the names of today if that still fits, or else a new text."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator

from attrs import frozen

from irtext.core.tree.equivalence import used_by
from irtext.core.tree.operations import Block, Operation, Region, Value
from irtext.core.values.locations import UNKNOWN_LOCATION
from irtext.core.values.nodes import Node
from irtext.source.alignment import opaque_names
from irtext.source.as_written import comparing
from irtext.source.as_written.inserted import InsertedOps
from irtext.source.as_written.matching import Match
from irtext.source.as_written.naming import WrittenNames
from irtext.source.as_written.preparing import Prepared
from irtext.source.as_written.printing import AliasingSpeller, HolePrinter
from irtext.source.as_written.reprinting import HOLE, laid_out_as_before
from irtext.source.as_written.text import OldText, Shift
from irtext.source.recording.record import Record, Status, WrittenBlock, WrittenOp, WrittenRegion
from irtext.syntax.edits import Edit
from irtext.syntax.tokens import comments_in
from irtext.syntax.unknown.layout import RESULTS
from irtext.syntax.unknown.reader import default_dialect_in

_without_number_zero = re.compile(r"\s++|#0++$").sub


@frozen
class RegionStyle:
    written: WrittenRegion | None
    shift: Shift
    dialect: str
    """The one whose ops need no prefix."""
    entry_arguments: bool
    terminators: bool | None = None
    """None if the op around it keeps its text."""
    empty_block: bool = False


class OpWriter:
    def __init__(
        self, module: Operation, prepared: Prepared, generic: Collection[Operation]
    ) -> None:
        self.record, self.match = prepared.record, prepared.match
        self.newline = prepared.abridged.newline
        self.generic = generic
        self.is_valid = True
        """Otherwise an op may be unfit for its custom form, so what is new gets the generic one."""
        self.reprinted: set[Operation] = set()
        self.old = OldText(self.record)
        unwritten = {op for op in self.match.implied if self._stays_implied(op)}
        self.inserted = InsertedOps(module, self.match.ops, self.newline)
        self.names = WrittenNames(module, self.record, self.match, self.inserted, unwritten)
        self.speller = AliasingSpeller(module, prepared, self.inserted.aliases)
        self.owners: dict[WrittenBlock | None, WrittenRegion] = {}
        self.block_ends: dict[WrittenBlock, int] = {}
        """Where the white space before the next label or the closing brace starts."""
        for region in (region for op in self.record.ops for region in op.regions):
            ends = [*(block.start for block in region.blocks[1:]), region.end - 1]
            for block, end in zip(region.blocks, ends, strict=False):
                self.owners[block] = region
                self.block_ends[block] = max(self.old.approach(end), block.header_end)
        self._opaque = opaque_names(self.record)
        self._heirs = {old: new for new, old in self.match.counterparts.items()}

    def _stays_implied(self, terminator: Operation) -> bool:
        owner = terminator.parent_op
        written = self.match.ops.get(owner) if owner else None
        is_generic = owner in self.generic or terminator in self.generic
        return bool(owner and written and not is_generic and self._still_fits(owner, written))

    def region(self, region: Region, indentation: str, style: RegionStyle) -> str:
        raise NotImplementedError

    def op(self, op: Operation, indentation: str, shift: Shift, dialect: str) -> str:
        written = self.match.ops.get(op)
        if written and op not in self.generic and self._still_fits(op, written):
            edits = self._edits_of_uses(op, written)
            if edits is not None:
                edits += self._edits_of_head(op, written, dialect)
                # A name that serves several regions cannot become two.
                if len({each.start for each in edits}) == len(edits):
                    return self._kept(op, written, edits, shift, dialect)
        self.reprinted.add(op)
        return self._printed(op, written, indentation, shift, dialect)

    # The old text

    def _still_fits(self, op: Operation, written: WrittenOp) -> bool:
        old = written.operation
        if written.status is Status.BROKEN or not comparing.is_alike(op, old):
            return False
        if not comparing.has_same_location(op, old):
            return False
        shown = {each.region: each for each in written.regions}
        for region, old_region in zip(op.regions, old.regions, strict=True):
            if old_region not in shown:
                comparison = comparing.WrittenComparison(self.match.counterparts)
                if any(comparison.differing(region, old_region)):
                    return False
            elif not written.is_generic and not _has_same_entry(region, old_region, self.match):
                return False
        fits = op.definition.fits_custom_form if op.definition and op.regions else None
        if fits is None or written.is_generic:
            return True
        return fits(op) or not fits(old)

    def _edits_of_uses(self, op: Operation, written: WrittenOp) -> list[Edit] | None:
        """None if one of two mentions of a value has changed, since it is not known which."""
        old = written.operation
        now: dict[Value | Block | None, Value | Block] = {}
        pairs = zip(used_by(old), used_by(op), strict=True)
        if any(now.setdefault(before, after) is not after for before, after in pairs):
            return None
        edits = []
        for use in written.uses.values():
            if use.target is None and op.syntax:
                continue  # a mere label
            target = now.get(use.target) or (use.target and self._heirs.get(use.target))
            name = self.names.names.get(target) if target else None
            if not name:
                return None
            mention = self.old.text[use.start : use.end]
            if _without_number_zero("", name) != _without_number_zero("", mention):
                edits.append(Edit(use.start, use.end, name))
        mentioned = {use.target for use in written.uses.values()}
        is_implied = (each for each in now if each not in mentioned)
        if any(self.match.counterparts.get(now[each]) is not each for each in is_implied):
            return None
        return edits

    def _edits_of_head(self, op: Operation, written: WrittenOp, dialect: str) -> Iterator[Edit]:
        if self.names.results.get(op, []) != [(each.name, each.size) for each in written.results]:
            yield Edit(written.start, written.name_start, self._results(op))
        name = self.old.text[written.name_start : written.name_end]
        if not written.is_generic and "." not in name and not _may_be_short(op, name, dialect):
            yield Edit(written.name_start, written.name_end, op.name)
        for region in op.regions:
            yield from self.renamings(region.blocks[0].arguments if region.blocks else ())

    def renamings(self, named: Iterable[Value | Block]) -> list[Edit]:
        edits = []
        for each in named:
            old = self.record.names.get(self.match.counterparts.get(each, each))
            if old and old.name != self.names.names[each]:
                edits.append(Edit(old.start, old.end, self.names.names[each]))
        return edits

    def _kept(
        self, op: Operation, written: WrittenOp, edits: list[Edit], shift: Shift, dialect: str
    ) -> str:
        first, *pieces = (self.old.copy(*span, shift, edits) for span in written.pieces)
        if not written.is_generic:
            dialect = default_dialect_in(op.name)
        texts = [first]
        now = dict(zip(written.operation.regions, op.regions, strict=True))
        for region, piece in zip(written.regions, pieces, strict=True):
            entry = region.blocks[0] if region.blocks else None
            has_label = written.is_generic or not entry or entry.start < entry.header_end
            style = RegionStyle(region, shift, dialect, has_label, empty_block=written.is_generic)
            indentation = shift.of(self.old.indentation_at(region.end - 1))
            texts += (self.region(now[region.region], indentation, style), piece)
        return "".join(texts)

    # A new text

    def _results(self, op: Operation) -> str:
        groups = self.names.results.get(op, ())
        names = ", ".join(f"{name}:{size}" if size > 1 else name for name, size in groups)
        return names and f"{names} = "

    def printed_label(self, block: Block) -> str:
        self.speller.spellings = {}
        printer = HolePrinter(self.speller, self.names.names.__getitem__)
        arguments = ", ".join(map(printer.argument, block.arguments))
        return self.names.names[block] + (f"({arguments}):" if arguments else ":")

    def _printed(
        self, op: Operation, written: WrittenOp | None, indentation: str, shift: Shift, dialect: str
    ) -> str:
        inserted = self.inserted.ops.get(op)
        self.speller.spellings = dict(_spellings_in(self.record, written) if written else ())
        if inserted:
            brought = _spellings_in(inserted.origin.record, inserted.written)
            self.speller.spellings = dict(it for it in brought if inserted.origin.can_travel(it[1]))
        printer = HolePrinter(self.speller, self.names.names.__getitem__)
        printer.newline = self.newline + indentation
        model, old = (inserted.written, inserted.origin.old) if inserted else (written, self.old)
        is_generic = (
            op in self.generic
            or not self.is_valid
            or bool(model and model.is_generic and model.name == op.name)
        )
        text = printer.name_and_syntax(op, generic=is_generic).rstrip(" ")
        inner_dialect = dialect
        if not text.startswith('"'):
            inner_dialect = default_dialect_in(op.name)
            was_in_full = model and old.text.startswith(op.name, model.name_start)
            is_among_known = op.definition and not (op.parent_op and op.parent_op.syntax)
            if op.name.count(".") == 1 and not was_in_full and is_among_known:
                text = text.removeprefix(f"{dialect}.") if dialect else text
        text = self._results(op) + text
        location = op.stated_location
        if location and (written or (op.parent and location is not UNKNOWN_LOCATION)):
            text += " " + self.speller.trailing_location(location)
        if model:
            own = Shift(old.indentation_at(model.start), indentation) if inserted else shift
            opaque = inserted.origin.opaque if inserted else self._opaque
            text, comments = laid_out_as_before(text, old, model.pieces, own, opaque)
            holes = {part for part, _, _ in printer.holes}
            for region in _regions_left_out(op, model, holes, is_inserted=bool(inserted)):
                comments += comments_in(old.text[region.start : region.end])
            text = "".join(each + self.newline + indentation for each in comments) + text
        old_regions = written.operation.regions if written else ()
        shown = {each.region: each for each in written.regions} if written else {}
        counterparts = dict(zip(op.regions, map(shown.get, old_regions), strict=False))

        def filled(found: re.Match[str]) -> str:
            part, depth, layout = printer.holes[int(found[1])]
            if isinstance(part, Operation):
                inner = self.op(part, depth, Shift(), inner_dialect)
                return inner[results.end() :] if (results := RESULTS(inner, 0)) else inner
            style = RegionStyle(counterparts.get(part), shift, inner_dialect, **layout)
            return self.region(part, depth, style)

        return HOLE.sub(filled, text)


def _may_be_short(op: Operation, name: str, dialect: str) -> bool:
    in_unknown_op = op.parent_op is not None and op.parent_op.syntax is not None
    return op.name == f"{dialect}.{name}" or (in_unknown_op and op.name == "builtin.module")


def _spellings_in(record: Record, written: WrittenOp) -> Iterator[tuple[Node, str]]:
    """A value that the op still has keeps its first spelling, such as `0x20` or `1.0`."""
    for bounds in reversed(written.pieces):
        for each in reversed(record.values_between(*bounds)):
            text = record.source.text[each.start : each.end]
            if "\n" not in text and each not in record.untyped_values:
                yield each.value, text


def _regions_left_out(
    op: Operation, written: WrittenOp, printed: Collection[object], *, is_inserted: bool
) -> Iterator[WrittenRegion]:
    """Those whose comments have no place: hidden by a short form, or empty in an inserted op."""
    now = dict(zip(written.operation.regions, op.regions, strict=False))
    for each in written.regions if written.name == op.name else ():
        region = now.get(each.region)
        is_hidden = region is not None and bool(region.blocks) and region not in printed
        if is_hidden or (is_inserted and not any(block.ops for block in each.blocks)):
            yield each


def _has_same_entry(region: Region, old: Region, match: Match) -> bool:
    """A custom form may name or imply the arguments of the entry block."""
    if not region.blocks or not old.blocks:
        return not region.blocks and not old.blocks
    entry, before = region.blocks[0], old.blocks[0]
    arguments = [match.counterparts.get(each) for each in entry.arguments]
    return comparing.has_same_arguments(entry, before) and arguments == before.arguments
