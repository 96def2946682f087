"""Writes a verified op as bytecode of the newest version.

An op's own attributes go into its dictionary, where they have names. Every release of LLVM reads
them from there, whether or not it knows the op. Only native properties need a record.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from itertools import groupby
from typing import Any

from irtext.bytecode.layout import (
    HAS_ATTRIBUTES,
    HAS_OPERANDS,
    HAS_PROPERTIES,
    HAS_REGIONS,
    HAS_RESULTS,
    HAS_SUCCESSORS,
    NEWEST_VERSION,
    ResourceKind,
    Section,
)
from irtext.bytecode.output import Output
from irtext.bytecode.properties import Field, Storage, layout_of
from irtext.bytecode.tables import EntryWriter, Numbering, Tables, encoded
from irtext.core.tree.operations import Block, Metadata, Operation, Region, Signature, Value
from irtext.core.values.attributes import FALSE, DictionaryAttr
from irtext.core.values.locations import UNKNOWN_LOCATION
from irtext.core.values.resources import Buffer, Resource
from irtext.diagnostics import Error, Source
from irtext.history import TODAY
from irtext.syntax.binary_files import MAGIC
from irtext.syntax.reading.metadata import DIALECT_SECTION, EXTERNAL_SECTION, merged
from irtext.syntax.reading.values import ValueReader

PRODUCER = f"irtext for MLIR{TODAY}"
"""It names the release whose layouts the records have."""

_LARGEST_ALIGNMENT = 1 << 21

_Form = tuple[int, int | None, int | None]
"""The indices of an op's name, its dictionary and its record."""


def write_in_pieces(op: Operation) -> list[Buffer]:
    """Large weights are pieces of their own, and are not copied."""
    if op.results:
        raise op.error("has results, so it cannot be the outermost op of a bytecode file")
    return _Writer().write_file(op)


class _Writer:
    def __init__(self) -> None:
        self._tables = Tables()
        self._names = Numbering[tuple[str, bool]]()
        self._records = Numbering[bytes]()
        self._forms: dict[Signature, _Form] = {}
        self._values: dict[Value, int] = {}
        self._blocks: dict[Block, int] = {}
        self._metadata: list[Metadata] = []

    def write_file(self, root: Operation) -> list[Buffer]:
        ir = EntryWriter(self._tables).flagged(1, False)
        self._write_op(ir, root, 0)
        sizes, entries = self._tables.write_entries()
        resources = _Resources(self._tables, merged([*self._metadata[1:], root.metadata]))
        names = self._write_names()
        records = Output().number(len(self._records))
        for record in self._records:
            records.blob(record)
        file = Output().raw(MAGIC).number(NEWEST_VERSION).raw(encoded(f"{PRODUCER}\0"))
        file.section(Section.DIALECTS, names)
        file.section(Section.ENTRY_SIZES, sizes).section(Section.ENTRIES, entries)
        file.section(Section.IR, ir).section(Section.RESOURCE_SIZES, resources.sizes)
        file.section(Section.RESOURCES, resources.data, resources.alignment)
        file.section(Section.STRINGS, self._write_strings())
        return file.section(Section.PROPERTIES, records).pieces

    def _write_names(self) -> Output:
        tables, groups = self._tables, Output()
        for dialect, run in groupby(self._names, lambda each: each[0].partition(".")[0]):
            names = list(run)
            groups.number(tables.dialects[dialect]).number(len(names))
            for name, is_registered in names:
                groups.flagged(tables.strings[name.partition(".")[2]], is_registered)
        section = Output().number(len(tables.dialects))
        for dialect in tables.dialects:
            section.flagged(tables.strings[dialect], False)
        return section.number(len(self._names)).extend(groups)

    def _write_strings(self) -> Output:
        strings = [encoded(f"{text}\0") for text in self._tables.strings]
        section = Output().number(len(strings))
        for string in reversed(strings):
            section.number(len(string))
        return section.raw(b"".join(strings))

    def _write_op(self, out: EntryWriter, op: Operation, first_free: int) -> None:
        """`first_free` is the number at which the values of its regions start."""
        form = self._forms.get(op.signature) if op.signature else None
        name, dictionary, record = form or self._form_of(op)
        parts = (
            HAS_ATTRIBUTES * (dictionary is not None)
            | HAS_PROPERTIES * (record is not None)
            | HAS_RESULTS * bool(op.results)
            | HAS_OPERANDS * bool(op.operand_list)
            | HAS_SUCCESSORS * bool(op.successors)
            | HAS_REGIONS * bool(op.regions)
        )
        out.number(name).byte(parts).value(op.location)
        for index in (dictionary, record):
            if index is not None:
                out.number(index)
        if op.results:
            out.values(op.result_types)
        try:
            if op.operand_list:
                _write_numbers(out, [self._values[each] for each in op.operand_list])
            if op.successors:
                _write_numbers(out, [self._blocks[each] for each in op.successors])
        except KeyError:
            raise op.error("uses a value or block from outside what is being written") from None
        if op.regions:
            self._metadata.append(op.metadata)
            is_isolated = op.definition is not None and op.definition.is_isolated
            out.flagged(len(op.regions), is_isolated)
            inner = EntryWriter(self._tables) if is_isolated else out
            for region in op.regions:
                self._write_region(inner, region, 0 if is_isolated else first_free)
            if is_isolated:
                out.section(Section.IR, inner)

    def _write_region(self, out: EntryWriter, region: Region, first: int) -> None:
        out.number(len(region.blocks))
        if not region.blocks:
            return
        values: list[Value] = []
        for number, block in enumerate(region.blocks):
            self._blocks[block] = number
            values += block.arguments
            values += [result for op in block.operations for result in op.results]
        self._values.update({value: number for number, value in enumerate(values, first)})
        out.number(len(values))
        for block in region.blocks:
            out.flagged(len(block.operations), block.arguments)
            if block.arguments:
                self._write_arguments(out, block.arguments)
            for op in block.operations:
                self._write_op(out, op, first + len(values))
        for value in values:
            del self._values[value]

    def _write_arguments(self, out: EntryWriter, arguments: list[Value]) -> None:
        out.number(len(arguments))
        for argument in arguments:
            location = argument.location
            out.flagged(self._tables.types[argument.type], location is not UNKNOWN_LOCATION)
            if location is not UNKNOWN_LOCATION:
                out.value(location)
        out.byte(0)  # no orders of uses follow

    def _form_of(self, op: Operation) -> _Form:
        if op.syntax:
            raise op.error("has no bytecode, since its custom syntax is unknown")
        attributes, definition = dict(op.attribute_dict), op.definition
        record = EntryWriter(self._tables)
        if op.stated_properties is not None:
            record.value(op.stated_properties)
        elif definition:
            declared = definition.attributes
            for name in [name for name, each in declared.items() if each.is_native]:
                if attributes.get(name) is declared[name].default:
                    attributes.pop(name, None)
            if any(declared[name].is_native for name in attributes.keys() & declared):
                for field in layout_of(definition, NEWEST_VERSION):
                    _write_field(record, field, op)
                    attributes.pop(field.name, None)
        form = (
            self._names[op.name, definition is not None],
            self._tables.attributes[DictionaryAttr(attributes)] if attributes else None,
            self._records[b"".join(record.pieces)] if record else None,
        )
        if op.signature:
            self._forms[op.signature] = form
        return form


