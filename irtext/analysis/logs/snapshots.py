"""The text of an op at one moment. Each is held once, and only the latest few keep their trees."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from irtext.analysis.regions import blocks_of, names_a_module
from irtext.api import read_module
from irtext.collector import collector_paused
from irtext.core.context.registry import Context, in_own_context
from irtext.core.tree.operations import Operation
from irtext.core.tree.symbols import symbol_name
from irtext.diagnostics import Diagnostic, Error, Source
from irtext.source.recording.reader import read_record
from irtext.source.recording.record import Record
from irtext.syntax.cursor import SUFFIX_ID
from irtext.syntax.recursion import room_to_nest

FIRST_LINE = 2
"""Lines are counted as in the dump's own file, whose first line is the header."""

_FEWEST_TREES = 3
_MOST_TEXT_WITH_TREES = 1_000_000

_alias_definitions_in = re.compile(rf"^([#!]{SUFFIX_ID}) =.*\n?", re.MULTILINE).finditer
_aliases_in = re.compile(rf"[#!]{SUFFIX_ID}").findall


class Outline(NamedTuple):
    """An op that a pass may run on, with the span of its lines and the like ops within it."""

    name: str
    symbol: str | None
    start: int
    end: int
    inner: tuple[Outline, ...]

    @property
    def key(self) -> tuple[str, str | None]:
        return self.name, self.symbol

    def walk(self) -> Iterator[Outline]:
        yield self
        for each in self.inner:
            yield from each.walk()


class Snapshots:
    """Gives one `Snapshot` for each text."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self._by_text: dict[str, Snapshot] = {}
        self._trees: dict[Snapshot, Operation] = {}
        self._size = 0

    def of(self, text: str) -> Snapshot:
        return self._by_text.get(text) or self._by_text.setdefault(text, Snapshot(text, self))

    def tree_of(self, snapshot: Snapshot) -> Operation:
        tree = self._trees.pop(snapshot, None)
        if tree is None:
            tree = snapshot.read()
            self._size += len(snapshot.text)
        self._trees[snapshot] = tree
        while self._size > _MOST_TEXT_WITH_TREES and len(self._trees) > _FEWEST_TREES:
            oldest = next(iter(self._trees))
            self._size -= len(oldest.text)
            del self._trees[oldest]
        return tree


class Snapshot:
    """One op with its aliases."""

    def __init__(self, text: str, store: Snapshots) -> None:
        self.text, self.context, self._store = text, store.context, store
        self.fault: Diagnostic | None = None
        """The first that was met in reading it, once it has been read."""

    @property
    def tree(self) -> Operation:
        """A module, which may only be implied."""
        return self._store.tree_of(self)

    def _source(self) -> Source:
        source = Source(self.text, first_line=FIRST_LINE)
        source.is_dump = True
        return source

    @in_own_context
    def record(self) -> Record:
        with collector_paused():
            return read_record(self._source(), later_syntax=True)

    @in_own_context
    def read(self) -> Operation:
        """What cannot be read stays text, so that it can still be compared."""
        try:
            return read_module(self._source(), allow_unknown=True, verify=False)
        except Error:
            record = self.record()
        self.fault = next(iter(record.faults), None)
        for written in record.ops:
            written.operation.name = written.name or written.operation.name
        record.module.context = self.context
        return record.module

    @cached_property
    def _summary(self) -> tuple[Outline, set[str]]:
        root = self.tree
        ops = root.body.operations if root.regions and root.regions[0].blocks else []
        if ops and not names_a_module(self.text, root.offset):
            root = ops[0]
        with room_to_nest():
            return self._outline_of(root), {op.name for op in root.walk()}

    @property
    def outline(self) -> Outline:
        return self._summary[0]

    @property
    def op_names(self) -> set[str]:
        return self._summary[1]

    def _outline_of(self, op: Operation) -> Outline:
        """A printer gives each op its own lines, and indents all but labels and braces further."""
        text = self.text
        start = text.rfind("\n", 0, op.offset) + 1
        head = text[start : op.offset]
        margin = " " * (len(head) - len(head.lstrip(" ")))
        after = re.compile(rf"\n(?!{margin}[ }}^]|\n+{margin} )").search(text, op.offset)
        end = after.end() if after else len(text)
        inner = tuple(self._outlines_within(op, text.find("\n", op.offset)))
        return Outline(op.name, symbol_name(op), start, end, inner)

    def _outlines_within(self, holder: Operation, floor: int) -> Iterator[Outline]:
        for block in blocks_of(holder):
            for op in block.operations:
                if op.regions and op.definition and not op.definition.is_isolated:
                    yield from self._outlines_within(op, floor)
                elif op.offset > floor and (op.regions or symbol_name(op) is not None):
                    yield self._outline_of(op)

    @cached_property
    def _aliases(self) -> dict[str, re.Match[str]]:
        return {found[1]: found for found in _alias_definitions_in(self.text)}

    def _definitions_for(self, text: str) -> list[re.Match[str]]:
        """Those of the aliases that a part of this text needs, in their order."""
        needed: dict[str, re.Match[str]] = {}
        pending = _aliases_in(text) if self._aliases else []
        while pending:
            name = pending.pop()
            if name in self._aliases and name not in needed:
                needed[name] = self._aliases[name]
                pending += _aliases_in(needed[name][0])
        return sorted(needed.values(), key=re.Match.start)

    def spliced(self, part: Outline, edits: Iterable[tuple[int, int, str]]) -> Snapshot:
        """One of its ops alone, with the aliases that it needs and other ops in these spans."""
        text, pieces, position = self.text, list[str](), part.start
        for start, end, new in edits:
            pieces += text[position:start], new
            position = end
        body = "".join([*pieces, text[position : part.end]])
        if part is self.outline:
            return self._store.of(text[: part.start] + body + text[part.end :])
        definitions = [each[0].rstrip("\n") + "\n" for each in self._definitions_for(body)]
        return self._store.of("".join(definitions) + textwrap.dedent(body))

    def indented_like(self, text: str, start: int, deeper: str = "") -> str:
        """Its op, laid out for the line at `start` of another text."""
        margin = _margin_at(text, start)[0]  # type: ignore[index]
        own = self.text[self.outline.start : self.outline.end]
        return textwrap.indent(own.removesuffix("\n") + "\n", margin + deeper)


_margin_at = re.compile(" *").match
