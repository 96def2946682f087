"""Constraints on an op's own attributes, each with the syntax that `$name` has in a format."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from irtext.core.declarations.constraints import AttributeConstraint, optional
from irtext.core.interfaces import Interface, may_implement
from irtext.core.values.affine import AffineMap
from irtext.core.values.attributes import (
    UNIT,
    ArrayAttr,
    DictionaryAttr,
    FloatAttr,
    IntegerAttr,
    StringAttr,
    SymbolRefAttr,
    TypeAttr,
)
from irtext.core.values.elements import DenseArrayAttr
from irtext.core.values.nodes import Attribute, Type
from irtext.core.values.spelling import Speller, bare_or_quoted, quoted
from irtext.core.values.types import IndexType, IntegerType, NoneType, f64, i1, i32, i64, index
from irtext.syntax.reading.values import ValueReader


def attribute_of(
    description: str, *kinds: type[Attribute], starts: tuple[str, ...] = ("",)
) -> AttributeConstraint:
    """Any attribute of these classes, in its ordinary syntax."""
    return AttributeConstraint(description, lambda value: isinstance(value, kinds), starts=starts)


def attribute_implementing(
    interface: Interface, description: str | None = None
) -> AttributeConstraint:
    """Any attribute that is not known to lack the interface."""
    return AttributeConstraint(
        description or f"{interface.name} instance", lambda value: may_implement(value, interface)
    )


def integer_of(
    type_: IntegerType | IndexType, condition: str = "", test: Callable[[int], bool] | None = None
) -> AttributeConstraint:
    """An integer of this type, written without it. `condition` describes `test`."""
    noun = "index" if type_ is index else f"{type_.width}-bit signless integer"
    return AttributeConstraint(
        f"{'bool' if type_ is i1 else noun} attribute {condition}".rstrip(),
        lambda value: (
            isinstance(value, IntegerAttr)
            and value.type is type_
            and (not test or test(value.value))
        ),
        lambda reader: reader.optional_attribute(type_),
        lambda value, _: value.literal,
    )


def array_of(description: str, item: AttributeConstraint) -> AttributeConstraint:
    """`[a, b]`, an ordinary array whose items all meet `item`."""
    return AttributeConstraint(
        description,
        lambda value: isinstance(value, ArrayAttr) and all(map(item.allows, value.items)),
        lambda reader: reader.optional_attribute(NoneType()),
        starts=("[", "#"),
    )


def dense_array_of(type_: IntegerType) -> AttributeConstraint:
    """`array<i64: 1, 2>`, which a custom form writes as `[1, 2]`."""

    def read(reader: ValueReader) -> Attribute | None:
        if not reader.at("["):
            return reader.optional_attribute() if reader.at("#") else None
        return DenseArrayAttr(type_, reader.delimited("[]", lambda: read_item(reader)))

    def read_item(reader: ValueReader) -> int:
        if type_ is i64:
            return reader.integer()
        start, is_negative = reader.pos, reader.at("-")
        value = reader.attribute_of_kind(IntegerAttr, type_).value
        if value < 0 and not is_negative:  # it fits the bits, but not as a signed number
            raise reader.error("integer value too large", start)
        return value

    return AttributeConstraint(
        f"{type_} dense array attribute",
        lambda value: isinstance(value, DenseArrayAttr) and value.element_type is type_,
        read,
        DenseArrayAttr.spell_parameters,
    )


def dialect_attribute(
    description: str,
    allows: Callable[[Attribute], object],
    read: Callable[[ValueReader], Attribute],
    spell: Callable[[Any, Speller], str],
) -> AttributeConstraint:
    """A dialect's attribute, which a custom form writes as `<...>`, without `#dialect.name`."""

    def read_either_way(reader: ValueReader) -> Attribute | None:
        if reader.at("#"):
            return reader.attribute()
        return read(reader) if reader.at("<") else None

    return AttributeConstraint(description, allows, read_either_way, spell)


def type_attribute(description: str, kind: type[Type] = Type) -> AttributeConstraint:
    return AttributeConstraint(
        description, lambda value: isinstance(value, TypeAttr) and isinstance(value.value, kind)
    )


def _read_symbol_name(reader: ValueReader) -> Attribute | None:
    name = reader.optional_symbol_name()
    return None if name is None else StringAttr(name)


ANY_ATTRIBUTE = AttributeConstraint("any attribute", lambda value: True)
FLAG = optional(AttributeConstraint("unit attribute", lambda value: value is UNIT, is_unit=True))
"""Present or absent. In a format: (`keyword` $name^)?"""

BOOL_ATTR = integer_of(i1)
I64_ATTR = integer_of(i64)
F64_ATTR = AttributeConstraint(
    "64-bit float attribute",
    lambda value: isinstance(value, FloatAttr) and value.type is f64,
    lambda reader: reader.optional_attribute(f64),
    lambda value, _: value.literal,
)
INDEX_ATTR = integer_of(index)
STRING_ATTR = AttributeConstraint(
    "string attribute",
    lambda value: isinstance(value, StringAttr),
    lambda reader: reader.optional_attribute(NoneType()) if reader.at(('"', "#")) else None,
    lambda value, _: quoted(value.value),
)
SYMBOL_NAME = AttributeConstraint(
    "string attribute",
    STRING_ATTR.allows,
    _read_symbol_name,
    lambda value, _: f"@{bare_or_quoted(value.value)}",
)
SYMBOL_REFERENCE = attribute_of("symbol reference attribute", SymbolRefAttr, starts=("@", "#"))
FLAT_SYMBOL_REFERENCE = AttributeConstraint(
    "flat symbol reference attribute",
    lambda value: isinstance(value, SymbolRefAttr) and not value.nested,
    starts=("@", "#"),
)
AFFINE_MAP_ATTR = attribute_of("AffineMap attribute", AffineMap)
ARRAY_ATTR = attribute_of("array attribute", ArrayAttr, starts=("[", "#"))
I64_ARRAY_ATTR = array_of("64-bit integer array attribute", I64_ATTR)
AFFINE_MAP_ARRAY_ATTR = array_of("AffineMap array attribute", AFFINE_MAP_ATTR)
DICTIONARY_ARRAY_ATTR = array_of(
    "Array of dictionary attributes", attribute_of("dictionary", DictionaryAttr)
)
DENSE_I32_ARRAY = dense_array_of(i32)
DENSE_I64_ARRAY = dense_array_of(i64)
