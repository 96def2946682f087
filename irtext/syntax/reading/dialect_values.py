"""Reads what starts with `#` or `!`: an alias, or a dialect's attribute or type."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from irtext.core.context.registry import is_framework
from irtext.core.declarations.dialect import Dialect
from irtext.core.dialect_names import CORE_DIALECTS, REFERENCE_DIALECTS
from irtext.core.values.attributes import DistinctAttr
from irtext.core.values.custom_syntax import UNKNOWN_TYPE
from irtext.core.values.mentions import MentionedResource, Mentions, names_in
from irtext.core.values.nodes import Node, Type, bottom_up
from irtext.core.values.opaque import OpaqueAttr, OpaqueType
from irtext.core.values.types import NoneType
from irtext.diagnostics import Error
from irtext.syntax.cursor import SPACE, STRING, SUFFIX_ID, Cursor, compiled
from irtext.syntax.reading.undeclared import UNREGISTERED_HINT

if TYPE_CHECKING:
    from irtext.syntax.reading.values import ValueReader

_name = re.compile(f"[#!]{SUFFIX_ID}").match
_FLAT_PARENTHESES = r'\([^][<>(){}"\0]*+\)'  # passing over them whole is only quicker
_UP_TO_A_BRACKET = rf'(?s)(?:[^][<>(){{}}"\0-]++|->?|{_FLAT_PARENTHESES}|{STRING})*+(.?)'
_more_text: Callable[[str, int], re.Match[str]] = re.compile(SPACE).match  # type: ignore[assignment]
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
    place = _Place(start, body_start, body_stop, end)
    depth = reader.depth
    try:
        dialect = reader.dialects.find(namespace)
        value = _read_declared(reader, dialect, place, given_type) if dialect else None
    except Error as error:
        refusal, value, reader.depth = error.placed(reader.source, body_start), None, depth
        key = name[0] + mnemonic
        if not reader.may_be_later_at(start) or _is_settled(reader, namespace, key):
            raise refusal from None
        reader.note_later_syntax(refusal, start)
    return value or _read_opaque(reader, namespace, place, given_type)


def _is_settled(reader: ValueReader, namespace: str, key: str) -> bool:
    """What a core dialect has, such as a sparse encoding, keeps its rules in any text."""
    dialect = reader.dialects.find(namespace) if namespace in CORE_DIALECTS else None
    return dialect is not None and (len(key) == 1 or dialect.find_reader(key) is not None)


class _Place(NamedTuple):
    start: int
    body_start: int
    body_stop: int
    end: int


def _read_stated_type(reader: ValueReader, place: _Place, given_type: Type | None) -> Type | None:
    reader.move_to(place.end)
    if given_type is UNKNOWN_TYPE:  # in an unknown op, a type that follows may be the op's
        return None
    return reader.type() if reader.text[place.start] == "#" and reader.accept(":") else given_type


def _read_alias(reader: ValueReader, name: str) -> Node:
    value = reader.aliases.get(name)
    if value is None:
        raise reader.error(f"undefined symbol alias id '{name[1:]}'", reader.pos)
    reader.move_to(reader.pos + len(name))
    return value


def _read_declared(
    reader: ValueReader, dialect: Dialect, place: _Place, given_type: Type | None
) -> Node | None:
    sigil = reader.text[place.start]
    kind = "attribute" if sigil == "#" else "type"
    reader.move_to(place.body_start)
    mnemonic = reader.optional_keyword() or ""
    read = dialect.find_reader(sigil + mnemonic)
    if read is None:
        is_open = dialect.partial and dialect.may_lack_values
        if is_open or (reader.allow_unregistered and is_framework(dialect)):
            return None
        known = sorted(key[1:] for key in dialect.reader_keys() if key[0] == sigil)
        message = f"unknown {kind} `{mnemonic}` in dialect `{dialect.name}`"
        hint = f"it has {', '.join(known)}" if known else None
        raise reader.error(message, place.body_start, hint=hint)
    is_typed, resume = sigil + mnemonic in dialect.typed_attributes, reader.pos
    if is_typed:
        type_ = _read_stated_type(reader, place, given_type)
        resume, reader.pos = reader.pos, resume
    value: Node = read(reader, type_) if is_typed else read(reader)
    if reader.pos < place.body_stop:
        raise reader.error(f"unexpected text at the end of the {kind}")
    after = _more_text(reader.text, place.body_stop).end()
    if after < reader.pos and not reader.text.startswith(":", after):  # a format may take the type
        raise reader.error(f"no space may stand between '{mnemonic}' and its '<'", place.body_stop)
    if is_typed:
        reader.pos = resume
    else:
        _read_stated_type(reader, place, None)
    return value


def _read_opaque(
    reader: ValueReader, namespace: str, place: _Place, given_type: Type | None
) -> Node:
    stated_type = _read_stated_type(reader, place, given_type)
    _check_may_be_opaque(reader, namespace, place.start)
    # mlir-opt keeps the CR.
    body = reader.text[place.body_start : place.body_stop].replace("\r\n", "\n")
    if "\0" in body:
        raise reader.error("unexpected nul in pretty dialect name", place.start)
    mentions = find_mentions(reader, body)
    value: OpaqueType | OpaqueAttr
    if reader.text[place.start] == "!":
        value = OpaqueType(namespace, body, mentions)
    else:
        type_ = None if isinstance(stated_type, NoneType) else stated_type
        value = OpaqueAttr(namespace, body, type_, mentions)
    if namespace in REFERENCE_DIALECTS:
        return reader.dialects.as_first_spelled(value)
    if type(value) is OpaqueType and not mentions and reader.dialects.passes_through(namespace):
        return _declared_if_printed_alike(reader, value)
    return value


def _declared_if_printed_alike(reader: ValueReader, opaque: OpaqueType) -> Node:
    """A framework's type that passes through still equals the declared one, where none can tell."""
    text = str(opaque)
    own_reader = reader.plain_reader(text)
    try:
        declared = own_reader.type()
    except Error:
        return opaque
    is_alike = str(declared) == text and not any(part.alias_stem for part in bottom_up(declared))
    return declared if is_alike else opaque


