"""Compiles the format of a declared type or attribute."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from attrs import NOTHING

from irtext.core.declarations.definition import Directive
from irtext.core.values.nodes import Node
from irtext.core.values.spelling import Speller
from irtext.syntax.formats import tree
from irtext.syntax.formats.compiler import Compiler
from irtext.syntax.formats.elements import Argument, Custom, Element, Spacing
from irtext.syntax.formats.parameters import ParameterKind
from irtext.syntax.reading.values import ValueReader

Fields = dict[str, Any]


class Parameter(NamedTuple):
    name: str
    """What the format and the text call it."""
    field: str
    kind: ParameterKind
    default: Any

    @property
    def is_optional(self) -> bool:
        return self.default is not NOTHING


class _Variable(Argument):
    def __init__(self, parameter: Parameter) -> None:
        self.parameter = parameter
        self.is_qualified = False

    def parse(self, reader: ValueReader, fields: Fields) -> None:
        if self.parameter.is_optional and not self.is_anchor:
            self.parse_if_next(reader, fields)
        else:
            self.parse_required(reader, fields)

    def parse_required(self, reader: ValueReader, fields: Fields) -> None:
        if not self.parse_if_next(reader, fields):
            name, _, kind, _ = self.parameter
            raise reader.error(
                f"failed to parse parameter '{name}', which must be {kind.description}"
            )

    def parse_if_next(self, reader: ValueReader, fields: Fields) -> bool:
        value = self.parameter.kind.read(reader)
        if value is not None:
            fields[self.parameter.field] = value
        return value is not None

    def is_present(self, value: Node) -> bool:
        return bool(self.value_in(value) != self.parameter.default)

    def print(self, speller: Speller, value: Node) -> str:
        if not self.is_present(value):
            return ""
        own = self.value_in(value)
        if self.is_qualified and isinstance(own, Node):
            return self.space + speller.text(own)
        if self.is_qualified and isinstance(own, tuple):
            return self.space + speller.joined(own)
        return self.space + self.parameter.kind.spell(own, speller)

    def value_in(self, value: Node) -> Any:
        return getattr(value, self.parameter.field)

    def read_so_far(self, fields: Fields) -> Any:
        default = self.parameter.default if self.parameter.is_optional else None
        return fields.get(self.parameter.field, default)

    def store(self, fields: Fields, value: Any) -> None:
        fields[self.parameter.field] = value


class _List(Element):
    """`params`: each parameter in turn, with commas between those that are there."""

    def __init__(self, members: Sequence[_Variable]) -> None:
        self.members = members

    def parse(self, reader: ValueReader, fields: Fields) -> None:
        may_follow = True
        for member in self.members:
            if not may_follow and not member.parameter.is_optional:
                reader.expect(",")
            if may_follow:
                member.parse(reader, fields)
                if member.parameter.field in fields:
                    may_follow = member is not self.members[-1] and reader.accept(",")

    def is_present(self, value: Node) -> bool:
        return any(member.is_present(value) for member in self.members)

    def print(self, speller: Speller, value: Node) -> str:
        texts = [each.print(speller, value) for each in self.members if each.is_present(value)]
        return self.space + ", ".join(texts) if texts else ""


class _Struct(Element):
    """`struct(...)`: `name = value` for each parameter, in any order."""

    def __init__(self, members: Sequence[Element]) -> None:
        self.members: dict[str, tuple[Parameter, Element]] = {}
        for member in members:
            variable = member.outputs[0] if isinstance(member, Custom) else member
            assert isinstance(variable, _Variable)
            variable.is_anchor = True  # once its name is read, a value must follow
            self.members[variable.parameter.name] = variable.parameter, member

    def parse(self, reader: ValueReader, fields: Fields) -> None:
        seen: set[str] = set()
        while reader.peek_keyword() or seen:
            start, name = reader.pos, reader.optional_keyword()
            if name is None:
                raise reader.error("expected a parameter name in struct")
            if name not in self.members or name in seen:
                message = f"duplicate or unknown struct parameter name: {name}"
                raise reader.error(message, start, hint=", ".join(self.members))
            seen.add(name)
            reader.expect("=")
            self.members[name][1].parse(reader, fields)
            if len(seen) == len(self.members) or not reader.accept(","):
                break
        for name, (parameter, _) in self.members.items():
            if name not in seen and not parameter.is_optional:
                raise reader.error(f"struct is missing required parameter: {name}")

    def parse_if_next(self, reader: ValueReader, fields: Fields) -> bool:
        return reader.peek_keyword() in self.members and super().parse_if_next(reader, fields)

    def is_present(self, value: Node) -> bool:
        return any(member.is_present(value) for _, member in self.members.values())

    def print(self, speller: Speller, value: Node) -> str:
        texts = [
            f"{name} = {member.print(speller, value)}"
            for name, (_, member) in self.members.items()
            if member.is_present(value)
        ]
        return self.space + ", ".join(texts) if texts else ""


class _ValueCompiler(Compiler):
    def __init__(
        self, parameters: Sequence[Parameter], directives: Mapping[str, Directive]
    ) -> None:
        super().__init__(directives)
        self._parameters = {each.name: each for each in parameters}

    def variable(self, name: str) -> _Variable:
        return _Variable(self._parameters[name])

    def call(self, call: tree.Call) -> Element:
        if call.name == "params":
            return _List([*map(self.variable, self._parameters)])
        members = [self.element(each) for each in call.arguments]
        if call.name == "struct":
            return _Struct(members[0].members if isinstance(members[0], _List) else members)
        assert isinstance(members[0], _Variable)
        members[0].is_qualified = True
        return members[0]


class ValueFormat:
    """Reads and spells what follows a declared value's mnemonic."""

    def __init__(
        self,
        owner: str,
        format: str,
        parameters: Sequence[Parameter],
        directives: Mapping[str, Directive],
    ) -> None:
        terms = tree.parse_format(tree.format_source(owner, format))
        self._required = [each for each in parameters if not each.is_optional]
        self._chain = _ValueCompiler(parameters, directives).chain(terms)
        self._chain.lay_out(Spacing(branches_start_alike=True))

    def read(self, reader: ValueReader) -> Fields:
        fields: Fields = {}
        self._chain.parse(reader, fields)
        for parameter in self._required:
            if parameter.field not in fields:
                raise reader.error(f"failed to parse parameter '{parameter.name}'")
        return fields

    def spell(self, value: Node, speller: Speller) -> str:
        return self._chain.print(speller, value)
