"""Prints an op that has been read, with the names and the aliases that its text has."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from irtext.core.interfaces import benefit_of_the_doubt
from irtext.core.tree.operations import Block, Value
from irtext.core.values.locations import Location
from irtext.core.values.nodes import Node
from irtext.diagnostics import Error
from irtext.source.op_printer import OpPrinter, WrittenSpeller
from irtext.source.recording.record import Record, WrittenAlias, WrittenBlock, WrittenOp


class Reprinter:
    def __init__(self, record: Record, *, elide_above: int | None = None) -> None:
        self._record = record
        self._text = record.source.text
        self._speller = WrittenSpeller(record.module)
        self._speller.elide_above = elide_above
        self._printer = OpPrinter(self._speller, self._name_of)
        self._names: Mapping[Value | Block, str] = {}

    def op(
        self, op: WrittenOp, *, generic: bool, names: Mapping[Value | Block, str] | None = None
    ) -> str | None:
        """A verified op with its regions empty. `names` come before those of the definitions."""
        self._use_aliases_in(op.pieces)
        self._names = names or {}
        try:
            with benefit_of_the_doubt():
                text = self._printer.name_and_syntax(op.operation, generic=generic)
        except Error:  # its custom form depends on an op that was skipped
            return None
        if not op.is_generic:
            if not text.startswith(op.name):
                return None
            text = self._text[op.name_start : op.name_end] + text.removeprefix(op.name)
        results = ", ".join(
            name if end - start == len(name) else f"{name}:{size}"
            for name, start, end, size in op.results
        )
        return f"{results} = {text}" if results else text

    def header(self, written: WrittenBlock) -> str:
        self._use_aliases_in([(written.start, written.header_end)])
        arguments = ", ".join(map(self._printer.argument, written.block.arguments))
        label = self._name_of(written.block)
        return f"{label}({arguments}):" if arguments else f"{label}:"

    def alias(self, alias: WrittenAlias) -> str:
        assert alias.value is not None
        self._use_aliases_in([(alias.start, alias.end)])
        value = "loc()" if isinstance(alias.value, Location) else self._speller.text(alias.value)
        return f"{alias.name} = {value}"

    def _name_of(self, named: Value | Block) -> str:
        name = self._record.names.get(named)
        return self._names.get(named) or (name.name if name else "%_")

    def _use_aliases_in(self, spans: Iterable[tuple[int, int]]) -> None:
        spellings: dict[Node, str] = {}
        for bounds in spans:
            for start, end, value in self._record.values_between(*bounds):
                if self._text[start] in "#!" and self._text[start:end] in self._record.aliases:
                    spellings[value] = self._text[start:end]
        self._speller.spellings = spellings
