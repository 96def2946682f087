"""The types and attributes of dialects: `!dialect.body` and `#dialect.body`."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, ClassVar, Self

from irtext.core.declarations.constraints import AttributeConstraint, TypeConstraint
from irtext.core.values.nodes import Attribute, Node, Type
from irtext.core.values.spelling import Speller, spell_qualified


class DialectValue(Node):
    """What `declare` makes of a class. Irregular syntax overrides `read` and `spell_parameters`."""

    __slots__ = ()

    is_of_a_dialect = True
    sigil: ClassVar[str]
    dialect: ClassVar[str]
    mnemonic: ClassVar[str]
    has_syntax: ClassVar[bool] = True
    """Whether anything can follow the mnemonic."""
    syntax: ClassVar[Callable[[], Any]]
    """Gives the compiled format."""

    @classmethod
    def read(cls, reader: Any) -> Self:
        """Read what follows the mnemonic."""
        return cls(**cls.syntax().read(reader))

    def spell_parameters(self, speller: Speller) -> str:
        """The text that follows the mnemonic."""
        return type(self).syntax().spell(self, speller)  # type: ignore[no-any-return]

    @property
    def body(self) -> str:
        """The text that follows the dialect's name."""
        return self.mnemonic + self.spell_parameters(Speller())

    def spell(self, speller: Speller) -> str:
        body = self.mnemonic + self.spell_parameters(speller)
        return spell_qualified(self.sigil, self.dialect, body)

    def compared_parts(self) -> tuple[Any, ...]:
        """Each loading of a dialect makes its own classes, so only their names count."""
        kind, *fields = super().compared_parts()
        return kind.__name__, self.sigil, self.dialect, self.mnemonic, *fields

    def spell_short(self, speller: Speller) -> str:
        """Where the context tells its kind: its alias, or else its parameters if it shows any."""
        text = speller.text(self)
        if not text.startswith(self.sigil):
            return text
        return self.spell_parameters(speller) or text


class DialectType(DialectValue, Type):
    """The base of a declared type. `constraint` allows it as an operand or result."""

    __slots__ = ()

    sigil = "!"
    constraint: ClassVar[TypeConstraint]


class DialectAttribute(DialectValue, Attribute):
    """The base of a declared attribute. `constraint` allows it as an op's own attribute."""

    __slots__ = ()

    sigil = "#"
    constraint: ClassVar[AttributeConstraint]
