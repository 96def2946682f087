"""Replaces types and attributes wherever they occur."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, TypeVar, get_args

from attrs import evolve, fields

from irtext.building.conversion import (
    Meaning,
    OutOfRange,
    Sign,
    check_encoding,
    converted,
    numbers_in,
    scalar_of,
)
from irtext.building.python_numbers import constant_of
from irtext.building.signs import has_no_sign, written_integers
from irtext.core.declarations.constraints import AttributeConstraint
from irtext.core.tree.operations import EDITS, Operation, Value
from irtext.core.values.attributes import FloatAttr, IntegerAttr
from irtext.core.values.elements import DenseArrayAttr, SparseElementsAttr
from irtext.core.values.locations import Location
from irtext.core.values.memref import MemRefType, UnrankedMemRefType
from irtext.core.values.nodes import Attribute, Node, Type, bottom_up, swap
from irtext.core.values.opaque import OpaqueAttr, OpaqueType
from irtext.core.values.types import SCALAR_TYPES
from irtext.diagnostics import Error
from irtext.rewriting.opaque_types import body_with_new_types

N = TypeVar("N", bound=Node)
Subject = TypeVar("Subject", bound=Operation | Node)

Rule = Mapping[Any, Any] | Callable[[Any], Any]

_RANGE_HINT = 'pass out_of_range="clamp" or "round", or map this constant to another in the rule'


def substitute(
    subject: Subject,
    rule: Rule,
    *,
    signless: Sign | None = None,
    out_of_range: OutOfRange | None = None,
) -> Subject:
    """Replace types and attributes throughout an op, in place, or in a type or attribute.

    `rule` maps old ones to new ones, all at once. Or it is a function, which gets each value after
    its parts and returns another or None. Returns the op, or the new value.

    A constant is converted to its new type. If it would change by more than rounding, that is an
    error and nothing changes. `signless` says whether integers such as `i8` are "signed" or
    "unsigned". `out_of_range` says to "clamp" or "round" a float that would be infinite or zero.
    """
    for given, kind in ((signless, Sign), (out_of_range, OutOfRange)):
        if given not in (None, *get_args(kind)):
            raise Error("expected {!r} or {!r}, not {!r}".format(*get_args(kind), given))
    substitution = Substitution(rule, signless, out_of_range)
    if isinstance(subject, Node):
        new = substitution.of(subject)
        substitution.check_signs([subject], None)
        return new
    if not isinstance(subject, Operation):
        raise TypeError(f"expected an Operation, Type or Attribute, not {type(subject).__name__}")
    edits = []
    with subject.context.in_force():
        for op in subject.walk():
            try:
                edits.append(substitution.edit_of(op))
            except Error as error:
                raise error.placed(*op.place) from None
    for edit in edits:
        edit.apply()
    return subject


class Edit(NamedTuple):
    """What a substitution makes of one op. It waits until all ops are known to allow theirs."""

    op: Operation
    types: list[tuple[Value, Type]]
    attributes: dict[str, Attribute]
    properties: Attribute | None
    location: Location | None

    def apply(self) -> None:
        self.op.stated_properties, self.op.stated_location = self.properties, self.location
        self.op.attributes.update(self.attributes)
        for value, type_ in self.types:
            value.type = type_
        EDITS.count += 1


class Substitution:
    """Works out the replacement of each distinct value once."""

    def __init__(
        self, rule: Rule, signless: Sign | None = None, out_of_range: OutOfRange | None = None
    ) -> None:
        self._meaning = Meaning(signless, out_of_range, _RANGE_HINT)
        self._negatives: dict[Node, list[int]] = {}
        """The numbers in each signless constant that were converted as negative ones."""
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

    def edit_of(self, op: Operation) -> Edit:
        values = op.results + [a for r in op.regions for b in r.blocks for a in b.arguments]
        types = [(value, self.of(value.type)) for value in values]
        properties, location = (
            self.optional(op.stated_properties),
            self.optional(op.stated_location),
        )
        attributes = self._attributes_of(op)
        if self._negatives:
            changed = [op.attributes[name] for name in attributes]
            self.check_signs([*changed, *filter(None, [op.stated_properties])], op)
        return Edit(op, types, attributes, properties, location)

    def check_signs(self, values: Iterable[Node], op: Operation | None) -> None:
        """-56 and 200 are one `i8`, so only the op's text can tell which is meant."""
        parts = (part for value in values if value not in self._given for part in bottom_up(value))
        for old in filter(self._negatives.get, parts):
            source, target = scalar_of(old), scalar_of(self._new[old])
            written = written_integers(op) if op else ()
            only_negatives_fit = has_no_sign(target) and target.width < source.width
            for number in self._negatives[old]:
                unsigned = number + (1 << source.width)
                if unsigned in written or not (only_negatives_fit or number in written):
                    raise Error(
                        f"this '{source}' may mean {number} or {unsigned} as '{target}'",
                        hint='pass signless="signed" or signless="unsigned"',
                    )

    def _attributes_of(self, op: Operation) -> dict[str, Attribute]:
        """What belongs to the op's structure, such as a predicate's number, keeps its type."""
        own = op.definition.attributes if op.definition else {}
        structural = op.definition.property_names if op.definition else ()
        changed = {}
        for name, old in op.attributes.items():
            if name in structural and isinstance(old, DenseArrayAttr) and old not in self._given:
                continue
            try:
                new = self.of(old)
            except Error:
                if name in own and self._must_keep_type(old, own[name]):
                    continue
                raise
            if new is not old and (name not in own or own[name].allows(new) or old in self._given):
                changed[name] = new
        return changed

    def _must_keep_type(self, old: Attribute, constraint: AttributeConstraint) -> bool:
        """A number that the op takes in one type only, such as an epsilon, need not fit another."""
        if not isinstance(old, IntegerAttr | FloatAttr):
            return False
        type_ = self.of(old.type)
        return isinstance(type_, SCALAR_TYPES) and not constraint.allows(constant_of(1, type_))

    def _replacement(self, old: Node) -> Node | Error:
        """A fault counts only if the value is needed in the end, so it is kept for then."""
        try:
            new: Node = self._with_new_parts(old)
        except Error as error:
            return error
        if self._function and isinstance(new, Type | Attribute):
            chosen = self._function(new)
            if chosen is not None and chosen is not new:
                self._given.add(old)
                return _checked(new, chosen)
        return new

    def _with_new_parts(self, old: Any) -> Any:
        changes = {}
        for field in fields(type(old)):
            if field.init and not _is_structural(old, field.name):
                part = getattr(old, field.name)
                if (new := swap(part, Node, self.of)) != part:
                    changes[field.alias] = new
        is_opaque = isinstance(old, OpaqueType | OpaqueAttr)
        if is_opaque and (body := body_with_new_types(old, self.of)) != old.body:
            changes["body"] = body
        if not changes:
            return old
        value = converted(old, changes, self._meaning) or evolve(old, **changes)
        check_encoding(value)
        if self._meaning.signless is None and _depends_on_sign(scalar_of(old), scalar_of(value)):
            self._negatives[old] = [each for each in dict.fromkeys(numbers_in(old)) if each < 0]
        return value


def _depends_on_sign(source: Any, target: Any) -> bool:
    return has_no_sign(source) and not (has_no_sign(target) and target.width == source.width)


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
