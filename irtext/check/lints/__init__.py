"""The warnings of `irtext check`: what is legal, or cannot be known, but may be a mistake."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import chain

from attrs import evolve, field, frozen

from irtext.check.lints import encodings as lint
from irtext.check.lints.near_misses import dialect_meant_by
from irtext.core.tree.operations import Operation
from irtext.core.values.elements import DenseResourceElementsAttr
from irtext.core.values.mentions import MentionedResource
from irtext.core.values.nodes import Node
from irtext.core.values.opaque import is_opaque
from irtext.core.values.types import TensorType
from irtext.diagnostics import Diagnostic, Source
from irtext.dialects.common.index_lists import static_entries
from irtext.dialects.sparse_tensor.types import StorageSpecifierType
from irtext.source.encodings import encoding_entries
from irtext.source.recording.record import Record, Status
from irtext.sparse.encoding import Encoding
from irtext.syntax.cursor import Cursor

UNKNOWN_OP, _MISSPELT_DIALECT = "unknown-op", "misspelt-dialect"
_REPEATED_KEY, _INFINITE_LITERAL = "repeated-key", "infinite-literal"
_OUTPUT_SHAPE = "output-shape-mismatch"
_MISSING_RESOURCE = "missing-resource"
_TARGET_CHIP, _SPARSE_OPERANDS = "unsupported-on-chip", "sparse-operand-mismatch"
_GPU_DIALECTS = ("gpu.", "nvgpu.", "nvvm.", "rocdl.")
LINT_NAMES = (
    *lint.NAMES,
    *(_TARGET_CHIP, _SPARSE_OPERANDS),
    *(_REPEATED_KEY, _INFINITE_LITERAL, _OUTPUT_SHAPE, UNKNOWN_OP, _MISSPELT_DIALECT),
    _MISSING_RESOURCE,
)


@frozen
class Finding:
    """A diagnostic, with the name of the lint that gave it, if one did."""

    diagnostic: Diagnostic
    lint: str | None = None
    subject: str | None = field(default=None, kw_only=True)
    """The name of the op or dialect that it is about. Each is reported once."""
    suggestion: str | None = field(default=None, kw_only=True)
    """Text to put in the place of the diagnostic's culprit."""

    @property
    def line(self) -> int | None:
        return self.diagnostic.line


def findings(record: Record, unsound: Collection[Operation]) -> Iterator[Finding]:
    return chain(
        _unknown_ops(record),
        _misspelt_dialects_of_values(record),
        _infinite_literals(record),
        _missing_resources(record),
        _output_shapes(record, unsound),
        _gpu_warnings(record, unsound),
        _sparse_warnings(record) if "#sparse_tensor" in record.source.text else (),
    )


def without_repeats(warnings: Sequence[Finding]) -> Iterator[Finding]:
    counts = Counter((each.lint, each.subject) for each in warnings)
    for warning in warnings:
        count = counts.pop((warning.lint, warning.subject), 0) if warning.subject else 1
        if count > 1:
            message = f"{warning.diagnostic.message} ({count} times in this chunk)"
            yield evolve(warning, diagnostic=evolve(warning.diagnostic, message=message))
        elif count:
            yield warning


def _warning(name: str, message: str, hint: str, source: Source, span: tuple[int, int]) -> Finding:
    return Finding(Diagnostic(message, source, span[0], "warning", hint, span), name)


def _unknown_ops(record: Record) -> Iterator[Finding]:
    for op in record.ops:
        is_skipped = op.status is Status.UNKNOWN and bool(op.name)
        if not is_skipped and not (op.is_generic and not op.operation.definition):
            continue
        dialect, dot, rest = op.name.partition(".")
        meant = dialect_meant_by(dialect, rest) if dot else None
        suggestion = meant and f"{meant}.{rest}"
        hint = (
            f"did you mean '{suggestion}'?" if meant else "only its types and regions are checked"
        )
        span = op.name_start + op.is_generic, op.name_end - op.is_generic
        if is_skipped:
            message = f"the custom syntax of '{op.name}' is unknown"
            warning = _warning(UNKNOWN_OP, message, hint, record.source, span)
        elif meant:
            message = f"the dialect of '{op.name}' is unknown"
            warning = _warning(_MISSPELT_DIALECT, message, hint, record.source, span)
        else:
            continue
        yield evolve(warning, subject=op.name, suggestion=suggestion)


