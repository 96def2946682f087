"""Turns a checked format into elements: the part of that which all formats share."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from irtext.core.declarations.definition import Directive
from irtext.syntax.formats import elements, tree
from irtext.syntax.formats.elements import Argument, Chain, Element


class Compiler:
    def __init__(self, directives: Mapping[str, Directive]) -> None:
        self._directives = directives

    def chain(self, terms: Sequence[tree.Term]) -> Chain:
        return Chain([self.element(term) for term in terms])

    def element(self, term: tree.Term) -> Element:
        match term:
            case tree.Literal():
                return (elements.Whitespace if term.is_space else elements.Literal)(term.text)
            case tree.Text():
                return elements.Constant(term.text)
            case tree.Variable():
                return self.variable(term.name)
            case tree.Call(name="ref"):
                referred = self.argument(term.arguments[0])
                referred.is_input = True
                return referred
            case tree.Call():
                return self.call(term)
            case tree.Custom():
                arguments = [self.argument(each) for each in term.arguments]
                return elements.Custom(self._directives[term.name], arguments)
            case tree.Anchor():
                anchor = self.element(term.term)
                anchor.is_anchor = True
                return anchor
            case tree.Group():
                return self.group(self.chain(term.present), self.chain(term.absent))
            case tree.Clauses():
                return self.clauses([self.chain(clause) for clause in term.clauses])

    def argument(self, term: tree.Term) -> Argument:
        argument = self.element(term)
        assert isinstance(argument, Argument)
        return argument

    def group(self, present: Chain, absent: Chain) -> elements.OptionalGroup:
        return elements.OptionalGroup(present, absent)

    def clauses(self, clauses: list[Chain]) -> Element:
        return elements.Clauses(clauses)

    def variable(self, name: str) -> Element:
        raise NotImplementedError

    def call(self, call: tree.Call) -> Element:
        raise NotImplementedError
