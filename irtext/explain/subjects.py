"""Works out what the user asked about: a type, an encoding, a data type, or those of a file."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from irtext.api import parse_type
from irtext.check.linting import only_in_specifiers
from irtext.core.declarations.counterparts import as_builtin
from irtext.core.values.nodes import Node, Type
from irtext.core.values.types import RankedType, TensorType, VectorType
from irtext.diagnostics import Error, Source
from irtext.dtype import DataType, DataTypeAttr
from irtext.source.file_reader import read_chunks
from irtext.sparse.encoding import Encoding, encoding_of
from irtext.sparse.names import encoding_named
from irtext.syntax.reading.values import ValueReader
from irtext.syntax.recursion import room_to_nest

_at_definition = re.compile(r"[#!][\w$.-]+\s*=").match


class Subject(NamedTuple):
    """`alias` is what a file calls the encoding, and `place` where it first uses the type."""

    value: RankedType | Encoding | DataType
    alias: str | None = None
    place: str | None = None


def find_subjects(text: str, read: Callable[[str], Source]) -> list[Subject]:
    if re.search(r"[<#!]", text) and not os.path.isfile(text):
        return [_from_text(text.strip())]
    if not os.path.isfile(text) and (encoding := encoding_named(text)):
        return [Subject(encoding)]
    if text == "-" or os.path.isfile(text) or re.search(r"[./\\]", text):
        return _in_file(read(text))
    with suppress(Error):  # MLIR's names come first: its i1 is a bool
        return [Subject(DataType.from_mlir(parse_type(text)))]
    return [Subject(DataType(text))]


def _from_text(text: str) -> Subject:
    """A type or an attribute, perhaps after alias definitions. Those alone stand for the last."""
    reader = ValueReader(Source(text, "<argument>"), allow_unregistered=True)
    reader.dialects.switch_frameworks_on()
    value: Node | None = None
    with room_to_nest():
        while _at_definition(text, reader.pos):
            value = reader.aliases[reader.alias_definition()]
        if value is None or not reader.at_end:
            value = reader.attribute() if reader.at("#") else reader.type()
    if not reader.at_end:
        raise reader.error("unexpected text after the value")
    value = as_builtin(value)
    if isinstance(value, DataTypeAttr):
        return Subject(value.value)
    if isinstance(value, Encoding | RankedType) and not _is_data_type(value):
        aliases = _alias_names(reader.aliases)
        return Subject(value, aliases.get(getattr(value, "encoding", value)))
    if isinstance(value, Type):
        return Subject(DataType.from_mlir(value))
    raise Error(f"cannot explain '{value}'", hint="give a type, an encoding or a data type")


def _alias_names(aliases: dict[str, Node]) -> dict[Node, str]:
    return {value: name for name, value in reversed(aliases.items())}


def _is_data_type(value: Node) -> bool:
    return isinstance(value, VectorType) and value.rank == 1


def _in_file(source: Source) -> list[Subject]:
    """Each sparse tensor type once, and then the encodings that no such type has.

    Faults in ops do not count, so they may be of any dialect, or get the buffers of a type wrong.
    """
    tensors: dict[TensorType, Subject] = {}
    encodings: dict[Encoding, Subject] = {}
    for chunk, record in read_chunks(source):
        if record.value_faults and not chunk.is_meant_to_fail:
            raise Error(record.value_faults)
        aliases = _alias_names(record.aliases)
        left_out = set(only_in_specifiers(record))
        for start, _, value in record.builtin_values():
            if isinstance(value, Encoding) and value not in left_out:
                encodings.setdefault(value, Subject(value, aliases.get(value)))
            elif isinstance(value, TensorType) and (encoding := encoding_of(value)):
                place = f"{source.name}:{chunk.source.line_and_column(start)[0]}"
                tensors.setdefault(value, Subject(value, aliases.get(encoding), place))
    used = {tensor.encoding for tensor in tensors}
    unused = [subject for encoding, subject in encodings.items() if encoding not in used]
    if not tensors and not unused:
        raise Error(f"'{source.name}' has no sparse tensor type or encoding to explain")
    return [*tensors.values(), *unused]
