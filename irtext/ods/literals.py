"""Reads the C++ that builds a type, gives a default, or makes one type of another."""

from __future__ import annotations

import json
import re
from typing import Any

from irtext.core.values.spelling import quoted
from irtext.ods import cpp
from irtext.ods.arithmetic import constant
from irtext.ods.cpp import MLIR, NAME
from irtext.ods.records import Dump, Record, key_of

_CONTEXT = r"(?:\$_builder\.getContext\(\)|\$_self\.getContext\(\)|\$_ctxt|&?context)"
_I1 = rf"(?:{MLIR}IntegerType::get\({_CONTEXT},1\)|\$_builder\.getI1Type\(\))"
_constructed = re.compile(
    rf"\$_builder\.getType<({NAME})>\((.*)\)|({NAME})::get\((?:{_CONTEXT},?)?(.*)\)"
).fullmatch
_bools_of_same_shape = re.compile(
    rf"(?:{NAME}::|::)?get(?:I1SameShape|UnaryOpResultType)\(\$_self\)"
    rf"|\$_self\.clone(?:With\((?:\{{\}}|nullopt),|\(){_I1}\)"
).fullmatch
_CLASS = r"(?!Get|Make|Create|Default)[A-Z]\w*|\w+_t|int|unsigned|bool|string|optional|vector"
"""Only its name tells a class from a function, whose result is unknown."""
_EMPTY = re.compile(rf"\{{\}}|nullptr|nullopt|(?:[\w:]*::)?(?:{_CLASS})(?:<.*>)?(?:\(\)|\{{\}})")

_SCALARS = {"Index": "index", "None": "none", "BFloat16": "bf16", "FloatTF32": "tf32"}
_OUTSIDE_THE_DUMP = {
    "gpu::AsyncTokenType": "!gpu.async.token",
    "LLVM::LLVMPointerType": "!llvm.ptr",
    "LLVM::LLVMTokenType": "!llvm.token",
}


def scalar_type(class_name: str) -> str | None:
    """`f32` for `Float32Type`, and also for the `F32Type` of a builder's method."""
    stem = class_name.removesuffix("Type")
    if found := re.fullmatch(r"(?:Float|F)([0-9]+(?:E[0-9]\w+)?)", stem):
        return f"f{found[1]}"
    return stem.lower() if re.fullmatch(r"I[0-9]+|BF16|TF32", stem) else _SCALARS.get(stem)


def built_type(code: str, dump: Dump, namespace: str) -> str | None:
    """The text of the type that a `builderCall` makes."""
    code = cpp.compact(code)
    if found := re.fullmatch(r"\$_builder\.getIntegerType\(([0-9]+)(?:,(true|false))?\)", code):
        return {None: "i", "true": "si", "false": "ui"}[found[2]] + found[1]
    if found := re.fullmatch(r"\$_builder\.get(\w+Type)\(\)", code):
        return scalar_type(found[1])
    if not (found := _constructed(code)):
        return None
    name, arguments = found[1] or found[3], cpp.split(found[2] or found[4] or "", ",")
    definition = dump.find_class(name, namespace)
    if definition and definition.is_a("TypeDef") and _are_the_defaults(arguments, definition):
        return key_of(definition)
    texts = [
        each if re.fullmatch(r"[0-9]+|\{[0-9,]+\}", each) else built_type(each, dump, namespace)
        for each in arguments
    ]
    if None in texts:
        return None
    key = _OUTSIDE_THE_DUMP.get(re.sub(f"^{MLIR}", "", name))
    if key := key_of(definition) if definition and definition.is_a("TypeDef") else key:
        return key + (f"<{', '.join(map(str, texts))}>" if texts else "")
    return _builtin_type(name, [*map(str, texts)])


def _are_the_defaults(arguments: list[str], type_: Record) -> bool:
    """Then its name alone spells it. Either side may leave out namespaces."""
    defaults = [
        cpp.compact(given["defaultValue"] or "") if isinstance(given, Record) else ""
        for given, _ in type_["parameters"]
    ]
    has_bare_form = re.fullmatch(r"\(.*\) ?\?", type_.text("assemblyFormat"))
    given, usual = ([re.sub(r"(?:::)?(?:\w+::)+", "", e) for e in c] for c in (arguments, defaults))
    return bool(has_bare_form) and given == usual


