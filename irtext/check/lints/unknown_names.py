"""Ops that irtext cannot check, and slips in a dialect's name."""

from functools import lru_cache
from itertools import zip_longest

from irtext.check.linting import Finding, Findings, LintedChunk, lint
from irtext.core.context.registry import dialect_names, find_op
from irtext.core.dialect_names import FRAMEWORK_DIALECTS, REFERENCE_DIALECTS
from irtext.core.values.opaque import is_opaque
from irtext.source.recording.record import Status, WrittenOp

_LONG_ENOUGH = 5
"""Shorter names, such as `npu` and `gpu`, are often one letter apart by design."""


@lint("unknown-op", "An op was skipped, since its custom syntax is unknown")
def unknown_op(chunk: LintedChunk) -> Findings:
    """Its own rules go unchecked. Load its dialect, or write the op in generic form."""
    for op in chunk.record.ops:
        if op.status is Status.UNKNOWN and op.name:
            yield _about_op(chunk, op, f"the custom syntax of '{op.name}' is unknown")


@lint("misspelt-dialect", "A dialect's name is one slip from a known one")
def misspelt_dialect(chunk: LintedChunk) -> Findings:
    """It passes for a project's own dialect, so nothing is checked. Correct the name."""
    record = chunk.record
    for op in record.ops:
        if op.is_generic and not op.operation.definition and op.status is not Status.UNKNOWN:
            warning = _about_op(chunk, op, f"the dialect of '{op.name}' is unknown")
            if warning.suggestion:
                yield warning
    opaque = set(filter(is_opaque, {each.value for each in record.values}))
    for start, _, value in record.values if opaque else ():
        if value in opaque and is_opaque(value):
            name, span = value.dialect, (start + 1, start + 1 + len(value.dialect))
            if record.source.text.startswith(name, start + 1) and (
                meant := _dialect_meant_by(name)
            ):
                message, hint = f"the dialect '{name}' is unknown", f"did you mean '{meant}'?"
                yield chunk.warning(message, hint, span, subject=name, suggestion=meant)


def _about_op(chunk: LintedChunk, op: WrittenOp, message: str) -> Finding:
    dialect, dot, rest = op.name.partition(".")
    meant = _dialect_meant_by(dialect, rest) if dot else None
    suggestion = meant and f"{meant}.{rest}"
    hint = f"did you mean '{suggestion}'?" if meant else "only its types and regions are checked"
    span = op.name_start + op.is_generic, op.name_end - op.is_generic
    return chunk.warning(message, hint, span, subject=op.name, suggestion=suggestion)


def _dialect_meant_by(name: str, op: str | None = None) -> str | None:
    """The known dialect that is one slip away. A short one must also have an op named `op`."""
    known = frozenset(dialect_names()) | REFERENCE_DIALECTS | FRAMEWORK_DIALECTS
    for near in _one_slip_from(name, known):
        starts_alike = near[0] == name[0].lower() or sorted(near) == sorted(name)
        if len(near) >= _LONG_ENOUGH and len(name) >= _LONG_ENOUGH:
            if starts_alike or (op and find_op(f"{near}.{op}")):
                return near
        elif starts_alike and op and find_op(f"{near}.{op}"):
            return near
    return None


@lru_cache(maxsize=256)
def _one_slip_from(name: str, known: frozenset[str]) -> list[str]:
    if not name or name in known:
        return []
    return [each for each in sorted(known) if _is_one_slip_apart(name.lower(), each)]


def _is_one_slip_apart(a: str, b: str) -> bool:
    """A letter more, fewer or other, or two in the wrong order."""
    shared = next((at for at, (x, y) in enumerate(zip_longest(a, b)) if x != y), len(a))
    a, b = a[shared:], b[shared:]
    return a[1:] in (b, b[1:]) or a == b[1:] or (a[:2] == b[:2][::-1] and a[2:] == b[2:])