def _check_may_be_opaque(reader: ValueReader, namespace: str, start: int) -> None:
    if not compiled(r"[A-Za-z_][A-Za-z0-9_$]*").fullmatch(namespace):
        raise reader.error(f"invalid dialect namespace '{namespace}'", start)
    if not reader.allow_unregistered and namespace not in REFERENCE_DIALECTS:
        kind = "type" if reader.text[start] == "!" else "attribute"
        raise reader.error(
            f"{kind} created with unregistered dialect '{namespace}'",
            start,
            hint=UNREGISTERED_HINT,
        )


def find_mentions(reader: ValueReader, body: str) -> Mentions:
    mentions: dict[str, Node] = {}
    for name, found in names_in(body):
        if found["distinct"]:
            number = int(found["distinct"])
            known = reader.distinct.get(number)
            mentions[name] = known or reader.mentioned_distinct.setdefault(number, DistinctAttr())
        elif key := found["resource"]:
            key = reader.string_value(key, reader.pos) if key.startswith('"') else key
            mentions[name] = MentionedResource(reader.resource(key))
        elif name in reader.aliases:
            mentions[name] = reader.aliases[name]
        else:
            reader.undefined_mentions.add(name)
    return tuple(mentions.items())


def body_end(cursor: Cursor, start: int) -> int:
    """The offset after the bracket that closes the one at `start`.

    Like mlir-opt, this minds strings and `->`, but not comments.
    """
    text, position, open_brackets = cursor.text, start + 1, [start]
    while start not in cursor.unclosed_brackets:
        found = compiled(_UP_TO_A_BRACKET).match(text, position)
        assert found
        character, position = found[1], found.end()
        if character in _CLOSERS:
            open_brackets.append(position - 1)
        elif character != _CLOSERS[text[open_brackets[-1]]]:
            culprit = position - 1 if character == '"' else open_brackets[-1]
            cursor.unclosed_brackets.update(dict.fromkeys([start, *open_brackets], culprit))
        else:
            open_brackets.pop()
            if not open_brackets:
                cursor.verbatim_end = max(cursor.verbatim_end, position)
                return position
    culprit = cursor.unclosed_brackets[start]
    if text[culprit] == '"':
        raise cursor.error("expected '\"' in string literal", culprit)
    raise cursor.error(f"unbalanced '{text[culprit]}' character in pretty dialect name", start)
