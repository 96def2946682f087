"""Lets what knows the builtin types alone deal with a dialect's own tensors and scalars."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TypeVar

from irtext.core.declarations.dialect_values import DialectType
from irtext.core.interfaces import Interface
from irtext.core.values.nodes import Node, Type, bottom_up
from irtext.core.values.types import TensorType

N = TypeVar("N", bound=Node)

STORED_AS = Interface("StoredAs")
"""With a function from the type to the builtin one that holds its data, or None if that is open."""


def as_builtin(value: N) -> N | Type:
    """The builtin type that a dialect's type is stored as. Any other value stands for itself."""
    stored_as = STORED_AS.behaviour_of(value)
    return (stored_as(value) if stored_as else None) or value


def tensors_within(value: Node) -> Iterator[TensorType]:
    """The builtin counterpart of each tensor that a dialect's type is or holds."""
    for part in bottom_up(value) if isinstance(value, DialectType) else ():
        if isinstance(counterpart := as_builtin(part), TensorType):
            yield counterpart