def _misspelt_dialects_of_values(record: Record) -> Iterator[Finding]:
    opaque = set(filter(is_opaque, {each.value for each in record.values}))
    for start, _, value in record.values if opaque else ():
        if value in opaque and is_opaque(value):
            name, span = value.dialect, (start + 1, start + 1 + len(value.dialect))
            if record.source.text.startswith(name, start + 1) and (meant := dialect_meant_by(name)):
                message, hint = f"the dialect '{name}' is unknown", f"did you mean '{meant}'?"
                warning = _warning(_MISSPELT_DIALECT, message, hint, record.source, span)
                yield evolve(warning, subject=name, suggestion=meant)


def _infinite_literals(record: Record) -> Iterator[Finding]:
    for offset, literal, type_ in record.overflows:
        shown = literal if len(literal) < 40 else f"{literal[:37]}..."
        message = f"the finite literal {shown} is not finite once it is read as {type_}"
        hint = f"it is out of range for {type_}, so it becomes infinite or NaN"
        if type_.width > 64:
            hint = "MLIR reads every literal as f64 first: write its bits in hexadecimal"
        span = offset, offset + len(literal)
        yield _warning(_INFINITE_LITERAL, message, hint, record.source, span)


def _missing_resources(record: Record) -> Iterator[Finding]:
    missing = {each for each in record.resources.values() if each.data is None}
    faults = (fault.offset for fault in record.faults)
    if not missing or any(start <= at <= end for at in faults for start, end in record.metadata):
        return  # a section that cannot be read may well have the data
    for start, end, value in record.values:
        for user in [each for _, each in value.mentions] if is_opaque(value) else [value]:
            if not isinstance(user, DenseResourceElementsAttr | MentionedResource):
                continue
            if user.resource in missing and user.resource.key != "__elided__":
                missing.remove(user.resource)
                message = f"the resource '{user.resource.key}' has no data"
                hint = "add it to the {-# ... #-} section, or write dense_resource<__elided__>"
                yield _warning(_MISSING_RESOURCE, message, hint, record.source, (start, end))


def _output_shapes(record: Record, unsound: Collection[Operation]) -> Iterator[Finding]:
    """mlir-opt compares the two for a memref, but not for a tensor."""
    for written in record.ops:
        op = written.operation
        if op.name != "tensor.expand_shape" or op in unsound:
            continue
        given, result = static_entries(op, "static_output_shape"), op.result.type
        shape = result.shape if isinstance(result, TensorType) else ()
        for at, (size, actual) in enumerate(zip(given, shape, strict=False)):
            if None not in (size, actual) and size != actual:
                message = f"output_shape gives dimension {at} the size {size}, but the result has"
                hint = "the result's type and output_shape must agree"
                span = written.name_start, written.name_end
                yield _warning(_OUTPUT_SHAPE, f"{message} {actual}", hint, record.source, span)
                break


def _gpu_warnings(record: Record, unsound: Collection[Operation]) -> Iterator[Finding]:
    ops = [op for op in record.ops if op.name.startswith(_GPU_DIALECTS)]
    if not ops:
        return
    from irtext.check.lints import gpu_requirements as requirements  # slow to import
    from irtext.check.lints import sparse_operands

    targets = requirements.TargetsInReach()
    for written in ops:
        op, span = written.operation, (written.name_start, written.name_end)
        if written.status is not Status.READ or not op.definition or op in unsound:
            continue
        for target, reason in requirements.unmet_needs(op, targets):
            message = f"{target} cannot run '{op.name}'"
            warning = _warning(_TARGET_CHIP, message, reason, record.source, span)
            yield evolve(warning, subject=f"{op.name} on {target}")
        for message, hint in sparse_operands.faults_of(op, unsound):
            yield _warning(_SPARSE_OPERANDS, message, hint, record.source, span)


def _sparse_warnings(record: Record) -> Iterator[Finding]:
    """An encoding is judged where it is spelled out, and a tensor type at its first mention."""
    source, cursor = record.source, Cursor(record.source)
    judged: set[Node] = set(only_in_specifiers(record))
    for start, end, value in record.builtin_values():
        if isinstance(value, Encoding):
            yield from _repeated_keys(cursor, start)
        if value not in judged and isinstance(value, Encoding | TensorType):
            judged.add(value)
            for name, message, hint in lint.suspicions(value):
                yield _warning(name, message, hint, source, (start, end))


def only_in_specifiers(record: Record) -> Iterator[Encoding]:
    """A storage specifier's encoding is printed without its map and properties, so it looks odd."""
    values = {each.value for each in record.builtin_values()}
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
