"""Most of LLVM's attributes are only named fields. They refer to each other by mnemonic."""

from __future__ import annotations

import sys
from typing import Any, NamedTuple

from attrs import NOTHING

from irtext.core.declarations.constraints import AttributeConstraint
from irtext.core.declarations.dialect_values import DialectAttribute
from irtext.core.values.attributes import DistinctAttr, IntegerAttr, StringAttr, SymbolRefAttr
from irtext.core.values.nodes import Attribute
from irtext.core.values.types import i1
from irtext.dialects.llvm.base import dialect
from irtext.syntax.formats.declaring import declare, parameter
from irtext.syntax.formats.parameters import ParameterKind, node_of, read_short
from irtext.syntax.reading.values import ValueReader

STRUCT_FORMAT = "`<` struct(params) `>`"


class Maybe(NamedTuple):
    """A field that is left out when it has its default."""

    kind: Any
    default: Any = None


def record(
    module: str,
    mnemonic: str,
    /,
    *,
    aliased: bool = False,
    syntax: str = STRUCT_FORMAT,
    **fields: Any,
) -> None:
    """Declare `#llvm.mnemonic<name = value, ...>`, and add its class to `module`, for pickle."""
    name = f"{mnemonic.title().replace('_', '').replace('.', '')}Attr"
    namespace: dict[str, Any] = {"__module__": module, "__annotations__": dict.fromkeys(fields)}
    for field, given in fields.items():
        kind, default = given if isinstance(given, Maybe) else (given, NOTHING)
        namespace[field] = parameter(kind, default=default, name=field.removesuffix("_"))
    alias, format = mnemonic if aliased else None, syntax if fields else ""
    decorate = declare(dialect, mnemonic, format=format, alias=alias, kw_only=True)
    setattr(sys.modules[module], name, decorate(type(name, (DialectAttribute,), namespace)))


def is_one_of(value: object, *mnemonics: str) -> bool:
    return (
        isinstance(value, DialectAttribute)
        and value.dialect == "llvm"
        and value.mnemonic in mnemonics
    )


def attribute_that(description: str, test: Any) -> ParameterKind:
    """A parameter that is any attribute, written in full, that passes the test."""
    anything = node_of(Attribute)

    def convert(value: Any) -> Any:
        if not test(value):
            raise TypeError(f"expected {description}, not {value!r}")
        return value

    def read(reader: ValueReader) -> Attribute | None:
        start, found = reader.pos, reader.optional_attribute()
        if found is not None and not test(found):
            hint = f"expected {description}"
            raise reader.error("invalid kind of attribute specified", start, hint=hint)
        return found

    return ParameterKind(description, read, anything.spell, convert)


def one_of(description: str, *mnemonics: str) -> ParameterKind:
    return attribute_that(description, lambda value: is_one_of(value, *mnemonics))


def named(mnemonic: str) -> ParameterKind:
    """That attribute, which may go without its `#llvm.mnemonic`."""
    in_full = one_of(f"#llvm.{mnemonic}", mnemonic)

    def read(reader: ValueReader) -> Any:
        if not reader.at("<"):
            return in_full.read(reader) if reader.at("#") else None
        read_parameters: Any = dialect.find_reader(f"#{mnemonic}")
        return read_short(reader, read_parameters.__self__)

    return in_full._replace(read=read, spell=DialectAttribute.spell_short)


def named_attribute(mnemonic: str) -> AttributeConstraint:
    """The same for an op's own attribute."""
    description, read, spell, _ = named(mnemonic)
    return AttributeConstraint(
        description, lambda value: is_one_of(value, mnemonic), read, spell, starts=("#", "<")
    )


TEXT = node_of(StringAttr)
IDENTITY = node_of(DistinctAttr)
NUMBER = node_of(IntegerAttr)
TRUTH = attribute_that("true or false", lambda v: isinstance(v, IntegerAttr) and v.type is i1)
SYMBOL = attribute_that("a flat symbol", lambda v: isinstance(v, SymbolRefAttr) and not v.nested)
