"""Builds the class of a type or attribute from its entry."""

from __future__ import annotations

import copyreg
import re
from collections.abc import Callable, Mapping
from functools import cache
from keyword import iskeyword
from typing import Any

from attrs import NOTHING, evolve, field

from irtext.core.context.registry import current_context
from irtext.core.declarations.definition import Directive
from irtext.core.declarations.dialect import Dialect
from irtext.core.declarations.dialect_values import DialectAttribute, DialectType
from irtext.core.interfaces import OPEN_ENDED, UNDESCRIBED, Interface
from irtext.core.values.nodes import Attribute, Interning, Type
from irtext.core.values.types import IntegerType
from irtext.diagnostics import Error
from irtext.dialects.common.enums import Enumeration
from irtext.dialects.imported.files import ENUM, Damage, Entry, check_shape, out_of_place
from irtext.dialects.imported.predicates import BUILTIN_CLASSES, compile_test, snake_case
from irtext.dialects.imported.references import find_declaration, make_enumeration
from irtext.dialects.imported.verbatim import SHORT_STARTS, Verbatim
from irtext.syntax.formats import parameters as kinds
from irtext.syntax.formats.declaring import declare, parameter
from irtext.syntax.formats.ops import FormatDialect
from irtext.syntax.formats.parameters import ParameterKind

_is_name = re.compile(r"[A-Za-z][A-Za-z0-9_]*").fullmatch
"""attrs writes a class's methods as text, so nothing else may become the name of a field."""
_RESERVED = {"self", "format", "dialect", "mnemonic", "sigil", "syntax", "constraint", "origin"}


class Made(Interning):
    """The kind of every class that is made here. No module holds one, so pickle needs help."""

    reduce: Callable[[], tuple[Any, ...]]


copyreg.pickle(Made, lambda cls: cls.reduce())


def _new_class(key: str, members: dict[str, Any], *mixins: type) -> Any:
    base = DialectType if key[0] == "!" else DialectAttribute
    name = "".join(map(str.capitalize, re.findall("[A-Za-z0-9]+", key))) + base.__name__[7:]
    return Made(name, (*mixins, base), {"__module__": __name__, **members})


def _declare(dialect: Dialect, key: str, entry: Entry, plain: Any, **options: Any) -> Any:
    alias = entry.get("alias")
    listed = map(Interface, entry.get("interfaces", ()))
    return declare(
        dialect,
        key[1:],
        alias=alias if alias and re.fullmatch(r"[A-Za-z_][\w$-]*", alias, re.ASCII) else None,
        interfaces=[*(listed if entry else [UNDESCRIBED]), OPEN_ENDED],
        **options,
    )(plain)


def declare_verbatim(dialect: Dialect, key: str, entry: Entry) -> Any:
    members = {"text": field(), "mentions": field(default=())}
    if key[0] == "#":
        members["type"] = field(default=None)
        dialect.typed_attributes.add(key)
    cls = _declare(dialect, key, entry, _new_class(key, members, Verbatim))
    if key[0] == "#":
        cls.constraint = evolve(cls.constraint, starts=("#", *SHORT_STARTS))
    return cls


def declare_enum(dialect: Dialect, key: str, entry: Entry) -> Enumeration:
    return make_enumeration(
        dialect, key[1:], entry["enum"], brackets="<" in entry.get("format", "")
    )


def declare_value(
    dialect: Dialect, key: str, entry: Entry, format: str, directives: Mapping[str, Directive]
) -> Any:
    """Raises `Error` if the format cannot be used."""
    members: dict[str, Any] = {}
    rules = []
    for given in entry.get("parameters", ()):
        name = _field_name(given["name"], is_typed="typed" in entry)
        kind = _kind(given.get("kind"), dialect.name)
        members[name] = parameter(kind, default=_default(given, kind), name=given["name"])
        if "test" in given:
            rules.append((name, given, compile_test(given["test"], dialect.name)))
    has_defaults = any("default" in given for given in entry.get("parameters", ()))
    if "typed" in entry:
        members["type"] = field(default=None)

    def validate(value: Any) -> None:
        for name, given, test in rules:
            if test(getattr(value, name)) is False:
                raise Error(f"failed to verify '{given['name']}': {given.get('summary', '')}")

    # The directives of one definition need not be those of the next.
    scope = FormatDialect(dialect.name, directives=directives)
    scope.readers, scope.typed_attributes = dialect.readers, dialect.typed_attributes
    scope.is_bundled = False
    plain = _new_class(key, members | {"validate": validate})
    is_keyword_only = has_defaults and len(members) > 1
    return _declare(
        scope, key, entry, plain, format=format, typed="typed" in entry, kw_only=is_keyword_only
    )


