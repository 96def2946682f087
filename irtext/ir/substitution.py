"""Replaces types and attributes wherever they occur."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from attrs import evolve, fields

from irtext.diagnostics import Error
from irtext.ir.attributes import IntegerAttr
from irtext.ir.conversion import converted
from irtext.ir.elements import DenseArrayAttr, SparseElementsAttr
from irtext.ir.memref import MemRefType, UnrankedMemRefType
from irtext.ir.nodes import Attribute, Node, Type, bottom_up, swap
from irtext.ir.operations import EDITS, Operation

N = TypeVar("N", bound=Node)
Subject = TypeVar("Subject", bound=Operation | Node)

Rule = Mapping[Any, Any] | Callable[[Any], Any]


def substitute(subject: Subject, rule: Rule) -> Subject:
    """Replace types and attributes throughout an op, in place, or in a type or attribute.

    `rule` maps old ones to new ones, all at once. Or it is a function, which gets each value after
    its parts and returns another or None. A constant is converted to its new type; if an integer
    would lose its value, that is an error and nothing changes. Returns the op, or the new value.
    """
    substitution = Substitution(rule)
    if isinstance(subject, Node):
        return substitution.of(subject)
    if not isinstance(subject, Operation):
        raise TypeError(f"expected an Operation, Type or Attribute, not {type(subject).__name__}")
    edits = []
    for op in subject.walk():
        values = op.results + [a for r in op.regions for b in r.blocks for a in b.arguments]
        try:
            types = [(value, substitution.of(value.type)) for value in values]
            properties = substitution.optional(op.stated_properties)
            location = substitution.optional(op.stated_location)
            edits.append((op, types, substitution.attributes_of(op), properties, location))
        except Error as error:
            raise error.placed(*op.place) from None
    for op, types, attributes, properties, location in edits:
        op.stated_properties, op.stated_location = properties, location
        op.attributes.update(attributes)
        for value, type_ in types:
            value.type = type_
    EDITS.count += 1
    return subject


class Substitution:
    """Works out the replacement of each distinct value once."""

    def __init__(self, rule: Rule) -> None:
        self._function = None if isinstance(rule, Mapping) else rule
        pairs = rule.items() if isinstance(rule, Mapping) else ()
        self._new: dict[Any, Any] = {old: _checked(old, new) for old, new in pairs}
        self._seen: set[Node] = set(self._new)
        self._given: set[Node] = set(self._new)
        """The values that the rule replaces itself, and not only in their parts."""

    def of(self, root: N) -> N:
        if root not in self._new:
            for value in bottom_up(root, self._seen):
                self._new[value] = self._replacement(value)
        new: N | Error = self._new[root]
        if isinstance(new, Error):
            raise new
        return new

    def optional(self, value: N | None) -> N | None:
        return None if value is None else self.of(value)

    def attributes_of(self, op: Operation) -> dict[str, Attribute]:
        """What belongs to the op's structure, such as a predicate's number, keeps its type."""
        own = op.definition.attributes if op.definition else {}
        structural = op.definition.property_names if op.definition else ()
        changed = {}
        for name, old in op.attributes.items():
            if name in structural and isinstance(old, DenseArrayAttr) and old not in self._given:
                continue
            new = self.of(old)
            if new is not old and (name not in own or own[name].allows(new) or old in self._given):
                changed[name] = new
        return changed

    def _replacement(self, old: Node) -> Node | Error:
        """A fault counts only if the value is needed in the end, so it is kept for then."""
        try:
            new = self._with_new_parts(old)
        except Error as error:
            return error
        if self._function and isinstance(new, Type | Attribute):
            chosen = self._function(new)
            if chosen is not None and chosen is not new:
                self._given.add(old)
                return _checked(new, chosen)
        return new

    def _with_new_parts(self, old: Any) -> Node:
        changes = {}
        for field in fields(type(old)):
            if field.init and not _is_structural(old, field.name):
                part = getattr(old, field.name)
                if (new := swap(part, Node, self.of)) != part:
                    changes[field.alias] = new
        return (converted(old, changes) or evolve(old, **changes)) if changes else old


def _is_structural(value: Node, field: str) -> bool:
    """These are integers that say where something is, and are no data."""
    if isinstance(value, MemRefType | UnrankedMemRefType):
        return field == "memory_space" and isinstance(value.memory_space, IntegerAttr)
    return field == "indices" and isinstance(value, SparseElementsAttr)


def _checked(old: Any, new: Any) -> Node:
    for kind in (Type, Attribute):
        if isinstance(old, kind) and isinstance(new, kind):
            return new
    raise TypeError(f"a type is replaced by a type and an attribute by one, not {old!r} by {new!r}")
