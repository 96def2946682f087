"""Edits that answer a finding of `irtext check`."""

from __future__ import annotations

from collections.abc import Iterator
from difflib import get_close_matches
from typing import NamedTuple

from attrs import evolve

from irtext.check.linting import Finding
from irtext.check.lints.sparse_shapes import narrow_levels
from irtext.core.values.types import Shape, TensorType
from irtext.diagnostics import Diagnostic
from irtext.source.completion import values_in_scope
from irtext.source.encodings import encoding_entries
from irtext.source.recording.definitions import op_at
from irtext.source.recording.record import Record
from irtext.sparse.encoding import Encoding, encoding_of
from irtext.syntax.cursor import Cursor
from irtext.syntax.edits import Edit
from irtext.syntax.hints import DidYouMean


class Fix(NamedTuple):
    title: str
    edits: list[Edit]


def fixes_for(record: Record, finding: Finding) -> Iterator[Fix]:
    fault = finding.diagnostic
    if finding.suggestion and fault.culprit:
        yield _replacement(*fault.culprit, finding.suggestion)
    elif isinstance(fault.hint, DidYouMean):
        yield from _as_hinted(record, fault, fault.hint)
    elif finding.lint == "narrow-crd-width":
        yield from _wider_coordinates(record, fault.offset)
    else:
        yield from _nearest_value(record, fault.offset)


def _replacement(start: int, end: int, text: str) -> Fix:
    return Fix(f"Change to '{text}'", [Edit(start, end, text)])


def _as_hinted(record: Record, fault: Diagnostic, hint: DidYouMean) -> Iterator[Fix]:
    start = fault.culprit[0] if fault.culprit else fault.offset
    op = op_at(record, start)
    if op and op.name == hint.written:  # its dialect may be left out
        yield _replacement(op.name_start + op.is_generic, op.name_end - op.is_generic, hint.meant)
    elif record.source.text.startswith(hint.written, start):
        yield _replacement(start, start + len(hint.written), hint.meant)


def _nearest_value(record: Record, offset: int) -> Iterator[Fix]:
    op = op_at(record, offset)
    if op and (use := op.uses.get(offset)) and use.target not in record.names:
        known = values_in_scope(record, offset) if use.name[0] == "%" else {}
        for name in get_close_matches(use.name, known, n=1):
            yield _replacement(use.start, use.end, name)


def _wider_coordinates(record: Record, offset: int) -> Iterator[Fix]:
    """Wherever the encoding is spelled out, so that types which were equal stay so."""
    values, cursor = list(record.builtin_values()), Cursor(record.source)
    tensors = [(start, each) for start, _, each in values if isinstance(each, TensorType)]
    for encoding in filter(None, {encoding_of(each) for start, each in tensors if start == offset}):
        width = _ample_width(encoding, {t.shape for _, t in tensors if t.encoding is encoding})
        edits = [
            Edit(entry.value_start, entry.end, str(width))
            for start, _, value in values
            if value is encoding
            for entry in encoding_entries(cursor, start)
            if entry.key == "crdWidth"
        ]
        if edits and width > encoding.crd_width:
            yield Fix(f"Widen crdWidth to {width}", edits)


def _ample_width(encoding: Encoding, shapes: set[Shape]) -> int:
    for width in (8, 16, 32):
        wider = evolve(encoding, crd_width=width)
        if not any(any(narrow_levels(wider, shape)) for shape in shapes):
            return width
    return 64
