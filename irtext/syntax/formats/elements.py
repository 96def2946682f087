"""The pieces that every compiled format is made of. Each one both parses and prints.

For an op they fill in a `Draft` and print an `Operation`; for a type or attribute they fill in a
dictionary of parameters and print the value.
"""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from typing import Any

from irtext.compiling import mypyc_attr
from irtext.core.declarations.definition import Directive
from irtext.diagnostics import Error


class Spacing:
    """mlir-opt decides the spaces from the format alone, not from what is printed."""

    def __init__(self, *, branches_start_alike: bool = False) -> None:
        self.wants_space = True
        self.after_punctuation = False
        self.branches_start_alike = branches_start_alike
        """For types and attributes, a group that may be absent does not affect what follows."""


@mypyc_attr(allow_interpreted_subclasses=True)
class Element:
    space = ""
    is_anchor = False

    def lay_out(self, spacing: Spacing) -> None:
        self.space = " " if spacing.wants_space or not spacing.after_punctuation else ""
        spacing.wants_space, spacing.after_punctuation = True, False

    def parse(self, reader: Any, draft: Any) -> None:
        raise NotImplementedError

    def parse_if_next(self, reader: Any, draft: Any) -> bool:
        """For the first element of an optional group: parse it if it is there."""
        start = reader.pos
        self.parse(reader, draft)
        return bool(reader.pos != start)

    def is_present(self, subject: Any) -> bool:
        return False

    def print(self, printer: Any, subject: Any) -> str:
        raise NotImplementedError


@mypyc_attr(allow_interpreted_subclasses=True)
class Argument(Element):
    """An element that can also be handed to a custom directive."""

    is_input = False
    """The directive's parser is given it, and does not read it."""

    def value_in(self, subject: Any) -> Any:
        raise NotImplementedError

    def read_so_far(self, draft: Any) -> Any:
        raise NotImplementedError

    def store(self, draft: Any, value: Any) -> None:
        raise NotImplementedError


class Constant(Argument):
    is_input = True

    def __init__(self, text: str) -> None:
        self.text = text

    def value_in(self, subject: Any) -> str:
        return self.text

    def read_so_far(self, draft: Any) -> str:
        return self.text


class Whitespace(Element):
    def __init__(self, text: str) -> None:
        self.text = text

    def lay_out(self, spacing: Spacing) -> None:
        spacing.wants_space = False
        if self.text != "\\n":
            spacing.after_punctuation = not self.text

    def parse(self, reader: Any, draft: Any) -> None:
        pass

    def print(self, printer: Any, subject: Any) -> str:
        return getattr(printer, "newline", "\n") if self.text == "\\n" else self.text


class Literal(Element):
    def __init__(self, text: str) -> None:
        self.text = text
        self.is_word = text[0] == "_" or text[0].isalpha()

    def lay_out(self, spacing: Spacing) -> None:
        clinging = ">)}]," if spacing.after_punctuation else "<>(){}[],"
        clings = len(self.text) == 1 and self.text in clinging
        self.space = " " if spacing.wants_space and not clings else ""
        spacing.wants_space = self.text not in ("<", "(", "{", "[")
        spacing.after_punctuation = not self.is_word

    def parse(self, reader: Any, draft: Any) -> None:
        if self.is_word:
            reader.expect_keyword(self.text)
        else:
            reader.expect(self.text)

    def parse_if_next(self, reader: Any, draft: Any) -> bool:
        return bool(reader.accept_keyword(self.text) if self.is_word else reader.accept(self.text))

    def print(self, printer: Any, subject: Any) -> str:
        return self.space + self.text


class Custom(Element):
    def __init__(self, directive: Directive, arguments: Sequence[Argument]) -> None:
        self.directive = directive
        self.arguments = arguments
        self.inputs = [each for each in arguments if each.is_input]
        self.outputs = [each for each in arguments if not each.is_input]

    def read(self, reader: Any, draft: Any) -> Any:
        return self.directive.parse(reader, *[each.read_so_far(draft) for each in self.inputs])

    def parse(self, reader: Any, draft: Any) -> None:
        found = self.read(reader, draft)
        if found is None:
            return
        values = (found,) if len(self.outputs) == 1 else found
        for output, value in zip(self.outputs, values, strict=True):
            if value is not None:
                output.store(draft, value)

    def is_present(self, subject: Any) -> bool:
        return any(each.is_present(subject) for each in self.outputs)

    def print(self, printer: Any, subject: Any) -> str:
        values = [each.value_in(subject) for each in self.arguments]
        return self.space + self.directive.print(printer, *values)


class Chain(Element):
    """Elements one after another."""

    def __init__(self, elements: Sequence[Element]) -> None:
        self.elements = elements
        self._parsers = [each.parse for each in elements if not isinstance(each, Whitespace)]
        self._printers = [each.print for each in elements]
        self.first = next((each for each in elements if not isinstance(each, Whitespace)), None)

    def lay_out(self, spacing: Spacing) -> None:
        for element in self.elements:
            element.lay_out(spacing)

    def parse(self, reader: Any, draft: Any) -> None:
        for parse in self._parsers:
            parse(reader, draft)

    def parse_if_next(self, reader: Any, draft: Any) -> bool:
        if self.first is None or not self.first.parse_if_next(reader, draft):
            return False
        for parse in self._parsers[1:]:
            parse(reader, draft)
        return True

    def is_present(self, subject: Any) -> bool:
        return any(element.is_present(subject) for element in self.elements)

    def print(self, printer: Any, subject: Any) -> str:
        text = ""
        for print_element in self._printers:
            text += print_element(printer, subject)
        return text


class OptionalGroup(Element):
    """`(present)?` or `(present):(absent)?`."""

    def __init__(self, present: Chain, absent: Chain) -> None:
        self.present = present
        self.absent = absent
        self.anchor = next(each for each in (*present.elements, *absent.elements) if each.is_anchor)
        self.anchor_means_present = self.anchor in present.elements

    def lay_out(self, spacing: Spacing) -> None:
        self.present.lay_out(copy(spacing) if spacing.branches_start_alike else spacing)
        self.absent.lay_out(spacing)

    def parse(self, reader: Any, draft: Any) -> None:
        if not self.present.parse_if_next(reader, draft) and self.absent.elements:
            self.absent.parse(reader, draft)

    def is_present(self, subject: Any) -> bool:
        return self.anchor.is_present(subject) == self.anchor_means_present

    def print(self, printer: Any, subject: Any) -> str:
        is_present = self.anchor.is_present(subject) == self.anchor_means_present
        return (self.present if is_present else self.absent).print(printer, subject)


class Clauses(Element):
    """`oilist(...)`: optional clauses that each start with a keyword, in any order."""

    def __init__(self, clauses: Sequence[Chain]) -> None:
        self.clauses = clauses

    def lay_out(self, spacing: Spacing) -> None:
        for clause in self.clauses:
            clause.lay_out(spacing)

    def parse(self, reader: Any, draft: Any) -> None:
        seen: list[Chain] = []
        while found := next((c for c in self.clauses if c.parse_if_next(reader, draft)), None):
            if found in seen:
                raise Error("a clause can appear at most once")
            seen.append(found)

    def print(self, printer: Any, subject: Any) -> str:
        present = [each for each in self.clauses if each.is_present(subject)]
        return "".join([each.print(printer, subject) for each in present])
