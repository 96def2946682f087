"""Relations between an op's types. Each is both a rule and a way to leave a type unwritten."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

from irtext.core.declarations.constraints import Arity
from irtext.core.declarations.definition import (
    Attributes,
    OpDefinition,
    Operands,
    TypeRelation,
    Types,
)
from irtext.core.tree.operations import Operation
from irtext.core.values.nodes import Attribute, Type
from irtext.diagnostics import Error


class _SameType:
    def __init__(self, names: Sequence[str]) -> None:
        self._names = names

    def infer(
        self, definition: OpDefinition, types: Types, operands: Operands, attributes: Attributes
    ) -> None:
        for known in self._names:
            if types.get(known):
                shared = (types[known][0],)
                for name in self._names:
                    if name in types:
                        continue
                    if name in definition.operands:
                        types[name] = shared * len(operands.get(name, ()))
                    elif definition.results[name].arity is Arity.ONE:
                        types[name] = shared
                return

    def inferable(self, definition: OpDefinition, known: set[str]) -> Collection[str]:
        if known.isdisjoint(self._names):
            return ()
        results = definition.results
        return [n for n in self._names if n not in results or results[n].arity is Arity.ONE]

    def check(self, op: Operation) -> None:
        if len({value.type for name in self._names for value in op.values(name)}) > 1:
            if len(op.operand_list + op.results) == sum(len(op.values(n)) for n in self._names):
                raise op.error("requires the same type for all operands and results")
            raise op.error(
                f"failed to verify that all of {{{', '.join(self._names)}}} have same type"
            )


def same_type(*names: str) -> TypeRelation:
    """These operands and results all have one type."""
    return _SameType(names)


class _DerivedType:
    def __init__(
        self, target: str, sources: Sequence[str], derive: Callable[..., Type | Sequence[Type]]
    ) -> None:
        self._target = target
        self._sources = sources
        self._derive = derive

    def infer(
        self, definition: OpDefinition, types: Types, operands: Operands, attributes: Attributes
    ) -> None:
        if self._target in types:
            return
        for name in self._sources:
            if name not in types and name not in definition.attributes:
                return
        arguments = [_argument(definition, name, types, attributes) for name in self._sources]
        derived = self._derive(*arguments)
        is_operand = self._target in definition.operands
        count = len(operands.get(self._target, ())) if is_operand else 1
        types[self._target] = (derived,) * count if isinstance(derived, Type) else derived

    def inferable(self, definition: OpDefinition, known: set[str]) -> Collection[str]:
        is_ready = all(name in known or name in definition.attributes for name in self._sources)
        return [self._target] if is_ready else ()

    def check(self, op: Operation) -> None:
        definition = op.definition
        assert definition
        types = {n: op.types(n) for n in self._sources if n not in definition.attributes}
        found = op.types(self._target)
        try:
            derived = self._derive(
                *[_argument(definition, name, types, op.attribute_dict) for name in self._sources]
            )
        except Error as error:
            raise op.error(error.diagnostics[0].message, hint=error.diagnostics[0].hint) from None
        expected = [derived] * len(found) if isinstance(derived, Type) else list(derived)
        if found != expected:
            raise op.error(
                f"failed to verify that the type of '{self._target}' follows from "
                f"{' and '.join(map(repr, self._sources))}",
                hint=f"expected {', '.join(map(str, expected)) or 'nothing'}",
            )


def _argument(
    definition: OpDefinition,
    name: str,
    types: Mapping[str, Sequence[Type]],
    attributes: Mapping[str, Attribute],
) -> Any:
    """While an op is parsed nothing is verified yet, so a source's constraint is checked here."""
    if name in definition.attributes:
        rule = definition.attributes[name]
        value = attributes.get(name, rule.default)
        if rule.arity is Arity.ONE if value is None else not rule.allows(value):
            raise Error(f"attribute '{name}' failed to satisfy constraint: {rule.description}")
        return value
    constraint = definition.operands.get(name) or definition.results[name]
    for type_ in types[name]:
        if not constraint.allows(type_):
            raise Error(f"'{name}' must be {constraint.description}, but got '{type_}'")
    if constraint.arity is Arity.VARIADIC:
        return list(types[name])
    if constraint.arity is Arity.ONE and len(types[name]) != 1:
        raise Error(f"expected one type for '{name}'")
    return types[name][0] if types[name] else None


def derived_type(
    target: str, *sources: str, by: Callable[..., Type | Sequence[Type]]
) -> TypeRelation:
    """The type of `target` is `by(*sources)`.

    `by` gets a type for an operand or result (a list for a variadic one, None for an absent one)
    and an attribute's value, each known to meet its constraint. It returns the type of every
    value in `target`, or a list with one type each, or raises `Error`.
    """
    return _DerivedType(target, sources, by)


def element_type(target: str, *, of: str) -> TypeRelation:
    """The type of `target` is the element type of `of`."""
    return _DerivedType(target, [of], lambda container: container.element_type)


class _Unchecked:
    def __init__(self, relation: TypeRelation) -> None:
        self.infer, self.inferable = relation.infer, relation.inferable

    def check(self, op: Operation) -> None:
        pass


def unchecked(relation: TypeRelation) -> TypeRelation:
    """It gives the types that a custom form leaves out, but the generic form may state others."""
    return _Unchecked(relation)
