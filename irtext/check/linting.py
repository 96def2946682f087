"""What a lint is, what it is given and what it gives. The lints themselves are in `lints/`."""

from collections.abc import Callable, Collection, Iterator
from functools import cached_property, partial
from typing import Any

from attrs import field, frozen

from irtext.core.tree.operations import Operation
from irtext.core.values.nodes import Node
from irtext.core.values.types import TensorType
from irtext.diagnostics import Diagnostic
from irtext.lit.run_lines import RunLines
from irtext.source.recording.record import Record, WrittenOp
from irtext.source.skim import Skim, record_of
from irtext.sparse.encoding import Encoding

_GPU_DIALECTS = ("gpu.", "nvgpu.", "nvvm.", "rocdl.")
Span = tuple[int, int]
Suspicions = Iterator[tuple[str, str]]
"""Each is a message and a hint."""


@frozen
class Finding:
    """A diagnostic, with the name of the lint that gave it, if one did."""

    diagnostic: Diagnostic
    lint: str | None = None
    subject: str | None = field(default=None, kw_only=True)
    """The name of the op or dialect that it is about. Each is reported once."""
    counted_as: str | None = field(default=None, kw_only=True)
    """If that is once in a file and not in each chunk, what to call them, such as "times"."""
    count: int = field(default=1, kw_only=True)
    suggestion: str | None = field(default=None, kw_only=True)
    """Text to put in the place of the diagnostic's culprit."""


@frozen
class LintedChunk:
    """A chunk that has been read and verified, with what several lints look for.

    A valid chunk is only skimmed at first. If a lint then finds something, or asks for `record`,
    the chunk is read again with one. So a lint may always ask, but should first look for a reason.
    """

    read: Record | Skim
    unsound: Collection[Operation]
    run_lines: RunLines
    """Those of its file."""

    @property
    def record(self) -> Record:
        return record_of(self.read)

    @property
    def may_have_kept_text(self) -> bool:
        """Whether it can have unknown ops or later syntax."""
        return isinstance(self.read, Record)

    def sound_ops(self, *names: str) -> Iterator[Operation]:
        """The declared ops of these names that keep their own rules."""
        ops = (op for name in names for op in self.read.ops_by_name.get(name, ()))
        return (op for op in ops if op.definition and op not in self.unsound)

    def name_span(self, op: Operation) -> Span:
        written = self._written[op]
        return written.name_start, written.name_end

    @cached_property
    def _written(self) -> dict[Operation, WrittenOp]:
        return {op.operation: op for op in self.record.ops}

    def warning(self, message: str, hint: str, span: Span, **details: Any) -> Finding:
        diagnostic = Diagnostic(message, self.read.source, span[0], "warning", hint, span)
        return Finding(diagnostic, **details)

    @cached_property
    def sparse_values(self) -> dict[Node, list[Span]]:
        """Each encoding and sparse tensor type, and where it is written."""
        spans: dict[Node, list[Span]] = {}
        if "#sparse_tensor" in self.read.source.text:
            for start, end, value in self.read.builtin_values():
                if isinstance(value.encoding if isinstance(value, TensorType) else value, Encoding):
                    spans.setdefault(value, []).append((start, end))
        return spans

    @cached_property
    def encodings(self) -> list[tuple[Encoding, Span]]:
        """Each once, where it is first spelled out."""
        left_out = set(only_in_specifiers(self.read)) if self.sparse_values else set()
        firsts = ((each, spans[0]) for each, spans in self.sparse_values.items())
        return [(e, span) for e, span in firsts if isinstance(e, Encoding) and e not in left_out]

    @cached_property
    def gpu_ops(self) -> list[Operation]:
        names = (name for name in self.read.ops_by_name if name.startswith(_GPU_DIALECTS))
        return sorted(self.sound_ops(*names), key=lambda op: op.offset)


Findings = Iterator[Finding]
Search = Callable[[LintedChunk], Findings]


@frozen
class Lint:
    name: str
    """Users write it in flags, settings and comments, so it never changes."""
    summary: str
    """What it finds. The docstring of `search` says why that is bad, and the fix."""
    search: Search


def lint(name: str, summary: str) -> Callable[[Search], Lint]:
    return partial(Lint, name, summary)


def for_each_encoding(rule: Callable[[Encoding], Suspicions]) -> Search:
    return lambda chunk: (
        chunk.warning(message, hint, span)
        for encoding, span in chunk.encodings
        for message, hint in rule(encoding)
    )


def only_in_specifiers(read: Record | Skim) -> Iterator[Encoding]:
    """A storage specifier's encoding is printed without its map and properties, so it looks odd."""
    from irtext.dialects.sparse_tensor.types import StorageSpecifierType  # slow to import

    values = {each.value for each in read.builtin_values()}
    specified = {each.encoding for each in values if isinstance(each, StorageSpecifierType)}
    of_tensors = {each.encoding for each in values if isinstance(each, TensorType)}
    for value in values - of_tensors if specified else ():
        if isinstance(value, Encoding) and value.for_storage_specifier() in specified:
            yield value
