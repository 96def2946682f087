"""Buffers of workgroup or private memory, which are the last arguments of a kernel's body."""

from __future__ import annotations

from collections.abc import Iterator

from irtext.core.tree.operations import Operation, Value
from irtext.core.values.attributes import ArrayAttr, DictionaryAttr, IntegerAttr
from irtext.core.values.memref import MemRefType
from irtext.core.values.types import i64
from irtext.dialects.common.enums import EnumAttr
from irtext.dialects.gpu.base import ADDRESS_SPACE
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.draft import Draft
from irtext.syntax.reading.reader import Argument, Reader

WORKGROUP_COUNT = "workgroup_attributions"
BUFFER_ATTRIBUTES = {"workgroup": "workgroup_attrib_attrs", "private": "private_attrib_attrs"}
"""For each address space, where a `gpu.func` keeps the dictionaries of its buffers."""

_NO_ATTRIBUTES = DictionaryAttr()


def read_attributions(reader: Reader, draft: Draft) -> list[Argument]:
    """`workgroup(%a : memref<...>) private(%b : memref<...>)`, where each half is optional."""
    workgroup = _read_buffers(reader, draft, "workgroup")
    draft.attributes[WORKGROUP_COUNT] = IntegerAttr(len(workgroup), i64)
    return workgroup + _read_buffers(reader, draft, "private")


def _read_buffers(reader: Reader, draft: Draft, space: str) -> list[Argument]:
    key = BUFFER_ATTRIBUTES[space]
    dictionaries = []

    def read_buffer() -> Argument:
        buffer, attributes = reader.argument(), _NO_ATTRIBUTES
        if key in draft.definition.attributes and not buffer.location and reader.at("{"):
            attributes = reader.attribute_of_kind(DictionaryAttr)
            buffer.location = reader.trailing_location()
        dictionaries.append(attributes)
        return buffer

    buffers = reader.delimited("()", read_buffer) if reader.accept_keyword(space) else []
    if any(each.entries for each in dictionaries):
        draft.attributes[key] = ArrayAttr(dictionaries)
    return buffers


def workgroup_count(op: Operation) -> int:
    count = op.attributes.get(WORKGROUP_COUNT)
    return count.value % 2**32 if isinstance(count, IntegerAttr) else 0


def _buffers_by_space(op: Operation, start: int) -> Iterator[tuple[str, list[Value]]]:
    middle = start + workgroup_count(op)
    yield "workgroup", op.body.arguments[start:middle]
    yield "private", op.body.arguments[middle:]


def print_attributions(printer: Printer, op: Operation, start: int) -> str:
    """`start` is the number of the body's arguments that come before them."""
    assert op.definition
    text = ""
    for space, buffers in _buffers_by_space(op, start):
        key = BUFFER_ATTRIBUTES[space]
        stated = op.attributes.get(key) if key in op.definition.attributes else None
        dictionaries = iter(stated if isinstance(stated, ArrayAttr) else ())
        items = [
            f"{printer.value(buffer)} : {printer.text(buffer.type)}"
            + printer.entries(list(getattr(next(dictionaries, None), "entries", ())))
            for buffer in buffers
        ]
        if items:
            text += f" {space}({', '.join(items)})"
    return text


def check_attributions(op: Operation, start: int) -> None:
    """A memory space that is already a target's number may be any."""
    for space, buffers in _buffers_by_space(op, start):
        for buffer in buffers:
            if not isinstance(buffer.type, MemRefType):
                raise op.error("expected memref type in attribution")
            found = buffer.type.memory_space
            is_named = isinstance(found, EnumAttr) and found.name == ADDRESS_SPACE.name
            if is_named and found is not ADDRESS_SPACE(space):
                raise op.error(f"expected memory space {space} in attribution")
