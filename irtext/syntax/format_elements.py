"""The pieces of an assembly format. Each one both parses and prints."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeVar

from attrs import frozen

from irtext.ir.attributes import UNIT
from irtext.ir.constraints import Arity, AttributeConstraint
from irtext.ir.definition import OpDefinition
from irtext.ir.nodes import Type
from irtext.ir.operations import Operation, Region, Value
from irtext.ir.types import FunctionType

if TYPE_CHECKING:
    from irtext.syntax.draft import Draft
    from irtext.syntax.printer import Printer
    from irtext.syntax.reader import Reader

T = TypeVar("T")

_results = re.compile(r"%[^\s:,]++(?::[0-9]++)?(?:, %[^\s:,]++(?::[0-9]++)?)* = ").match


@frozen
class Directive:
    """What `custom<Name>($a, type($b))` runs. Both functions also get the names, "a" and "b"."""

    parse: Callable[..., None]
    """Called as `parse(reader, draft, *names)`."""
    print: Callable[..., str]
    """Called as `print(printer, op, *names)`."""


class Spacing:
    """mlir-opt decides the spaces from the format alone, not from what is printed."""

    def __init__(self) -> None:
        self.wants_space = True
        self.after_punctuation = False


class Element:
    space = ""
    is_anchor = False

    def lay_out(self, spacing: Spacing) -> None:
        self.space = " " if spacing.wants_space or not spacing.after_punctuation else ""
        spacing.wants_space, spacing.after_punctuation = True, False

    def parse(self, reader: Reader, draft: Draft) -> None:
        raise NotImplementedError

    def parse_if_next(self, reader: Reader, draft: Draft) -> bool:
        """For the first element of an optional group: parse it if it is there."""
        start = reader.pos
        self.parse(reader, draft)
        return reader.pos != start

    def is_present(self, op: Operation) -> bool:
        return False

    def print(self, printer: Printer, op: Operation) -> str:
        raise NotImplementedError


class Whitespace(Element):
    def __init__(self, text: str) -> None:
        self.text = text

    def lay_out(self, spacing: Spacing) -> None:
        spacing.wants_space = False
        if self.text != "\\n":
            spacing.after_punctuation = not self.text

    def parse(self, reader: Reader, draft: Draft) -> None:
        pass

    def print(self, printer: Printer, op: Operation) -> str:
        return printer.newline if self.text == "\\n" else self.text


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

    def parse(self, reader: Reader, draft: Draft) -> None:
        if self.is_word:
            reader.expect_keyword(self.text)
        else:
            reader.expect(self.text)

    def parse_if_next(self, reader: Reader, draft: Draft) -> bool:
        return reader.accept_keyword(self.text) if self.is_word else reader.accept(self.text)

    def print(self, printer: Printer, op: Operation) -> str:
        return self.space + self.text


class ValueGroup:
    """Some of an op's operands or results: one declared name, or all of them."""

    def __init__(self, definition: OpDefinition, names: Sequence[str]) -> None:
        declared = {**definition.operands, **definition.results}
        self.names = names
        self.kinds = declared[names[0]].kinds if len(names) == 1 else (Type,)
        self.only = declared[names[0]].only if len(names) == 1 else None
        self.arities = [declared[name].arity for name in names]
        self.arity = self.arities[0] if len(names) == 1 else Arity.VARIADIC

    def of(self, op: Operation) -> list[Value]:
        if len(self.names) == 1:
            return op.values(self.names[0])
        return [value for name in self.names for value in op.values(name)]

    def share_out(
        self, reader: Reader, draft: Draft, items: Sequence[T], into: dict[str, Sequence[T]]
    ) -> None:
        """File the uses or types that were read for the whole group under its names."""
        if self.arity is not Arity.ONE and len(self.names) == 1:
            into[self.names[0]] = items
            return
        spare = len(items) - self.arities.count(Arity.ONE)
        if spare < 0 or (spare and all(arity is Arity.ONE for arity in self.arities)):
            expected = len(items) - spare
            raise reader.error(f"{len(items)} present, but expected {expected}", draft.offset)
        start = 0
        for name, arity in zip(self.names, self.arities, strict=True):
            size, spare = (1, spare) if arity is Arity.ONE else (spare, 0)
            into[name] = items[start : start + size]
            start += size


def _at_results_of_next_op(reader: Reader) -> bool:
    """mlir-opt takes them for an operand, and so cannot read back a bare `vector.print`."""
    text, start = reader.text, reader.pos
    return bool(_results(text, start)) and "\n" in text[reader.previous_end() : start]


