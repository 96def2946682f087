"""The reader with a memory: it notes what it reads, and after a fault skips one op and goes on."""

from __future__ import annotations

import re
import sys
from collections.abc import Mapping, Sequence

from irtext.core.context.registry import find_op
from irtext.core.interfaces import benefit_of_the_doubt
from irtext.core.tree.operations import Block, Region
from irtext.core.values.attributes import UNIT, DistinctAttr
from irtext.core.values.nodes import Type
from irtext.core.values.resources import Resource
from irtext.diagnostics import Error, Source
from irtext.source.recording import heads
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
from irtext.source.recording.scopes import RecordingScopes, stand_in
from irtext.source.recording.skipper import Skipper
from irtext.source.recording.standins import has_unknown_syntax, name_symbols
from irtext.syntax.cursor import SPACE, SUFFIX_ID, Token
from irtext.syntax.reading.chunk_dialects import ChunkDialects
from irtext.syntax.reading.lines import LINE
from irtext.syntax.reading.reader import Argument
from irtext.syntax.reading.scopes import Use
from irtext.syntax.reading.toplevel import read_top_level
from irtext.syntax.recursion import room_to_nest
from irtext.syntax.tokens import COMMENT, QUOTED

_ANY_DIALECT = "?"
"""The default dialect within an op of unknown syntax."""

_in_block_header = re.compile(rf"{COMMENT}|{QUOTED}|(%{SUFFIX_ID})|(\){SPACE}:|(?<!,)\n|\Z)").search