def _builtin_type(name: str, arguments: list[str]) -> str | None:
    match cpp.builtin_class(name), arguments:
        case "IntegerType", [width]:
            return f"i{width}"
        case "VectorType" | "RankedTensorType" | "MemRefType" as kind, [shape, element]:
            keyword = kind.removeprefix("Ranked").removesuffix("Type").lower()
            return f"{keyword}<{shape.strip('{}').replace(',', 'x')}x{element}>"
        case str(kind), []:
            return scalar_type(kind)
    return None


def transformation(code: str, dump: Dump, namespace: str) -> list[str] | None:
    """The steps of a `TypesMatchWith` transformer: getters, or a type to wrap in."""
    code = cpp.compact(code)
    if _bools_of_same_shape(code):
        return ["i1SameShape"]
    if found := re.fullmatch(rf"{MLIR}getElementTypeOrSelf\((.*)\)", code):
        inner = transformation(found[1], dump, namespace)
        return None if inner is None else [*inner, "elementTypeOrSelf"]
    if found := _constructed(code):
        wrapper = dump.find_class(found[1] or found[3], namespace)
        inner = transformation(found[2] or found[4] or "", dump, namespace)
        if wrapper and wrapper.is_a("TypeDef") and len(wrapper["parameters"]) == 1:
            return None if inner is None else [*inner, key_of(wrapper)]
    return cpp.getters(code)


UNREAD = "unread default"
"""Where an entry holds the C++ of a default that cannot be read, until the import reports it."""


def unread(code: str) -> dict[str, str]:
    return {} if is_empty(code) else {UNREAD: " ".join(code.split())}


def is_empty(code: str) -> bool:
    """Whether a default is what a constructor without arguments gives."""
    return bool(_EMPTY.fullmatch(cpp.compact(code)))


def plain_value(code: str) -> Any:
    """A boolean, number, string or list of such, or None."""
    return _plain_value(cpp.compact(code), had_casts="cast<" in code)


def _plain_value(code: str, *, had_casts: bool) -> Any:
    """Compacting drops casts, which is harmless only to a lone integer."""
    if (number := cpp.integer(code) if had_casts else constant(code)) is not None:
        return number
    if found := re.fullmatch(r"(?:[\w:<>]+\()?\{(.*)\}\)?", code):
        items = [_plain_value(item, had_casts=had_casts) for item in cpp.split(found[1], ",")]
        return None if None in items else items
    return json.loads(code) if re.fullmatch(r'true|false|"[ !#-\[\]-~]*"', code) else None


def case_number(code: str, enum: Record) -> int | None:
    """A default names the case's C++ symbol, or several with `|` between them."""
    numbers = {case["symbol"]: case["value"] for case in enum["enumerants"]}
    total = 0
    for part in cpp.split(cpp.compact(code), "|"):
        number = 0 if is_empty(part) else numbers.get(part.rpartition("::")[2], cpp.integer(part))
        if number is None:
            return None
        total |= number
    return total if total in numbers.values() or enum["separator"] else None


def spell_plain(value: Any, type_: str | None) -> str:
    """What `plain_value` gave, as an attribute of that type."""
    if isinstance(value, list):
        return f"[{', '.join(spell_plain(item, type_) for item in value)}]"
    if isinstance(value, str):
        return quoted(value)
    if type_ == "i1" or (isinstance(value, bool) and not type_):
        return "true" if value else "false"
    if type_ and re.match("[bt]?f", type_):
        return f"{value:.17e} : {type_}"
    value = int(value) if type_ else value
    if isinstance(value, float):
        return f"{value:.17e} : f64"
    if type_ and type_.startswith("ui"):
        value %= 1 << int(type_[2:])
    return f"{value} : {type_ or 'i64'}"
