"""A text together with what it holds and where."""

from __future__ import annotations

import os
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping
from functools import cached_property
from operator import attrgetter, itemgetter
from typing import Any, TypeVar, overload

from attrs import evolve

from irtext.core.context.registry import Context, chosen_context, in_own_context
from irtext.core.values.nodes import Attribute, Node, Type
from irtext.diagnostics import Diagnostic, Error, Source
from irtext.source.chunks import read_exactly
from irtext.source.errors import errors_of, unknown_syntax
from irtext.source.file_reader import read_chunks
from irtext.source.items import Alias, Occurrence, SourceOp, Span
from irtext.source.orphans import without_orphans
from irtext.source.recording.reader import read_record
from irtext.source.recording.record import Record, WrittenOp, WrittenValue
from irtext.source.respelling import Identities, TextSpeller, identities_in, respell
from irtext.syntax.cursor import Cursor
from irtext.syntax.edits import Edit, Rewrite
from irtext.syntax.reading.metadata import spell_metadata
from irtext.syntax.recursion import room_to_nest

Target = Occurrence[Node] | Alias | SourceOp | Span
Replacement = Type | Attribute | str

_Target = TypeVar("_Target", bound=Target)

# A few characters can claim any number of results.
_MAX_LISTED_RESULTS = 10_000

_may_name_data = re.compile("[#!]|dense_resource").search


