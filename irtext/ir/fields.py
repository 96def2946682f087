"""Holds the fields of a value to their annotations.

To Python, `37.0`, `37` and NumPy's 37 are equal, and so are `True` and 1. Equal values are one
object, so whichever came first would otherwise be printed for all of them.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from functools import partial
from operator import index
from typing import Any

from attrs import fields

Normaliser = Callable[[Any], Any]

_ALIASES = {"Shape": "int | None"}


def normalisers(cls: type, kinds: Mapping[str, type]) -> list[tuple[str, Normaliser]]:
    """One for each field that holds only `int`s, `str`s or one of `kinds`, perhaps in tuples."""
    found: list[tuple[str, Normaliser]] = []
    for field in fields(cls):
        annotation = field.type.__name__ if isinstance(field.type, type) else str(field.type)
        words = set(re.findall(r"\w+", _ALIASES.get(annotation, annotation)))
        match [*words - {"tuple", "None"}]:
            case [word] if field.init and (kind := {"int": int, "str": str, **kinds}.get(word)):
                subject = f"'{field.name}' of {cls.__name__}"
                found.append((field.name, partial(_normal, subject, kind, "None" in words)))
    return found


def _normal(subject: str, kind: type, optional: bool, value: Any) -> Any:
    if value.__class__ is kind or (value is None and optional):
        return value
    if isinstance(value, tuple):
        if set(map(type, value)) <= {kind}:
            return value
        return tuple([_normal(subject, kind, optional, item) for item in value])
    if kind is int:
        if hasattr(value, "__index__"):
            return int(index(value))
        if hasattr(value, "__float__") and float(value).is_integer():
            return int(value)
    elif isinstance(value, kind):
        return str.__str__(value) if isinstance(value, str) else value
    raise TypeError(f"{subject} takes {kind.__name__}, not {value!r}")
