"""Finds what only `build` needs to know of a bundled op: what follows from its other parts.

The text states these things, so the parser never asks, and never pays for the tables.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

from irtext.core.context.registry import find_dialect, is_bundled
from irtext.core.declarations.definition import OpDefinition
from irtext.core.tree.operations import Operation
from irtext.core.values.nodes import Type

Results = Type | Sequence[Type] | Mapping[str, Sequence[Type]] | None
"""One type, all of them, those of some groups by name, or None if these parts do not tell."""


class Implied(NamedTuple):
    """Each rule gets an op whose parts meet their constraints, and that may lack results."""

    results: Callable[[Operation], Results] | None = None
    stated: Sequence[str] | None = None
    """The groups of results that that rule leaves to the caller."""
    attributes: Callable[[Operation], Mapping[str, Any]] | None = None
    """Python values for required attributes that the custom form may leave out."""
    arguments: Callable[[Operation, int], Sequence[Type]] | None = None
    """The types of the entry block of the region at this position."""
    constant: Callable[[Any, Type | None], Operation] | None = None
    """Makes an operand from a number or array, in the op's own dialect."""
    synopsis: str | None = None
    """The custom form of an op that has no format."""


@cache
def implied_by(definition: OpDefinition) -> Implied:
    if not is_bundled(find_dialect(definition.name.partition(".")[0])):
        return Implied()
    found: Implied = import_module("irtext.dialects.implied").look_up(definition.name)
    return found
