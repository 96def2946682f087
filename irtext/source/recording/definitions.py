"""Each value, block, symbol and alias that a chunk names, with the places that use it."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from enum import Enum, auto
from itertools import chain

from attrs import define, field

from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Block, Operation, Value
from irtext.core.tree.symbols import symbol_name, symbols_in
from irtext.core.values.attributes import StringAttr, SymbolRefAttr
from irtext.core.values.nodes import Node
from irtext.diagnostics import Error
from irtext.source.recording.record import Record, WrittenOp
from irtext.syntax.cursor import SPACE, Cursor
from irtext.syntax.tokens import tokens_of

Span = tuple[int, int]

_follows_its_key = re.compile(rf'sym_name"?{SPACE}={SPACE}\Z').search
_location_aliases = re.compile(r"#loc\w*+(?= = loc\()").finditer


class Kind(Enum):
    VALUE = auto()
    BLOCK = auto()
    SYMBOL = auto()
    ALIAS = auto()


@define(eq=False)
class Definition:
    """Spans cover the name with its sigil, but not the number in `%r:2` or `%r#1`.

    In generic form, a symbol is defined by the string after `sym_name`, quotes included.
    """

    kind: Kind
    name: str
    """With its sigil, and without quotes."""
    span: Span
    target: Value | Block | Operation | Node | None
    """The first of its values, the block, the symbol's op, or the alias's value if readable."""
    uses: list[Span] = field(factory=list)


def definitions_of(record: Record) -> list[Definition]:
    """In the order of the text, as are the uses of each."""
    found = [*values_and_blocks(record), *_symbols_and_aliases(record)]
    for definition in found:
        definition.uses.sort()
    return sorted(found, key=lambda definition: definition.span)


def doubtful_mentions(record: Record, symbol: Definition) -> list[int]:
    """Where the symbol's name stands, and irtext cannot tell whether that symbol is meant.

    An unknown dialect may have scopes of its own, and its syntax does not say whether an op
    defines a symbol or uses one.
    """
    symbols = _Symbols(record)
    for found in tokens_of(record.source).names():
        if found["symbol"]:
            symbols.take(found)
    return sorted(symbols.doubts_about(symbol.name[1:]))


def op_at(record: Record, offset: int) -> WrittenOp | None:
    """The innermost op whose text holds `offset`."""
    index = bisect_right(record.ops, offset, key=lambda op: op.start)
    op = record.ops[index - 1] if index else None
    while op and op.end <= offset:
        op = op.parent
    return op


class Occurrences:
    """Finds the definition of the name that stands at an offset."""

    def __init__(self, record: Record) -> None:
        self._record = record
        self._indexes: dict[object, list[tuple[Span, Definition]]] = {}

    def at(self, offset: int) -> tuple[Span, Definition] | None:
        """A cursor just after a name is still on it."""
        for find in (values_and_blocks, _symbols_and_aliases):  # the second is slower, and rarer
            if find not in self._indexes:
                places = [(span, it) for it in find(self._record) for span in (it.span, *it.uses)]
                self._indexes[find] = sorted(places, key=lambda place: place[0])
            places = self._indexes[find]
            index = bisect_right(places, offset, key=lambda place: place[0][0]) - 1
            if index >= 0 and offset <= places[index][0][1]:
                places[index][1].uses.sort()
                return places[index]
        return None


def values_and_blocks(record: Record) -> Iterator[Definition]:
    by_start: dict[int, Definition] = {}
    for target, (name, start, *_) in record.names.items():
        if start not in by_start:
            kind = Kind.BLOCK if isinstance(target, Block) else Kind.VALUE
            by_start[start] = Definition(kind, name, (start, start + len(name)), target)
    for use in chain.from_iterable(op.uses.values() for op in record.ops):
        if use.target in record.names:
            span = use.start, use.start + len(use.name)
            by_start[record.names[use.target].start].uses.append(span)
    return iter(by_start.values())


def _symbols_and_aliases(record: Record) -> Iterator[Definition]:
    aliases: dict[str, Definition] = {}
    for each in record.definitions:
        span = each.name_start, each.name_start + len(each.name)
        aliases.setdefault(each.name, Definition(Kind.ALIAS, each.name, span, each.value))
    # The reader takes `#loc` aliases in bulk, and lists none of those.
    for found in _location_aliases(record.source.text) if "#loc" in record.source.text else ():
        if found[0] in record.aliases and tokens_of(record.source).is_code(found.start()):
            value = record.aliases[found[0]]
            aliases.setdefault(found[0], Definition(Kind.ALIAS, found[0], found.span(), value))
    symbols = _Symbols(record)
    for found in tokens_of(record.source).names():
        if found["symbol"]:
            symbols.take(found)
        elif (alias := aliases.get(found["alias"])) and alias.span != found.span():
            alias.uses.append(found.span())
    return chain(aliases.values(), symbols.definitions())


class _Symbols:
    def __init__(self, record: Record) -> None:
        self._record = record
        self._cursor = Cursor(record.source)
        self._references = {s for s, _, value in record.values if isinstance(value, SymbolRefAttr)}
        self._tables: dict[Operation, dict[str, Operation]] = {}
        self._defined: dict[Operation, Span] = {}
        self._uses: dict[Operation | None, list[Span]] = {}
        self._latest: Operation | None = None
        self._mentions: dict[str, list[tuple[int, Operation | None]]] = {}
        """Where each name is used, and what it leads to."""
        for start, end, value in record.values:
            if isinstance(value, StringAttr):
                is_name = _follows_its_key(record.source.text, max(start - 40, 0), start)
                if is_name and (op := op_at(record, start)):
                    self._defined.setdefault(op.operation, (start, end))

    def take(self, found: re.Match[str]) -> None:
        span, name = found.span("symbol"), found["symbol"][1:]
        if name.startswith('"'):
            try:
                name = self._cursor.string_value(name, span[0])
            except Error:
                return
        written = op_at(self._record, span[0])
        op = written.operation if written else None
        if found["nested"]:
            self._latest = self._latest and self._in(self._latest).get(name)
        elif (
            op
            and op not in self._defined
            and span[0] not in self._references
            and symbol_name(op) == name
        ):
            self._defined[op] = span
            return
        else:
            self._latest = self._look_up(op, name)
        self._uses.setdefault(self._latest, []).append(span)
        self._mentions.setdefault(name, []).append((span[0], self._latest))

    def _hides_another(self, op: Operation, name: str) -> bool:
        holder = op.parent_op
        return bool(holder and holder.parent and self._look_up(holder, name))

    def doubts_about(self, name: str) -> Iterator[int]:
        namesakes = {op: span for op, span in self._defined.items() if symbol_name(op) == name}
        are_several = len(namesakes) > 1
        for offset, target in self._mentions.get(name, ()):
            # What an alias names depends on where the alias is used.
            if target not in namesakes or (are_several and not op_at(self._record, offset)):
                yield offset
        for op, (offset, _) in namesakes.items() if are_several else ():
            if op.syntax and (not op.regions or self._hides_another(op, name)):
                yield offset

    def _look_up(self, user: Operation | None, name: str) -> Operation | None:
        """Some ops name what lies in an outer table, so the search goes on outwards."""
        around = [*user.ancestors()] if user and user.parent else [self._record.module]
        tables = (op for op in around if not op.definition or op.has_trait(Trait.SYMBOL_TABLE))
        return next(filter(None, (self._in(table).get(name) for table in tables)), None)

    def _in(self, table: Operation) -> dict[str, Operation]:
        if table not in self._tables:
            self._tables[table] = dict(reversed([*symbols_in(table)]))
        return self._tables[table]

    def definitions(self) -> Iterator[Definition]:
        for op, span in self._defined.items():
            if (name := symbol_name(op)) is not None:
                yield Definition(Kind.SYMBOL, f"@{name}", span, op, self._uses.get(op, []))
