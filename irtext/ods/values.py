"""Describes a dialect's types and attributes."""

from __future__ import annotations

import re
from typing import Any

from irtext.core.interfaces import VALUE_SEMANTICS
from irtext.dialects.imported.files import Entry, without_blanks
from irtext.dialects.imported.predicates import BUILTIN_CLASSES
from irtext.ods import cpp, literals
from irtext.ods.constraints import enumeration, is_enum
from irtext.ods.predicates import read_predicate
from irtext.ods.records import Dump, Record, key_of
from irtext.ods.traits import flat_traits, interface_names, trait_names

_PLAIN_KINDS: dict[str, list[Any]] = {
    "bool": ["bool"],
    "int": ["integer", 32, True],
    "unsigned": ["integer", 32, False],
    "unsignedint": ["integer", 32, False],
    "size_t": ["integer", 64, False],
    "StringRef": ["string"],
    "string": ["string"],
}
_ENUM_FORMATS = ("`<`$value`>`", "$value")
_constant_alias = re.compile(
    r'getAlias\([^)]*\)const\{os<<"(\w+)";return[\w:]*AliasResult::\w+Alias;\}'
).search


def describe_value(record: Record) -> Entry:
    namespace = record.dialect.namespace
    format = record.text("assemblyFormat")
    parameters = [
        (given, name)
        for given, name in record["parameters"]
        if not _is_own_type(given) or re.search(rf"\${name}\b", format)
    ]
    traits = flat_traits(record)
    alias = _constant_alias(cpp.compact(record.cpp_code))
    is_plain_enum = (
        record["enum"] and record.is_a("EnumAttr") and format.replace(" ", "") in _ENUM_FORMATS
    )
    return without_blanks(
        summary=record.text("summary"),
        enum=enumeration(record["enum"]) if is_plain_enum else None,
        parameters=[]
        if is_plain_enum
        else [_parameter(*each, record, namespace) for each in parameters],
        format=format,
        typed=len(parameters) < len(record["parameters"]),
        interfaces=[*interface_names(traits), *({VALUE_SEMANTICS.name} & {*trait_names(traits)})],
        alias=record["mnemonic"] if record["genMnemonicAlias"] else alias and alias[1],
        cpp_parser=bool(record["hasCustomAssemblyFormat"] or record["parser"]) and not format,
        cpp_verifier=bool(record["genVerifyDecl"]),
    )


def _is_own_type(given: Record | str) -> bool:
    return isinstance(given, Record) and given.is_a("AttributeSelfTypeParameter")


def _parameter(given: Record | str, name: str, owner: Record, namespace: str) -> Entry:
    if isinstance(given, str):
        return without_blanks(name=name, kind=_kind(given, owner.dump, namespace))
    cpp_type = given["cppType"] or given["storageType"] or given["cppClassName"] or ""
    kind = _kind(cpp_type, owner.dump, namespace)
    is_standard = given.is_a("StringRefParameter", "EnumParameter")
    if (given["parser"] or given["printer"]) and not is_standard:
        kind = None
    test = read_predicate(given["predicate"], namespace) if given.is_a("Constraint") else None
    entry = without_blanks(name=name, kind=kind, test=test, summary=test and given.text("summary"))
    if code := given["defaultValue"]:
        entry["default"] = _default(code, kind, cpp_type, owner.dump, namespace)
        if entry["default"] is None:
            entry |= literals.unread(code)
    return entry


def _kind(cpp_type: str, dump: Dump, namespace: str) -> list[Any] | None:
    name = cpp.compact(cpp_type)
    if found := re.fullmatch(r"optional<(.*)>", name):
        return _kind(found[1], dump, namespace)
    if found := re.fullmatch(r"(?:ArrayRef|SmallVector)<(.*)>", name):
        item = _kind(found[1], dump, namespace)
        return item and ["list", item]
    if found := re.fullmatch(r"(u?)int(8|16|32|64)_t", name):
        return ["integer", int(found[2]), not found[1]]
    if name in _PLAIN_KINDS:
        return _PLAIN_KINDS[name]
    named, builtin = dump.find_class(name, namespace), cpp.builtin_class(name) or ""
    if named and is_enum(named):
        return ["enum", enumeration(named)]
    if named and named.is_a("AttrOrTypeDef"):
        return ["short", key_of(named)]
    if found := re.fullmatch(r"Dense(I[0-9]+)ArrayAttr", builtin):
        return ["array", found[1].lower()]
    if named and named.is_a("Interface"):
        return ["type" if named.is_a("TypeInterface") else "attribute", None]
    if builtin in ("Type", "Attribute"):
        return [builtin.lower(), None]
    if builtin in BUILTIN_CLASSES and not re.fullmatch(r"Dense\w+ArrayAttr", builtin):
        return ["type" if builtin.endswith("Type") else "attribute", builtin]
    return None


def _default(code: str, kind: list[Any] | None, cpp_type: str, dump: Dump, namespace: str) -> Any:
    """None stands for an absent parameter, and so also for a default that cannot be read."""
    if kind is None or (cpp.compact(cpp_type).startswith("optional<") and literals.is_empty(code)):
        return None
    if kind[0] == "enum":
        enum = dump.find_class(re.sub(r"optional<|>", "", cpp.compact(cpp_type)), namespace)
        return literals.case_number(code, enum) if enum else None
    zeros: dict[str, Any] = {"bool": False, "integer": 0, "string": "", "list": []}
    value = zeros.get(kind[0]) if literals.is_empty(code) else literals.plain_value(code)
    if kind[0] in ("bool", "integer") and isinstance(value, int | float):
        return bool(value) if kind[0] == "bool" else _wrapped(int(value), *kind[1:])
    if kind[0] == "list" and value and kind[1][0] != "integer":
        return None
    return value if kind[0] in zeros and isinstance(value, type(zeros[kind[0]])) else None


def _wrapped(number: int, width: int, is_signed: bool) -> int:
    """As C++ converts it to such an integer."""
    least = -(1 << (width - 1)) if is_signed else 0
    return (number - least) % (1 << width) + least
