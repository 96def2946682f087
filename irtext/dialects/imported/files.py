"""The dialect file, as docs/importing.md describes it: reading, checking and writing."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any
from zlib import crc32

from irtext.diagnostics import Diagnostic, Error, Source
from irtext.syntax.files import read_text

FORMAT, VERSION = "irtext-dialect", 1

Entry = dict[str, Any]

is_dialect_name = re.compile(r"[A-Za-z_][A-Za-z0-9_$]*").fullmatch

PARTS = ("operands", "results", "attributes", "regions", "successors")

NO_PROPERTIES = "NoProperties"
"""The trait of an op whose dialect does not use properties."""

# A shape is a class, a set of choices, `[item]` for a list, a tuple for a list of fixed length,
# or a dict of fields. A field whose name ends in "!" is required.
ENUM: Any = {"name!": str, "cases!": [(str, int)], "separator": str, "prints_groups": bool}
_PARAMETER = {"name!": str, "kind": list, "test": object, "summary": str, "default": object}
_SHAPES: dict[str, Any] = {
    "constraints": {
        **dict.fromkeys(["summary", "group_sizes", "only", "short", "storage", "type"], str),
        "test": object,
        "arity": {"optional", "variadic"},
        "enum": ENUM,
        "default": str | int,
        "native": bool,
        "min_blocks": int,
        "max_blocks": int,
    },
    "values": {
        **dict.fromkeys(["summary", "format", "alias"], str),
        **dict.fromkeys(["typed", "cpp_parser", "cpp_verifier"], bool),
        "enum": ENUM,
        "parameters": [_PARAMETER],
        "interfaces": [str],
    },
    "ops": {
        **{kind: [(str, str)] for kind in PARTS},
        **{field: [str] for field in ("traits", "interfaces", "parents")},
        **dict.fromkeys(["summary", "terminator", "default_dialect", "result_name", "format"], str),
        **dict.fromkeys(["cpp_parser", "cpp_verifier"], bool),
        "types": [list],
    },
}
_WHOLE = {
    "format!": str,
    "version!": int,
    "name!": str,
    "namespace!": str,
    "open!": [{"!", "#"}],
    **{f"{table}!": dict for table in _SHAPES},
}
_header = re.compile(
    rf'\{{\s*"format": "{FORMAT}",\s*"version": {VERSION},\s*"name": "(\w+)"'.encode()
)


class Damage(Exception):
    """An entry is not as the format has it. Whoever knows its file makes an `Error` of this."""


def without_blanks(**fields: Any) -> Entry:
    """An entry leaves out what is empty, false or unknown."""
    return {
        name: value
        for name, value in fields.items()
        if value is not None and value is not False and value not in ("", [])
    }


def check_shape(value: Any, shape: Any) -> None:
    for fault in _faults(value, shape):
        raise Damage(fault)


def _faults(value: Any, shape: Any) -> Iterator[str]:
    if isinstance(shape, dict) and isinstance(value, dict):
        yield from (f"'{n[:-1]}' is missing" for n in shape if n[-1] == "!" and n[:-1] not in value)
        for name, field in value.items():
            if expected := shape.get(name) or shape.get(f"{name}!"):
                yield from _faults(field, expected)
            else:
                yield f"'{name}' is no field of it"
    elif isinstance(shape, list) and isinstance(value, list):
        for item in value:
            yield from _faults(item, shape[0])
    elif isinstance(shape, tuple) and isinstance(value, list) and len(value) == len(shape):
        for item, expected in zip(value, shape, strict=True):
            yield from _faults(item, expected)
    elif isinstance(shape, set) and isinstance(value, str) and value in shape:
        pass
    elif isinstance(shape, dict | list | tuple | set) or not isinstance(value, shape):
        yield out_of_place(value).args[0]


def out_of_place(value: Any) -> Damage:
    return Damage(f"{json.dumps(value)[:60]} is out of place")


def parse_json(text: str, name: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as fault:
        message = f"the file is not valid JSON: {fault.msg.lower()}"
        raise Error([Diagnostic(message, Source(text, name), fault.pos)]) from None
    except (RecursionError, ValueError):
        raise Error(f"'{name}' has a list that is too deep or a number that is too long") from None


class DialectFile:
    """Its entries are checked one by one, as they are asked for."""

    def __init__(self, path: str, text: str | None = None) -> None:
        self.path = path
        self._content = content = parse_json(read_text(path) if text is None else text, path)
        if not isinstance(content, dict) or content.get("format") != FORMAT:
            raise Error(f"'{path}' is not a dialect file", hint="`irtext import-dialect` makes one")
        if isinstance(version := content.get("version"), int) and version > VERSION:
            raise Error(
                f"'{path}' is a dialect file of version {version}, and this irtext reads up to "
                f"version {VERSION}",
                hint="upgrade irtext, or import the dialect again",
            )
        try:
            check_shape(content, _WHOLE)
            if version != VERSION or not is_dialect_name(content["name"]):
                raise out_of_place(content["name"] if version == VERSION else version)
        except Damage as damage:
            raise self.damaged("its head", damage) from None
        self.name: str = content["name"]
        self.namespace: str = content["namespace"]
        self.open: list[str] = content["open"]
        self.ops: dict[str, Any] = content["ops"]
        self.values: dict[str, Any] = content["values"]

    def entry(self, table: str, key: str) -> Entry:
        if key not in self._content[table]:
            raise Damage(f"'{key}' is not among the {table}")
        entry: Entry = self._content[table][key]
        check_shape(entry, _SHAPES[table])
        for listed in ("parameters", *PARTS):
            names = [each[0 if listed in PARTS else "name"] for each in entry.get(listed, ())]
            if len({*names}) < len(names):
                raise Damage(f"two of the {listed} have the same name")
        # A flag that is false is one that is left out.
        return {n: v for n, v in entry.items() if v is not False or _SHAPES[table][n] is not bool}

    def damaged(self, place: str, damage: Exception) -> Error:
        message = f"the dialect file '{self.path}' is damaged: in {place}, {damage}"
        return Error(message, hint="import the dialect again")


def name_at_a_glance(path: str) -> str | None:
    """The dialect's name, if the file starts as irtext writes it. Parsing a folder is slow."""
    try:
        with open(path, "rb") as file:
            found = _header.match(file.read(256))
    except OSError:
        return None
    return found[1].decode() if found else None


def file_text(dialect: Entry) -> str:
    """One line for each entry, and keys that follow from content, make a change a small diff."""
    constraints: dict[str, Entry] = {}

    def filed(constraint: Entry) -> str:
        key = f"{crc32(json.dumps(constraint).encode()):08x}"
        while constraints.setdefault(key, constraint) != constraint:
            key += "+"
        return key

    ops = {
        name: op | {kind: [[n, filed(c)] for n, c in op[kind]] for kind in PARTS if kind in op}
        for name, op in sorted(dialect["ops"].items())
    }
    head = {"format": FORMAT, "version": VERSION}
    head |= {field: dialect[field] for field in ("name", "namespace", "open")}
    lines = [f'"{field}": {json.dumps(value)}' for field, value in head.items()]
    for table, entries in ("constraints", constraints), ("values", dialect["values"]), ("ops", ops):
        rows = [
            f"\n {json.dumps(key)}: {json.dumps(entry, separators=(',', ':'))}"
            for key, entry in sorted(entries.items())
        ]
        lines.append(f'"{table}": {{{",".join(rows)}\n}}')
    return "{\n" + ",\n".join(lines) + "\n}\n"
