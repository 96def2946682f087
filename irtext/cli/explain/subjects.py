"""Works out what the user asked about: a type, an encoding, a data type, or those of a file."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from irtext.api import parse_type
from irtext.diagnostics import Error, Source
from irtext.dtype import DataType, DataTypeAttr
from irtext.ir.nodes import Node, Type, bottom_up
from irtext.ir.operations import Operation
from irtext.ir.types import RankedType, TensorType, VectorType
from irtext.sparse.encoding import Encoding, encoding_of
from irtext.syntax.files import decode, read_text, split_chunks
from irtext.syntax.reader import Reader
from irtext.syntax.recursion import room_to_nest
from irtext.syntax.toplevel import read_top_level
from irtext.syntax.values import ValueReader

_at_definition = re.compile(r"[#!][\w$.-]+\s*=").match


class Subject(NamedTuple):
    """`alias` is what a file calls the encoding, and `place` where it first uses the type."""

    value: RankedType | Encoding | DataType
    alias: str | None = None
    place: str | None = None


def find_subjects(text: str) -> list[Subject]:
    if text == "-":
        return _in_file(Source(decode(sys.stdin.buffer.read(), "<stdin>"), "<stdin>"))
    if re.search(r"[<#!]", text) and not os.path.isfile(text):
        return [_from_text(text.strip())]
    if os.path.isfile(text) or re.search(r"[./\\]", text):
        return _in_file(Source(read_text(text), text))
    with suppress(Error):  # MLIR's names come first: its i1 is a bool
        return [Subject(DataType.from_mlir(parse_type(text)))]
    return [Subject(DataType(text))]


def _from_text(text: str) -> Subject:
    """A type or an attribute, perhaps after alias definitions. Those alone stand for the last."""
    reader = ValueReader(Source(text, "<argument>"), allow_unregistered=True)
    value: Node | None = None
    with room_to_nest():
        while _at_definition(text, reader.pos):
            value = reader.aliases[reader.alias_definition()]
        if value is None or not reader.at_end:
            value = reader.attribute() if reader.at("#") else reader.type()
    if not reader.at_end:
        raise reader.error("unexpected text after the value")
    if isinstance(value, DataTypeAttr):
        return Subject(value.value)
    if isinstance(value, Encoding | RankedType) and not _is_data_type(value):
        aliases = _alias_names(reader)
        return Subject(value, aliases.get(getattr(value, "encoding", value)))
    if isinstance(value, Type):
        return Subject(DataType.from_mlir(value))
    raise Error(f"cannot explain '{value}'", hint="give a type, an encoding or a data type")


def _alias_names(reader: ValueReader) -> dict[Node, str]:
    return {value: name for name, value in reversed(reader.aliases.items())}


def _is_data_type(value: Node) -> bool:
    return isinstance(value, VectorType) and value.rank == 1


def _in_file(source: Source) -> list[Subject]:
    """Each sparse tensor type once, and then the encodings that no such type has."""
    tensors: dict[TensorType, Subject] = {}
    encodings: dict[Encoding, Subject] = {}
    for chunk in split_chunks(source):
        reader = Reader(chunk, allow_unregistered=True)
        with room_to_nest():
            # Not verified: the buffers of a type are of most interest when an op gets them wrong.
            module = read_top_level(reader)
        aliases = _alias_names(reader)
        mentions = [*_mentions(module), *((value, None) for value in reader.aliases.values())]
        for node, place in mentions:
            if isinstance(node, Encoding):
                encodings.setdefault(node, Subject(node, aliases.get(node)))
            elif isinstance(node, TensorType) and (encoding := encoding_of(node)):
                tensors.setdefault(node, Subject(node, aliases.get(encoding), place))
    used = {tensor.encoding for tensor in tensors}
    used |= {each.for_storage_specifier() for each in encodings}
    unused = [subject for encoding, subject in encodings.items() if encoding not in used]
    if not tensors and not unused:
        raise Error(f"'{source.name}' has no sparse encoding")
    return [*tensors.values(), *unused]


def _mentions(module: Operation) -> Iterator[tuple[Node, str | None]]:
    """The types and attributes within the ops, each with the place of the first op that has it."""
    seen: set[Node] = set()
    for op in module.walk():
        blocks = [block for region in op.regions for block in region.blocks]
        arguments = [type_ for block in blocks for type_ in block.argument_types]
        for root in (*op.attributes.values(), *op.result_types, *arguments):
            if root not in seen:
                seen.add(root)
                source = op.source
                place = f"{source.name}:{source.line_and_column(op.offset)[0]}" if source else None
                yield from ((node, place) for node in bottom_up(root))
