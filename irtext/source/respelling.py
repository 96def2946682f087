"""The smallest edits that turn a written value into another one."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import count

from irtext.core.tree.operations import Operation
from irtext.core.values.attributes import DistinctAttr
from irtext.core.values.nodes import MAX_NESTING, TOO_DEEP, Node
from irtext.core.values.resources import Resource
from irtext.core.values.spelling import Speller, bare_or_quoted
from irtext.diagnostics import Error
from irtext.source.encodings import encoding_entries
from irtext.source.op_printer import WrittenSpeller
from irtext.source.recording.record import Record, WrittenValue
from irtext.sparse.encoding import Encoding, spell_map
from irtext.syntax.cursor import Cursor
from irtext.syntax.edits import Edit
from irtext.syntax.tokens import Entry

_distinct_numbers = re.compile(r"\bdistinct\s*+\[\s*+([0-9]{1,20})").findall


class Identities:
    """The number of each `distinct` and the key of each resource in one text."""

    def __init__(self) -> None:
        self.distinct: dict[int, DistinctAttr] = {}
        self._numbers: dict[object, int] = {}
        """By identity, which an opaque body may name without the value."""
        self.keys: dict[Resource, str] = {}
        self._next_number = 0
        self._taken_keys: set[str] = set()
        self._suffixes: dict[str, Iterator[int]] = {}

    def reserve(self, record: Record) -> None:
        """Keep new ones apart from all that the text has, in opaque bodies too."""
        numbers = map(int, _distinct_numbers(record.source.text))
        self._next_number = max([-1, *numbers, *record.distinct]) + 1
        self._taken_keys = set(record.resources)

    def give_number(self, attribute: DistinctAttr, number: int) -> None:
        """Unless either is spoken for."""
        if attribute.identity not in self._numbers and number not in self.distinct:
            self._numbers[attribute.identity], self.distinct[number] = number, attribute

    def number_of(self, attribute: DistinctAttr) -> int:
        if attribute.identity not in self._numbers:
            self.give_number(attribute, self._next_number)
            self._next_number += 1
        return self._numbers[attribute.identity]

    def key_of(self, resource: Resource) -> str:
        if resource not in self.keys:
            suffixes = self._suffixes.setdefault(resource.key, count())
            keys = (f"{resource.key}_{n}" if n else resource.key for n in suffixes)
            self.keys[resource] = next(key for key in keys if key not in self._taken_keys)
            self._taken_keys.add(self.keys[resource])
        return self.keys[resource]


def identities_in(record: Record) -> Identities:
    """For values that were read from the text, and new ones beside them."""
    identities = Identities()
    identities.reserve(record)
    for number, value in record.distinct.items():
        identities.give_number(value, number)
    identities.keys.update((resource, key) for key, resource in record.resources.items())
    return identities


class TextSpeller(WrittenSpeller):
    """Spells a value for a text in which `distinct`s and resources already have their names."""

    def __init__(self, module: Operation, identities: Identities) -> None:
        super().__init__(module)
        self._identities = identities

    def text(self, value: Node) -> str:
        if value.levels_within > MAX_NESTING:
            raise Error(f"without aliases, {TOO_DEEP}", hint="edit the tree, and print as_written")
        return super().text(value)

    def distinct_id(self, attribute: DistinctAttr) -> str:
        return str(self._identities.number_of(attribute))

    def resource_key(self, resource: Resource) -> str:
        return bare_or_quoted(self._identities.key_of(resource))

    def keep(self, name: str, value: Node) -> str:
        if isinstance(value, DistinctAttr) and name.startswith("distinct["):
            return f"distinct[{self.distinct_id(value)}]"
        return name


def respell(cursor: Cursor, old: WrittenValue, new: Node, speller: Speller) -> list[Edit]:
    if new is old.value:
        return []
    if isinstance(old.value, Encoding) and isinstance(new, Encoding):
        entries = encoding_entries(cursor, old.start)
        if entries and len({entry.key for entry in entries}) == len(entries):
            before, after = _by_key(old.value, speller), _by_key(new, speller)
            changes = {key: text for key, text in after.items() if text != before[key]}
            return list(_edit_entries(entries, changes))
    return [Edit(old.start, old.end, speller.text(new))]


def _by_key(encoding: Encoding, speller: Speller) -> dict[str, str | None]:
    explicit, implicit = encoding.explicit_val, encoding.implicit_val
    return {
        "map": spell_map(encoding.dim_to_lvl, encoding.lvl_types, encoding.dim_slices),
        "posWidth": str(encoding.pos_width),
        "crdWidth": str(encoding.crd_width),
        "explicitVal": None if explicit is None else speller.text(explicit),
        "implicitVal": None if implicit is None else speller.text(implicit),
    }


def _edit_entries(entries: list[Entry], changes: dict[str, str | None]) -> Iterator[Edit]:
    """A change to None removes the entry."""
    kept = [entry for entry in entries if changes.get(entry.key, "") is not None]
    for index, entry in enumerate(entries):
        value = changes.pop(entry.key, "")
        if value:
            yield Edit(entry.value_start, entry.end, value)
        elif value is None and entry.start < kept[0].start:
            yield Edit(entry.start, entries[index + 1].start, "")
        elif value is None:
            yield Edit(entries[index - 1].end, entry.end, "")
    last = kept[-1]
    if added := "".join(f", {key} = {value}" for key, value in changes.items()):
        yield Edit(last.end, last.end, added)
