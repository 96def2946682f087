"""An open file: its text, its settings, and what has been read of each chunk."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterable
from functools import cached_property

from attrs import evolve, frozen
from lsprotocol import types

from irtext.check.fixes import Fix
from irtext.check.linting import Finding
from irtext.check.verdict import check_record, once_in_a_file
from irtext.collector import collector_paused
from irtext.core.context.registry import DEFAULT_CONTEXT, Context, current_context
from irtext.diagnostics import Diagnostic, Error, Source, explain_failure
from irtext.lit.run_lines import RunLines
from irtext.lsp.excerpts import Excerpt, Functions, functions_of
from irtext.lsp.text import Text
from irtext.settings import Settings
from irtext.source.chunks import Chunk, chunks_of
from irtext.source.file_reader import FileReader
from irtext.source.recording.definitions import Definition, Occurrences, definitions_of
from irtext.source.recording.record import Record
from irtext.syntax.edits import Edit
from irtext.upgrade.quick_fix import upgrade_fix


class Reading:
    """What is known of a chunk's text, wherever in the file that stands."""

    def __init__(
        self,
        record: Record,
        run_lines: RunLines,
        from_release: int | None,
        excerpt: Excerpt | None = None,
    ) -> None:
        self.context = current_context()
        self.from_release = from_release
        self.run_lines = run_lines
        self.excerpt = excerpt
        """What was read, if not the whole chunk."""
        verdict = check_record(record, run_lines)
        self.verdict = excerpt.corrected(verdict) if excerpt else verdict
        self.functions = (
            excerpt.functions(self.verdict) if excerpt else functions_of(verdict, run_lines)
        )
        self.record = record
        self.occurrences = Occurrences(self.record)

    @cached_property
    def definitions(self) -> list[Definition]:
        return definitions_of(self.record)

    @cached_property
    def upgrade(self) -> Fix | None:
        return upgrade_fix(self.record, self.from_release)

    def holds_for(self, chunk: Chunk, from_release: int | None) -> bool:
        source = chunk.source
        if chunk.run_lines != self.run_lines:
            return False
        if from_release != self.from_release or current_context() is not self.context:
            return False
        own = self.record.source
        if (own.is_dump, own.is_cut_off) != (source.is_dump, source.is_cut_off):
            return False
        return not self.record.cites_lines or own.first_line == source.first_line


@frozen
class Part:
    """A chunk in its place. Its methods take offsets in the chunk, and give places in the file."""

    uri: str
    file: Text
    start: int
    reading: Reading
    findings: list[Finding]

    @property
    def text(self) -> str:
        return self.reading.record.source.text

    def range(self, start: int, end: int) -> types.Range:
        return self.file.range(self.start + start, self.start + end)

    def location(self, start: int, end: int) -> types.Location:
        return types.Location(self.uri, self.range(start, end))

    def edits(self, edits: Iterable[Edit]) -> list[types.TextEdit]:
        return [types.TextEdit(self.range(edit.start, edit.end), edit.text) for edit in edits]

    def workspace_edit(self, edits: Iterable[Edit]) -> types.WorkspaceEdit:
        return types.WorkspaceEdit({self.uri: self.edits(edits)})


@frozen
class Analysis:
    context: Context
    parts: list[Part]
    failures: list[tuple[int, Diagnostic]]
    """Why the settings, or the chunk at that offset, could not be used."""

    @property
    def is_whole(self) -> bool:
        return not any(part.reading.excerpt for part in self.parts)

    def part_at(self, offset: int) -> tuple[Part, int] | None:
        """The chunk there, and the offset in it."""
        parts = self.parts
        index = bisect_right(parts, offset, key=lambda part: part.start) - 1
        if index < 0 or offset > parts[index].start + len(parts[index].text):
            return None
        return parts[index], offset - parts[index].start


