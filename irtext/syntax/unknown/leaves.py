"""Finds the types and attributes in an unknown op's text.

Unknown syntax may only look like a value: in `scale 0.1 : f16`, the type may be the op's. So a
value is taken as one only if printing it again cannot change what the text means.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from irtext.core.values.attributes import FloatAttr, IntegerAttr, StringAttr, SymbolRefAttr
from irtext.core.values.custom_syntax import UNKNOWN_TYPE, Placeholder, Role
from irtext.core.values.mentions import MentionedResource
from irtext.core.values.nodes import Node
from irtext.diagnostics import Error
from irtext.syntax.cursor import BARE_ID, SPACE, STRING, Token, token
from irtext.syntax.reading.types import COMPOSITE_KEYWORDS
from irtext.syntax.unknown.layout import OP_NAME, is_keyword_type

if TYPE_CHECKING:
    from irtext.syntax.unknown.reader import TolerantReader

_CONSTANTS = frozenset(["dense", "dense_resource", "sparse"])
_OTHER_ATTRIBUTES = frozenset(["affine_map", "affine_set", "array", "strided"])
_KEYWORDS = frozenset([*COMPOSITE_KEYWORDS, *_CONSTANTS, *_OTHER_ATTRIBUTES])

_USUAL_TYPES = frozenset(["i1", "i8", "i16", "i32", "i64", "f16", "bf16", "f32", "f64"])

_typed_number = re.compile(rf"(-?[0-9][\w.+\-]*+){SPACE}:{SPACE}({BARE_ID})").match
_shaped_type = re.compile(rf"{SPACE}:{SPACE}(?:tensor|vector){SPACE}<").match
_typed_array = re.compile(r"<\s*+(?:[su]?i|b?f)[0-9]++\s*+:").match
_RESOURCE = token(rf"dense_resource{SPACE}<{SPACE}({BARE_ID}|{STRING}){SPACE}>")
_NESTED_SYMBOL = token("::(?= *+@)")


def read_leaf(reader: TolerantReader, found: Token, previous: str) -> Node | None:
    """The value that starts with this token. If there is none, the reader stays where it is."""
    word, text = found[1], reader.text
    first = word[0]
    if first.isalpha():
        if word in _USUAL_TYPES:
            return reader.type()
        if word in _KEYWORDS:
            is_bracketed = text.startswith("<", found.end())
            return _read_bracketed(reader, found, previous) if is_bracketed else None
        if word == "distinct" and text.startswith("[", found.end()):
            return _attempt(reader, reader.attribute, is_sure=False)
        is_key = word in ("index", "none") and text.startswith(("=", "("), found.end())
        if is_keyword_type(word) and (previous == ":" or not is_key):
            return _attempt(reader, reader.type, is_sure=False)
    elif first in "#!" and len(word) > 1 and word != "#-}":
        return _read_dialect_value(reader, found)
    elif first == '"':
        return _attempt(reader, lambda: StringAttr(reader.string()), is_sure=True)
    elif first == "@" and len(word) > 1:
        return _attempt(reader, lambda: _read_symbol(reader), is_sure=True)
    elif first in "-0123456789" and (number := _typed_number(text, found.start())):
        return _read_number(reader, number) if is_keyword_type(number[2]) else None
    return None


def _attempt(
    reader: TolerantReader, read: Callable[[], Node], *, is_sure: bool, type_at: int = 0
) -> Node | None:
    """A failure is a fault only if the text `is_sure` to be such a value.

    Nor is it one if the `<` at `type_at` holds a dialect's type, which may be allowed there.
    """
    start, depth = reader.pos, reader.depth
    try:
        return read()
    except Error as error:
        if type_at and (end := reader.layout.tokens.end_of_brackets(type_at)):
            is_sure &= reader.text.find("!", type_at, end) < 0
        reader.unreadable_up_to, reader.pos, reader.depth = reader.pos, start, depth
        reader.note_unreadable_value(error.placed(reader.source, start), is_sure=is_sure)
        return None


def _read_bracketed(reader: TolerantReader, keyword: Token, previous: str) -> Node | None:
    word, text, opener = keyword[1], reader.text, keyword.end()
    if keyword.start() < reader.unreadable_up_to:
        return None
    if word in COMPOSITE_KEYWORDS:
        return _attempt(reader, reader.type, is_sure=True, type_at=opener)
    if word in _OTHER_ATTRIBUTES:
        is_sure = word.startswith("affine") or _typed_array(text, opener) is not None
        return _attempt(reader, reader.attribute, is_sure=is_sure)
    end = reader.layout.tokens.end_of_brackets(opener)
    if typed := end and _shaped_type(text, end):
        is_sure = previous in (OP_NAME, "(", "=")
        if constant := _attempt(reader, reader.attribute, is_sure=is_sure, type_at=typed.end() - 1):
            return constant
    if resource := reader.match(_RESOURCE):
        key = resource[2]
        key = reader.string_value(key, resource.start()) if key[0] == '"' else key
        return MentionedResource(reader.resource(key))
    return None


def _read_dialect_value(reader: TolerantReader, found: Token) -> Node | None:
    word = found[1]
    is_alias = "." not in word and not reader.text.startswith("<", found.end(1))
    if is_alias and word[1].isdigit() and word not in reader.aliases:
        return None
    read = reader.type if word[0] == "!" else lambda: reader.attribute(UNKNOWN_TYPE)
    value = _attempt(reader, read, is_sure=True)
    return Placeholder(Role.ALIAS, name=word, value=value) if value and is_alias else value


def _read_symbol(reader: TolerantReader) -> SymbolRefAttr:
    names = [reader.symbol_name()]
    while reader.match(_NESTED_SYMBOL):
        names.append(reader.symbol_name())
    return SymbolRefAttr(names[0], names[1:])


def _read_number(reader: TolerantReader, number: Token) -> Node | None:
    value, literal = _attempt(reader, reader.attribute, is_sure=False), number[1]
    if isinstance(value, IntegerAttr | FloatAttr) and reader.pos >= number.end():
        is_exact = isinstance(value, FloatAttr) and "x" not in literal
        if str(value) == f"{literal} : {number[2]}" or (is_exact and value.value == float(literal)):
            return value
    reader.pos = number.start()
    return None
