"""Numbers the strings, attributes, types and resources of a file that is being written."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from itertools import count, groupby
from operator import itemgetter
from typing import Self, TypeVar

from irtext.bytecode.encoding import find_encoding
from irtext.bytecode.output import Output
from irtext.core.declarations.definition import DYNAMIC
from irtext.core.values.attributes import DistinctAttr, StringAttr
from irtext.core.values.nodes import Node, Type
from irtext.core.values.resources import Resource
from irtext.core.values.spelling import FILE_SPELLER, Speller, bare_or_quoted
from irtext.core.values.types import Shape
from irtext.diagnostics import Error
from irtext.syntax.expansion import Expansion

T = TypeVar("T")


def encoded(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


class Numbering(dict[T, int]):
    """Gives each key the next number when it is first looked up, so the order never varies."""

    def __init__(self) -> None:
        self.in_order: list[T] = []

    def __missing__(self, key: T) -> int:
        self.in_order.append(key)
        return self.setdefault(key, len(self))


class Tables:
    def __init__(self) -> None:
        self.strings = Numbering[str]()
        self.dialects = Numbering[str]()
        self.attributes = Numbering[Node]()
        self.types = Numbering[Node]()
        self.resources: dict[str, Resource] = {}
        """By the key that each has in the file, in the order of their handles."""
        self.homes: dict[object, Node] = {}
        """For the identity of each `distinct` attribute, the entry that spells it."""
        self._handles: dict[Resource | str, tuple[int, str]] = {}
        self._encoding = cache(find_encoding)
        self._expansion = Expansion(with_aliases=False)

    def handle_and_key(self, resource: Resource) -> tuple[int, str]:
        """Two blobs may have one key. Without data, as when they are elided, they stay one."""
        identity = resource.key if resource.data is None else resource
        if identity not in self._handles:
            key, suffixes = resource.key, count(len(self.resources))
            while key in self.resources:
                key = f"{resource.key}_{next(suffixes)}"
            self._handles[identity] = len(self.resources), key
            self.resources[key] = resource
        return self._handles[identity]

    def write_entries(self) -> tuple[Output, Output]:
        """The section of sizes, and that of the entries. Writing one may number further ones."""
        tables = self.attributes.in_order, self.types.in_order
        written: tuple[list[tuple[int, bool, Output]], ...] = [], []
        while any(len(done) < len(table) for done, table in zip(written, tables, strict=True)):
            for done, table in zip(written, tables, strict=True):
                while len(done) < len(table):
                    done.append(self._write_entry(table[len(done)]))
        sizes, data = Output().number(len(tables[0])).number(len(tables[1])), Output()
        for done in written:
            for dialect, run in groupby(done, itemgetter(0)):
                entries = list(run)
                sizes.number(dialect).number(len(entries))
                for _, is_binary, entry in entries:
                    sizes.flagged(len(entry), is_binary)
                    data.extend(entry)
        return sizes, data

    def _write_entry(self, value: Node) -> tuple[int, bool, Output]:
        dialect = getattr(value, "dialect", "") if value.is_of_a_dialect else "builtin"
        encoding, entry = self._encoding(dialect), EntryWriter(self, value)
        if encoding and encoding.write and encoding.write(entry, value):
            return self.dialects[dialect], True, entry
        self._expansion.check(value)
        outer = FILE_SPELLER.set(_EntrySpeller(entry))
        try:
            return self.dialects["builtin"], False, Output().raw(encoded(f"{value}\0"))
        finally:
            FILE_SPELLER.reset(outer)


class EntryWriter(Output):
    """What a dialect's `write` gets: an output that also refers to other entries."""

    def __init__(self, tables: Tables, subject: Node | None = None) -> None:
        super().__init__()
        self.tables = tables
        self._subject = subject

    def value(self, value: Node) -> Self:
        tables = self.tables
        return self.number((tables.types if isinstance(value, Type) else tables.attributes)[value])

    def values(self, values: Sequence[Node]) -> Self:
        self.number(len(values))
        for value in values:
            self.value(value)
        return self

    def optional_attribute(self, value: Node | None) -> Self:
        return (
            self.number(0) if value is None else self.flagged(self.tables.attributes[value], True)
        )

    def string(self, text: str) -> Self:
        return self.number(self.tables.strings[text])

    def name(self, text: str) -> Self:
        """A string that is stored as an attribute."""
        return self.value(StringAttr(text))

    def resource(self, resource: Resource) -> Self:
        return self.number(self.tables.handle_and_key(resource)[0])

    def shape(self, sizes: Shape) -> Self:
        self.number(len(sizes))
        for size in sizes:
            self.signed(DYNAMIC if size is None else size)
        return self

    def bits(self, value: int, width: int) -> Self:
        value %= 1 << width
        if width <= 8:
            return self.byte(value)
        data = value.to_bytes(8 * max(1, (value.bit_length() + 63) // 64), "little")
        if width > 64:
            self.number(len(data) // 8)
        for start in range(0, len(data), 8):
            self.signed(int.from_bytes(data[start : start + 8], "little", signed=True))
        return self

    def claim(self, distinct: DistinctAttr) -> None:
        """A `distinct` attribute that two entries spell would be read back as two."""
        assert self._subject is not None
        home = self.tables.homes.setdefault(distinct.identity, self._subject)
        if home is not self._subject:
            holder = self._subject if isinstance(home, DistinctAttr) else home
            kind = ".".join(getattr(holder, part, "") for part in ("dialect", "mnemonic"))
            raise Error(
                f"a 'distinct' attribute within '#{kind.strip('.')}' is also used elsewhere, and "
                "bytecode would split it in two",
                hint="keep this module as text",
            )


class _EntrySpeller(Speller):
    """For a value that has no binary form. Its text must stand alone, without aliases."""

    def __init__(self, entry: EntryWriter) -> None:
        super().__init__()
        self._entry = entry

    def follows_an_exporter(self) -> bool:
        return False

    def distinct_id(self, attribute: DistinctAttr) -> str:
        self._entry.claim(attribute)
        return str(self._distinct_ids.setdefault(attribute, len(self._distinct_ids)))

    def resource_key(self, resource: Resource) -> str:
        return bare_or_quoted(self._entry.tables.handle_and_key(resource)[1])

    def keep(self, name: str, value: Node) -> str:
        if isinstance(value, DistinctAttr) and name.startswith("distinct["):
            return f"distinct[{self.distinct_id(value)}]"
        return str(value)

    def reserve(self, name: str) -> None:
        pass