class Operands(Element):
    def __init__(self, group: ValueGroup) -> None:
        self.group = group

    def parse(self, reader: Reader, draft: Draft) -> None:
        group = self.group
        if group.arity is Arity.ONE:
            draft.operands[group.names[0]] = (reader.use(),)
        elif group.arity is Arity.OPTIONAL:
            use = reader.optional_use()
            draft.operands[group.names[0]] = (use,) if use else ()
        elif len(group.names) == 1:
            draft.operands[group.names[0]] = reader.uses()
        else:
            group.share_out(reader, draft, reader.uses(), draft.operands)

    def parse_if_next(self, reader: Reader, draft: Draft) -> bool:
        is_next = reader.text.startswith("%", reader.pos)
        if is_next and self.group.arity is Arity.OPTIONAL and _at_results_of_next_op(reader):
            return False
        if is_next:
            self.parse(reader, draft)
        return is_next

    def is_present(self, op: Operation) -> bool:
        return bool(self.group.of(op))

    def print(self, printer: Printer, op: Operation) -> str:
        return self.space + printer.values(self.group.of(op))


class Types(Element):
    def __init__(self, group: ValueGroup) -> None:
        self.group = group

    def parse(self, reader: Reader, draft: Draft) -> None:
        group = self.group
        types: list[Type]
        if group.arity is Arity.ONE:
            draft.types[group.names[0]] = (reader.type_of_kind(*group.kinds),)
            return
        if group.arity is Arity.OPTIONAL:
            found = reader.optional_type()
            types = [found] if found else []
        else:
            types = reader.types()
        group.share_out(reader, draft, types, draft.types)

    def parse_if_next(self, reader: Reader, draft: Draft) -> bool:
        start = reader.pos
        if reader.optional_type() is None:
            return False
        reader.pos = start
        return super().parse_if_next(reader, draft)

    def is_present(self, op: Operation) -> bool:
        return bool(self.group.of(op))

    def print(self, printer: Printer, op: Operation) -> str:
        return self.space + printer.types_of(self.group.of(op))


class FunctionalType(Element):
    def __init__(self, inputs: ValueGroup, results: ValueGroup) -> None:
        self.inputs = inputs
        self.results = results

    def parse(self, reader: Reader, draft: Draft) -> None:
        signature = reader.type_of_kind(FunctionType)
        self.inputs.share_out(reader, draft, signature.inputs, draft.types)
        self.results.share_out(reader, draft, signature.results, draft.types)

    def print(self, printer: Printer, op: Operation) -> str:
        inputs = [value.type for value in self.inputs.of(op)]
        return self.space + printer.signature(inputs, [value.type for value in self.results.of(op)])


class AttributeVariable(Element):
    def __init__(self, name: str, constraint: AttributeConstraint) -> None:
        self.name = name
        self.constraint = constraint
        self.is_qualified = False
        self.is_flag = False
        """A unit attribute that anchors a group says no more than the group's other elements."""

    def lay_out(self, spacing: Spacing) -> None:
        if not self.is_flag:
            super().lay_out(spacing)

    def parse(self, reader: Reader, draft: Draft) -> None:
        if self.parse_if_next(reader, draft):
            return
        if self.constraint.arity is not Arity.OPTIONAL or self.is_anchor:
            hint = f"'{self.name}' is {self.constraint.description}"
            raise reader.missing("expected attribute value", hint=hint)

    def parse_if_next(self, reader: Reader, draft: Draft) -> bool:
        read = self.constraint.read
        value = UNIT if self.is_flag else read(reader) if read else reader.optional_attribute()
        if value is not None:
            draft.attributes[self.name] = value
        return value is not None

    def is_present(self, op: Operation) -> bool:
        default = self.constraint.default
        return op.attributes.get(self.name, default) is not default

    def print(self, printer: Printer, op: Operation) -> str:
        value = op.attributes.get(self.name, self.constraint.default)
        if value is None or self.is_flag:
            return ""
        spell = None if self.is_qualified else self.constraint.spell
        return self.space + (spell(value, printer) if spell else printer.text(value))


class AttributeDictionary(Element):
    def __init__(self, definition: OpDefinition, spelled: set[str], *, keyword: bool) -> None:
        self.spelled = spelled
        """The attributes that other elements of the format print."""
        self.keyword = keyword
        self.defaults = {name: each.default for name, each in definition.attributes.items()}

    def lay_out(self, spacing: Spacing) -> None:
        spacing.after_punctuation = False

    def parse(self, reader: Reader, draft: Draft) -> None:
        if self.keyword or reader.text.startswith("{", reader.pos):
            reader.merge_dictionary(draft, keyword=self.keyword)

    def print(self, printer: Printer, op: Operation) -> str:
        if self.spelled.issuperset(op.attributes):
            return ""
        entries = [
            (name, value)
            for name, value in op.attributes.items()
            if name not in self.spelled and value is not self.defaults.get(name)
        ]
        return printer.entries(entries, " attributes " if self.keyword else " ")


