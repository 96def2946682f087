"""What to say about the name, type or op under the cursor."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import suppress

from irtext.building.descriptions import op_facts, render_op
from irtext.core.context.registry import find_op
from irtext.core.declarations.counterparts import as_builtin
from irtext.core.tree.operations import Block, Value
from irtext.core.values.brief import brief, shortened
from irtext.core.values.custom_syntax import UNKNOWN_TYPE
from irtext.core.values.nodes import Node
from irtext.core.values.types import TensorType
from irtext.diagnostics import Error
from irtext.explain.display import buffer_table, remarks
from irtext.explain.drawing import amount
from irtext.explain.report import brief_facts
from irtext.lsp.documents import Reading
from irtext.lsp.markup import Markup, bold, code_block, code_span, prose
from irtext.source.completion import spellings
from irtext.source.recording.definitions import Definition, Span, op_at
from irtext.source.recording.record import Record, WrittenOp
from irtext.sparse.encoding import Encoding, encoding_of

LONGEST_CODE = 600

_Paragraphs = Iterator[Markup]


def describe(reading: Reading, offset: int) -> tuple[Span, list[Markup]] | None:
    for span, paragraphs in _subjects(reading, offset):
        if found := list(paragraphs):
            return span, found
    return None


def _subjects(reading: Reading, offset: int) -> Iterator[tuple[Span, _Paragraphs]]:
    record, op = reading.record, op_at(reading.record, offset)
    if op and op.name_start <= offset < op.name_end:
        yield (op.name_start, op.name_end), _op(op)
    sparse = _sparse_around(record, offset)
    if found := reading.occurrences.at(offset):
        yield found[0], _name(record, *found, sparse[1] if sparse else None)
    if sparse:
        yield sparse[0], _storage(sparse[1])


def _name(record: Record, span: Span, definition: Definition, around: Node | None) -> _Paragraphs:
    target, start = definition.target, definition.span[0]
    op = op_at(record, start)
    if isinstance(target, Value):
        yield from _value(record, span, target, op)
    elif isinstance(target, Block):
        types = ", ".join(map(type_of, target.arguments))
        yield _code(f"{definition.name}({types})" if types else definition.name)
    elif op:
        yield _code(_head(record, op))
    else:
        alias = next(each for each in record.definitions if each.name_start == start)
        # An alias may spell out to far more than is written, so its text is what is shown.
        yield _code(record.source.text[start : alias.end])
        if alias.value:  # an encoding in a tensor type is explained with that type's sizes
            is_part = around and getattr(as_builtin(around), "encoding", None) is alias.value
            yield from _storage(around if around and is_part else alias.value)


def _value(record: Record, span: Span, first: Value, op: WrittenOp | None) -> _Paragraphs:
    user, owner = op_at(record, span[0]), first.owner
    use = user.uses.get(span[0]) if user else None
    if use and isinstance(use.target, Value):
        values = {record.source.text[use.start : use.end]: use.target}
    else:  # all that `%r:2` defines
        siblings = owner.arguments if isinstance(owner, Block) else owner.results
        group = [each for each in siblings if record.names.get(each) == record.names[first]]
        values = dict(spellings(record, group or [first]))
    yield _code("\n".join(f"{name} : {type_of(value)}" for name, value in values.items()))
    if op and isinstance(owner, Block):
        label = record.names.get(owner)
        holder: list[Markup | str] = [code_span(label.name), " in "] if label else []
        is_known = first.type is not UNKNOWN_TYPE and first in owner.arguments
        number = f" {owner.arguments.index(first)}" if is_known else ""
        yield prose(f"Argument{number} of ", *holder, code_span(op.name))
    elif op:
        yield prose("Defined by")
        yield _code(_head(record, op))
    if len(values) == 1:
        yield from _storage(values.popitem()[1].type)


def type_of(value: Value) -> str:
    return "(unknown)" if value.type is UNKNOWN_TYPE else brief(value.type, LONGEST_CODE)


def _head(record: Record, op: WrittenOp) -> str:
    """An op's text without what its regions hold."""
    return " ... ".join(record.source.text[start:end] for start, end in op.pieces)


def _op(op: WrittenOp) -> _Paragraphs:
    if definition := op.operation.definition or (op.operation.syntax and find_op(op.name)):
        yield code_block(render_op(op_facts(definition)).rstrip(), "text")


def _sparse_around(record: Record, offset: int) -> tuple[Span, Node] | None:
    """The innermost sparse tensor type that is written there, or else the encoding."""
    op = op_at(record, offset)
    first = bisect_right(record.values, op.start - 1 if op else -1, key=lambda each: each.start)
    last = bisect_right(record.values, offset, key=lambda each: each.start)
    found = [it for it in record.values[first:last] if offset < it.end and _sparse(it.value)]
    best = max(found, key=lambda it: (not isinstance(it.value, Encoding), it.start), default=None)
    return ((best.start, best.end), best.value) if best else None


def _sparse(value: Node) -> TensorType | Encoding | None:
    stored = as_builtin(value)
    if isinstance(stored, Encoding) or (isinstance(stored, TensorType) and encoding_of(stored)):
        return stored
    return None


def _storage(value: Node) -> _Paragraphs:
    with suppress(Error):  # not every type can be given sizes
        if sparse := _sparse(value):
            facts = brief_facts(sparse)
            yield prose(bold(facts["name"]), f": {facts['meaning']}")
            keys = ("level", "expression", "type", "size", "entries")
            levels = [[level[key] for key in keys] for level in facts["levels"]]
            yield _table(["Level", "Holds", "Type", "Size", "Entries"], levels)
            yield _table(*buffer_table(facts))
            yield from (prose(remark.plain) for remark in remarks(facts))


def _table(headers: Sequence[str], rows: Sequence[Sequence[int | str]]) -> Markup:
    """Aligned in a block of code, since not every editor draws Markdown's tables."""
    cells = [headers, *([amount(cell) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    lines = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells)
    return code_block("\n".join(lines), "text")


def _code(text: str) -> Markup:
    return code_block(shortened(text, LONGEST_CODE), "mlir")
