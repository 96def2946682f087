"""Reads what starts with `#` or `!`: an alias, or a dialect's attribute or type."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from irtext.diagnostics import Error
from irtext.ir.attributes import UNIT
from irtext.ir.nodes import Node, Type
from irtext.ir.opaque import Mentions, OpaqueAttr, OpaqueType
from irtext.ir.registry import REFERENCE_DIALECTS, Dialect, find_dialect
from irtext.ir.types import NoneType
from irtext.syntax.cursor import STRING, SUFFIX_ID, Cursor

if TYPE_CHECKING:
    from irtext.syntax.values import ValueReader

_name = re.compile(f"[#!]{SUFFIX_ID}").match
_is_namespace = re.compile(r"[A-Za-z_][A-Za-z0-9_$]*").fullmatch
_next_bracket = re.compile(rf'(?:[^][<>(){{}}"\0-]++|->?|{STRING})*(.?)', re.DOTALL).match
_mentions = re.compile(rf"{STRING}|([#!]{SUFFIX_ID})(?![<])|\bdistinct\s*+\[\s*+([0-9]{{1,20}})")
_CLOSERS = {"<": ">", "(": ")", "[": "]", "{": "}"}


def read_dialect_value(reader: ValueReader, given_type: Type | None = None) -> Node:
    text, start = reader.text, reader.pos
    found = _name(text, start)
    if not found:
        raise reader.error(f"invalid {'type' if text[start] == '!' else 'attribute'} identifier")
    name = found[0]
    has_body = text.startswith("<", found.end())
    if not has_body and "." not in name:
        return _read_alias(reader, name)
    namespace, dot, mnemonic = name[1:].partition(".")
    end = body_end(reader, found.end()) if has_body else found.end()
    body_start, body_stop = (
        (found.end() - len(mnemonic), end) if dot else (found.end() + 1, end - 1)
    )
    try:
        dialect = find_dialect(namespace)
        reader.move_to(body_start)
        value = _read_declared(reader, dialect, name[0], body_stop) if dialect else None
    except Error as error:
        raise error.placed(reader.source, body_start) from None
    reader.move_to(end)
    stated_type = reader.type() if name[0] == "#" and reader.accept(":") else given_type
    if value is not None:
        return value
    _check_may_be_opaque(reader, namespace, start)
    body = text[body_start:body_stop].replace("\r\n", "\n")  # mlir-opt keeps the CR
    if "\0" in body:
        raise reader.error("unexpected nul in pretty dialect name", start)
    if name[0] == "!":
        return OpaqueType(namespace, body, _find_mentions(reader, body))
    type_ = None if isinstance(stated_type, NoneType) else stated_type
    return OpaqueAttr(namespace, body, type_, _find_mentions(reader, body))


def _read_alias(reader: ValueReader, name: str) -> Node:
    value = reader.aliases.get(name)
    if value is None:
        raise reader.error(f"undefined symbol alias id '{name[1:]}'", reader.pos)
    reader.move_to(reader.pos + len(name))
    return value


def _read_declared(reader: ValueReader, dialect: Dialect, sigil: str, stop: int) -> Node | None:
    start = reader.pos
    kind = "attribute" if sigil == "#" else "type"
    readers = dialect.attribute_readers if sigil == "#" else dialect.type_readers
    mnemonic = reader.optional_keyword() or ""
    if mnemonic not in readers:
        if dialect.partial:
            return None
        message = f"unknown {kind} `{mnemonic}` in dialect `{dialect.name}`"
        hint = f"it has {', '.join(sorted(readers))}" if readers else None
        raise reader.error(message, start, hint=hint)
    value = readers[mnemonic](reader)
    if reader.pos < stop:
        raise reader.error(f"unexpected text at the end of the {kind}")
    if reader.previous_end() > stop:
        raise reader.error(f"no space may stand between '{mnemonic}' and its '<'", stop)
    return value


def _check_may_be_opaque(reader: ValueReader, namespace: str, start: int) -> None:
    if not _is_namespace(namespace):
        raise reader.error(f"invalid dialect namespace '{namespace}'", start)
    if not reader.allow_unregistered and namespace not in REFERENCE_DIALECTS:
        kind = "type" if reader.text[start] == "!" else "attribute"
        raise reader.error(
            f"{kind} created with unregistered dialect '{namespace}'",
            start,
            hint="--allow-unregistered-dialect keeps it as it is written",
        )


def _find_mentions(reader: ValueReader, body: str) -> Mentions:
    mentions: dict[str, Node] = {}
    for alias, distinct_id in _mentions.findall(body):
        if alias in reader.aliases:
            mentions[alias] = reader.aliases[alias]
        elif alias:
            reader.undefined_mentions.add(alias)
        elif distinct_id:
            number = int(distinct_id)
            mentions[f"distinct[{number}]"] = reader.distinct.get(number, UNIT)
    return tuple(mentions.items())


def body_end(cursor: Cursor, start: int) -> int:
    """The offset after the bracket that closes the one at `start`.

    Like mlir-opt, this minds strings and `->`, but not comments.
    """
    open_brackets: list[str] = []
    position = start
    while True:
        found = _next_bracket(cursor.text, position)
        assert found
        character, position = found[1], found.end()
        if character in _CLOSERS:
            open_brackets.append(character)
        elif character == '"':
            raise cursor.error("expected '\"' in string literal", position - 1)
        elif character != _CLOSERS[open_brackets[-1]]:
            message = f"unbalanced '{open_brackets[-1]}' character in pretty dialect name"
            raise cursor.error(message, start)
        else:
            open_brackets.pop()
            if not open_brackets:
                cursor.verbatim_end = max(cursor.verbatim_end, position)
                return position
