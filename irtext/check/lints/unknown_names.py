"""Ops that irtext cannot check, and slips in a dialect's name."""

import re
from functools import cache

from irtext.check.linting import Finding, Findings, LintedChunk, lint
from irtext.core.values.opaque import is_opaque
from irtext.diagnostics import Diagnostic
from irtext.history import hint_for_old_name, hint_for_old_syntax
from irtext.history.later import has_later_syntax
from irtext.source.misspelling import dialect_meant_by, op_meant_by
from irtext.source.recording.record import Status, WrittenOp
from irtext.syntax.hints import DidYouMean

_name_at = re.compile(r'"?([#!]?[\w$.]*)').match
_PARTLY_CHECKED = "only its types and regions are checked"


@lint("unknown-op", "An op's custom syntax is unknown")
def unknown_op(chunk: LintedChunk) -> Findings:
    """Its own rules go unchecked. Load its dialect, or write the op in generic form."""
    if not chunk.may_have_kept_text:
        return
    record, meant_by = chunk.record, cache(op_meant_by)
    for op in record.ops:
        if op.status is Status.UNKNOWN and op.name and op.name_start not in record.later_syntax:
            message = f"the custom syntax of '{op.name}' is unknown"
            if meant := meant_by(op.name):
                yield _misspelt_op(chunk, op, message, meant)
            else:
                dialect, span = op.name.partition(".")[0], (op.name_start, op.name_end)
                counted = f"such ops of '{dialect}'"
                yield chunk.warning(
                    message, _PARTLY_CHECKED, span, subject=dialect, counted_as=counted
                )


@lint("later-syntax", "LLVM 22 refuses an op, a type or an attribute that a later release may take")
def later_syntax(chunk: LintedChunk) -> Findings:
    """It is kept as text, and its own rules go unchecked. If it is a typing mistake, correct it."""
    for offset, refusal in chunk.record.later_syntax.items() if chunk.may_have_kept_text else ():
        name = _name_at(chunk.record.source.text, offset)
        assert name
        message = f"'{name[1]}' is taken for later syntax, as LLVM 22 refuses it: {refusal.message}"
        hint = _hint_for(name, refusal)
        yield chunk.warning(message, hint, name.span(1), subject=message, counted_as="times")


def _hint_for(name: re.Match[str], refusal: Diagnostic) -> str:
    text = name.string
    if has_later_syntax(text, name.start()):
        return "a later release writes it so"
    old = hint_for_old_name(name[1]) or hint_for_old_syntax(name[1], text, name.end())
    slip = str(refusal.hint) if isinstance(refusal.hint, DidYouMean) else None
    return old or slip or "make sure that it is no typing mistake"


@lint("misspelt-dialect", "A dialect's name is one slip from a known one")
def misspelt_dialect(chunk: LintedChunk) -> Findings:
    """It passes for a project's own dialect, so nothing is checked. Correct the name."""
    read = chunk.read
    undeclared = (name for name, ops in read.ops_by_name.items() if not ops[0].definition)
    has_a_slip = chunk.may_have_kept_text or any(map(op_meant_by, undeclared))
    for op in chunk.record.ops if has_a_slip else ():
        if op.is_generic and not op.operation.definition and (meant := op_meant_by(op.name)):
            yield _misspelt_op(chunk, op, f"the dialect of '{op.name}' is unknown", meant)
    opaque = set(filter(is_opaque, {each.value for each in read.values}))
    for start, _, value in read.values if opaque else ():
        if value in opaque and is_opaque(value):
            name, span = value.dialect, (start + 1, start + 1 + len(value.dialect))
            if read.source.text.startswith(name, start + 1) and (meant := dialect_meant_by(name)):
                message, hint = f"the dialect '{name}' is unknown", f"did you mean '{meant}'?"
                yield chunk.warning(message, hint, span, subject=name, suggestion=meant)


def _misspelt_op(chunk: LintedChunk, op: WrittenOp, message: str, meant: str) -> Finding:
    span = op.name_start + op.is_generic, op.name_end - op.is_generic
    hint = f"did you mean '{meant}'?"
    return chunk.warning(message, hint, span, subject=op.name, suggestion=meant)
