"""Lets what knows the builtin types alone deal with a dialect's own tensors and scalars."""

from __future__ import annotations

from typing import TypeVar

from irtext.ir.interfaces import Interface
from irtext.ir.nodes import Node, Type

N = TypeVar("N", bound=Node)

STORED_AS = Interface("StoredAs")
"""With a function from the type to the builtin one that holds its data, or None if that is open."""


def as_builtin(value: N) -> N | Type:
    """The builtin type that a dialect's type is stored as. Any other value stands for itself."""
    stored_as = STORED_AS.behaviour_of(value)
    return (stored_as(value) if stored_as else None) or value