def _write_numbers(out: Output, numbers: list[int]) -> None:
    out.number(len(numbers))
    for number in numbers:
        out.number(number)


def _write_field(record: EntryWriter, field: Field, op: Operation) -> None:
    value: Any = op.attribute_dict.get(field.name)
    match field.storage:
        case Storage.REQUIRED:
            record.value(value)
        case Storage.OPTIONAL:
            record.optional_attribute(value)
        case Storage.FLAG:
            record.byte(value not in (None, FALSE))
        case Storage.NUMBER if value is not None:
            record.number(value.value % 2**64)
        case Storage.OPTIONAL_NUMBER:
            record.byte(len(value.items))
            for item in value.items:
                record.number(item.value % 2**64)
        case Storage.STRING if value is not None:
            record.string(value.value)
        case Storage.SEGMENTS:
            record.flagged(len(value.items), False)
            for size in value.items:
                record.number(size)
        case _:
            raise op.error(f"has no bytecode, since only C++ can write its '{field.name}'")


class _Resources:
    """The two sections of the blobs, and of the other entries of `{-# ... #-}`."""

    def __init__(self, tables: Tables, metadata: Metadata) -> None:
        self._tables = tables
        self.sizes, self.data, self.alignment = Output(), Output(), 1
        external = metadata.get(EXTERNAL_SECTION, {})
        self.sizes.number(len(external))
        for group, entries in external.items():
            self._write_group(tables.strings[group], entries)
        if tables.resources:  # first, as the handles count from here
            self._write_group(tables.dialects["builtin"], tables.resources)
        for dialect, entries in metadata.get(DIALECT_SECTION, {}).items():
            self._write_group(tables.dialects[dialect], entries)

    def _write_group(self, index: int, entries: Mapping[str, Resource | str]) -> None:
        self.sizes.number(index).number(len(entries))
        for key, value in entries.items():
            start = len(self.data)
            kind = self._write_value(key, value)
            self.sizes.number(self._tables.strings[key]).number(len(self.data) - start).byte(kind)

    def _write_value(self, key: str, value: Resource | str) -> ResourceKind:
        if value in ("true", "false"):
            self.data.byte(value == "true")
            return ResourceKind.BOOLEAN
        if isinstance(value, str):
            text = ValueReader(Source(value)).string()
            if not _is_blob(text):
                self.data.number(self._tables.strings[text])
                return ResourceKind.STRING
            blob = bytes.fromhex(text[2:])
            value = Resource(key, blob[4:], int.from_bytes(blob[:4], "little"))
        if value.data is not None:
            alignment = value.alignment or 1
            if alignment.bit_count() != 1 or alignment > _LARGEST_ALIGNMENT:
                hint = f"use a power of two up to {_LARGEST_ALIGNMENT}"
                raise Error(f"the resource '{key}' cannot be aligned to {alignment}", hint=hint)
            self.alignment = max(self.alignment, alignment)
            self.data.number(alignment).number(len(value.data)).pad(alignment).raw(value.data)
        return ResourceKind.BLOB


def _is_blob(text: str) -> bool:
    """Hex digits, of which the first eight give an alignment."""
    if not re.fullmatch(r"0x(?:[0-9A-F]{2}){4,}+", text):
        return False
    alignment = int.from_bytes(bytes.fromhex(text[2:10]), "little")
    return alignment.bit_count() == 1 and alignment <= _LARGEST_ALIGNMENT