def _field_name(given: str, *, is_typed: bool) -> str:
    name = snake_case(given).lstrip("_")
    if not _is_name(name):
        raise out_of_place(given)
    is_taken = iskeyword(name) or name in _RESERVED or hasattr(DialectAttribute, name)
    return f"{name}_" if is_taken or (is_typed and name == "type") else name


def _default(given: Entry, kind: ParameterKind) -> Any:
    default = given.get("default", NOTHING)
    try:
        return default if default is None or default is NOTHING else kind.convert(default)
    except (Error, TypeError, AttributeError):
        raise out_of_place(default) from None


def _hashable(value: Any) -> Any:
    return tuple(map(_hashable, value)) if isinstance(value, list) else value


def _unreadable(*_: Any) -> Any:
    raise Error("this parameter has no syntax but that of a directive")


def _kind(given: Any, dialect: str) -> ParameterKind:
    match given:
        case None:
            return ParameterKind("a value", _unreadable, _unreadable, _hashable)
        case ["bool"]:
            return kinds.BOOLEAN
        case ["string"]:
            return kinds.STRING
        case ["integer", 8 | 16 | 32 | 64 as width, bool(signed)]:
            return kinds.integer(width, signed=signed)
        case ["array", "i8" | "i16" | "i32" | "i64" as element]:
            return kinds.dense_array(IntegerType(int(element[1:])))
        case ["list", item]:
            return kinds.list_of(_kind(item, dialect))
        case ["enum", enum]:
            check_shape(enum, ENUM)
            return _case_of(make_enumeration(dialect, enum["name"], enum))
        case ["short", str(key)] if key.startswith(("!", "#")):
            return _named(key)
        case ["type" | "attribute" as noun, str() | None as name] if name in {
            None,
            *BUILTIN_CLASSES,
        }:
            return _builtin(Type if noun == "type" else Attribute, name)
    raise out_of_place(given)


def _case_of(enumeration: Enumeration) -> ParameterKind:
    """It is held as its text, and may also be given as its number."""
    kind = enumeration.parameter_kind
    return kind._replace(
        convert=lambda case: kind.convert(
            enumeration.from_number(case) if isinstance(case, int) else case
        )
    )


def _builtin(base: type[Type | Attribute], name: str | None) -> ParameterKind:
    kind = kinds.node_of(base)
    if name is None:
        return kind
    test = compile_test(["is", name], "")

    def convert(value: Any) -> Any:
        if test(kind.convert(value)) is False:
            raise Error(f"invalid kind of {base.__name__.lower()} specified: expected {name}")
        return value

    return kind._replace(description=name, convert=convert)


def _named(key: str) -> ParameterKind:
    """It is looked up when it is first needed, since a value may hold its own kind."""
    context = current_context()

    @cache
    def kind() -> ParameterKind:
        with context.in_force():
            found = find_declaration(key)
        if isinstance(found, Enumeration):
            rule: Any = found.constraint
            return ParameterKind(key, rule.read, rule.spell, _allowed_by(rule.allows, key))
        return kinds.as_kind(found or (Type if key[0] == "!" else Attribute))

    return ParameterKind(
        key,
        lambda reader: kind().read(reader),
        lambda value, speller: kind().spell(value, speller),
        lambda value: kind().convert(value),
    )


def _allowed_by(allows: Callable[[Any], object], key: str) -> Callable[[Any], Any]:
    def convert(value: Any) -> Any:
        if not allows(value):
            raise Error(f"invalid kind of attribute specified: expected {key}")
        return value

    return convert


def check_key(key: str) -> None:
    if not re.fullmatch(r"[!#][\w$.]*", key, re.ASCII):
        raise Damage(f"'{key}' names no type or attribute")