def read_record(
    source: Source,
    distinct: Mapping[int, DistinctAttr] | None = None,
    resources: Mapping[str, Resource] | None = None,
    *,
    frameworks: bool = True,
) -> Record:
    """Read one chunk, whatever it holds.

    Attributes get the identities of `distinct`, and the `resources`, whose data is left alone.
    Without `frameworks`, their generic form passes through, as in `irtext-opt`.
    """

    def read(missing_braces: int) -> RecordingReader:
        reader = RecordingReader(source, missing_braces=missing_braces)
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

    def __init__(self, source: Source, *, missing_braces: int = 0) -> None:
        super().__init__(source)
        self.scopes = RecordingScopes(self)
        self.fill = self._fill
        self.missing_braces = 0
        """How many regions were still open at the end of the text."""
        self._lines = LineRecorder(self)
        self._braces_to_supply = missing_braces
        self._op: WrittenOp | None = None
        self._uses: list[Use] = []
        self._region: WrittenRegion | None = None
        self._symbols: list[tuple[WrittenOp, str]] = []

    def read(self) -> None:
        record = self.record
        with room_to_nest(), benefit_of_the_doubt():
            record.module = read_top_level(self)
        record.distinct = self.mentioned_distinct | self.distinct
        name_symbols(self._symbols)
        if lost := self.scopes.lost_blocks:
            operations = (op.operation for op in record.ops)
            record.doubtful.update(op for op in operations if not lost.isdisjoint(op.successors))
            record.doubtful.update(filter(None, (block.parent_op for block in lost)))
        self.scopes.drop_follow_on_faults()
        record.faults.sort(key=lambda fault: fault.offset)
        record.values = sorted(dict.fromkeys(record.values), key=lambda v: (v.start, -v.end))
        record.overflows = [*dict.fromkeys(record.overflows)]

    # Names

    def optional_use(self) -> Use | None:
        return self.use() if heads.is_value_name(self.text, self.pos) else None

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

    def _mention(self, op: WrittenOp, use: Use) -> Mention:
        start, end = use.span(1)
        op.uses[start] = mention = Mention(use[2], start, end, self.scopes.look_up(use))
        return mention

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

    def _read_op(self, block: Block, line: Token | None) -> WrittenOp:
        values, overflows = len(self.record.values), len(self.record.overflows)
        op = WrittenOp(self.pos, self._op)
        self.record.ops.append(op)
        outer = self._op, self._uses, self.depth, self.default_dialect
        self._op, self._uses, count = op, [], len(block.operations)
        head = heads.HEAD(self.text, self.pos)
        if head:
            op.name_start, op.name_end = head.span("name")
            op.is_generic, op.results = head["name"][0] == '"', heads.results_of(head)
        try:
            op.operation, operands, _ = self.operation(block)
        except Error as error:
            del block.operations[count:]
            self.depth, self.default_dialect = outer[2:]
            self._recover(op, block, error)
        else:
            op.name, op.end = op.operation.name, self.previous_end()
            for use in self._uses:
                self._mention(op, use)
            if line and not op.regions and overflows == len(self.record.overflows):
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

    def _recover(self, op: WrittenOp, block: Block, error: Error) -> None:
        op.faults = error.placed(self.source, op.start).diagnostics
        written = self.text[op.name_start : op.name_end]
        is_in_unknown_op = self.default_dialect == _ANY_DIALECT
        if op.is_generic or "." in written or not self.default_dialect or is_in_unknown_op:
            op.name = written.strip('"')
        elif written:
            op.name = f"{self.default_dialect}.{written}"
        if not op.is_generic and has_unknown_syntax(written, op.name, is_in_unknown_op):
            op.status = Status.UNKNOWN
        else:
            op.status = Status.BROKEN
            if not self.met_broken_alias and not (self.missing_braces and self.at_end):
                self.report(Error(op.faults), of_value=bool(self.value_is_at_fault))
        self.forget_failure()
        if written:
            self.move_to(op.name_end)
        else:
            self.pos = op.name_start = op.name_end = op.start
            if results := self.match(heads.RESULTS):
                op.results, op.name_end = heads.results_of(results), results.end(1)
                op.name_start = op.name_end
        self._skip(op, block)

    def _skip(self, op: WrittenOp, block: Block) -> None:
        scopes, skipper = self.scopes, Skipper(self, op)
        outer_start, definition = scopes.unknown_op_start, find_op(op.name)
        if op.status is Status.UNKNOWN or not (definition or op.is_generic):
            scopes.unknown_op_start, self.default_dialect = op.start, _ANY_DIALECT
        elif definition and not op.is_generic:
            self.default_dialect = definition.default_dialect
        skipper.run()
        scopes.unknown_op_start, op.end = outer_start, skipper.end
        operation = op.operation = stand_in()
        operation.source, operation.offset = self.source, op.name_start
        operation.regions = (*[region.region for region in op.regions],)
        for region in operation.regions:
            region.parent = operation
        operation.successors = (*skipper.successors,)
        block.append(operation)
        arguments = {argument.name.start() for argument in skipper.arguments}
        # The names in a declaration, such as that of a function without a body, stand for nothing.
        needs_values = op.status is Status.UNKNOWN and not op.regions and skipper.symbol is None
        for use in skipper.uses:
            if use.start() not in arguments:
                mention = self._mention(op, use)
                if mention.target is None:
                    is_use = needs_values and use.start() not in skipper.labels
                    scopes.await_loosely(mention, is_use=is_use)
                elif needs_values and (value := scopes.values.get(use[1])):
                    operation.operands.append(value)
        for result in op.results:
            size = (
                result.size if op.status is Status.UNKNOWN else sys.maxsize
            )  # it may be the fault
            scopes.define_unknown(result._replace(size=size), operation)
        if skipper.symbol is not None:
            self._symbols.append((op, skipper.symbol))

    # Regions and blocks

    def region(self, arguments: Sequence[Argument] = ()) -> Region:
        outer, depth = self._region, self.depth
        self._region = written = WrittenRegion(self.pos, self.pos, Region())
        try:
            written.region = super().region(arguments)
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
        own = heads.indentation_of_line(self.text, self._op.start)
        here = heads.indentation_if_first(self.text, self.previous_end(), self.pos)
        first = region.blocks[0].ops[:1]
        if here is None or not first or heads.indentation_of_line(self.text, first[0].start) <= own:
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
                self.scopes.define_unknown(Name(found[1], *found.span()), block)
            position = found.end()
        self.move_to(found.end() if found else position)
        return block

    def skip_from(self, start: int, position: int) -> int:
        self._op = WrittenOp(start, None, name_end=position, status=Status.BROKEN)
        self.move_to(position)
        skipper = Skipper(self, self._op, takes_regions=False)
        skipper.run()
        self._op = None
        return skipper.end
