"""What a dialect says about its own binary form."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from typing import Any, NamedTuple

from attrs import field, frozen

from irtext.core.context.registry import find_dialect
from irtext.core.dialect_names import PORTABLE_FORMS
from irtext.core.tree.operations import Operation
from irtext.core.values.nodes import Attribute

Decoders = Mapping[int, Callable[[Any], Any]]
"""By the code that starts an entry, the function that reads the rest from an `EntryReader`."""


class PortableOp(NamedTuple):
    """An op of a portable form, which is read as the op `name`."""

    name: str
    fields: Sequence[str]
    """The attributes that the file must give it, in their order."""
    convert: Callable[[dict[str, Attribute]], dict[str, Attribute]]


@frozen(kw_only=True)
class Encoding:
    """A module that `Dialect.encodings` names has one of these, as `ENCODING`."""

    attributes: Decoders = field(factory=dict)
    types: Decoders = field(factory=dict)
    write: Callable[[Any, Any], bool] | None = None
    """Gives an `EntryWriter` a value's code and parts. If it says no, the value goes as text."""
    portable_op: Callable[[str], PortableOp | None] | None = None
    """For a portable form: what an op stands for, by its name without the dialect's."""
    finish: Callable[[Operation], None] | None = None
    """Gets the whole module before it is verified."""


def find_encoding(name: str) -> Encoding | None:
    dialect = find_dialect(PORTABLE_FORMS.get(name, name))
    module = dialect.encodings.get(name) if dialect else None
    return import_module(module).ENCODING if module else None