class Document:
    """It is analysed when something is asked of it, and not at each edit."""

    def __init__(
        self, uri: str, text: Text, version: int, settings: Callable[[], Settings]
    ) -> None:
        self.uri = uri
        self.text = text
        self.version = version
        self._read_settings = settings
        self._analysis: Analysis | None = None
        self._readings: dict[str, Reading] = {}
        """Those of whole chunks, by their text."""
        self._functions: dict[int, Functions] = {}
        """By the number of their chunk."""

    def invalidate(self) -> None:
        self._analysis = None

    @property
    def analysis(self) -> Analysis:
        """With all of each chunk."""
        if self._analysis is None or not self._analysis.is_whole:
            self._analysis = self._analyse(from_excerpts=False)
        return self._analysis

    @property
    def quick_analysis(self) -> Analysis:
        """It has all the findings, but of an edited chunk it may have read only an excerpt."""
        if self._analysis is None:
            self._analysis = self._analyse(from_excerpts=True)
            readings = (part.reading for part in self._analysis.parts)
            if any(each.excerpt and not each.functions for each in readings):
                return self.analysis
        return self._analysis

    @property
    def context(self) -> Context:
        """That of its settings, which every answer about it needs in force."""
        return self.quick_analysis.context

    def part_at(self, offset: int, *, is_local: bool = False) -> tuple[Part, int] | None:
        """A request `is_local` if it needs only the function there, and what that names."""
        if is_local and (found := self.quick_analysis.part_at(offset)):
            excerpt = found[0].reading.excerpt
            if not excerpt or excerpt.covers(found[1]):
                return found
        return self.analysis.part_at(offset)

    @collector_paused()
    def _analyse(self, *, from_excerpts: bool) -> Analysis:
        settings, context, failures = Settings(), DEFAULT_CONTEXT, []
        try:
            settings = self._read_settings()
            context = settings.context()
        except Exception as failure:
            failures.append((0, _reason_for(failure)))
        with context.in_force():
            chunks = chunks_of(Source(self.text.text)) or [Chunk(Source(""), 0)]
            excerpts = [
                self._excerpt_of(number, chunk) if from_excerpts else None
                for number, chunk in enumerate(chunks)
            ]
            return self._read_chunks(Analysis(context, [], failures), settings, chunks, excerpts)

    def _excerpt_of(self, number: int, chunk: Chunk) -> Excerpt | None:
        functions = None if chunk.source.text in self._readings else self._functions.get(number)
        return functions.excerpt(chunk) if functions else None

    def _read_chunks(
        self,
        analysis: Analysis,
        settings: Settings,
        chunks: list[Chunk],
        excerpts: list[Excerpt | None],
    ) -> Analysis:
        earlier, self._readings = self._readings, {}
        chunks = [
            evolve(chunk, source=excerpt.source) if excerpt else chunk
            for chunk, excerpt in zip(chunks, excerpts, strict=True)
        ]
        reader, release = FileReader(chunks), settings.from_release
        for each in earlier.values():
            if each.context is analysis.context:
                reader.take_note_of(each.record)
        for number, (chunk, excerpt) in enumerate(zip(chunks, excerpts, strict=True)):
            source = chunk.source
            reading = self._readings.get(source.text) or earlier.get(source.text)
            try:
                is_current = reading and not excerpt and reading.holds_for(chunk, release)
                if not (reading and is_current and reader.agrees_with(reading.record)):
                    reading = Reading(reader.read(source), chunk.run_lines, release, excerpt)
            except Exception as failure:  # a plug-in's, say: the other chunks are still served
                analysis.failures.append((chunk.offset, _reason_for(failure)))
                continue
            if not excerpt:
                self._readings[source.text] = reading
            if reading.functions:  # while a brace is missing, the last ones are of more use
                self._functions[number] = reading.functions
            findings = reading.verdict.findings(settings.severity_of)
            analysis.parts.append(Part(self.uri, self.text, chunk.offset, reading, findings))
        merged = zip(
            analysis.parts, once_in_a_file([it.findings for it in analysis.parts]), strict=True
        )
        return evolve(analysis, parts=[evolve(part, findings=own) for part, own in merged])


def _reason_for(failure: Exception) -> Diagnostic:
    return failure.diagnostics[0] if isinstance(failure, Error) else explain_failure(failure)
