"""Reads a run of `#loc1 = loc(...)` in bulk. A file may have one for each op, and no two alike."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cache

from irtext.core.values.locations import (
    CallSiteLocation,
    FileLocation,
    Location,
    NameLocation,
    fuse,
)
from irtext.syntax.cursor import SPACE, Token
from irtext.syntax.memo import MEMOS_ARE_ON
from irtext.syntax.reading.values import ValueReader

_ALIAS = r"#loc[0-9A-Za-z_]*+"
_NUMBER = "[0-9]{1,9}"
_FILE = rf":({_NUMBER}):({_NUMBER})(?: to ({_NUMBER}|):({_NUMBER})|)"
_NAME_OR_FILE = rf'"([^"\\\n\v\f]*+)"(?:{_FILE}|\(({_ALIAS})\)|)'
_CALL_SITE = rf"callsite\(({_ALIAS}) at ({_ALIAS})\)"
_FUSED = rf"fused\[({_ALIAS}(?:, {_ALIAS})*+)\]"


@cache
def _definition() -> Callable[[str, int], Token | None]:
    """Compiled on first use, as most texts have no locations."""
    return re.compile(
        rf"({_ALIAS}) = loc\((?:{_NAME_OR_FILE}|{_CALL_SITE}|{_FUSED})\){SPACE}"
    ).match


def read_location_aliases(reader: ValueReader) -> bool:
    """Take those that are written as MLIR prints them, and say if there was any.

    Anything else, a fault above all, is left to `alias_definition`. So is all of it for a reader
    that has to record where each definition stands.
    """
    if not (MEMOS_ARE_ON and reader.at("#loc")) or reader.records_parts:
        return False
    text, start, aliases, definition = reader.text, reader.pos, reader.aliases, _definition()
    while found := definition(text, reader.pos):
        alias = found[1]
        is_fresh = alias not in aliases and alias not in reader.undefined_mentions
        location = _location(reader, found) if is_fresh else None
        if location is None:
            break
        aliases[alias] = location
        reader.pos = found.end()
    return reader.pos > start


def _location(reader: ValueReader, found: Token) -> Location | None:
    _, name, line, column, to_line, to_column, child, callee, caller, fused = found.groups()
    if line:
        start = int(line), int(column)
        end = (int(to_line or line), int(to_column)) if to_column else start
        return FileLocation(name, *start, None if end == start else end)
    if name is not None and not child:
        return NameLocation(name)
    members = []
    for alias in (child,) if child else (callee, caller) if callee else fused.split(", "):
        member = reader.aliases.get(alias)
        if not isinstance(member, Location):
            return None
        members.append(member)
    location: Location
    if child:
        location = NameLocation(name, *members)
    else:
        location = CallSiteLocation(*members) if callee else fuse(members)
    return location if reader.expansion.admits(location) else None
