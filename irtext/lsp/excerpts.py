"""After an edit within one function, the other functions need not be read again.

An excerpt is the chunk with those blanked out, so every offset and line stays. It keeps the edited
function, all that is no function, each function that has a part in a finding, and the functions
that any of these name.
"""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from attrs import evolve, frozen

from irtext.check.verdict import Verdict
from irtext.core.context.registry import Context, current_context, find_dialect
from irtext.core.tree.symbols import symbol_name
from irtext.diagnostics import Source
from irtext.lit.run_lines import RunLines
from irtext.source.chunks import Chunk
from irtext.source.recording.record import Record, Status, WrittenOp

_PLAIN_NAME = r"[A-Za-z_][\w$.]*+"
_is_plain_name = re.compile(_PLAIN_NAME).fullmatch
_names_in = re.compile(rf'[@"]({_PLAIN_NAME})').findall  # some ops name a symbol by a string
_REACHING_OUT = ("distinct", "irtext:", "expected-")
"""An id or a comment with one of these has a meaning beyond its function."""


class _Function(NamedTuple):
    start: int
    body_start: int
    body_end: int
    end: int
    name: str
    is_quiet: bool = True
    """Whether the chunk would have the same findings without it."""

    def moved(self, distance: int) -> _Function:
        start, body_start, body_end, end = (offset + distance for offset in self[:4])
        return _Function(start, body_start, body_end, end, self.name, self.is_quiet)


@frozen
class Functions:
    """The outermost functions of a chunk that has been checked."""

    text: str
    run_lines: RunLines
    context: Context
    listed: list[_Function]
    latest: int | None = None
    """Where the one starts that was edited last."""

    def excerpt(self, chunk: Chunk) -> Excerpt | None:
        """None unless the chunk is this text with an edit in one function."""
        source, old = chunk.source, self.text
        if (chunk.run_lines, current_context()) != (self.run_lines, self.context):
            return None
        if source.is_dump or _has_specifiers(source):
            return None
        start, end = _changed_span(old, source.text)
        if old == source.text and self.latest is not None:
            start = end = self.latest + 1
        at = _index_around(self.listed, start)
        if at is None or end >= self.listed[at].end:
            return None
        growth, was = len(source.text) - len(old), self.listed[at]
        edited = was._replace(end=was.end + growth, is_quiet=False)
        functions = [*self.listed[:at], edited, *(it.moved(growth) for it in self.listed[at + 1 :])]
        if start <= was.body_start or end >= was.body_end:  # its callers may no longer fit
            functions = [*_with_users_heard(functions, source.text, {was.name})]
        quiet = [each for each in functions if each.is_quiet]
        named = {name for piece in _around(quiet, source.text) for name in _names_in(piece)}
        text = _blanked(source.text, [each for each in quiet if each.name not in named])
        blanked = Source(text, source.name, source.first_line, source.first_column)
        return Excerpt(chunk, blanked, edited, quiet)


@frozen
class Excerpt:
    whole: Chunk
    source: Source
    edited: _Function
    quiet: list[_Function]
    """Blanked out, or only there because another names them."""

    def covers(self, offset: int) -> bool:
        return self.edited.start <= offset < self.edited.end

    def corrected(self, verdict: Verdict) -> Verdict:
        """A quiet function may miss the symbols that were blanked out."""
        errors = (it for it in verdict.errors if _index_around(self.quiet, it.offset) is None)
        return evolve(verdict, errors=tuple(errors))

    def functions(self, verdict: Verdict) -> Functions | None:
        """None if the edit has had an effect beyond its function, so that the verdict is void."""
        read = functions_of(verdict, self.whole.run_lines)
        listed, edited = read.listed if read else [], self.edited
        if (edited.start, edited.end, edited.name) not in (
            (f.start, f.end, f.name) for f in listed
        ):
            return None
        merged = {each.start: each for each in (*listed, *self.quiet)}
        text, run_lines = self.whole.source.text, self.whole.run_lines
        return Functions(text, run_lines, current_context(), sorted(merged.values()), edited.start)