class Regions(Element):
    def __init__(self, definition: OpDefinition, name: str) -> None:
        self.definition = definition
        self.name = name
        self.is_variadic = definition.regions[name].arity is Arity.VARIADIC

    def _of(self, op: Operation) -> Sequence[Region]:
        return op.regions[self.definition.region_groups.span(self.name, len(op.regions), {})]

    def parse(self, reader: Reader, draft: Draft) -> None:
        if not self.is_variadic:
            draft.regions[self.name] = [reader.region()]
        elif reader.at("{"):
            draft.regions[self.name] = reader.separated(reader.region)

    def parse_if_next(self, reader: Reader, draft: Draft) -> bool:
        return reader.at("{") and super().parse_if_next(reader, draft)

    def is_present(self, op: Operation) -> bool:
        return any(region.blocks for region in self._of(op))

    def print(self, printer: Printer, op: Operation) -> str:
        texts = [
            printer.region(region, terminators=not self._has_implied_end(region))
            for region in self._of(op)
        ]
        return self.space + ", ".join(texts)

    def _has_implied_end(self, region: Region) -> bool:
        if not self.definition.implicit_terminator or not region.blocks:
            return False
        return not region.blocks[0].operations[-1].operands


class Successors(Element):
    def __init__(self, definition: OpDefinition, name: str) -> None:
        self.is_variadic = definition.successors[name] is Arity.VARIADIC
        position = list(definition.successors).index(name)
        self.span = slice(position, None if self.is_variadic else position + 1)

    def parse(self, reader: Reader, draft: Draft) -> None:
        if not self.is_variadic:
            draft.successors.append(reader.successor())
        elif reader.at("^"):
            draft.successors += reader.separated(reader.successor)

    def is_present(self, op: Operation) -> bool:
        return bool(op.successors[self.span])

    def print(self, printer: Printer, op: Operation) -> str:
        return self.space + ", ".join(map(printer.successor, op.successors[self.span]))


class Custom(Element):
    def __init__(self, directive: Directive, names: Sequence[str], parts: list[Element]) -> None:
        self.directive = directive
        self.names = names
        self.parts = parts

    def parse(self, reader: Reader, draft: Draft) -> None:
        self.directive.parse(reader, draft, *self.names)

    def is_present(self, op: Operation) -> bool:
        return any(part.is_present(op) for part in self.parts)

    def print(self, printer: Printer, op: Operation) -> str:
        return self.space + self.directive.print(printer, op, *self.names)


class Chain(Element):
    """Elements one after another."""

    def __init__(self, elements: Sequence[Element]) -> None:
        self.elements = elements
        self._parsers = [each.parse for each in elements if not isinstance(each, Whitespace)]
        self._printers = [each.print for each in elements]
        self._first = next((each for each in elements if not isinstance(each, Whitespace)), None)

    def lay_out(self, spacing: Spacing) -> None:
        for element in self.elements:
            element.lay_out(spacing)

    def parse(self, reader: Reader, draft: Draft) -> None:
        for parse in self._parsers:
            parse(reader, draft)

    def parse_if_next(self, reader: Reader, draft: Draft) -> bool:
        if self._first is None or not self._first.parse_if_next(reader, draft):
            return False
        for parse in self._parsers[1:]:
            parse(reader, draft)
        return True

    def is_present(self, op: Operation) -> bool:
        return any(element.is_present(op) for element in self.elements)

    def print(self, printer: Printer, op: Operation) -> str:
        text = ""
        for print_element in self._printers:
            text += print_element(printer, op)
        return text


class OptionalGroup(Element):
    """`(present)?` or `(present):(absent)?`."""

    def __init__(self, present: Chain, absent: Chain, anchor: Element) -> None:
        self.present = present
        self.absent = absent
        self.anchor = anchor
        self.anchor_means_present = anchor in present.elements

    def lay_out(self, spacing: Spacing) -> None:
        self.present.lay_out(spacing)
        self.absent.lay_out(spacing)

    def parse(self, reader: Reader, draft: Draft) -> None:
        if not self.present.parse_if_next(reader, draft) and self.absent.elements:
            self.absent.parse(reader, draft)

    def is_present(self, op: Operation) -> bool:
        return self.anchor.is_present(op) == self.anchor_means_present

    def print(self, printer: Printer, op: Operation) -> str:
        is_present = self.anchor.is_present(op) == self.anchor_means_present
        return (self.present if is_present else self.absent).print(printer, op)


class Clauses(Element):
    """`oilist(...)`: optional clauses that each start with a keyword, in any order."""

    def __init__(self, clauses: Sequence[Chain]) -> None:
        self.clauses = clauses

    def lay_out(self, spacing: Spacing) -> None:
        for clause in self.clauses:
            clause.lay_out(spacing)

    def parse(self, reader: Reader, draft: Draft) -> None:
        seen: list[Chain] = []
        while found := next((c for c in self.clauses if c.parse_if_next(reader, draft)), None):
            if found in seen:
                raise reader.error("a clause can appear at most once", draft.offset)
            seen.append(found)

    def print(self, printer: Printer, op: Operation) -> str:
        return "".join([each.print(printer, op) for each in self.clauses if each.is_present(op)])
