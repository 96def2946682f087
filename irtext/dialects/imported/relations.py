"""How the types of an imported op relate. What cannot be worked out is taken to hold."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import reduce
from itertools import permutations
from typing import Any, NamedTuple

from irtext.core.declarations.constraints import Arity, TypeConstraint
from irtext.core.declarations.definition import (
    Attributes,
    Check,
    OpDefinition,
    Operands,
    TypeRelation,
    Types,
)
from irtext.core.declarations.dialect_values import DialectType
from irtext.core.tree.operations import Operation
from irtext.core.values.nodes import Attribute, Type
from irtext.core.values.types import (
    RankedType,
    TensorType,
    UnrankedTensorType,
    VectorType,
    element_type_of,
    i1,
    is_builtin,
)
from irtext.diagnostics import Error
from irtext.dialects.common.relations import derived_type, same_type
from irtext.dialects.common.rules import shapes_agree
from irtext.dialects.imported.files import Entry, out_of_place
from irtext.dialects.imported.predicates import has_field, part_of, snake_case
from irtext.dialects.imported.references import find_declaration
from irtext.dialects.imported.verbatim import Verbatim


class Relation(NamedTuple):
    """Infers as `exact` does, but refuses only what `rule` does."""

    names: Sequence[str]
    exact: TypeRelation
    rule: Check

    def infer(
        self, definition: OpDefinition, types: Types, operands: Operands, attributes: Attributes
    ) -> None:
        self.exact.infer(definition, types, operands, attributes)

    def inferable(self, definition: OpDefinition, known: set[str]) -> Collection[str]:
        return self.exact.inferable(definition, known)

    def check(self, op: Operation) -> None:
        self.rule(op)

    def holds(self, op: Operation) -> bool:
        """Whether a form that leaves these types out would read back with them."""
        try:
            self.exact.check(op)
        except Error:
            return False
        return True


class _Unknown(Exception):
    pass


def _all_equal(aspect: Callable[[Any], object]) -> Callable[[list[Type]], bool]:
    return lambda types: len({*map(aspect, types)} - {None}) < 2


def _are_compatible(types: list[Type]) -> bool:
    return len({*map(element_type_of, types)}) < 2 and shapes_agree(types)


_AGREEMENTS: dict[str, Callable[[list[Type]], bool]] = {
    "element type": _all_equal(element_type_of),
    "shape": _all_equal(lambda type_: type_.shape if isinstance(type_, RankedType) else None),
    "rank": _all_equal(lambda type_: type_.rank if isinstance(type_, RankedType) else None),
}
_SAMENESS_TRAITS = {
    "SameOperandsAndResultType": ("type", True, _are_compatible),
    "SameOperandsAndResultElementType": ("element type", True, _AGREEMENTS["element type"]),
    "SameOperandsAndResultShape": ("shape", True, shapes_agree),
    "SameOperandsElementType": ("element type", False, _AGREEMENTS["element type"]),
    "SameOperandsShape": ("shape", False, shapes_agree),
    "SameTypeOperands": ("type", False, _all_equal(lambda type_: type_)),
}
"""What must be the same, whether for the results too, and the test."""


def _rule(names: Sequence[str], agree: Callable[[list[Type]], bool], message: str) -> Check:
    def check(op: Operation) -> None:
        types = [type_ for name in names for type_ in op.types(name)]
        # A dialect's type may have a shape and elements that only C++ knows.
        if not agree(types) and all(map(is_builtin, types)):
            raise op.error(message)

    return check


class OpTypes:
    """The relations and the further rules that an op's entry gives."""

    def __init__(self, entry: Entry, parts: Mapping[str, Mapping[str, Any]]) -> None:
        self._values: dict[str, TypeConstraint] = {**parts["operands"], **parts["results"]}
        self._attributes = parts["attributes"]
        self.checks: list[Check] = []
        self.relations = [made for given in entry.get("types", ()) for made in self._read(given)]
        for trait in entry.get("traits", ()):
            if trait in _SAMENESS_TRAITS:
                aspect, with_results, agree = _SAMENESS_TRAITS[trait]
                names = [*(self._values if with_results else parts["operands"])]
                subject = "operands and results" if with_results else "operands"
                rule = _rule(names, agree, f"requires the same {aspect} for all {subject}")
                if aspect == "type":
                    self.relations.append(Relation(names, same_type(*names), rule))
                else:
                    self.checks.append(rule)

    def _read(self, given: Any) -> Iterator[Relation]:
        match given:
            case ["same", str(aspect), [*listed]] if _are_names(listed):
                names = [name for name in listed if name in self._values]
                if aspect == "type" and len(names) > 1 and all(map(self._is_list, names)):
                    for target, source in permutations(names, 2):
                        yield from self._derived(target, source, [], is_rule=True)
                elif aspect == "type":
                    exact = same_type(*names)
                    yield Relation(names, exact, exact.check)
                    for source in filter(self._attributes.__contains__, listed):
                        for name in names:
                            yield from self._derived(name, source, [], is_rule=True)
                elif aspect in _AGREEMENTS:
                    message = f"failed to verify that all of {{{', '.join(listed)}}} have same"
                    self.checks.append(_rule(names, _AGREEMENTS[aspect], f"{message} {aspect}"))
                else:
                    raise out_of_place(aspect)
            case ["derived" | "suggested" as kind, str(target), str(source), [*steps]] if (
                _are_names(steps)
            ):
                yield from self._derived(target, source, steps, is_rule=kind == "derived")
            case _:
                raise out_of_place(given)

    def _is_list(self, name: str) -> bool:
        return self._values[name].arity is Arity.VARIADIC

    def _derived(
        self, target: str, source: str, steps: list[str], *, is_rule: bool
    ) -> Iterator[Relation]:
        is_known = source in self._values or source in self._attributes
        if target not in self._values or not is_known or not self._can_take(source, steps):
            return

        def derive(given: Any) -> Any:
            start = getattr(given, "type", None) if isinstance(given, Attribute) else given
            found = reduce(_step, steps, start)
            each = found if isinstance(found, list | tuple) else [found]
            if not all(isinstance(type_, Type) for type_ in each):
                raise _Unknown
            return found

        def infer(given: Any) -> Any:
            try:
                return () if given is None else derive(given)
            except _Unknown:
                hint = "that takes C++, so write the op in generic form"
                raise Error(
                    f"cannot tell the type of '{target}' from '{source}'", hint=hint
                ) from None

        strict = derived_type(target, source, by=derive)

        def rule(op: Operation) -> None:
            try:
                if is_rule:
                    strict.check(op)
            except _Unknown:
                pass

        yield Relation([target], derived_type(target, source, by=infer), rule)

    def _can_take(self, source: str, steps: list[str]) -> bool:
        kind = self._values[source].kinds[0] if source in self._values else Type
        is_getter = steps and steps[0] not in _FUNCTIONS and not steps[0].startswith("!")
        if (
            is_getter
            and issubclass(kind, DialectType)
            and not has_field(kind, snake_case(steps[0]))
        ):
            return False
        wrappers = [find_declaration(step) for step in steps if step.startswith("!")]
        return all(each and not issubclass(each, Verbatim) for each in wrappers)


def _are_names(items: list[Any]) -> bool:
    return all(isinstance(item, str) for item in items)


def _bools_like(type_: Type) -> Type | None:
    if isinstance(type_, VectorType | TensorType | UnrankedTensorType):
        return type_.with_element_type(i1)
    return i1


_FUNCTIONS = {"i1SameShape": _bools_like, "elementTypeOrSelf": element_type_of}


def _step(value: Any, step: str) -> Any:
    if not isinstance(value, Type):
        return None
    if step.startswith("!"):
        try:
            return find_declaration(step)(value)
        except TypeError:
            return None
    return _FUNCTIONS[step](value) if step in _FUNCTIONS else part_of(value, step)
