"""Builds the constraints on an op's parts from their entries."""

from __future__ import annotations

from typing import Any

from attrs import evolve

from irtext.core.declarations.constraints import (
    Arity,
    AttributeConstraint,
    RegionConstraint,
    TypeConstraint,
)
from irtext.core.declarations.dialect_values import DialectAttribute, DialectType
from irtext.core.values.attributes import UNIT, ArrayAttr, FloatAttr, IntegerAttr
from irtext.core.values.elements import DenseArrayAttr
from irtext.core.values.nodes import Attribute, Type
from irtext.core.values.spelling import Speller
from irtext.core.values.types import IntegerType, f32, f64, i1
from irtext.diagnostics import Error
from irtext.dialects.common.attributes import STRING_ATTR, SYMBOL_NAME, dense_array_of
from irtext.dialects.common.enums import Enumeration
from irtext.dialects.imported.files import Damage, Entry
from irtext.dialects.imported.predicates import BUILTIN_CLASSES, compile_test
from irtext.dialects.imported.references import find_declaration, make_enumeration, read_whole
from irtext.syntax.reading.values import ValueReader

_NUMBER_STARTS = ("-", *"0123456789", "true", "false", "#")
_STARTS = {
    **dict.fromkeys(["IntegerAttr", "FloatAttr", "BoolAttr"], _NUMBER_STARTS),
    **dict.fromkeys(["SymbolRefAttr", "FlatSymbolRefAttr"], ("@", "#")),
    "ArrayAttr": ("[", "#"),
    "DictionaryAttr": ("{", "#"),
    "AffineMapAttr": ("affine_map", "#"),
}
_INTEGER_ARRAYS = {f"DenseI{n}ArrayAttr": IntegerType(n) for n in (8, 16, 32, 64)}
_OTHER_ARRAYS: dict[str, Any] = {
    "DenseBoolArrayAttr": i1,
    "DenseF32ArrayAttr": f32,
    "DenseF64ArrayAttr": f64,
}
_ANY = AttributeConstraint("any attribute", lambda value: True)


def arity_of(entry: Entry) -> Arity:
    return Arity(entry.get("arity", "one"))


def region_constraint(entry: Entry, *, has_one_block: bool) -> RegionConstraint:
    most = entry.get("max_blocks", 1 if has_one_block else None)
    return RegionConstraint(entry.get("min_blocks", 0), most, arity_of(entry))


def type_constraint(entry: Entry, dialect: str) -> TypeConstraint:
    test = compile_test(entry.get("test"), dialect)
    kind = find_declaration(entry["short"]) if "short" in entry else None
    if not (isinstance(kind, type) and issubclass(kind, DialectType) and kind.has_syntax):
        kind = Type
    return TypeConstraint(
        entry.get("summary", "any type"),
        lambda found: isinstance(found, kind) and test(found) is not False,
        read_whole(entry["only"], ValueReader.type) if "only" in entry else None,
        arity_of(entry),
        kinds=(kind,),
        group_sizes=entry.get("group_sizes"),
    )


def attribute_constraint(entry: Entry, dialect: str) -> AttributeConstraint:
    test = compile_test(entry.get("test"), dialect)
    type_ = read_whole(entry["type"], ValueReader.type) if "type" in entry else None
    declaration = find_declaration(entry["short"]) if "short" in entry else None
    if "enum" in entry and isinstance(type_, IntegerType):
        base = make_enumeration(dialect, entry["enum"]["name"], entry["enum"]).stored_as(type_)
    elif isinstance(declaration, Enumeration) or (
        declaration and issubclass(declaration, DialectAttribute)
    ):
        base = declaration.constraint
    else:
        base = _builtin(entry.get("storage", ""), type_, is_native="native" in entry)
    default = _default(entry.get("default"), declaration, type_)
    is_lost = default is None and "default" in entry
    return evolve(
        base,
        description=entry.get("summary", base.description),
        allows=lambda value: base.allows(value) and test(value) is not False,
        default=default,
        arity=Arity.OPTIONAL if is_lost else arity_of(entry),
        is_native=entry.get("native", False),
    )


def _default(given: str | int | None, declaration: Any, type_: Type | None) -> Attribute | None:
    """A number is that of an enum's case."""
    if not isinstance(given, int):
        return None if given is None else read_whole(given, ValueReader.attribute)
    if declaration is None:
        return read_whole(f"{given} : {type_}", ValueReader.attribute)
    try:
        make = declaration.from_number if isinstance(declaration, Enumeration) else declaration
        return make(given)
    except TypeError:
        return None  # a bundled class, which has its own idea of the value
    except Error as error:
        raise Damage(error.diagnostics[0].message) from None


def _builtin(storage: str, type_: Type | None, *, is_native: bool) -> AttributeConstraint:
    """How `$name` is written follows from the class that C++ stores the attribute in."""
    if storage in ("SymbolName", "StringAttr"):
        return SYMBOL_NAME if storage == "SymbolName" else STRING_ATTR
    if storage == "UnitAttr":
        flags = (UNIT, IntegerAttr(0, i1)) if is_native else (UNIT,)
        return evolve(_ANY, allows=flags.__contains__, starts=("unit",), is_unit=True)
    if storage in _INTEGER_ARRAYS:
        return dense_array_of(_INTEGER_ARRAYS[storage])
    if storage in _OTHER_ARRAYS:
        return _array_of_literals(storage)
    if storage == "OptionalInteger" and isinstance(type_, IntegerType):
        return _optional_integer(type_)
    stored = BUILTIN_CLASSES.get(storage, _ANY.allows)
    base = evolve(_ANY, allows=stored, starts=_STARTS.get(storage, ("",)))
    if storage in ("ElementsAttr", "TypedAttr", "LocationAttr"):  # dialects have them too
        return _ANY
    if type_ is None or storage not in ("IntegerAttr", "FloatAttr", "BoolAttr"):
        return base
    return evolve(
        base,
        allows=lambda value: isinstance(value, IntegerAttr | FloatAttr) and value.type is type_,
        read=lambda reader: reader.optional_attribute(type_),
        spell=lambda value, _: value.literal,
    )


def _array_of_literals(storage: str) -> AttributeConstraint:
    element = _OTHER_ARRAYS[storage]

    def read(reader: ValueReader) -> Attribute | None:
        if not reader.at("["):
            return reader.optional_attribute() if reader.at("#") else None
        return DenseArrayAttr(element, reader.delimited("[]", lambda: read_item(reader)))

    def read_item(reader: ValueReader) -> int:
        if element is i1:
            return reader.attribute_of_kind(IntegerAttr, i1).value & 1
        return reader.attribute_of_kind(FloatAttr, element).bits

    return AttributeConstraint(
        storage, BUILTIN_CLASSES[storage], read, DenseArrayAttr.spell_parameters
    )


def _optional_integer(type_: IntegerType) -> AttributeConstraint:
    """A native property, which the generic form shows as `[]` or `[8]`."""

    def allows(value: Attribute) -> bool:
        items = value.items if isinstance(value, ArrayAttr) else (UNIT,)
        return len(items) < 2 and all(isinstance(n, IntegerAttr) and n.type is type_ for n in items)

    def read(reader: ValueReader) -> Attribute | None:
        if reader.accept_keyword("none"):
            return ArrayAttr([])
        return ArrayAttr([reader.attribute(type_)]) if reader.at(_NUMBER_STARTS) else None

    def spell(value: Any, speller: Speller) -> str:
        return value.items[0].literal if value.items else "none"

    return AttributeConstraint("an optional integer", allows, read, spell)
