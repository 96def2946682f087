"""Builds locations from `locations.lark`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from irtext.core.values.locations import (
    UNKNOWN_LOCATION,
    CallSiteLocation,
    FileLocation,
    Location,
    NameLocation,
    fuse,
)
from irtext.core.values.nodes import Attribute
from irtext.diagnostics import Error
from irtext.syntax.cursor import Token, lazy_token
from irtext.syntax.grammars.grammar import Grammar
from irtext.syntax.reading.dialect_values import read_dialect_value

if TYPE_CHECKING:
    from irtext.syntax.reading.values import ValueReader

_EXPECTED_LOCATION = "expected location instance"
LOCATIONS = Grammar(
    "locations.lark",
    ("loc",),
    {
        "loc (": "expected '(' in location",
        "loc )": "expected ')' in location",
        "call_site (": "expected '(' in callsite location",
        "call_site at": "expected 'at' in callsite location",
        "call_site )": "expected ')' in callsite location",
        "name )": "expected ')' after child location of NameLoc",
        "file number": "expected integer line or column number in FileLineColRange",
        "fused >": "expected '>' after fused location metadata",
        "fused [": "expected '[' in fused location",
        "fused ]": "expected ']' in fused location",
        **{
            f"{rule} location": _EXPECTED_LOCATION for rule in ("loc", "name", "call_site", "fused")
        },
    },
)
_PLAIN_FILE_LOCATION = lazy_token(r'loc\("([^"\\\n\v\f]*+)":([0-9]{1,9}):([0-9]{1,9})\)')


class LocationBuilder:
    def __init__(self, reader: ValueReader) -> None:
        self._reader = reader
        self.read_attribute = reader.attribute

    def read(self) -> Location:
        """Read `loc(...)`. Most are `loc("file":1:2)`, which needs no grammar."""
        if plain := self._reader.match(_PLAIN_FILE_LOCATION):
            return FileLocation(plain[2], int(plain[3]), int(plain[4]))
        location: Location = LOCATIONS.parse(self._reader, "loc", self)
        return location

    def read_alias(self) -> Location | None:
        if not self._reader.at("#"):
            return None
        start = self._reader.pos
        value = read_dialect_value(self._reader)
        if not isinstance(value, Location):
            raise self._reader.error(f"expected location attribute, but got {value}", start)
        return value

    def number(self, offset: int, digits: Token) -> int:
        value = self._reader.integer_value(digits[1], offset)
        if value >= 2**32:
            raise Error("expected integer line or column number in FileLineColRange")
        return value

    def unknown(self, offset: int) -> Location:
        return UNKNOWN_LOCATION

    def name(self, offset: int, name: Token, child: Location | None) -> Location:
        return NameLocation(self._reader.string_value(name[1], offset), child or UNKNOWN_LOCATION)

    def file(self, offset: int, name: Token, line: int, column: int | None) -> Location:
        return FileLocation(self._reader.string_value(name[1], offset), line, column or 0)

    def file_range(
        self, offset: int, name: Token, line: int, column: int, to_line: int | None, to_column: int
    ) -> Location:
        end = (line if to_line is None else to_line, to_column)
        file = self._reader.string_value(name[1], offset)
        return FileLocation(file, line, column, None if end == (line, column) else end)

    def call_site(self, offset: int, callee: Location, caller: Location) -> Location:
        return CallSiteLocation(callee, caller)

    def fused(self, offset: int, metadata: Attribute | None, *members: Location) -> Location:
        return fuse(members, metadata)
