"""Describes what ODS asks of an op's operands, results, attributes, regions and successors."""

from __future__ import annotations

import re

from irtext.dialects.imported.files import Entry, without_blanks
from irtext.ods import cpp, literals
from irtext.ods.predicates import read_predicate
from irtext.ods.records import Record, key_of, name_of_op_class

_BLOCK_COUNTS = {"": (1, 1), "OrMore": (1, None), "OrLess": (0, 1)}
"""Which of the bounds `llvm::hasNItems...` sets."""
_BUILTIN_TYPES = ("IntegerType", "IndexType", "FloatType", "ComplexType", "TupleType", "NoneType")


def type_constraint(record: Record, namespace: str) -> Entry:
    base = [*record.chain("baseType")][-1] if record.is_a("Variadic", "Optional") else record
    named = record.dump.find_class(base["cppType"] or base["cppClassName"] or "", namespace)
    summary = base.text("summary") or _summary_of(base)
    test = read_predicate(record["predicate"], namespace)
    if dialect := record.dump.dialect_deriving_from(base["cppType"] or base["cppClassName"] or ""):
        # C++ may read `i32` as the dialect's own type here, which must not pass for the builtin.
        summary += f", written in full as !{dialect}.NAME"
        test = ["all", test, ["not", ["any", *(["is", name] for name in _BUILTIN_TYPES)]]]
    return without_blanks(
        summary=summary,
        test=test,
        arity=_arity(record),
        group_sizes=record["segmentAttrName"],
        only=literals.built_type(base["builderCall"] or "", record.dump, namespace),
        short=key_of(named) if named and named.is_a("TypeDef") else None,
    )


def _summary_of(record: Record) -> str:
    return key_of(record) if record["mnemonic"] and record.is_a("AttrOrTypeDef") else record.name


def _arity(record: Record) -> str | None:
    if record.is_a("Variadic", "VariadicRegion", "VariadicSuccessor"):
        return "variadic"
    return "optional" if record.is_a("Optional") or record["isOptional"] else None


def region_constraint(record: Record) -> Entry:
    code = cpp.compact(record["predicate"]["predExpr"] or "") if record["predicate"] else ""
    least = most = None
    if found := re.fullmatch(r"hasNItems(|OrMore|OrLess)\(\$_self,([0-9]+)\)", code):
        least, most = (sets and sets * int(found[2]) for sets in _BLOCK_COUNTS[found[1]])
    return without_blanks(arity=_arity(record), min_blocks=least or None, max_blocks=most)


def successor_constraint(record: Record) -> Entry:
    return without_blanks(arity=_arity(record))


def enumeration(enum: Record) -> Entry:
    is_mask = enum.is_a("BitEnumBase", "BitEnumAttr")
    return without_blanks(
        name=enum["className"],
        cases=[[case["str"], case["value"]] for case in enum["enumerants"]],
        separator=enum["separator"] if is_mask else None,
        prints_groups=bool(enum["printBitEnumPrimaryGroups"]),
    )


def is_enum(record: Record) -> bool:
    return record.is_a("EnumInfo", "EnumAttrInfo")


def attribute_constraint(record: Record, op: Record) -> Entry:
    namespace = op.namespace
    base, dump = [*record.chain("baseAttr")][-1], record.dump
    storage = cpp.compact(record["storageType"] or "")
    named = dump.find_class(storage, namespace)
    named = named if named and named.is_a("AttrDef") else None
    value_type = record["valueType"] or base["valueType"]
    type_ = value_type and literals.built_type(value_type["builderCall"] or "", dump, namespace)
    entry = without_blanks(
        summary=record.text("summary") or _summary_of(base),
        test=read_predicate(record["predicate"], namespace),
        arity=_arity(record),
        storage="SymbolName" if base.name == "SymbolNameAttr" else cpp.builtin_class(storage),
        type=None if type_ == "none" else type_,
        short=key_of(named) if named else None,
        enum=enumeration(base) if is_enum(base) and type_ else None,
    )
    if entry.get("storage") == "Attribute" or named or "enum" in entry:
        entry.pop("storage", None)
    if code := next(filter(None, (each["defaultValue"] for each in record.chain("baseAttr"))), ""):
        if found := re.fullmatch(rf"({cpp.NAME})::getOperationName\(\)", code):
            code = f'"{name_of_op_class(found[1], op)}"'
        enum = base if is_enum(base) else named["enum"] if named else None
        entry |= _default(code, entry, enum, base["elementAttr"])
    return entry


def _default(code: str, entry: Entry, enum: Record | None, item: Record | None) -> Entry:
    """An attribute whose default cannot be read may simply be absent."""
    storage, type_ = entry.get("storage", ""), entry.get("type")
    if storage == "UnitAttr":  # its default is `false`, which is to be absent
        return {"arity": "optional"}
    value = literals.plain_value(code)
    if value is None and literals.is_empty(code):
        value = [] if "Array" in storage else None
    absent = {"arity": "optional"} | literals.unread(code)
    if enum:
        number = literals.case_number(code, enum)
        return absent if number is None else {"default": number}
    if storage == "DictionaryAttr" and value == []:
        return {"default": "{}"}
    if isinstance(value, list) and (found := re.fullmatch(r"Dense(\w+)ArrayAttr", storage)):
        element = found[1].lower().replace("bool", "i1")
        items = ", ".join(literals.spell_plain(each, element).split(" : ")[0] for each in value)
        return {"default": f"array<{element}: {items}>" if items else f"array<{element}>"}
    if isinstance(value, list) and storage == "ArrayAttr":
        builder = item["valueType"]["builderCall"] if item and item["valueType"] else None
        type_ = literals.built_type(builder, item.dump, "") if item and builder else None
    elif isinstance(value, list) or storage not in _PLAIN:
        value = None
    if value is None:
        return absent
    return {"default": literals.spell_plain(value, type_)}


_PLAIN = ("BoolAttr", "FloatAttr", "IntegerAttr", "StringAttr")


def property_constraint(record: Record) -> Entry:
    """A native property, as the attribute that the generic form shows for it."""
    chain = [*record.chain("baseProperty")]
    base, code = chain[-1], record["defaultValue"] or ""
    held = cpp.compact(record["interfaceType"] or "")
    entry: Entry = {"summary": record.text("summary") or held, "native": True}
    if base.is_a("_cls_UnitProp") or base.name == "UnitProp":
        return entry | {"storage": "UnitAttr", "default": "false"}
    is_bare = not (base["storeInCustomAttribute"] or base["mnemonic"] or "optional<" in held)
    if (enum := base["enum"]) and is_bare:
        entry |= {"enum": enumeration(enum), "type": f"i{enum['bitwidth']}"}
        return entry | (_default(code, entry, enum, None) if code else {})
    if found := re.fullmatch(r"optional<u?int(32|64)_t>", held):
        return entry | {"storage": "OptionalInteger", "type": f"i{found[1]}", "default": "[]"}
    if found := re.fullmatch(r"u?int([0-9]+)_t|bool", held):
        entry |= {"storage": "IntegerAttr", "type": f"i{found[1] or 1}"}
    elif held == "StringRef":
        entry |= {"storage": "StringAttr", "test": ["is", "StringAttr"]}
    else:
        return entry | {"storage": "Unknown", "arity": "optional"}
    return entry | (_default(code, entry, None, None) if code else {})
