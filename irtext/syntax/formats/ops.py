"""Compiles an op's format, on first use, into its parser and its printer."""

from __future__ import annotations

from collections.abc import Sequence

from irtext.core.declarations.definition import (
    OPERAND_SEGMENTS,
    RESULT_SEGMENTS,
    OpDefinition,
    Syntax,
)
from irtext.core.declarations.dialect import Dialect
from irtext.syntax.formats import operands as values
from irtext.syntax.formats import parts, tree
from irtext.syntax.formats.compiler import Compiler
from irtext.syntax.formats.elements import Chain, Element, OptionalGroup, Spacing
from irtext.syntax.formats.operands import ALL_OPERANDS, ALL_RESULTS, ValueGroup


class FormatDialect(Dialect):
    """A dialect whose ops may give their custom form as a format."""

    def admit(self, definition: OpDefinition) -> None:
        self._attach_compiler(definition)
        super().admit(definition)

    def _attach_compiler(self, definition: OpDefinition) -> None:
        if definition.format is not None:
            definition.compile_format = _compile


def _compile(definition: OpDefinition) -> Syntax:
    assert definition.format is not None
    terms = tree.parse_format(tree.format_source(definition.name, definition.format))
    chain = _OpCompiler(definition, terms).whole()
    return definition.parse or chain.parse, definition.print or chain.print


class _OpCompiler(Compiler):
    def __init__(self, definition: OpDefinition, terms: Sequence[tree.Term]) -> None:
        super().__init__(definition.directives)
        self._definition = definition
        self._terms = terms
        self._bound = list(tree.bound_terms(*terms))
        self._names = [term.name for term in self._bound if isinstance(term, tree.Variable)]
        self._calls = {term.name for term in self._bound if isinstance(term, tree.Call)}
        self._needs_distribution = False

    def whole(self) -> Chain:
        members = [self.element(term) for term in self._terms]
        if self._needs_distribution:
            members.append(values.Distribution(self._definition))
        chain = Chain(members)
        chain.lay_out(Spacing())
        return chain

    def variable(self, name: str) -> Element:
        definition = self._definition
        if name in definition.attributes:
            return parts.AttributeVariable(name, definition.attributes[name])
        if name in definition.regions:
            return parts.Regions(definition, name)
        if name in definition.successors:
            declared = list(definition.successors)
            earlier = self._names[: self._names.index(name)]
            preceding = sum(each in earlier for each in declared[: declared.index(name)])
            return parts.Successors(definition, name, preceding)
        return values.Operands(ValueGroup(definition, name))

    def call(self, call: tree.Call) -> Element:
        definition = self._definition
        match call.name:
            case "type":
                return values.Types(self._values(call.arguments[0]))
            case "functional-type":
                return values.FunctionalType(*map(self._values, call.arguments))
            case "qualified":
                element = self.element(call.arguments[0])
                assert isinstance(element, parts.AttributeVariable | values.Types)
                element.is_qualified = True
                return element
            case "operands":
                return values.Operands(self._values(call))
            case "regions":
                return parts.Regions(definition, None)
            case "successors":
                return parts.Successors(definition, None, 0)
            case "prop-dict":
                return parts.PropertyDictionary(definition, self._spelled_attributes())
        omitted = self._spelled_attributes()
        omitted |= {name for name, each in definition.attributes.items() if each.is_native}
        if "prop-dict" in self._calls:
            omitted |= definition.property_names
        return parts.AttributeDictionary(definition, omitted, keyword=call.name != "attr-dict")

    def _values(self, term: tree.Term) -> ValueGroup:
        if isinstance(term, tree.Variable):
            return ValueGroup(self._definition, term.name)
        assert isinstance(term, tree.Call)
        self._needs_distribution = True
        return ValueGroup(
            self._definition, ALL_OPERANDS if term.name == "operands" else ALL_RESULTS
        )

    def _spelled_attributes(self) -> set[str]:
        """Those that the text gives outside the dictionaries, if only by the length of a list."""
        definition = self._definition
        spelled = {name for name in self._names if name in definition.attributes}
        spelled |= {each.group_sizes for each in definition.operands.values() if each.group_sizes}
        if any(name in self._names for name in definition.operands):
            spelled.add(OPERAND_SEGMENTS)
        if "results" not in self._calls:
            spelled.add(RESULT_SEGMENTS)
        return spelled & definition.property_names

    def group(self, present: Chain, absent: Chain) -> OptionalGroup:
        group = super().group(present, absent)
        _make_flag_if_unit(group.anchor, present)
        return group

    def clauses(self, clauses: list[Chain]) -> Element:
        for clause in clauses:
            _make_flag_if_unit(clause.elements[-1], clause)
        return super().clauses(clauses)


def _make_flag_if_unit(element: Element, chain: Chain) -> None:
    if isinstance(element, parts.AttributeVariable) and element is not chain.first:
        element.is_flag = element.constraint.is_unit
