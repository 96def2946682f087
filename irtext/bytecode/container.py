"""Finds a file's sections, and reads its small tables: strings, names and resources."""

from __future__ import annotations

import re
from typing import NamedTuple

from irtext.bytecode.cursor import ByteCursor
from irtext.bytecode.layout import NEWEST_VERSION, ResourceKind, Section, Version
from irtext.core.tree.operations import Metadata
from irtext.core.values.resources import Resource
from irtext.core.values.spelling import hex_digits, quoted
from irtext.syntax.binary_files import MAGIC, Bytecode
from irtext.syntax.reading.metadata import DIALECT_SECTION, EXTERNAL_SECTION

_REQUIRED = (Section.STRINGS, Section.DIALECTS, Section.ENTRIES, Section.ENTRY_SIZES, Section.IR)
_LONGEST_PRODUCER = 4096


class OpName(NamedTuple):
    dialect: str
    rest: str
    was_registered: bool
    """Whether the writer had the op's declaration. Versions before 5 do not say."""

    def __str__(self) -> str:
        return f"{self.dialect}.{self.rest}" if self.rest else self.dialect


Entry = tuple[str, int, int, int]
"""An attribute's or type's dialect, 1 if it is binary, and where it starts and ends."""


def decoded(data: bytes | memoryview) -> str:
    return str(data, "utf-8", "surrogateescape")


class Container:
    def __init__(self, file: Bytecode) -> None:
        self.file = file
        whole = ByteCursor(file, file.start + len(MAGIC), file.end)
        self.version = whole.number()
        self.producer = _read_producer(whole)
        if self.version > NEWEST_VERSION:
            raise whole.error(
                f"bytecode version {self.version}, which {self.producer} wrote, is newer than "
                f"version {NEWEST_VERSION}, the last that irtext reads",
                file.start + len(MAGIC),
            )
        found = re.search(r"MLIR([0-9]{2})\b", self.producer)
        self.release = int(found[1]) if found else None
        """That of the LLVM that wrote it, if the producer tells."""
        sections = _read_sections(whole)
        self.ir = sections[Section.IR]
        self.strings = _read_strings(sections[Section.STRINGS])
        self.dialects: list[str] = []
        self.op_names: list[OpName] = []
        self._read_names(sections[Section.DIALECTS])
        self.attributes, self.types = self._read_entries(
            sections[Section.ENTRY_SIZES], sections[Section.ENTRIES]
        )
        self.records = _read_records(sections.get(Section.PROPERTIES))
        self.resources: list[Resource | None] = []
        """By handle. Those of other dialects than `builtin` are in `metadata`."""
        self.metadata: Metadata = {}
        if Section.RESOURCES in sections and Section.RESOURCE_SIZES in sections:
            self._read_resources(sections[Section.RESOURCE_SIZES], sections[Section.RESOURCES])
        elif Section.RESOURCES in sections or Section.RESOURCE_SIZES in sections:
            raise whole.damaged("one of the two sections of resources is missing")

    def string(self, cursor: ByteCursor, index: int | None = None) -> str:
        return cursor.choose(self.strings, "string", index)

    def _flagged_string(self, cursor: ByteCursor, since: Version) -> tuple[str, bool]:
        index, flag = cursor.flagged() if self.version >= since else (cursor.number(), False)
        return self.string(cursor, index), flag

    def _read_names(self, cursor: ByteCursor) -> None:
        for _ in range(cursor.count()):
            name, has_version = self._flagged_string(cursor, Version.DIALECT_VERSIONS)
            self.dialects.append(name)
            if has_version and cursor.section()[0] != Section.DIALECT_VERSION:
                raise cursor.damaged(f"expected the version of the dialect '{name}'")
        if self.version >= Version.OPTIONAL_ARGUMENT_LOCATIONS:
            cursor.number()  # how many names follow
        while not cursor.at_end:
            dialect = cursor.choose(self.dialects, "dialect")
            for _ in range(cursor.count()):
                rest, was_registered = self._flagged_string(cursor, Version.PROPERTIES)
                self.op_names.append(OpName(dialect, rest, was_registered))

    def _read_entries(self, sizes: ByteCursor, data: ByteCursor) -> tuple[list[Entry], list[Entry]]:
        attribute_count, type_count = sizes.count(), sizes.count()
        entries: list[Entry] = []
        end = data.pos
        while not sizes.at_end:
            dialect = sizes.choose(self.dialects, "dialect")
            for size in sizes.numbers(sizes.number()):
                entries.append((dialect, size & 1, end, end := end + (size >> 1)))
        if len(entries) != attribute_count + type_count or end != data.end:
            raise sizes.damaged("the attributes and types do not have the sizes that are listed")
        return entries[:attribute_count], entries[attribute_count:]

    def _read_resources(self, sizes: ByteCursor, data: ByteCursor) -> None:
        for _ in range(sizes.count()):
            self._read_group(sizes, data, EXTERNAL_SECTION, self.string(sizes))
        while not sizes.at_end:
            self._read_group(sizes, data, DIALECT_SECTION, sizes.choose(self.dialects, "dialect"))
        data.expect_end("the resources")

    def _read_group(self, sizes: ByteCursor, data: ByteCursor, section: str, group: str) -> None:
        is_builtin = (section, group) == (DIALECT_SECTION, "builtin")
        for _ in range(sizes.count()):
            resource = Resource(self.string(sizes))
            value, kind = data.part(sizes.number()), sizes.byte()
            if section == DIALECT_SECTION:
                self.resources.append(resource if is_builtin else None)
            if value.at_end:  # it is only named
                continue
            if kind == ResourceKind.BLOB:
                resource.alignment, size = value.number(), value.number()
                value.align(resource.alignment)
                resource.data = value.view(size)
            elif is_builtin or kind > max(ResourceKind):
                raise value.damaged(f"the resource '{resource.key}' is of the wrong kind")
            if not is_builtin:
                entries = self.metadata.setdefault(section, {}).setdefault(group, {})
                entries[resource.key] = self._as_text(resource, kind, value)
            value.expect_end(f"the resource '{resource.key}'")

    def _as_text(self, resource: Resource, kind: int, value: ByteCursor) -> str:
        if resource.data is not None:
            blob = resource.alignment.to_bytes(4, "little") + resource.data
            return f'"0x{hex_digits(blob)}"'
        is_string = kind == ResourceKind.STRING
        return quoted(self.string(value)) if is_string else str(value.boolean()).lower()


