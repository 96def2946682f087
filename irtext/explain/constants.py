"""Finds the constants of a file, and leaves their data in it until it is asked for.

Large hex strings are swapped for placeholders before the text is read, so a model's weights are
never all decoded at once.
"""

from __future__ import annotations

import os
import re
from binascii import unhexlify
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple, TypeGuard, cast

from attrs import evolve

from irtext.api import parse_attribute, read_module
from irtext.core.context.registry import find_op
from irtext.core.tree.symbols import symbol_name
from irtext.core.values.elements import (
    DenseElementsAttr,
    DenseResourceElementsAttr,
    element_size,
    is_bit,
    scalar_type_of,
    static_count,
)
from irtext.core.values.nodes import bottom_up
from irtext.core.values.resources import Resource
from irtext.core.values.types import RankedType, i64, index
from irtext.diagnostics import Error, Position, Source
from irtext.source.file_reader import read_chunks
from irtext.source.recording.definitions import op_at
from irtext.source.recording.record import Record, WrittenOp
from irtext.syntax.binary_files import Bytecode
from irtext.syntax.files import decode

_find_large_hex = re.compile(rb'"0x[0-9A-Fa-f]{1024}').search
_ALIGNMENT_DIGITS = 8


class Constant(NamedTuple):
    """`storage` is `inline`, `splat`, `resource` or `elided`. `load` is None for the last."""

    name: str | None
    op: str | None
    source: Source
    offset: int
    type: RankedType
    storage: str
    load: Callable[[], DenseElementsAttr] | None

    @property
    def line(self) -> int:
        return self.source.line_and_column(self.offset)[0]


class Inventory(NamedTuple):
    constants: list[Constant]
    unread: int
    """How many resources and large hex strings belong to no constant that could be read."""


def find_constants(data: bytes, name: str, *, defers: bool) -> Inventory:
    """A resource counts once, however many ops use it. Ops of unknown syntax are searched too."""
    return _Finder(data, name, defers=defers).inventory()


def constants_of_bytecode(file: Bytecode) -> Inventory:
    """A constant's line is that of its op's location, or 0."""
    constants, seen = [], set[Resource]()
    for op in read_module(file, allow_unknown=True, verify=False).walk():
        source = op.place[0] or Position(file.name, 0, 0)
        roots = [*op.attribute_dict.values(), *filter(None, [op.properties])]
        for value in (part for root in roots for part in bottom_up(root)):
            if not _has_numbers(value) or not isinstance(value.type, RankedType):
                continue
            found = partial(Constant, symbol_name(op), op.name, source, 0, value.type)
            if isinstance(value, DenseElementsAttr):
                if not _is_a_setting(value, op.name):
                    constants.append(found(_storage_of(value), partial(evolve, value)))
            elif value.type.has_static_shape and (resource := value.resource) not in seen:
                has_data = resource.data is not None
                constant = found("resource", value.to_dense) if has_data else found("elided", None)
                constants.append(constant._replace(name=constant.name or resource.key))
                seen.update([resource] * has_data)
    return Inventory(constants, 0)


def _has_numbers(value: object) -> TypeGuard[DenseElementsAttr | DenseResourceElementsAttr]:
    if not isinstance(value, DenseElementsAttr | DenseResourceElementsAttr):
        return False
    return scalar_type_of(value.type.element_type) is not None


def _storage_of(value: DenseElementsAttr) -> str:
    return "splat" if value.is_splat else "inline"


class _Finder:
    def __init__(self, data: bytes, name: str, *, defers: bool) -> None:
        self._payloads: dict[str, memoryview] = {}
        self._unclaimed: set[Resource] = set()
        self._file = Source(decode(self._without_payloads(data) if defers else data, name), name)

    def _without_payloads(self, data: bytes) -> bytes:
        """An inline constant names its placeholder as a resource; a blob holds it as its data."""
        pieces, position = [], 0
        # `find` is many times as fast as a pattern, and decoding checks the digits later.
        while (found := _find_large_hex(data, position)) and (
            end := data.find(b'"', found.end()) + 1
        ):
            start = found.start()
            digits = memoryview(data)[start + len('"0x') : end - 1]
            before, token = data[position:start], os.urandom(16).hex()
            if before.endswith(b"dense<"):
                pieces.append(before[:-1] + f'_resource<"{token}"'.encode())
            elif before.rstrip().endswith(b":"):
                alignment = bytes(digits[:_ALIGNMENT_DIGITS])
                pieces.append(before + b'"0x' + alignment + f'{token}"'.encode())
            else:
                pieces.append(before + data[start:end])
            self._payloads[token], position = digits, end
        return b"".join([*pieces, data[position:]])

    def inventory(self) -> Inventory:
        constants: list[Constant] = []
        for chunk, record in read_chunks(self._file):
            if not chunk.is_meant_to_fail:
                if record.faults:
                    raise Error(record.faults[:1])
                constants += self._constants_of(record)
        return Inventory(constants, len(self._unclaimed))

    def _constants_of(self, record: Record) -> Iterator[Constant]:
        seen: set[Resource] = set()
        for start, value, op in _written_constants(record):
            if not isinstance(value.type, RankedType) or value.type.element_count is None:
                continue
            name, op_name = (symbol_name(op.operation), op.name) if op else (None, None)
            found = partial(Constant, name, op_name, record.source, start, value.type)
            if isinstance(value, DenseElementsAttr):
                if op and _is_a_setting(value, op.name):
                    continue
                yield found(_storage_of(value), partial(evolve, value))
            elif (key := value.resource.key) in self._payloads:
                yield found("inline", partial(_inline, self._payloads[key], value.type))
                seen.add(value.resource)
            elif value.resource.data is None:
                yield found("elided", None)._replace(name=name or key)
            elif value.resource not in seen:
                yield found("resource", partial(self._blob, value))._replace(name=name or key)
                seen.add(value.resource)
        self._unclaimed.update(
            each
            for key, each in record.resources.items()
            if each not in seen and (each.data or key in self._payloads)
        )

    def _blob(self, value: DenseResourceElementsAttr) -> DenseElementsAttr:
        digits = self._payloads.get((value.resource.data or b"").hex())
        if digits is None:
            return value.to_dense()
        blob = evolve(value.resource, data=_decoded(digits[_ALIGNMENT_DIGITS:]))
        return evolve(value, resource=blob).to_dense()


def _is_a_setting(value: DenseElementsAttr, op_name: str) -> bool:
    """Strides, paddings, layouts, groups of devices and shapes are written as `dense` too."""
    definition = find_op(op_name)
    if not definition or value.type.element_type not in (i64, index):
        return False
    return bool(definition.operands) or op_name.endswith(".const_shape")


def _decoded(digits: memoryview) -> bytes:
    try:
        return unhexlify(digits)
    except ValueError:
        raise Error("expected this constant's data to be pairs of hex digits") from None


def _inline(digits: memoryview, type: RankedType) -> DenseElementsAttr:
    if len(digits) == 2 * static_count(type) * element_size(type) and not is_bit(type.element_type):
        return DenseElementsAttr(type, _decoded(digits))
    text = f'dense<"0x{_decoded(digits).hex()}"> : {type}'
    return cast(DenseElementsAttr, parse_attribute(text, allow_unregistered=True))


def _written_constants(
    record: Record,
) -> Iterator[tuple[int, DenseElementsAttr | DenseResourceElementsAttr, WrittenOp | None]]:
    """Each with its offset and its op. One that has an alias counts where that is defined."""
    for start, _, value in record.values:
        if _has_numbers(value) and not record.source.text.startswith("#", start):
            yield start, value, op_at(record, start)
