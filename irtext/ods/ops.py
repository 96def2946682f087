"""Describes a dialect's ops."""

from __future__ import annotations

import re
from collections import defaultdict
from typing import Any

from irtext.dialects.imported.files import NO_PROPERTIES, Entry, without_blanks
from irtext.ods import constraints, cpp, traits
from irtext.ods.records import Record

_default_dialect = re.compile(r'getDefaultDialect\(\)\{return"(\w+)";').search
_constant_name = re.compile(
    r'getAsmResultNames\([^{;]*\)\{setNameFn\((?:getResult\(0?\)|\*this),"(\w+)"\);\}'
).search


def describe_op(op: Record) -> Entry:
    """Each part comes with its constraint in full. The file keeps those in a table."""
    listed = traits.flat_traits(op)
    interfaces = traits.interface_names(listed)
    code = cpp.compact(op.cpp_code) if "OpAsmOpInterface" in interfaces else ""  # or none calls it
    default_dialect, name = _default_dialect(code), _constant_name(code)
    format = re.sub(r'(`[^`]*`|"(?:[^"\\]|\\.)*")|\s+', _one_space, op["assemblyFormat"] or "")
    names = sorted([*traits.trait_names(listed), *traits.stated_effects(op, listed)])
    parts = _parts(op)
    has_native = any(constraint.get("native") for _, constraint in parts.get("attributes", ()))
    has_properties = has_native or op.dialect["usePropertiesForAttributes"] != 0
    return without_blanks(
        summary=" ".join(op.text("summary").split()),
        **parts,
        traits=[*names, *([] if has_properties else [NO_PROPERTIES])],
        interfaces=interfaces,
        types=[*traits.relations(op, listed)],
        parents=traits.parents(op, listed),
        terminator=traits.terminator(op, listed),
        default_dialect=default_dialect and default_dialect[1],
        result_name=name and name[1],
        format=format.strip(),
        # Until LLVM 14, `parser` and `verifier` held the code.
        cpp_parser=bool(op["hasCustomAssemblyFormat"] or op["parser"]) and not format,
        cpp_verifier=bool(op["hasVerifier"] or op["hasRegionVerifier"] or op["verifier"]),
    )


def _one_space(found: re.Match[str]) -> str:
    return found[1] or " "


def _parts(op: Record) -> dict[str, list[Any]]:
    parts: dict[str, list[Any]] = defaultdict(list)

    def add(kind: str, name: str | None, constraint: Entry) -> None:
        parts[kind].append([name or f"_{kind[:-1]}{len(parts[kind])}", constraint])

    for record, name in _unwrapped(op["arguments"]):
        if record.is_a("Property"):
            add("attributes", name, constraints.property_constraint(record))
        elif record.is_a("AttrConstraint"):
            add("attributes", name, constraints.attribute_constraint(record, op))
        else:
            add("operands", name, constraints.type_constraint(record, op.namespace))
    for record, name in _unwrapped(op["results"]):
        add("results", name, constraints.type_constraint(record, op.namespace))
    for record, name in op["regions"]:
        add("regions", name, constraints.region_constraint(record))
    for record, name in op["successors"]:
        add("successors", name, constraints.successor_constraint(record))
    return parts


def _unwrapped(arguments: list[tuple[Record, str | None]]) -> list[tuple[Record, str | None]]:
    """Without the `Arg<>` and `Res<>` that add a description and effects."""
    return [(each["constraint"] if each.is_a("OpVariable") else each, n) for each, n in arguments]
