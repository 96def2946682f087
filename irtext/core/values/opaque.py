"""Types and attributes that irtext has no definition of, kept as they were written."""

from __future__ import annotations

from typing import Any, TypeGuard

from attrs import frozen

from irtext.core.context.registry import find_dialect
from irtext.core.declarations.dialect_values import DialectValue, spell_qualified
from irtext.core.dialect_names import CORE_DIALECTS
from irtext.core.values.mentions import Mentions, spell_body
from irtext.core.values.nodes import Attribute, Interning, Node, Type
from irtext.core.values.spelling import Speller


class _StandingForDeclared(Interning):
    """Keeps a program working that was written before some dialect was declared."""

    def __call__(cls, *args: Any, **kwargs: Any) -> Any:
        opaque = super().__call__(*args, **kwargs)
        if opaque.dialect in CORE_DIALECTS or find_dialect(opaque.dialect) is None:
            return opaque
        from irtext.api import declared_or_opaque

        return declared_or_opaque(opaque)

    def __instancecheck__(cls, value: Any) -> bool:
        if isinstance(value, DialectValue):
            return value.dialect not in CORE_DIALECTS and isinstance(value, cls.__base__ or ())
        return super().__instancecheck__(value)

    def verbatim(cls, *args: Any) -> OpaqueType | OpaqueAttr:
        """The opaque value, whatever is declared."""
        return super().__call__(*args)  # type: ignore[no-any-return]


@frozen(eq=False, repr=False)
class OpaqueType(Type, metaclass=_StandingForDeclared):
    """`!dialect.body`. If that type is declared, this gives the declared type."""

    dialect: str
    body: str
    mentions: Mentions = ()

    @property
    def undeclared_dialect(self) -> str:
        return self.dialect

    def spell(self, speller: Speller) -> str:
        return _spell("!", self, speller)


@frozen(eq=False, repr=False)
class OpaqueAttr(Attribute, metaclass=_StandingForDeclared):
    """`#dialect.body`, or `#dialect.body : type`. If that is declared, this gives it."""

    dialect: str
    body: str
    type: Type | None = None
    mentions: Mentions = ()

    @property
    def undeclared_dialect(self) -> str:
        return self.dialect

    def spell(self, speller: Speller) -> str:
        text = _spell("#", self, speller)
        return text if self.type is None else f"{text} : {speller.text(self.type)}"


def _spell(sigil: str, value: OpaqueType | OpaqueAttr, speller: Speller) -> str:
    return spell_qualified(sigil, value.dialect, spell_body(value.body, value.mentions, speller))


def is_opaque(value: Node) -> TypeGuard[OpaqueType | OpaqueAttr]:
    """Unlike `isinstance`, this says no to every value that is declared."""
    return value.undeclared_dialect is not None