class Document:
    """MLIR text of any dialect. `str` and `bytes` give it back exactly.

    Make one with `parse` or `read`. It never changes: `replace` returns a new one. Its lists cover
    all `// -----` chunks, in the order of the text.
    """

    def __init__(
        self, text: str, *, name: str = "<string>", context: Context | None = None
    ) -> None:
        if not isinstance(text, str):
            raise TypeError(f"expected text, not {type(text).__name__}")
        self._source = Source(text, name)
        self.context = chosen_context(context)

    @classmethod
    def parse(
        cls, text: str, *, name: str = "<string>", context: Context | None = None
    ) -> Document:
        """Take any text at all. `name` is the file name in diagnostics."""
        return cls(text, name=name, context=context)

    @classmethod
    def read(cls, path: str | os.PathLike[str], *, context: Context | None = None) -> Document:
        """Read a UTF-8 file. Line ends, a byte-order mark and stray bytes are all kept."""
        return cls.parse(read_exactly(path), name=os.fspath(path), context=context)

    def __str__(self) -> str:
        return self._source.text

    def __bytes__(self) -> bytes:
        return self._source.text.encode("utf-8", "surrogateescape")

    def __repr__(self) -> str:
        return f"<Document {self._source.name}>"

    @cached_property
    @in_own_context
    def ops(self) -> tuple[SourceOp, ...]:
        """Every op, each before those within it."""
        made: dict[WrittenOp | None, SourceOp | None] = {}
        for offset, record in self._records:
            for op in record.ops:
                parent = made.get(op.parent)
                if not op.name:
                    made[op] = parent
                    continue
                span = self._span(offset + op.start, offset + op.end)
                depth = parent.depth + 1 if parent else 0
                results = tuple(_result_names(op))
                made[op] = SourceOp(
                    op.name, results, span, parent, depth, op.is_known, op.is_generic
                )
        return tuple(dict.fromkeys(filter(None, made.values())))

    @cached_property
    def aliases(self) -> tuple[Alias, ...]:
        """Every definition of an alias."""
        aliases = []
        for offset, record in self._records:
            for each in record.definitions:
                span = self._span(offset + each.start, offset + each.end)
                aliases.append(Alias(each.name, each.value, span))
        return tuple(aliases)

    @cached_property
    def types(self) -> tuple[Occurrence[Type], ...]:
        """Every type that can be read, each before its parts."""
        return self._occurrences(Type)

    @cached_property
    def attributes(self) -> tuple[Occurrence[Attribute], ...]:
        """Every attribute that can be read, each before its parts."""
        return self._occurrences(Attribute)

    @property
    def errors(self) -> tuple[Diagnostic, ...]:
        """Why a type, an attribute or an alias could not be read. Ops are left to `verify`."""
        return tuple(error for _, record in self._records for error in record.value_faults)

    @overload
    def replace(self, target: Target, new: Replacement, /) -> Document: ...
    @overload
    def replace(self, replacements: Mapping[_Target, Replacement], /) -> Document: ...
    @in_own_context
    def replace(
        self, target: Target | Mapping[Any, Replacement], new: Replacement | None = None, /
    ) -> Document:
        """A document with a new value, or plain text, in the place of an item of this one.

        A mapping makes several replacements at once; they must not overlap. Of an encoding, only
        the entries that differ are rewritten. A new resource is added to its chunk, and weights and
        locations go with their last use. Nothing is verified.
        """
        replacements = target if isinstance(target, Mapping) else {target: new}
        identities: dict[Record, Identities] = {}
        with room_to_nest():
            edits = [
                edit
                for item, value in replacements.items()
                for edit in self._edits(item, value, identities)
            ]
        for offset, record in self._records:
            if record in identities:
                edits += _new_resources(record, identities[record], offset)
        rewrite = Rewrite(str(self), edits)
        edited = self.parse(rewrite.text, name=self._source.name)
        removals = list(self._orphans_in(edited, edits))
        if not removals:
            return edited
        return self.parse(Rewrite(rewrite.text, removals).text, name=self._source.name)

    def _orphans_in(self, edited: Document, edits: list[Edit]) -> Iterator[Edit]:
        """Where chunks were joined or split, or a value has become unreadable, all stays."""
        replaced = (str(self)[edit.start : edit.end] for edit in edits)
        if not any(map(_may_name_data, replaced)) or len(self._records) != len(edited._records):
            return
        for (_, before), (offset, after) in zip(self._records, edited._records, strict=True):
            is_as_readable = len(after.value_faults) <= len(before.value_faults)
            if is_as_readable and before.source.text != after.source.text:
                for edit in without_orphans(before, after):
                    yield Edit(offset + edit.start, offset + edit.end, edit.text)

    @in_own_context
    def verify(self, *, allow_unknown: bool = False) -> None:
        """Verify each chunk, and raise `irtext.Error` with the faults of all of them.

        Custom syntax that irtext does not know is such a fault, unless `allow_unknown`. Then
        all around such an op and within it is verified.
        """
        faults: list[Diagnostic] = []
        for _, record in read_chunks(self._source):
            faults += errors_of(record)[0]
            if not allow_unknown:
                faults += unknown_syntax(record)
        if faults:
            raise Error(faults)

    @cached_property
    @in_own_context
    def _records(self) -> list[tuple[int, Record]]:
        chunks = read_chunks(self._source, frameworks=False)
        return [(chunk.offset, record) for chunk, record in chunks]

    @cached_property
    def _values(self) -> list[WrittenValue]:
        return [
            WrittenValue(offset + start, offset + end, value)
            for offset, record in self._records
            for start, end, value in record.values
            if (start, end, value) not in record.untyped_values or not self._is_bare(offset + start)
        ]

    def _is_bare(self, offset: int) -> bool:
        """A plain number or string of custom syntax is not listed, as it does not say its type."""
        return self._source.text[offset] in '"-0123456789'

    def _span(self, start: int, end: int) -> Span:
        return Span(start, end, self._source)

    def _occurrences(self, kind: type) -> tuple[Occurrence[Any], ...]:
        return tuple(
            Occurrence(value, self._span(start, end))
            for start, end, value in self._values
            if isinstance(value, kind)
        )

    def _edits(
        self, target: Target, new: object, identities: dict[Record, Identities]
    ) -> list[Edit]:
        span = target if isinstance(target, Span) else getattr(target, "span", None)
        if span is None:
            raise TypeError(f"expected an item of the document, not {type(target).__name__}")
        if span._source.text != str(self):
            hint = "look the item up again after each replace, or pass all in one mapping"
            raise Error("the item to replace belongs to another document", hint=hint)
        if isinstance(new, str):
            return [Edit(span.start, span.end, new)]
        old = getattr(target, "value", None)
        kinds = [kind for kind in (Type, Attribute) if old is None or isinstance(old, kind)]
        if not isinstance(new, Node) or not isinstance(new, tuple(kinds)):
            wanted = " or ".join(kind.__name__ for kind in kinds)
            raise TypeError(f"expected text or a value of kind {wanted}, not {type(new).__name__}")
        index = max(bisect_right(self._records, span.start, key=itemgetter(0)) - 1, 0)
        offset, record = self._records[index] if self._records else (0, read_record(Source("")))
        if record not in identities:
            identities[record] = identities_in(record)
        speller = _DocumentSpeller(record, identities[record])
        if old is None:
            return [Edit(span.start, span.end, speller.text(new))]
        speller.spellings = self._aliases_within(span)
        edits = respell(Cursor(self._source), WrittenValue(span.start, span.end, old), new, speller)
        if WrittenValue(span.start - offset, span.end - offset, old) in record.untyped_values:
            suffix = f" : {speller.text(type_)}" if (type_ := getattr(new, "type", None)) else ""
            return [evolve(edit, text=edit.text.removesuffix(suffix)) for edit in edits]
        return edits

    def _aliases_within(self, span: Span) -> dict[Node, str]:
        first, last = (
            bisect_left(self._values, bound, key=attrgetter("start"))
            for bound in (span.start, span.end)
        )
        written = ((str(self)[start:end], value) for start, end, value in self._values[first:last])
        return {
            value: text
            for text, value in written
            if text[0] in "#!" and "." not in text and "<" not in text
        }


class _DocumentSpeller(TextSpeller):
    def __init__(self, record: Record, identities: Identities) -> None:
        super().__init__(record.module, identities)
        self._aliases = record.aliases

    def keep(self, name: str, value: Node) -> str:
        """An alias in an opaque body from another text is spelled out, unless it means the same."""
        is_foreign = name.startswith(("#", "!")) and self._aliases.get(name) is not value
        return self.text(value) if is_foreign else super().keep(name, value)


def _new_resources(record: Record, identities: Identities, offset: int) -> Iterator[Edit]:
    """They get a section of their own at the end of the chunk."""
    blobs = [(key, each) for each, key in identities.keys.items() if key not in record.resources]
    if section := spell_metadata(blobs, {}):
        text = record.source.text
        end = offset + len(text)
        yield Edit(end, end, section.replace("\n", "\r\n") if "\r\n" in text else section)


def _result_names(op: WrittenOp) -> Iterator[str]:
    for result in op.results:
        if result.size == 1 or result.size > _MAX_LISTED_RESULTS:
            yield result.name
        else:
            yield from (f"{result.name}#{number}" for number in range(result.size))
