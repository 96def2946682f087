"""Sorts what `build` is given under an op's declared names, and adds what follows from it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from irtext.building.python_numbers import constant_of
from irtext.building.python_values import ANYTHING, as_attribute, as_type
from irtext.building.signs import check_operand
from irtext.core.declarations.constraints import Arity
from irtext.core.declarations.definition import DYNAMIC, Formula, OpDefinition
from irtext.core.tree.assembly import assemble, segment_sizes
from irtext.core.tree.operations import Block, Operation, Region, Value
from irtext.core.values.attributes import UNIT
from irtext.core.values.elements import DenseArrayAttr
from irtext.core.values.nodes import Attribute, Type
from irtext.core.values.types import (
    SCALAR_TYPES,
    ComplexType,
    ShapedType,
    element_type_of,
    f32,
    i32,
)
from irtext.diagnostics import Error


def as_group(given: Any) -> list[Any]:
    return list(given) if isinstance(given, list | tuple | range) else [given]


def static_companion(definition: OpDefinition, name: str) -> str | None:
    """The attribute that holds the numbers of a list such as `[%i, 4]`, whose values are `name`."""
    stem = name.removeprefix("dynamic").removeprefix("_")
    names = (f"static_{stem}", f"static{stem}")
    return next((each for each in names if each in definition.attributes), None)


class Parts:
    """The parts of one op. Symbols are looked up from `context`, the block that it is meant for."""

    def __init__(
        self, definition: OpDefinition, given: Mapping[str, Any], context: Block | None = None
    ) -> None:
        self.definition = definition
        self.context = context
        self.operands: dict[str, list[Value]] = {}
        self.types: dict[str, Sequence[Type]] = {}
        self.attributes: dict[str, Attribute] = {}
        self.regions: dict[str, list[Region]] = {}
        self.successors: dict[str, list[Block]] = {}
        values = {}
        for name, part in given.items():
            if name in definition.attributes or "." in name:
                values[name] = part
            else:
                self._file(name, part)
        for name, value in values.items():  # last, since a constant takes its result's type
            self._set_attribute(name, value)

    def _file(self, name: str, part: Any) -> None:
        definition = self.definition
        group = [] if part is None else as_group(part)
        if name in definition.operands:
            self._set_operands(name, group)
        elif name in definition.results:
            only = definition.results[name].only
            if only and isinstance(part, bool):  # such as `asyncToken=True`
                group = [only] * part
            group = [as_type(each) if isinstance(each, str) else each for each in group]
            self.types[name] = self._checked(name, group, Type)
        elif name in definition.regions:
            group = [Region([each]) if isinstance(each, Block) else each for each in group]
            self.regions[name] = self._checked(name, group, Region)
        elif name in definition.successors:
            self.successors[name] = self._checked(name, group, Block)
        else:
            known = [*definition.operands, *definition.results, *definition.attributes]
            known += [*definition.regions, *definition.successors]
            raise Error(f"'{definition.name}' has no part named '{name}'", hint=", ".join(known))

    def _checked(self, name: str, group: list[Any], kind: type) -> list[Any]:
        for each in group:
            if not isinstance(each, kind):
                part = f"'{name}' of '{self.definition.name}'"
                raise TypeError(f"{part} takes {kind.__name__}, not {each!r}")
        return group

    def _set_operands(self, name: str, group: list[Any]) -> None:
        if sizes := self.definition.operands[name].group_sizes:
            self.attributes[sizes] = DenseArrayAttr(i32, [len(as_group(each)) for each in group])
            group = [member for each in group for member in as_group(each)]
        group = [each.result if isinstance(each, Operation) else each for each in group]
        if static := static_companion(self.definition, name):
            self._set_attribute(static, [DYNAMIC if isinstance(x, Value) else x for x in group])
            group = [each for each in group if isinstance(each, Value)]
        self.operands[name] = self._checked(name, group, Value)
        self.types[name] = [value.type for value in group]

    def _set_attribute(self, name: str, value: Any) -> None:
        definition = self.definition
        constraint = definition.attributes.get(name, ANYTHING)
        if value is None or (value is False and constraint.is_unit):
            return
        if isinstance(value, Operation) and self.context is None:
            self.context = value.parent
        found: Attribute | None
        if isinstance(value, Attribute):
            found = value
        elif value is True and constraint.is_unit:
            found = UNIT
        elif not ((found := self._constant(name, value)) and constraint.allows(found)):
            found = as_attribute(value, constraint, definition.name.partition(".")[0])
        if found is None:
            message = f"'{name}' of '{definition.name}' cannot be {value!r}"
            raise Error(message, hint=f"it takes: {constraint.description}")
        self.attributes[name] = found

    def _constant(self, name: str, value: Any) -> Attribute | None:
        """Numbers in the type of a constant's result, or of the elements that they go with."""
        definition = self.definition
        if isinstance(value, str | Mapping | Type | Operation):
            return None
        if name in ("value", "values") and not definition.operands:
            given = [type_ for each in definition.results for type_ in self.types.get(each, ())]
            if given and isinstance(element_type_of(given[0]), (*SCALAR_TYPES, ComplexType)):
                return constant_of(value, given[0])
        first = next((group[0].type for group in self.operands.values() if group), None)
        if isinstance(first, ShapedType) and isinstance(first.element_type, SCALAR_TYPES):
            allows = definition.attributes[name].allows if name in definition.attributes else None
            takes_any_number = allows and all(allows(constant_of(0, each)) for each in (i32, f32))
            if takes_any_number and type(value) in (int, float):
                constant = constant_of(value, first.element_type)
                check_operand(definition.name, "", [value], first.element_type)
                return constant
        return None

    def finish(self) -> Operation:
        definition, types, attributes = self.definition, self.types, self.attributes
        self._require_one(definition.operands, "")
        types.update({name: () for name in definition.operands if name not in types})
        if not definition.required_attributes <= attributes.keys():
            self._imply_attributes()
        if definition.implied_results and not definition.results.keys() <= types.keys():
            for name, group in inferred_results(self._draft()).items():
                types.setdefault(name, group)
        definition.complete_types(types, self.operands, {**definition.defaults, **attributes})
        self._require_one(definition.results, "its type does not follow from the other parts")
        successors = [b for name in definition.successors for b in self.successors.get(name, ())]
        return assemble(
            definition, self._values(), self.operands, types, attributes, self.regions, successors
        )

    def _imply_attributes(self) -> None:
        definition, rule = self.definition, self.definition.implied_attributes
        implied: dict[str | None, Any] = {
            constraint.group_sizes or static_companion(definition, name): []
            for name, constraint in definition.operands.items()
        }
        implied.update(rule(self._draft()).items() if rule else ())
        for name in definition.required_attributes - self.attributes.keys():
            self._set_attribute(name, implied.get(name))

    def _require_one(self, declared: Mapping[str, Any], reason: str) -> None:
        for name, constraint in declared.items():
            if constraint.arity is Arity.ONE and len(self.types.get(name, ())) != 1:
                hint = None if name in self.types else reason or None
                raise Error(f"'{self.definition.name}' needs one '{name}'", hint=hint)

    def _values(self) -> list[Value]:
        return [value for name in self.definition.operands for value in self.operands.get(name, ())]

    def _draft(self) -> Operation:
        """The op as far as it is known, for a rule to look at."""
        definition, attributes = self.definition, dict(self.attributes)
        if segments := definition.operand_groups.segments:
            attributes[segments] = segment_sizes(definition.operands, self.operands)
        results = [type_ for name in definition.results for type_ in self.types.get(name, ())]
        regions = [region for name in definition.regions for region in self.regions.get(name, ())]
        draft = Operation(
            definition.name, self._values(), results, attributes, regions, definition=definition
        )
        draft.parent = self.context
        return draft


