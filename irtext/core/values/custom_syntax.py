"""What an op holds in place of a declaration when irtext cannot read its custom syntax."""

from __future__ import annotations

import re
from enum import Enum, auto

from attrs import frozen

from irtext.core.values.nodes import Attribute, Node, Type
from irtext.core.values.spelling import Speller


@frozen(eq=False, repr=False)
class UnknownType(Type):
    """The type of a value that an unknown op defines, until a known op spells it."""

    def spell(self, speller: Speller) -> str:
        return "<<UNKNOWN TYPE>>"


UNKNOWN_TYPE = UnknownType()


class Role(Enum):
    """What a placeholder stands for."""

    __hash__ = object.__hash__  # Enum's own is a Python function

    OPERAND = auto()
    SUCCESSOR = auto()
    REGION = auto()
    ARGUMENT = auto()
    """An argument of a region's entry block, written as `name`."""
    SHARED_ARGUMENT = auto()
    """One that has no text, since it goes by the `name` of an earlier region's."""
    ARGUMENT_TYPE = auto()
    ARGUMENT_LOCATION = auto()
    SYMBOL = auto()
    """The attribute `sym_name`."""
    VISIBILITY = auto()
    """The attribute `sym_visibility`."""
    ALIAS = auto()
    """The alias `name` of `value`. Written in full, the value might not fit the op's syntax."""
    LABEL = auto()
    """A `%name` that no value has, as in the declaration of a function."""
    LOCATION = auto()
    """The location `value` of a label, a port or the like."""


@frozen(eq=False, repr=False)
class Placeholder(Node):
    """The place of one of the op's parts in its text."""

    role: Role
    index: int = 0
    region: int = 0
    name: str = ""
    value: Node | None = None

    def spell(self, speller: Speller) -> str:
        return self.name or f"<<{self.role.name}>>"


@frozen(eq=False, repr=False)
class CustomSyntax(Attribute):
    """The text after the op's name: plain text, types, attributes and placeholders.

    A line break in it is followed by the indentation beyond the op's own.
    """

    pieces: tuple[str | Node, ...]
    omits_dialect: bool = False
    """Whether the name was written without its dialect, as `return` is in a function."""

    def count_levels(self) -> int:
        return max([0, *[it.levels_within for it in self.pieces if not isinstance(it, str)]])

    @property
    def values(self) -> list[Node]:
        """The types and attributes that the text spells, symbol references among them."""
        held = (each.value if isinstance(each, Placeholder) else each for each in self.pieces)
        return [each for each in held if isinstance(each, Node)]

    def placeholders(self, *roles: Role) -> list[Placeholder]:
        return [it for it in self.pieces if isinstance(it, Placeholder) and it.role in roles]

    def argument_names(self, region: int) -> list[str]:
        """Those that the text gives to the arguments of this region, ahead of it."""
        named = self.placeholders(Role.ARGUMENT, Role.SHARED_ARGUMENT)
        names = {each.index: each.name for each in named if each.region == region}
        return [names[index] for index in sorted(names)]

    def compared_parts(self) -> tuple[object, ...]:
        """What is left without the layout, the locations and the names of values and aliases."""
        left: list[object] = [CustomSyntax]
        for piece in self.pieces:
            if isinstance(piece, str):
                left += re.findall(r"[\w$.]++|\S", piece)
            elif not isinstance(piece, Placeholder):
                left.append(piece)
            elif piece.role is Role.ALIAS:
                left.append(piece.value)
            elif piece.role not in (Role.LOCATION, Role.ARGUMENT_LOCATION):
                left.append((piece.role, piece.index, piece.region))
        return tuple(left)

    def spell(self, speller: Speller) -> str:
        return "".join(it if isinstance(it, str) else speller.text(it) for it in self.pieces)
