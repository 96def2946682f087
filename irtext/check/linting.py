"""What a lint is, what it is given and what it gives. The lints themselves are in `lints/`."""

from collections.abc import Callable, Collection, Iterator
from functools import cached_property, partial
from typing import Any

from attrs import field, frozen

from irtext.core.tree.operations import Operation
from irtext.core.values.nodes import Node
from irtext.core.values.types import TensorType
from irtext.diagnostics import Diagnostic
from irtext.dialects.sparse_tensor.types import StorageSpecifierType
from irtext.lit.run_lines import RunLines
from irtext.source.recording.record import Record, Status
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
    """A chunk that has been read and verified, with what several lints look for."""

    record: Record
    unsound: Collection[Operation]
    run_lines: RunLines
    """Those of its file."""

    def warning(self, message: str, hint: str, span: Span, **details: Any) -> Finding:
        diagnostic = Diagnostic(message, self.record.source, span[0], "warning", hint, span)
        return Finding(diagnostic, **details)

    @cached_property
    def sparse_values(self) -> dict[Node, list[Span]]:
        """Each encoding and sparse tensor type, and where it is written."""
        spans: dict[Node, list[Span]] = {}
        if "#sparse_tensor" in self.record.source.text:
            for start, end, value in self.record.builtin_values():
                if isinstance(value.encoding if isinstance(value, TensorType) else value, Encoding):
                    spans.setdefault(value, []).append((start, end))
        return spans

    @cached_property
    def encodings(self) -> list[tuple[Encoding, Span]]:
        """Each once, where it is first spelled out."""
        left_out = set(only_in_specifiers(self.record)) if self.sparse_values else set()
        firsts = ((each, spans[0]) for each, spans in self.sparse_values.items())
        return [(e, span) for e, span in firsts if isinstance(e, Encoding) and e not in left_out]

    @cached_property
    def gpu_ops(self) -> list[tuple[Operation, Span]]:
        """Those that keep their own rules, each with the span of its name."""
        return [
            (op.operation, (op.name_start, op.name_end))
            for op in self.record.ops
            if op.name.startswith(_GPU_DIALECTS) and op.status is Status.READ
            if op.operation.definition and op.operation not in self.unsound
        ]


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


def only_in_specifiers(record: Record) -> Iterator[Encoding]:
    """A storage specifier's encoding is printed without its map and properties, so it looks odd."""
    values = {each.value for each in record.builtin_values()}
    specified = {each.encoding for each in values if isinstance(each, StorageSpecifierType)}
    of_tensors = {each.encoding for each in values if isinstance(each, TensorType)}
    for value in values - of_tensors if specified else ():
        if isinstance(value, Encoding) and value.for_storage_specifier() in specified:
            yield value
