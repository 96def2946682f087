"""The speller and the printer for what is new in a text."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from itertools import count

from irtext.core.tree.operations import Block, Operation, Region, Value
from irtext.core.values.attributes import DictionaryAttr
from irtext.core.values.locations import Location
from irtext.core.values.nesting import is_aliased_by_its_dialect
from irtext.core.values.nodes import MAX_NESTING, Node, Type, bottom_up
from irtext.source.as_written import comparing
from irtext.source.as_written.preparing import Prepared
from irtext.source.as_written.reprinting import hole
from irtext.source.op_printer import OpPrinter
from irtext.source.respelling import TextSpeller

_LONG_CHAIN = MAX_NESTING // 2


class AliasingSpeller(TextSpeller):
    """Uses the aliases in scope. A new value of a kind that the printer names gets a new one."""

    def __init__(self, module: Operation, prepared: Prepared, brought: Mapping[Node, str]) -> None:
        """`brought` are the aliases of other texts from which ops have come."""
        super().__init__(module, prepared.identities)
        self._brought = brought
        self.aliases: dict[Node, str] = {}
        self.new_aliases: dict[str, str] = {}
        """The definitions that are yet to be written."""
        self._defined = {value: name for name, value in reversed(prepared.record.aliases.items())}
        self._old_aliases = prepared.record.aliases
        self._taken = set(prepared.record.aliases)
        self._numbers: defaultdict[str, Iterator[int]] = defaultdict(count)
        self._in_chains: set[Node] = set()
        self._is_written = prepared.is_written

    def text(self, value: Node) -> str:
        if found := self.spellings.get(value) or self.aliases.get(value):
            return found
        if not value.alias_stem or isinstance(value, Location):
            return value.spell(self)
        if value not in self._defined and value.levels_within > _LONG_CHAIN:
            self._define_chain(value)
        if value not in self._defined:
            name = self._brought.get(value)
            if not (name or self._old_aliases) or self._is_written(value):  # as the author does
                return value.spell(self)
            sigil = "!" if isinstance(value, Type) else "#"
            self._define(value, name or sigil + value.alias_stem)
        return self._defined[value]

    def location_alias(self, location: Location) -> str | None:
        return self.aliases.get(location)

    def trailing_location(self, location: Location) -> str:
        """Only here may an alias stand ahead of its definition."""
        text = self._defined.get(location) or self.text(location)
        return text if text.startswith("loc") else f"loc({text})"

    def _define_chain(self, root: Node) -> None:
        """Long debug info gets aliases whatever the author does, or it could not be read back."""
        for value in bottom_up(root, self._in_chains):
            if value not in self._defined and is_aliased_by_its_dialect(value):
                sigil = "!" if isinstance(value, Type) else "#"
                self._define(value, self._brought.get(value) or f"{sigil}{value.alias_stem}")

    def _define(self, value: Node, stem: str) -> None:
        text = value.spell(self)
        names = (f"{stem}{number or ''}" for number in self._numbers[stem])
        self._defined[value] = name = next(each for each in names if each not in self._taken)
        self._taken.add(name)
        self.new_aliases[name] = text

    def keep(self, name: str, value: Node) -> str:
        if not name.startswith(("#", "!")):
            return super().keep(name, value)
        if self._old_aliases.get(name) is value:
            return name
        if value not in self._defined:
            self._define(value, name)
        return self._defined[value]


class HolePrinter(OpPrinter):
    """Leaves holes for the regions and the ops within an op."""

    def __init__(self, speller: AliasingSpeller, name_of: Callable[[Value | Block], str]) -> None:
        super().__init__(speller, name_of)
        self.speller = speller
        self.holes: list[tuple[Region | Operation, str, dict[str, bool]]] = []

    def region(self, region: Region, **layout: bool) -> str:
        return (
            "{" + self._hole(region, {"entry_arguments": True, "terminators": True} | layout) + "}"
        )

    def operation(self, op: Operation) -> str:
        """The results stand outside the hole, since the op around it may cut them off."""
        results = ", ".join(map(self.value, op.results))
        return (results and f"{results} = ") + self._hole(op, {})

    def _hole(self, part: Region | Operation, layout: dict[str, bool]) -> str:
        self.holes.append((part, self.newline.lstrip("\r\n"), layout))
        return hole(len(self.holes) - 1)

    def inner_location(self, location: Location) -> str:
        return f" {self.speller.trailing_location(location)}"

    def argument(
        self, argument: Value, attributes: DictionaryAttr | None = None, *, typed: bool = True
    ) -> str:
        text = super().argument(argument, attributes, typed=typed)
        location = comparing.stated_location(argument)
        return text + self.inner_location(location) if location else text
