"""The reader with a memory: it notes what it reads, and after a fault skips one op and goes on."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from irtext.core.context.registry import find_op
from irtext.core.interfaces import benefit_of_the_doubt
from irtext.core.tree.operations import Block, Operation, Region, Value
from irtext.core.values.attributes import UNIT, DistinctAttr
from irtext.core.values.custom_syntax import UNKNOWN_TYPE
from irtext.core.values.nodes import Type
from irtext.core.values.resources import Resource
from irtext.diagnostics import Error, Source
from irtext.source.recording.dumps import faults_of_dump
from irtext.source.recording.lines import LineRecorder
from irtext.source.recording.outside import TopLevelRecorder
from irtext.source.recording.record import (
    Mention,
    Name,
    Record,
    Status,
    WrittenBlock,
    WrittenOp,
    WrittenRegion,
)
from irtext.source.recording.scopes import BROKEN_OP, RecordingScopes
from irtext.syntax.cursor import SPACE, SUFFIX_ID, Token
from irtext.syntax.reading.chunk_dialects import ChunkDialects
from irtext.syntax.reading.lines import LINE
from irtext.syntax.reading.reader import Argument
from irtext.syntax.reading.scopes import Use
from irtext.syntax.reading.toplevel import read_top_level
from irtext.syntax.recursion import room_to_nest
from irtext.syntax.tokens import COMMENT, QUOTED
from irtext.syntax.unknown import layout
from irtext.syntax.unknown.scanner import Scanner

_MOST_RESULTS_OF_A_BROKEN_OP = 100

_is_value_name = re.compile(f"%{SUFFIX_ID}").match
_results_in = re.compile(f"{COMMENT}|{layout.RESULT}").finditer
_in_block_header = re.compile(rf"{COMMENT}|{QUOTED}|(%{SUFFIX_ID})|(\){SPACE}:|(?<!,)\n|\Z)").search


def read_record(
    source: Source,
    distinct: Mapping[int, DistinctAttr] | None = None,
    resources: Mapping[str, Resource] | None = None,
    *,
    frameworks: bool = True,
    later_syntax: bool = False,
) -> Record:
    """Read one chunk, whatever it holds.

    Attributes get the identities of `distinct`, and the `resources`, whose data is left alone.
    Without `frameworks`, their generic form passes through, as in `irtext-opt`.
    """

    def read(missing_braces: int) -> RecordingReader:
        reader = RecordingReader(source, later_syntax=later_syntax, missing_braces=missing_braces)
        reader.dialects = ChunkDialects(source.text, allow_unregistered=not frameworks)
        for number, given in (distinct or {}).items():
            reader.mentioned_distinct[number] = DistinctAttr(UNIT, given.identity)
        reader.given_resources = resources or {}
        reader.read()
        return reader

    reader = read(0)
    # Once it is known that braces are missing, the layout tells where.
    return (read(reader.missing_braces) if reader.missing_braces else reader).record


class _Unclosed(Exception):
    """The region at hand lacks its closing brace."""


class RecordingReader(TopLevelRecorder):
    scopes: RecordingScopes

    def __init__(self, source: Source, *, later_syntax: bool, missing_braces: int) -> None:
        super().__init__(source, later_syntax=later_syntax)
        self.scopes = RecordingScopes(self)
        self.fill = self._fill
        self.missing_braces = 0
        """How many regions were still open at the end of the text."""
        self._lines = LineRecorder(self)
        self._braces_to_supply = missing_braces
        self._op: WrittenOp | None = None
        self._uses: list[Use] = []
        self._region: WrittenRegion | None = None

    def read(self) -> None:
        record = self.record
        with room_to_nest(), benefit_of_the_doubt():
            record.module = read_top_level(self)
        record.distinct = self.mentioned_distinct | self.distinct
        if lost := self.scopes.lost_blocks:
            operations = (op.operation for op in record.ops)
            record.doubtful.update(op for op in operations if not lost.isdisjoint(op.successors))
            record.doubtful.update(filter(None, (block.parent_op for block in lost)))
        self.scopes.drop_follow_on_faults()
        if self.source.is_dump:
            record.faults = faults_of_dump(record, self.scopes.never_defined)
        record.faults.sort(key=lambda fault: fault.offset)
        record.values = sorted(dict.fromkeys(record.values), key=lambda v: (v.start, -v.end))
        record.overflows = [*dict.fromkeys(record.overflows)]

    # Names

    def optional_use(self) -> Use | None:
        return self.use() if _is_value_name(self.text, self.pos) else None

    def use(self) -> Use:
        self._uses.append(use := super().use())
        return use

    def uses(self) -> list[Use]:
        uses = super().uses()
        self._uses += uses
        return uses

    def argument(self, type: Type | None = None) -> Argument:
        count = len(self._uses)
        argument = super().argument(type)
        del self._uses[count:]
        return argument

    def successor(self) -> Block:
        start, block = self.pos, super().successor()
        if self._op:
            end = self.previous_end()
            self._op.uses[start] = Mention(self.text[start:end], start, end, block)
        return block

    def _mention(self, op: WrittenOp, use: Use, value: Value | None) -> None:
        op.uses[use.start()] = Mention(use[2], *use.span(1), value)

    # Ops

    def _fill(self, block: Block, stops: tuple[str, ...]) -> None:
        region = self._region
        ops: list[WrittenOp] = []
        if region:
            assert block.parent
            region.region = block.parent
            if not region.blocks or region.blocks[-1].block is not block:
                region.blocks.append(WrittenBlock(block, region.start + 1, region.start + 1))
            ops = region.blocks[-1].ops
        while True:
            if region and (self.at_end or (self._braces_to_supply and self._is_outside(region))):
                raise _Unclosed
            if self.at_end or self.text.startswith(stops, self.pos):
                return
            line = LINE(self.text, self.pos)
            repeated = self._lines.repeat(line, block, self._op) if line else None
            ops.append(repeated or self._read_op(block, line))

    def forget_spellings(self) -> None:
        super().forget_spellings()
        self._lines.known.clear()

    def _remarks(self) -> int:
        """A line that adds to these cannot be copied, since a copy would not."""
        record = self.record
        return len(record.overflows) + len(record.faults) + len(record.later_syntax)

    def _read_op(self, block: Block, line: Token | None) -> WrittenOp:
        values, remarks = len(self.record.values), self._remarks()
        op = WrittenOp(self.pos, self._op)
        self.record.ops.append(op)
        outer = self._op, self._uses, self.depth, self.default_dialect
        self._op, self._uses, count = op, [], len(block.operations)
        head = layout.HEAD(self.text, self.pos)
        if head:
            op.name_start, op.name_end = head.span("name")
            op.is_generic, op.results = head["name"][0] == '"', _results_of(head)
        try:
            op.operation, operands, _ = self.operation(block)
        except Error as error:
            del block.operations[count:]
            self.depth, self.default_dialect = outer[2:]
            self._recover(op, block, error)
        else:
            op.name, op.end = op.operation.name, self.previous_end()
            for use in self._uses:
                self._mention(op, use, self.scopes.look_up(use))
            if line and not op.regions and self._remarks() == remarks:
                self._lines.learn(line, op, operands, self.record.values[values:])
            for region in op.regions:  # the op may have implied a block between empty braces
                inside = region.start + 1
                region.blocks = region.blocks or [
                    WrittenBlock(each, inside, inside) for each in region.region.blocks
                ]
        if op.regions and (definition := find_op(op.name)) and definition.is_isolated:
            self.scopes.give_up_awaiting(op.regions[0].start)
        self._op, self._uses, self.depth, self.default_dialect = outer
        return op

    def read_unknown(
        self, scanner: Scanner, name: str, start: int, *, omits_dialect: bool
    ) -> tuple[Operation, list[Use]]:
        op = self._op
        assert op
        op.status = Status.BROKEN if scanner.is_broken else Status.UNKNOWN
        self._uses.clear()
        found = super().read_unknown(scanner, name, start, omits_dialect=omits_dialect)
        for use, value in scanner.mentions():
            self._mention(op, use, value)
        return found

    def note_fault(self, error: Error) -> None:
        if not (self._op and self._op.status is Status.BROKEN):
            self.report(error)

    def _recover(self, op: WrittenOp, block: Block, error: Error) -> None:
        op.faults = error.placed(self.source, op.start).diagnostics
        if not self.met_broken_alias and not (self.missing_braces and self.at_end):
            self.report(Error(op.faults), of_value=bool(self.value_is_at_fault))
        self.forget_failure()
        written = self.text[op.name_start : op.name_end]
        op.name = written.strip('"') if op.is_generic else written and self.full_name(written)
        if written:
            self.move_to(op.name_end)
        else:
            self.pos = op.name_start = op.name_end = op.start
            if results := self.match(layout.RESULTS):
                op.results, op.name_end = _results_of(results), results.end(1)
                op.name_start = op.name_end
        sizes = [min(max(each.size, 1), _MOST_RESULTS_OF_A_BROKEN_OP) for each in op.results]
        scanner = Scanner(self, op.start, sum(sizes), is_broken=True)
        operation = op.operation = self.read_unknown(
            scanner, op.name, op.start, omits_dialect=False
        )[0]
        operation.name, operation.source, operation.offset = BROKEN_OP, self.source, op.name_start
        block.append(operation)
        op.end = scanner.end
        if self.at("loc") and self.peek_keyword() == "loc":
            self.move_to(
                self.layout.tokens.end_of_brackets(self.text.find("(", self.pos)) or self.pos
            )
            op.end = self.previous_end()
        if op.results:
            names = [
                (each.name, size, each.start) for each, size in zip(op.results, sizes, strict=True)
            ]
            self._bind(operation, names, op.start)

    # Regions and blocks

    def read_region(self, arguments: Sequence[Argument]) -> Region:
        outer, depth = self._region, self.depth
        self._region = written = WrittenRegion(self.pos, self.pos, Region())
        try:
            written.region = super().read_region(arguments)
        except _Unclosed:
            self._close_unclosed(written)
            self.depth = depth
        finally:
            self._region = outer
        written.end = self.previous_end()
        assert self._op
        self._op.regions.append(written)
        return written.region

    def _is_outside(self, region: WrittenRegion) -> bool:
        """Whether the next token is laid out as if the region had ended."""
        assert self._op
        own = layout.indentation_of_line(self.text, self._op.start)
        here = layout.indentation_if_first(self.text, self.previous_end(), self.pos)
        first = region.blocks[0].ops[:1]
        if (
            here is None
            or not first
            or layout.indentation_of_line(self.text, first[0].start) <= own
        ):
            return False
        return here < own or (here == own and not self.at(("}", "^")))

    def _close_unclosed(self, region: WrittenRegion) -> None:
        region.is_closed = False
        if not self.missing_braces:
            line = self.source.line_and_column(region.start)[0]
            hint, self.record.cites_lines = f"the region starts on line {line}", True
            self.report(self.missing("expected '}' to end a region", hint=hint))
        self.missing_braces += self.at_end
        self._braces_to_supply -= bool(self._braces_to_supply)
        self.scopes.leave_region()

    def _block_header(self) -> Block:
        start, depth, count = self.pos, self.depth, len(self._uses)
        try:
            block = super()._block_header()
        except Error as error:
            if not self.met_broken_alias:
                self.report(error, of_value=bool(self.value_is_at_fault))
            self.forget_failure()
            self.depth = depth
            block = self._skip_block_header(start)
        del self._uses[count:]
        assert self._region
        self._region.blocks.append(WrittenBlock(block, start, self.previous_end()))
        return block

    def _skip_block_header(self, start: int) -> Block:
        block, position = self.scopes.block_defined_at(start), start + 1
        self.scopes.lost_blocks.add(block)
        while (found := _in_block_header(self.text, position)) and found[2] is None:
            if found[1] and found[1] not in self.scopes.values:
                block.add_argument(UNKNOWN_TYPE)
                self.scopes.define(found[1], block, len(block.arguments) - 1, found.start())
            position = found.end()
        self.move_to(found.end() if found else position)
        return block

    def skip_from(self, start: int, position: int) -> int:
        self._op, self.takes_regions = WrittenOp(start, None, status=Status.BROKEN), False
        self.move_to(position)
        scanner = Scanner(self, start, 0, is_broken=True)
        scanner.scan("=")
        self._op, self.takes_regions = None, True
        return scanner.end


def _results_of(head: Token) -> list[Name]:
    results = []
    for found in _results_in(head.string, *head.span("results")) if head["results"] else ():
        if found[1]:
            digits = (found[2] or "1")[:18]
            size = int(digits, 16 if digits.startswith("0x") else 10)
            results.append(Name(found[1], *found.span(), size))
    return results