def inferred_results(op: Operation) -> Mapping[str, Sequence[Type]]:
    """The types of the result groups that follow from the op's other parts."""
    definition = op.definition
    if definition is None or not (formulas := definition.implied_results):
        return {}
    _check_constraints(op, definition)
    if callable(formulas):
        types = _evaluate(formulas, op)
        return {} if types is None else definition.result_groups.share_out(types, {})
    groups = {name: _evaluate(formula, op) for name, formula in formulas.items()}
    return {name: types for name, types in groups.items() if types is not None}


def _evaluate(formula: Formula, op: Operation) -> Sequence[Type] | None:
    try:
        found = formula(op)
    except (LookupError, ZeroDivisionError):
        raise op.error("has parts that do not fit together, so its results are unknown") from None
    return [found] if isinstance(found, Type) else found


def _check_constraints(op: Operation, definition: OpDefinition) -> None:
    for name, constraint in definition.operands.items():
        for type_ in op.types(name):
            if not constraint.allows(type_):
                raise op.error(f"'{name}' must be {constraint.description}, but got '{type_}'")
    for name, rule in definition.attributes.items():
        if name in op.attributes and not rule.allows(op.attributes[name]):
            raise op.error(f"attribute '{name}' failed to satisfy constraint: {rule.description}")
