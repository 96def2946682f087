"""Prints one op at a time, with the names and spellings that a text already has."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from irtext.core.tree.operations import Block, Operation, Region, Value
from irtext.core.values.attributes import DistinctAttr
from irtext.core.values.locations import Location
from irtext.core.values.nodes import Node
from irtext.core.values.resources import Resource
from irtext.core.values.spelling import FILE_SPELLER, bare_or_quoted, hex_digits
from irtext.syntax.printing.aliases import AliasSpeller
from irtext.syntax.printing.naming import Names
from irtext.syntax.printing.printer import Printer


class WrittenSpeller(AliasSpeller):
    """Takes a value's text from `spellings` if it is there, and makes up no alias."""

    def __init__(self, module: Operation) -> None:
        super().__init__(module, use_aliases=False, elide_above=None)
        self.spellings: Mapping[Node, str] = {}

    def text(self, value: Node) -> str:
        return self.spellings.get(value) or value.spell(self)

    def location_alias(self, location: Location) -> str | None:
        name = self.spellings.get(location, "")
        return name if name.startswith("#") else None

    def distinct_id(self, attribute: DistinctAttr) -> str:
        return "0"

    def resource_key(self, resource: Resource) -> str:
        return bare_or_quoted(resource.key)

    def payload(self, data: bytes | memoryview) -> str:
        return hex_digits(data)

    def keep(self, name: str, value: Node) -> str:
        return name


class OpPrinter(Printer):
    """Leaves the regions of an op empty, unless a subclass fills them."""

    def __init__(self, speller: WrittenSpeller, name_of: Callable[[Value | Block], str]) -> None:
        no_names = Names(Operation("builtin.module"), generic=True)
        super().__init__(speller, no_names, generic=False, debug_info=False)
        self.text = speller.text  # type: ignore[method-assign]
        self.value = self._name_of = name_of

    def name_and_syntax(self, op: Operation, *, generic: bool) -> str:
        """All of a verified op but its results and its location."""
        outer_form, self._generic = self._generic, generic
        outer_speller = FILE_SPELLER.set(self._speller)
        try:
            return self._name_and_syntax(op)
        finally:
            FILE_SPELLER.reset(outer_speller)
            self._generic = outer_form

    def successor(self, block: Block) -> str:
        return self._name_of(block)

    def region(self, region: Region, **layout: bool) -> str:
        return "{" + self.newline + "}"

    def operation(self, op: Operation) -> str:
        return ""
