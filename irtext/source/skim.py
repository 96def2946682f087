"""Reads a valid chunk at the speed of a plain `parse`, since spans matter only in a report.

A job looks at the skim first. As soon as it has something to say, it starts again with a record.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from attrs import frozen

from irtext.core.interfaces import benefit_of_the_doubt
from irtext.core.tree.operations import Operation
from irtext.core.values.nodes import Node, Type
from irtext.core.values.opaque import is_opaque
from irtext.core.values.resources import Resource
from irtext.core.values.types import FloatType
from irtext.diagnostics import Error, Source
from irtext.source.recording.record import Overflow, Record, WrittenValue, with_builtin_tensors
from irtext.syntax.memo import MEMOS_ARE_ON
from irtext.syntax.reading.chunk_dialects import ChunkDialects
from irtext.syntax.reading.reader import Reader
from irtext.syntax.reading.toplevel import read_top_level
from irtext.syntax.recursion import room_to_nest
from irtext.verifier.structure import verify_operation


class SpansNeeded(Exception):
    """A job has asked a skim for what only a record has."""


@frozen(eq=False)
class Skim:
    """A chunk without a fault, an unknown op or later syntax."""

    source: Source
    ops_by_name: dict[str, list[Operation]]
    """The implied ones too."""
    values: list[WrittenValue]
    """At least one for each spelling that has a `#`, a `!` or a resource. Spans are empty."""
    aliases: dict[str, Node]
    resources: dict[str, Resource]
    overflows: list[Overflow]
    """At least one, if the chunk has any."""

    def builtin_values(self) -> Iterator[WrittenValue]:
        return with_builtin_tensors(self.values, {})


def record_of(read: Record | Skim) -> Record:
    if isinstance(read, Skim):
        raise SpansNeeded
    return read


def skim(source: Source) -> Skim | None:
    """None if the chunk needs a record."""
    if not MEMOS_ARE_ON or source.is_cut_off:
        return None
    reader = _SkimmingReader(source)
    try:
        with room_to_nest(), benefit_of_the_doubt():
            module = read_top_level(reader)
            verify_operation(module, just_parsed=True)
    except Error:
        return None
    values = reader.values()
    if any(_may_hide_values(each.value) for each in values):
        return None
    ops = defaultdict(list)
    for op in module.walk():
        ops[op.name].append(op)
    return Skim(source, dict(ops), values, reader.aliases, reader.resources, reader.overflows)


def _may_hide_values(value: Node) -> bool:
    """Only the recording reader looks into an opaque body."""
    return is_opaque(value) and ("#" in value.body or "!" in value.body)


class _SkimmingReader(Reader):
    def __init__(self, source: Source) -> None:
        super().__init__(source, allow_unregistered=True)
        self.dialects = ChunkDialects(source.text, allow_unregistered=False)
        self.overflows: list[Overflow] = []
        self._new_values: list[WrittenValue] = []

    def values(self) -> list[WrittenValue]:
        """A type that was put together from known parts is only in the memo."""
        composed = (WrittenValue(0, 0, each) for each in self._types.local.values())
        return [*self._new_values, *composed]

    def note_overflow(self, offset: int, literal: str, type: FloatType) -> None:
        super().note_overflow(offset, literal, type)
        self.overflows.append(Overflow(offset, literal, type))

    def _new_type(self) -> Type | None:
        start, found = self.pos, super()._new_type()
        if found is not None:
            self._new_values.append(WrittenValue(start, start, found))
        return found

    def _new_attribute(self, given_type: Type | None) -> Node | None:
        start = self.pos
        found: Node | None = super()._new_attribute(given_type)
        if found is not None:
            self._new_values.append(WrittenValue(start, start, found))
        return found
