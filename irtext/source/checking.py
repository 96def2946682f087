"""Verifies a chunk as far as its syntax is known, and looks for what is legal but suspect."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache

from attrs import frozen

from irtext.api import read_and_verify
from irtext.diagnostics import Diagnostic, Error, Source
from irtext.dialects.sparse_tensor.types import StorageSpecifierType
from irtext.ir.nodes import Node
from irtext.ir.types import FloatType, TensorType
from irtext.source.outline import Outline, outline_of
from irtext.source.tokens import encoding_entries
from irtext.sparse import lint
from irtext.sparse.encoding import Encoding
from irtext.syntax.cursor import Cursor
from irtext.syntax.reader import Reader

_REPEATED_KEY, _INFINITE_LITERAL = "repeated-key", "infinite-literal"
LINT_NAMES = (*lint.NAMES, _REPEATED_KEY, _INFINITE_LITERAL)


@frozen
class Finding:
    """A diagnostic, with the name of the lint that gave it, if one did."""

    diagnostic: Diagnostic
    lint: str | None = None


@frozen
class Verdict:
    """If `unknown_syntax` is set, it says why only the types and encodings were checked."""

    errors: tuple[Diagnostic, ...]
    warnings: tuple[Finding, ...]
    unknown_syntax: Diagnostic | None


def check_chunk(source: Source) -> Verdict:
    reader = Reader(source, allow_unregistered=True)
    errors = _verify(reader)
    outline = cache(lambda: outline_of(source))
    unknown_syntax = _unknown_syntax(outline(), errors[0]) if errors else None
    literals = reader.overflowed_literals
    if unknown_syntax:
        errors, literals = tuple(outline().errors), literals + outline().overflowed_literals
    warnings = list(_infinite_literals(source, literals))
    if "#sparse_tensor" in source.text:
        warnings += _sparse_warnings(outline())
    warnings.sort(key=lambda warning: warning.diagnostic.offset)
    return Verdict(errors, tuple(warnings), unknown_syntax)


def _verify(reader: Reader) -> tuple[Diagnostic, ...]:
    try:
        read_and_verify(reader)
    except Error as error:
        return error.placed(reader.source, 0).diagnostics
    return ()


def _unknown_syntax(outline: Outline, first_error: Diagnostic) -> Diagnostic | None:
    """Set if the parser stopped only because it came to another dialect's custom syntax."""
    for op in outline.ops:
        if op.name_start == first_error.offset and op.is_foreign and not op.is_generic:
            if "." not in op.name and op.region.owner and op.region.owner.is_known:
                return None  # a short name means nothing within that op
            message = f"the custom syntax of '{op.name}' is unknown"
            hint = "only the types and encodings of this chunk were checked"
            culprit = op.name_start, op.name_end
            return Diagnostic(message, outline.source, op.name_start, hint=hint, culprit=culprit)
    return None


def _warning(name: str, message: str, hint: str, source: Source, span: tuple[int, int]) -> Finding:
    return Finding(Diagnostic(message, source, span[0], "warning", hint, span), name)


def _infinite_literals(
    source: Source, literals: Iterable[tuple[int, str, FloatType]]
) -> Iterator[Finding]:
    for offset, literal, type_ in dict.fromkeys(literals):
        shown = literal if len(literal) < 40 else f"{literal[:37]}..."
        message = f"the finite literal {shown} is not finite once it is read as {type_}"
        hint = f"it is out of range for {type_}, so it becomes infinite or NaN"
        if type_.width > 64:
            hint = "MLIR reads every literal as f64 first: write its bits in hexadecimal"
        yield _warning(_INFINITE_LITERAL, message, hint, source, (offset, offset + len(literal)))


def _sparse_warnings(outline: Outline) -> Iterator[Finding]:
    """An encoding is judged where it is spelled out, and a tensor type at its first mention."""
    source, cursor = outline.source, Cursor(outline.source)
    judged: set[Node] = set(only_in_specifiers(outline))
    for start, end, value in outline.values:
        if isinstance(value, Encoding):
            yield from _repeated_keys(cursor, start)
        if isinstance(value, Encoding | TensorType) and value not in judged:
            judged.add(value)
            for name, message, hint in lint.suspicions(value):
                yield _warning(name, message, hint, source, (start, end))


def only_in_specifiers(outline: Outline) -> Iterator[Encoding]:
    """A storage specifier's encoding is printed without its map and properties, so it looks odd."""
    values = {each.value for each in outline.values}
    specified = {each.encoding for each in values if isinstance(each, StorageSpecifierType)}
    of_tensors = {each.encoding for each in values if isinstance(each, TensorType)}
    for value in values - of_tensors if specified else ():
        if isinstance(value, Encoding) and value.for_storage_specifier() in specified:
            yield value


def _repeated_keys(cursor: Cursor, offset: int) -> Iterator[Finding]:
    seen = set()
    for entry in encoding_entries(cursor, offset):
        if entry.key in seen:
            message = f"the key {entry.key} is given more than once"
            hint = "the last value wins; keep only one"
            yield _warning(_REPEATED_KEY, message, hint, cursor.source, (entry.start, entry.end))
        seen.add(entry.key)
