"""Compiles an op's format string, on first use, into its parser and its printer."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from typing import TYPE_CHECKING

from irtext.diagnostics import Error, Source
from irtext.ir.attributes import UNIT
from irtext.ir.definition import OPERAND_SEGMENTS, RESULT_SEGMENTS, OpDefinition
from irtext.ir.operations import Operation
from irtext.syntax import format_elements as elements
from irtext.syntax.cursor import Cursor, Token
from irtext.syntax.format_elements import Chain, Element, ValueGroup
from irtext.syntax.grammar import Grammar

if TYPE_CHECKING:
    from irtext.syntax.draft import Draft
    from irtext.syntax.printer import Printer
    from irtext.syntax.reader import Reader

_FORMAT = Grammar("format.lark", ("format",), {})

Names = Sequence[str]


@cache
def syntax_of(
    definition: OpDefinition,
) -> tuple[Callable[[Reader, Draft], None] | None, Callable[[Printer, Operation], str] | None]:
    """The functions that parse and print the op's custom form; None if it has no such form."""
    if definition.format is None:
        return definition.parse, definition.print
    cursor = Cursor(Source(definition.format, f"<format of {definition.name}>"))
    chain: Chain = _FORMAT.parse(cursor, "format", _FormatBuilder(definition))
    if not cursor.at_end:
        raise cursor.error("expected a literal, a variable, a directive or an optional group")
    return definition.parse or chain.parse, definition.print or chain.print


class _FormatBuilder:
    def __init__(self, definition: OpDefinition) -> None:
        self._definition = definition
        self._spelled_attributes = {OPERAND_SEGMENTS, RESULT_SEGMENTS} & definition.property_names
        self._has_dictionary = False

    def format(self, offset: int, chain: Chain) -> Chain:
        if not self._has_dictionary:
            raise Error("'attr-dict' directive not found in custom assembly format")
        chain.lay_out(elements.Spacing())
        return chain

    def sequence(self, offset: int, *members: Element) -> Chain:
        return Chain(members)

    def anchor(self, offset: int, element: Element) -> Element:
        element.is_anchor = True
        return element

    def literal(self, offset: int, literal: Token) -> Element:
        text = literal[1][1:-1].replace("\n", "\\n")
        return elements.Whitespace(text) if text in ("", " ", "\\n") else elements.Literal(text)

    def named_group(self, offset: int, variable: Token) -> Names:
        return [variable[1][1:]]

    def all_operands(self, offset: int) -> Names:
        return list(self._definition.operands)

    def all_results(self, offset: int) -> Names:
        return list(self._definition.results)

    def variable(self, offset: int, names: Names) -> Element:
        definition = self._definition
        if all(name in definition.operands for name in names):
            return elements.Operands(self._values(names))
        name = names[0]
        if name in definition.attributes:
            self._spelled_attributes.add(name)
            return elements.AttributeVariable(name, definition.attributes[name])
        if name in definition.regions:
            return elements.Regions(definition, name)
        if name in definition.successors:
            return elements.Successors(definition, name)
        raise Error(f"'{name}' is not an operand, attribute, region or successor of the op")

    def _values(self, names: Names) -> ValueGroup:
        for name in names:
            if name not in self._definition.operands and name not in self._definition.results:
                raise Error(f"'{name}' is not an operand or result of the op")
        return ValueGroup(self._definition, names)

    def type(self, offset: int, names: Names) -> Element:
        return elements.Types(self._values(names))

    def functional_type(self, offset: int, inputs: Names, results: Names) -> Element:
        return elements.FunctionalType(self._values(inputs), self._values(results))

    def qualified(self, offset: int, element: Element) -> Element:
        if isinstance(element, elements.AttributeVariable):
            element.is_qualified = True
        return element

    def attribute_dictionary(self, offset: int, word: Token) -> Element:
        self._has_dictionary = True
        keyword = word[1].endswith("keyword")
        spelled = self._spelled_attributes
        return elements.AttributeDictionary(self._definition, spelled, keyword=keyword)

    def custom(self, offset: int, name: Token, *parameters: Names) -> Element:
        if name[1] not in self._definition.directives:
            raise Error(f"the dialect has no directive named '{name[1]}'")
        names = [each for group in parameters for each in group]
        parts = [
            (self.type if each in self._definition.results else self.variable)(offset, [each])
            for each in names
        ]
        return elements.Custom(self._definition.directives[name[1]], names, parts)

    def optional_group(self, offset: int, present: Chain, absent: Chain | None) -> Element:
        absent = absent or Chain(())
        anchors = [each for each in (*present.elements, *absent.elements) if each.is_anchor]
        if len(anchors) != 1:
            raise Error("an optional group needs one anchor, marked with '^'")
        _make_flag_if_unit(anchors[0], present)
        return elements.OptionalGroup(present, absent, anchors[0])

    def clauses(self, offset: int, *clauses: Chain) -> Element:
        for clause in clauses:
            _make_flag_if_unit(clause.elements[-1], clause)
        return elements.Clauses(clauses)


def _make_flag_if_unit(element: Element, chain: Chain) -> None:
    if isinstance(element, elements.AttributeVariable) and element is not chain.elements[0]:
        constraint = element.constraint
        element.is_flag = constraint.description == "unit attribute" and bool(
            constraint.allows(UNIT)
        )
