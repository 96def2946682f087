"""Result types that follow from an op's other parts, though the text may know more or less."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence

from irtext.core.declarations.constraints import Arity
from irtext.core.declarations.definition import OpDefinition
from irtext.core.tree.operations import Operation, Value
from irtext.core.values.nodes import Attribute, Type
from irtext.diagnostics import Error
from irtext.dialects.common.rules import not_as_inferred, shapes_agree
from irtext.dialects.stablehlo.shapes import types_agree

Inference = Callable[[Operation], Type | Sequence[Type]]
Agreement = Callable[[Type, Type], bool]


def check_results(op: Operation, expected: Sequence[Type], agree: Agreement = types_agree) -> None:
    if len(expected) != len(op.results) or not all(map(agree, expected, op.result_types)):
        raise not_as_inferred(op, *expected)


def in_shape(first: Type, second: Type) -> bool:
    """The agreement for an op that may choose the element type of its result."""
    return shapes_agree([first, second])


class Suggested:
    """A relation that gives a built op its result types, and leaves the checking to other rules.

    `by` gets an op that has only its operands and attributes, all of which meet their constraints.
    """

    def __init__(self, by: Inference) -> None:
        self._by = by

    def results_of(self, op: Operation) -> Sequence[Type]:
        found = self._by(op)
        return [found] if isinstance(found, Type) else found

    def infer(
        self,
        definition: OpDefinition,
        types: dict[str, Sequence[Type]],
        operands: Mapping[str, Sequence[object]],
        attributes: Mapping[str, Attribute],
    ) -> None:
        if types.keys() >= definition.results.keys():
            return
        _check_inputs(definition, types, attributes)
        given = [value for name in definition.operands for value in operands.get(name, ())]
        values = [value for value in given if isinstance(value, Value)]
        model = Operation(definition.name, values, (), attributes, definition=definition)
        for name, group in definition.result_groups.share_out(self.results_of(model), {}).items():
            types.setdefault(name, group)

    def inferable(self, definition: OpDefinition, known: set[str]) -> Collection[str]:
        return ()  # the custom forms spell every type

    def check(self, op: Operation) -> None:
        pass


class Inferred(Suggested):
    """The same, and a rule: `by` raises for faulty parts, and the results `agree` with its own."""

    def __init__(self, by: Inference, agree: Agreement = types_agree) -> None:
        super().__init__(by)
        self._agree = agree

    def check(self, op: Operation) -> None:
        check_results(op, self.results_of(op), self._agree)


def _check_inputs(
    definition: OpDefinition,
    types: Mapping[str, Sequence[Type]],
    attributes: Mapping[str, Attribute],
) -> None:
    for name, operand in definition.operands.items():
        group = types.get(name, ())
        if not all(map(operand.allows, group)) or (operand.arity is Arity.ONE and len(group) != 1):
            raise Error(f"'{definition.name}' needs a '{name}' that is {operand.description}")
    for name, attribute in definition.attributes.items():
        is_missing = name in definition.required_attributes
        if not attribute.allows(attributes[name]) if name in attributes else is_missing:
            raise Error(f"'{definition.name}' needs a '{name}' that is {attribute.description}")
