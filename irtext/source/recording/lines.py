"""Records an op by copying an earlier one whose line differs only in the names of its values."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from irtext.core.tree.operations import Block
from irtext.core.values.nodes import Node
from irtext.source.recording.record import Mention, Name, Status, WrittenOp, WrittenValue
from irtext.syntax.cursor import Token
from irtext.syntax.reading.lines import Pattern, is_repeatable, split_at_values
from irtext.syntax.reading.scopes import Use
from irtext.syntax.unknown.reader import TolerantLines

if TYPE_CHECKING:
    from irtext.source.recording.reader import RecordingReader


class _Line(NamedTuple):
    """Places count from the start of one of the pieces between the names."""

    pattern: Pattern
    name_length: int
    end: int
    values: list[tuple[int, int, int, Node, bool]]
    """Each one's piece, start, end and value, and whether its type is implied."""


class LineRecorder(TolerantLines):
    """A `line` is a match of `syntax.reading.lines.LINE`."""

    _reader: RecordingReader

    def __init__(self, reader: RecordingReader) -> None:
        super().__init__(reader)
        self.known: dict[tuple[str, ...], _Line] = {}

    def _key(self, line: Token, pieces: list[str]) -> tuple[str, ...]:
        return line[3], self._reader.default_dialect, *pieces[::2]

    def repeat(self, line: Token, block: Block, parent: WrittenOp | None) -> WrittenOp | None:
        reader, pieces, result = self._reader, split_at_values(line[2]), line[1]
        known, scopes = self.known.get(self._key(line, pieces)), reader.scopes
        if not known or not (
            known.pattern.definition or self.is_whole_op(known.pattern, result, line.end())
        ):
            return None
        operation = self._copy(known.pattern, pieces, result, block)
        if not operation:
            return None
        starts = [*accumulate(map(len, pieces), initial=line.start(2))]
        op = WrittenOp(
            line.start(), parent, operation.name, starts[0], starts[0] + known.name_length
        )
        op.operation, op.end, op.is_generic = operation, starts[-2] + known.end, line[2][0] == '"'
        op.status = Status.UNKNOWN if operation.syntax else Status.READ
        operation.offset, reader.pos = starts[0], line.end()
        for at in range(1, len(pieces), 2):
            name, value = pieces[at].partition("#")[0], scopes.values[pieces[at]]
            op.uses[starts[at]] = Mention(name, starts[at], starts[at + 1], value)
        if result:
            op.results.append(Name(result, *line.span(1)))
            reader.record.names[operation.results[0]] = op.results[0]
        record = reader.record
        record.ops.append(op)
        for at, start, end, part, is_untyped in known.values:
            record.values.append(WrittenValue(starts[at] + start, starts[at] + end, part))
            if is_untyped:
                record.untyped_values.add(record.values[-1])
        return op

    def learn(
        self, line: Token, op: WrittenOp, uses: Sequence[Use], values: Sequence[WrittenValue]
    ) -> None:
        """`op` has just been read from the line, with these operands and values."""
        operation, pieces = op.operation, split_at_values(line[2])
        is_whole_line = self._reader.pos == line.end() and op.end <= line.end(2)
        if not is_whole_line or operation.stated_location or " loc" in line[2]:
            return
        if not is_repeatable(operation, uses, pieces, line[3]) or op.name_start != line.start(2):
            return
        starts = [*accumulate(map(len, pieces), initial=line.start(2))]
        parts, untyped = [], self._reader.record.untyped_values
        for each in values:
            at = bisect_right(starts, each.start) - 1
            parts.append(
                (at, each.start - starts[at], each.end - starts[at], each.value, each in untyped)
            )
        operation.signature = pattern = Pattern(operation, uses)
        name_length = op.name_end - op.name_start
        self.known[self._key(line, pieces)] = _Line(
            pattern, name_length, op.end - starts[-2], parts
        )
