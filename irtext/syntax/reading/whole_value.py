"""Reads a text that is one type or attribute."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from irtext.core.values.nesting import nesting_fault
from irtext.core.values.nodes import Node
from irtext.syntax.files import source_of
from irtext.syntax.reading.values import ValueReader
from irtext.syntax.recursion import room_to_nest

T = TypeVar("T", bound=Node)


def parse_value(text: str, allow_unregistered: bool, read: Callable[[ValueReader], T]) -> T:
    reader = ValueReader(source_of(text), allow_unregistered=bool(allow_unregistered))
    with room_to_nest():
        value = read(reader)
    if not reader.at_end:
        raise reader.error("unexpected text after the value")
    if fault := nesting_fault([value]):
        raise reader.error(fault, 0)
    return value
