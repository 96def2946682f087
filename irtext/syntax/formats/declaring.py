"""Declares a dialect's types and attributes: a class, its parameters, and a format."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, TypeVar, dataclass_transform

from attrs import NOTHING, field, fields, frozen

from irtext.core.declarations.constraints import AttributeConstraint, TypeConstraint
from irtext.core.declarations.dialect import Dialect
from irtext.core.declarations.dialect_values import DialectValue
from irtext.core.interfaces import Listed, index_interfaces
from irtext.core.values.nodes import Attribute, Type
from irtext.core.values.spelling import Speller
from irtext.core.values.types import NoneType
from irtext.diagnostics import Error
from irtext.syntax.formats.checks import check_value_format
from irtext.syntax.formats.parameters import as_kind, read_short
from irtext.syntax.formats.values import Parameter, ValueFormat
from irtext.syntax.reading.values import ValueReader

V = TypeVar("V", bound=DialectValue)

_SET_BY_DECLARE = ("dialect", "mnemonic", "sigil", "syntax", "constraint", "interfaces", "read")


def parameter(kind: Any, *, default: Any = NOTHING, name: str | None = None) -> Any:
    """A field of a declared type or attribute. With a `default`, None too, it may be left out.

    `kind` is `int`, `bool`, `str`, a class of types or attributes, an `Enumeration` (the field is
    then the case's name) or `[kind]` for a tuple. `name` is its name in the format and the text.
    """
    kind = as_kind(kind)
    convert = kind.convert
    if default is None:
        convert = lambda value: None if value is None else kind.convert(value)  # noqa: E731
    return field(default=default, converter=convert, metadata={Parameter: (name, kind)})


def parameters_of(cls: Any) -> list[Parameter]:
    """A field that is no `parameter` is for hand-written syntax, or is an attribute's `type`."""
    return [
        Parameter(found[0] or each.name, each.name, found[1], each.default)
        for each in fields(cls)
        if (found := each.metadata.get(Parameter))
    ]


@dataclass_transform(frozen_default=True, eq_default=False, field_specifiers=(parameter, field))
def declare(
    dialect: Dialect,
    mnemonic: str,
    *,
    format: str = "",
    alias: str | None = None,
    interfaces: Iterable[Listed] = (),
    description: str | None = None,
    typed: bool = False,
    kw_only: bool = False,
) -> Callable[[type[V]], type[V]]:
    """Make a `DialectType` or `DialectAttribute` subclass `!dialect.mnemonic` or `#...`.

    Its `validate` method holds its rules. `alias` is what the printer calls its aliases, and
    `description` what a message calls it. A `typed` attribute is followed by `: type`, which it
    keeps in a plain field `type`. With `kw_only`, fields with defaults may come first.
    """

    def decorate(plain: type[V]) -> type[V]:
        cls: Any = frozen(eq=False, repr=False, kw_only=kw_only)(plain)
        for each in fields(cls):
            _check_field_name(each.name)
        cls.dialect, cls.mnemonic, cls.assembly_format = dialect.name, mnemonic, format
        cls.interfaces = {**cls.interfaces, **index_interfaces(interfaces)}
        if alias:
            cls.alias_stem = alias
        name = f"{cls.sigil}{dialect.name}.{mnemonic}"
        cls.has_syntax = bool(format) or _is_hand_written(cls)
        cls.syntax = staticmethod(
            cache(lambda: ValueFormat(name, format, parameters_of(cls), dialect.directives))
        )
        if not dialect.is_bundled:
            check_declaration(dialect, cls)
        make_constraint = _type_constraint if issubclass(cls, Type) else _attribute_constraint
        cls.constraint = make_constraint(cls, description or name)
        dialect.readers[cls.sigil + mnemonic] = cls.read
        if typed:
            _give_type(dialect, cls)
        return cls  # type: ignore[no-any-return]

    return decorate


@dataclass_transform(frozen_default=True, eq_default=False, field_specifiers=(parameter, field))
def declare_base(plain: type[V]) -> type[V]:
    """For a class with the fields that several declared ones have in common."""
    return frozen(eq=False, repr=False)(plain)


def _check_field_name(name: str) -> None:
    if name in _SET_BY_DECLARE:
        hint = f'call the field otherwise, and give `parameter` name="{name}"'
        raise Error(f"a field cannot be called '{name}'", hint=hint)


def _is_hand_written(cls: Any) -> bool:
    return cls.read.__func__ is not vars(DialectValue)["read"].__func__


def check_declaration(dialect: Dialect, cls: Any) -> None:
    if cls.assembly_format or not _is_hand_written(cls):
        optional = {each.name: each.is_optional for each in parameters_of(cls)}
        name = f"{cls.sigil}{dialect.name}.{cls.mnemonic}"
        check_value_format(name, cls.assembly_format, dialect.directives, optional)


def _type_constraint(cls: Any, description: str) -> TypeConstraint:
    only = None if fields(cls) else cls()
    return TypeConstraint(description, lambda found: isinstance(found, cls), only, kinds=(cls,))


def _attribute_constraint(cls: Any, description: str) -> AttributeConstraint:
    def read(reader: ValueReader) -> Attribute | None:
        is_next = not reader.at((",", ")", "]", "}", ":", "%"))
        return read_short(reader, cls) if is_next else None

    starts = ("#", "<") if cls.assembly_format.lstrip("( \n").startswith("`<`") else ("",)
    return AttributeConstraint(
        description, lambda found: isinstance(found, cls), read, cls.spell_short, starts=starts
    )


def _give_type(dialect: Dialect, cls: Any) -> None:
    def read(reader: ValueReader, type_: Type | None) -> Any:
        if _is_hand_written(cls):
            return cls.read(reader, type_)
        given = cls.syntax().read(reader)
        if type_ is None and fields(cls).type.default is NOTHING:
            raise Error("expected ':' and a type after the attribute")
        return cls(**given) if type_ is None else cls(**given, type=type_)

    def spell(value: Any, speller: Speller) -> str:
        text = DialectValue.spell(value, speller)
        has_type = value.type is not None and not isinstance(value.type, NoneType)
        return f"{text} : {speller.text(value.type)}" if has_type else text

    cls.has_syntax = False  # the short form has no place for the type
    cls.spell = spell
    dialect.readers[cls.sigil + cls.mnemonic] = read
    dialect.typed_attributes.add(cls.sigil + cls.mnemonic)
