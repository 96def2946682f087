"""Holds the fields of a value to their annotations.

To Python, `37.0`, `37` and NumPy's 37 are equal, and so are `True` and 1. Equal values are one
object, so whichever came first would otherwise be printed for all of them.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from operator import index
from typing import Any, SupportsIndex

from attrs import fields

_ALIASES = {"Shape": "int | None"}


def as_integer(value: SupportsIndex) -> int:
    """As a converter, `index` itself makes attrs parse its signature, at a cost to every start."""
    return index(value)


class Normaliser:
    """For a field that holds one `kind` of thing, perhaps in tuples."""

    def __init__(
        self, owner: type, position: int, name: str, kind: type, *, optional: bool
    ) -> None:
        self.position, self.name = position, name
        self.usual: set[type] = {kind, type(None)} if optional else {kind}
        """The classes whose instances are known to need nothing done."""
        self._owner = owner
        self._kind = kind

    def normal(self, value: Any) -> Any:
        if type(value) in self.usual:
            return value
        if isinstance(value, tuple):
            return tuple(map(self.normal, value))
        if self._kind is int:
            if hasattr(value, "__index__"):
                return int(index(value))
            if hasattr(value, "__float__") and float(value).is_integer():
                return int(value)
        elif isinstance(value, self._kind):
            if isinstance(value, str):
                return str.__str__(value)
            self.usual.add(type(value))
            return value
        subject = f"'{self.name}' of {self._owner.__name__}"
        raise TypeError(f"{subject} takes {self._kind.__name__}, not {value!r}")


def normalisers(cls: type, kinds: Mapping[str, type]) -> list[Normaliser]:
    """One for each field that holds only `int`s, `str`s or one of `kinds`."""
    found = []
    for position, field in enumerate([each for each in fields(cls) if each.init]):
        annotation = field.type.__name__ if isinstance(field.type, type) else str(field.type)
        words = set(re.findall(r"\w+", _ALIASES.get(annotation, annotation)))
        match [*words - {"tuple", "None"}]:
            case [word] if kind := {"int": int, "str": str, **kinds}.get(word):
                found.append(Normaliser(cls, position, field.name, kind, optional="None" in words))
    return found