def _read_producer(cursor: ByteCursor) -> str:
    end = cursor.data.find(b"\0", cursor.pos, min(cursor.end, cursor.pos + _LONGEST_PRODUCER))
    if end < 0:
        raise cursor.damaged("the name of the producer has no end")
    return decoded(cursor.view(end + 1 - cursor.pos)[:-1])


def _read_sections(cursor: ByteCursor) -> dict[int, ByteCursor]:
    sections: dict[int, ByteCursor] = {}
    while not cursor.at_end:
        number, data = cursor.section()
        if number in sections or number > max(Section):
            raise data.damaged(f"unexpected section {number}")
        sections[number] = data
    for section in _REQUIRED:
        if section not in sections:
            raise cursor.damaged(f"section {section} is missing")
    return sections


def _read_strings(cursor: ByteCursor) -> list[str]:
    """The sizes come in reverse, and count a final zero byte."""
    sizes = cursor.numbers(cursor.number())
    strings = [decoded(cursor.view(size)[:-1]) for size in reversed(sizes)]
    cursor.expect_end("the strings")
    return strings


def _read_records(cursor: ByteCursor | None) -> list[tuple[int, int]]:
    """Where each op's properties start and end."""
    if cursor is None or cursor.at_end:
        return []
    records = [(cursor.skip(cursor.number()), cursor.pos) for _ in range(cursor.count())]
    cursor.expect_end("the properties")
    return records