def functions_of(verdict: Verdict, run_lines: RunLines) -> Functions | None:
    """None if the findings of one function may depend on any other."""
    record, text = verdict.record, verdict.record.source.text
    lacks_a_brace = record.cites_lines
    if lacks_a_brace or record.source.is_dump or _has_specifiers(record.source):
        return None
    # A dialect's rule for an attribute of the module stops at its first fault in any function.
    has_rules = any(find_dialect(key.partition(".")[0]) for key in record.module.attributes)
    if has_rules and record.module in verdict.unsound:
        return None
    listed = [*filter(None, (_as_function(op, record) for op in record.ops if op.regions))]
    at_fault = {_index_around(listed, op.offset) for op in verdict.unsound}
    heard = at_fault | {_index_around(listed, offset) for offset in _offsets_of_note(verdict)}
    # Only the first use of an undefined location is reported.
    cues = [*_REACHING_OUT, *["//"] * bool(run_lines.calls), *["loc("] * bool(record.faults)]
    cues = [cue for cue in cues if cue in text]
    for at, each in enumerate(listed):
        start = listed[at - 1].end if at else 0
        if at in heard or any(text.find(cue, start, each.end) >= 0 for cue in cues):
            listed[at] = each._replace(is_quiet=False)
    # No rule judges a call of a function that is at fault.
    names = {listed[at].name for at in at_fault if at is not None}
    return Functions(text, run_lines, current_context(), [*_with_users_heard(listed, text, names)])


def _has_specifiers(source: Source) -> bool:
    """Whether an encoding is judged then depends on all of its uses."""
    return "storage_specifier" in source.text


def _as_function(op: WrittenOp, record: Record) -> _Function | None:
    """It has its lines to itself, since the reader goes by the layout after a fault."""
    operation, text = op.operation, record.source.text
    definition = operation.definition
    if operation.parent_op is not record.module or not definition or not definition.is_isolated:
        return None
    name = symbol_name(operation) if "function_type" in operation.attributes else None
    before = text[text.rfind("\n", 0, op.start) + 1 : op.start]
    if not (name and _is_plain_name(name)) or before.strip() or text[op.end : op.end + 1].strip():
        return None
    return _Function(op.start, op.regions[0].start, op.regions[0].end, op.end, name)


def _offsets_of_note(verdict: Verdict) -> Iterator[int]:
    """A type or an attribute is judged where it first stands, which an edit can change."""
    record, found = verdict.record, [*verdict.errors, *verdict.suspicions]
    yield from (each.offset for each in found)
    yield from (op.start for op in record.ops if op.status is not Status.READ)
    yield from (op.offset for op in chain(record.doubtful, record.mistyped))
    culprits = {each.culprit for each in found if each.culprit}
    values = [*record.builtin_values()] if culprits else []
    judged = {value for start, end, value in values if (start, end) in culprits}
    yield from (start for start, _, value in values if value in judged)


def _with_users_heard(listed: list[_Function], text: str, names: set[str]) -> Iterator[_Function]:
    for each in listed:
        is_a_user = names and not names.isdisjoint(_names_in(text, each.start, each.end))
        yield each._replace(is_quiet=False) if is_a_user else each


def _index_around(listed: list[_Function], offset: int) -> int | None:
    at = bisect_right(listed, offset, key=lambda each: each.start) - 1
    return at if at >= 0 and offset < listed[at].end else None


def _changed_span(old: str, new: str) -> tuple[int, int]:
    """What has been replaced of `old`."""
    sizes = range(1, min(len(old), len(new)) + 1)
    head = bisect_left(sizes, True, key=lambda size: not new.startswith(old[:size]))
    sizes = sizes[: len(sizes) - head]
    tail = bisect_left(sizes, True, key=lambda size: not new.endswith(old[-size:]))
    return head, len(old) - tail


def _around(functions: Iterable[_Function], text: str) -> list[str]:
    bounds = [0, *(at for each in functions for at in (each.start, each.end)), len(text)]
    return [text[start:end] for start, end in zip(bounds[::2], bounds[1::2], strict=True)]


def _blanked(text: str, functions: list[_Function]) -> str:
    blanks = (("\n" * text.count("\n", f.start, f.end)).rjust(f.end - f.start) for f in functions)
    return "".join(chain.from_iterable(zip(_around(functions, text), [*blanks, ""], strict=True)))
