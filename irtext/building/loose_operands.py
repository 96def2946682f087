"""The operands that a `Builder` takes beyond those of `build`: by position, and as numbers."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from irtext.building.descriptions import definition_named
from irtext.building.parts import Parts, as_group, static_companion
from irtext.building.python_numbers import constant_of, leaves
from irtext.building.python_values import as_attribute
from irtext.building.signs import check_operand, has_no_sign
from irtext.core.context.registry import find_dialect
from irtext.core.declarations.constraints import Arity, TypeConstraint
from irtext.core.declarations.definition import OpDefinition
from irtext.core.tree.operations import Operation, Value
from irtext.core.values.attributes import ArrayAttr
from irtext.core.values.nodes import Attribute, Type
from irtext.core.values.types import RankedType, ShapedType, element_type_of, f64, i64, index
from irtext.diagnostics import Error

_PREDICATES = ("eq", "ne", "ult", "ule", "ugt", "uge")
"""Those that do not read their operands as signed."""


def as_value(given: Any) -> Any:
    return given.result if isinstance(given, Operation) else given


def is_number(given: Any) -> bool:
    """Or an array of them."""
    return isinstance(given, int | float | complex) or hasattr(given, "dtype")


def by_name(
    definition: OpDefinition, operands: Sequence[Any], named: Collection[str]
) -> Iterable[tuple[str, Any]]:
    """Unless lists tell the groups apart, the first variadic one takes all that are to spare."""
    arities = {name: each.arity for name, each in definition.operands.items()}
    names = list(arities)
    while names and names[-1] in named:
        names.pop()
    variadic = next((name for name in names if arities[name] is Arity.VARIADIC), None)
    needed = [name for name in names if arities[name] is not Arity.OPTIONAL]
    has_lists = any(isinstance(each, list | tuple | range) for each in operands)
    if variadic and not has_lists and len(operands) > len(needed):
        start = needed.index(variadic)
        stop = start + 1 + len(operands) - len(needed)
        names, operands = needed, [*operands[:start], operands[start:stop], *operands[stop:]]
    if len(operands) > len(names):
        message = f"'{definition.name}' takes {len(names)} operands, not {len(operands)}"
        raise Error(message, hint="give a group as a list, and results and attributes by name")
    return zip(names, operands, strict=False)


def constant_op(value: Any, type_: Type | None) -> Operation:
    """`arith` has no unsigned types, so such numbers keep their bits in signless ones."""
    if type_ is None and getattr(getattr(value, "dtype", None), "kind", None) == "u":
        value = value.view(value.dtype.str.replace("u", "i"))
    attribute = constant_of(value, type_)
    name = "complex.constant" if isinstance(attribute, ArrayAttr) else "arith.constant"
    return Parts(definition_named(name), {"value": attribute}).finish()


def _constant_for(user: OpDefinition, value: Any, type_: Type | None) -> Operation:
    dialect = find_dialect(user.name.partition(".")[0])
    if dialect is None or (own := dialect.constant_op) is None:
        return constant_op(value, type_)
    definition = definition_named(own(value) if callable(own) else own)
    held = value if callable(own) else constant_of(value, type_)
    return Parts(definition, {next(iter(definition.attributes)): held}).finish()


def replace_numbers(definition: OpDefinition, parts: dict[str, Any]) -> list[Operation]:
    """Put the results of new constants in place of the numbers among the operands."""
    groups = {
        name: [as_value(each) for each in as_group(parts[name])]
        for name in definition.operands
        if name in parts and not static_companion(definition, name)
    }
    waiting = [name for name, group in groups.items() if any(map(is_number, group))]
    if not waiting:
        return []
    given = [each.type for group in groups.values() for each in group if isinstance(each, Value)]
    types = _implied_types(definition, groups, parts)
    make, made = partial(_constant_for, definition), []
    for name in waiting:
        group = parts[name] = groups[name]
        for position, number in enumerate(group):
            if is_number(number):
                likely = _likely_type(number, definition.operands[name], given)
                made.append(make(number, types[name][position] if name in types else likely))
                group[position] = made[-1].result
                _check_sign(definition, parts, number, element_type_of(made[-1].result.type))
    return made


def _check_sign(definition: OpDefinition, parts: dict[str, Any], number: Any, type_: Type) -> None:
    if has_no_sign(type_):
        numbers = [number.min(), number.max()] if getattr(number, "size", 0) else leaves(number)
        check_operand(definition.name, _predicate(definition, parts), map(int, numbers), type_)


def _predicate(definition: OpDefinition, parts: Mapping[str, Any]) -> str:
    """That of a comparison of integers, in whichever way it is given."""
    given, constraint = parts.get("predicate"), definition.attributes.get("predicate")
    if given is None or constraint is None:
        return ""
    read = partial(as_attribute, constraint=constraint, dialect=definition.name.partition(".")[0])
    return next((each for each in _PREDICATES if read(each) is read(given)), "")


def _implied_types(
    definition: OpDefinition, groups: Mapping[str, list[Any]], parts: Mapping[str, Any]
) -> dict[str, Sequence[Type]]:
    types: dict[str, Sequence[Type]] = {
        name: [each.type for each in group]
        for name, group in groups.items()
        if all(isinstance(each, Value) for each in group)
    }
    attributes = {key: part for key, part in parts.items() if isinstance(part, Attribute)}
    with suppress(Error):  # a relation may need the very types that are sought
        definition.complete_types(types, groups, attributes)
    return types


def _likely_type(number: Any, constraint: TypeConstraint, others: Sequence[Type]) -> Type | None:
    """Where the declaration leaves a choice. A number goes with the op's first shaped operand."""
    if getattr(number, "shape", None):
        return None
    shaped = next((each for each in others if isinstance(each, ShapedType)), None)
    if shaped and constraint.allows(f64) and constraint.allows(index):
        return shaped.element_type
    choices: list[Type] = [index, i64, f64] if type(number) is int else []
    if isinstance(shaped, RankedType) and shaped.has_static_shape and not constraint.allows(f64):
        choices.append(shaped)
    return next(filter(constraint.allows, choices), None)
