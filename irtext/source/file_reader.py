"""Reads the chunks of a file, and decides whether what LLVM 22 refuses may be a later syntax.

A typing mistake looks just like that. So it stays a fault, unless irtext knows the syntax as a
later one, the project follows a later release, or the file comes from another compiler, as custom
ops of a dialect that irtext lacks show.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property

from irtext.core.context.registry import current_context, find_dialect
from irtext.diagnostics import Source
from irtext.history.later import has_later_syntax
from irtext.source.chunks import Chunk, chunks_of
from irtext.source.misspelling import op_meant_by
from irtext.source.recording.reader import read_record
from irtext.source.recording.record import Record, Status


class FileReader:
    """A chunk is read twice only if it has a fault. `frameworks` is as for `read_record`."""

    def __init__(self, chunks: Iterable[Chunk], *, frameworks: bool = True) -> None:
        self._frameworks = frameworks
        self._unseen = {chunk.source.text: chunk.source for chunk in chunks}
        self._read_ahead: dict[Source, Record] = {}
        self._is_later = current_context().follows_later_llvm

    def read(self, chunk: Source) -> Record:
        record = self._read_ahead.pop(chunk, None) or self._read_leniently(chunk)
        return record if self.agrees_with(record) else self._read(chunk, later_syntax=False)

    def take_note_of(self, record: Record) -> None:
        """A chunk with this text need not be read again to learn of its dialects."""
        if self._unseen.pop(record.source.text, None) and not self._is_later:
            self._is_later = _has_foreign_ops(record)

    def agrees_with(self, record: Record) -> bool:
        """Whether `read` gives the like. That may depend on the file's other chunks."""
        if not record.allows_later_syntax:
            return not self._allows_later_syntax
        text = record.source.text
        is_known = all(has_later_syntax(text, offset) for offset in record.later_syntax)
        return is_known or self._allows_later_syntax

    @cached_property
    def _allows_later_syntax(self) -> bool:
        for chunk in [*self._unseen.values()]:
            if not self._is_later:
                self._read_ahead[chunk] = self._read_leniently(chunk)
        return self._is_later

    def _read_leniently(self, chunk: Source) -> Record:
        self.take_note_of(record := self._read(chunk, later_syntax=True))
        return record

    def _read(self, chunk: Source, *, later_syntax: bool) -> Record:
        return read_record(chunk, frameworks=self._frameworks, later_syntax=later_syntax)


def read_chunks(file: Source, *, frameworks: bool = True) -> Iterator[tuple[Chunk, Record]]:
    chunks = chunks_of(file)
    reader = FileReader(chunks, frameworks=frameworks)
    return ((chunk, reader.read(chunk.source)) for chunk in chunks)


def read_each_once(
    file: Source, *, frameworks: bool = True
) -> Iterator[tuple[list[Chunk], Record]]:
    """Like `read_chunks`, but a dump in a log comes together with all that repeat it."""
    return read_groups(equal_chunks(file), frameworks=frameworks)


def equal_chunks(file: Source) -> list[list[Chunk]]:
    """Each chunk is a group of its own, unless it is a dump that repeats an earlier one."""
    groups: dict[object, list[Chunk]] = {}
    for chunk in chunks_of(file):
        source = chunk.source
        groups.setdefault(source.text if source.is_dump else source, []).append(chunk)
    return [*groups.values()]


def read_groups(
    groups: list[list[Chunk]], *, frameworks: bool = True
) -> Iterator[tuple[list[Chunk], Record]]:
    """A chunk that could be skimmed may be left out: it has no say in how others are read."""
    reader = FileReader([group[0] for group in groups], frameworks=frameworks)
    return ((group, reader.read(group[0].source)) for group in groups)


def _has_foreign_ops(record: Record) -> bool:
    names = {op.name for op in record.ops if op.status is Status.UNKNOWN}
    return any(
        "." in name and not find_dialect(name.partition(".")[0]) and not op_meant_by(name)
        for name in names
    )
