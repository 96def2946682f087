"""The shape of a whole file: its symbols, what can be folded, and its layout."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from lsprotocol import types

from irtext.core.interfaces import Trait
from irtext.core.tree.symbols import symbols_in
from irtext.core.values.locations import Location
from irtext.diagnostics import printable
from irtext.format.layout import format_chunk
from irtext.lsp.documents import Document, Part
from irtext.source.recording.definitions import Definition, Kind, op_at
from irtext.source.recording.record import WrittenOp

_DEEPEST_OUTLINE = 32
"""Some editors refuse JSON that nests much deeper."""


def symbols(document: Document) -> Iterator[types.DocumentSymbol]:
    for part in document.analysis.parts:
        yield from _symbols_of(part)


def flattened(
    nested: Iterable[types.DocumentSymbol], uri: str, container: str | None = None
) -> Iterator[types.SymbolInformation]:
    for each in nested:
        place = types.Location(uri, each.range)
        yield types.SymbolInformation(place, each.name, each.kind, container_name=container)
        yield from flattened(each.children or (), uri, each.name)


def _symbols_of(part: Part) -> list[types.DocumentSymbol]:
    record = part.reading.record
    alias_ends = {each.name_start: each.end for each in record.definitions}
    outermost: list[types.DocumentSymbol] = []
    around: list[tuple[int, list[types.DocumentSymbol]]] = []  # where each ends, and its children
    for each in part.reading.definitions:
        start = each.span[0]
        if each.kind is Kind.ALIAS and not isinstance(each.target, Location):
            kind = types.SymbolKind.Constant if each.name[0] == "#" else types.SymbolKind.Class
            outermost.append(_symbol(part, each, kind, start, alias_ends[start]))
        elif each.kind is Kind.SYMBOL and (op := op_at(record, start)):
            while around and around[-1][0] <= start:
                around.pop()
            symbol = _symbol(part, each, _kind_of(op), op.start, op.end)
            children: list[types.DocumentSymbol] = []
            symbol.detail, symbol.children = printable(op.name), children
            (around[-1][1] if around else outermost).append(symbol)
            if len(around) < _DEEPEST_OUTLINE:
                around.append((op.end, children))
    return outermost


def _symbol(
    part: Part, definition: Definition, kind: types.SymbolKind, start: int, end: int
) -> types.DocumentSymbol:
    whole, name = part.range(start, max(end, definition.span[1])), part.range(*definition.span)
    return types.DocumentSymbol(printable(definition.name), kind, whole, name)


def _kind_of(op: WrittenOp) -> types.SymbolKind:
    seems_a_table = op.operation.syntax and any(symbols_in(op.operation))
    if seems_a_table or op.operation.has_trait(Trait.SYMBOL_TABLE):
        return types.SymbolKind.Module
    is_function = op.operation.regions or "function_type" in op.operation.attributes
    return types.SymbolKind.Function if is_function else types.SymbolKind.Variable


def folds(document: Document) -> Iterator[types.FoldingRange]:
    """A region's last line stays in sight, as it may open the next: `} else {`."""
    parts, line_of = document.analysis.parts, document.text.line_of
    for part in parts:
        record = part.reading.record
        spans = [(0, len(part.text))] if len(parts) > 1 else []
        spans += [(region.start, region.end) for op in record.ops for region in op.regions]
        spans += [(alias.name_start, alias.end) for alias in record.definitions]
        for start, end in sorted([*spans, *record.metadata]):
            first, last = line_of(part.start + start), line_of(part.start + end) - 1
            if first < last:
                yield types.FoldingRange(first, last)


def formatting(document: Document) -> Iterator[types.TextEdit]:
    for part in document.analysis.parts:
        verdict = part.reading.verdict
        yield from part.edits(format_chunk(verdict.record, verdict.unsound))
