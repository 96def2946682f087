"""What a declaration can ask of an operand, result, attribute or region."""

from __future__ import annotations

from collections.abc import Callable
from enum import Enum
from typing import Any, TypeVar

from attrs import evolve, field, frozen

from irtext.core.values.nodes import Attribute, Type
from irtext.core.values.spelling import Speller


class Arity(Enum):
    """How many operands, results, regions or successors one declared name stands for."""

    ONE = "one"
    OPTIONAL = "optional"
    VARIADIC = "variadic"


@frozen(eq=False)
class TypeConstraint:
    """The types that an operand or result may have. `a | b` allows either.

    `description` completes "operand #0 must be ...". If `only` is the one allowed type, a format
    need not spell it. A format refuses a type that is none of `kinds` as soon as it reads it.
    """

    description: str
    allows: Callable[[Type], object]
    only: Type | None = None
    arity: Arity = Arity.ONE
    kinds: tuple[type[Type], ...] = field(default=(Type,), kw_only=True)
    group_sizes: str | None = field(default=None, kw_only=True)

    def __or__(self, other: TypeConstraint) -> TypeConstraint:
        return TypeConstraint(
            f"{self.description} or {other.description}",
            lambda type_: self.allows(type_) or other.allows(type_),
        )


@frozen(eq=False)
class AttributeConstraint:
    """The values that an op's own attribute may have, and how `$name` in a format spells them.

    Without `read` and `spell` the attribute has its ordinary syntax. `read` returns None if the
    value is not next. An absent attribute is given its `default` unless it is optional.
    """

    description: str
    allows: Callable[[Attribute], object]
    read: Callable[[Any], Attribute | None] | None = None
    spell: Callable[[Any, Speller], str] | None = None
    default: Attribute | None = None
    arity: Arity = Arity.ONE
    starts: tuple[str, ...] = field(default=("",), kw_only=True)
    """Where it may be absent, it is read only if the text starts with one of these."""
    is_unit: bool = field(default=False, kw_only=True)
    """A keyword of the format can stand for it."""
    is_native: bool = field(default=False, kw_only=True)
    from_generic: Callable[[Attribute], Attribute] | None = field(default=None, kw_only=True)
    """Gives the value that is held, where the generic form may state it in several ways."""


@frozen(eq=False)
class RegionConstraint:
    """How many blocks a region may have."""

    min_blocks: int = 0
    max_blocks: int | None = None
    arity: Arity = Arity.ONE


Constraint = TypeVar("Constraint", TypeConstraint, AttributeConstraint, RegionConstraint)


def optional(constraint: Constraint) -> Constraint:
    """The operand, result or attribute may be absent."""
    return evolve(constraint, arity=Arity.OPTIONAL)


def variadic(constraint: Constraint, *, group_sizes: str | None = None) -> Constraint:
    """There may be any number of these operands, results or regions.

    With `group_sizes`, the name of an `array<i32>` attribute, operands come as a list of lists.
    """
    changes: dict[str, Any] = {"group_sizes": group_sizes} if group_sizes else {}
    return evolve(constraint, arity=Arity.VARIADIC, **changes)


def with_default(constraint: AttributeConstraint, default: Attribute) -> AttributeConstraint:
    """The custom form leaves the attribute out when it has this value."""
    return evolve(constraint, default=default)


def native(constraint: AttributeConstraint) -> AttributeConstraint:
    """One of ODS's native properties: it is held as an attribute, but never in `attr-dict`."""
    return evolve(constraint, is_native=True)


ANY_REGION = RegionConstraint()
ONE_BLOCK = RegionConstraint(1, 1)
AT_MOST_ONE_BLOCK = RegionConstraint(0, 1)
