"""Location attributes. They form chains thousands deep, so nothing here recurses."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter

from attrs import field, frozen

from irtext.core.values.nodes import Attribute
from irtext.core.values.spelling import Speller, quoted


class Location(Attribute):
    """Where an operation came from: `loc(...)`."""

    __slots__ = ()

    @property
    def alias_stem(self) -> str | None:
        return "loc"

    @property
    def nested(self) -> Sequence[Location]:
        """The locations that this one is made of."""
        return ()

    def file_locations(self) -> Iterator[FileLocation]:
        """Those that it leads to through names, call sites and fused ones, a callee's first."""
        pending, seen = [self], set()
        while pending:
            location = pending.pop()
            if location not in seen:
                seen.add(location)
                pending += reversed(location.nested)
                if isinstance(location, FileLocation):
                    yield location

    def resolve(self) -> FileLocation | None:
        """The file and line that it leads to, as in mlir-opt's messages: the first of those."""
        return next(self.file_locations(), None)

    def count_levels(self) -> int:
        levels = 0
        for location in self.nested:
            levels = max(levels, location.levels_within)
        return levels

    def pieces(self, speller: Speller) -> Sequence[str | Location]:
        """The text within `loc(...)`, with nested locations left to be spelled."""
        raise NotImplementedError

    def spell(self, speller: Speller) -> str:
        pieces = self.pieces(speller)
        if len(pieces) == 1:
            return f"loc({pieces[0]})"
        texts = ["loc("]
        pending = [")", *reversed(pieces)]
        while pending:
            piece = pending.pop()
            if isinstance(piece, str):
                texts.append(piece)
            elif alias := speller.location_alias(piece):
                texts.append(alias)
            else:
                pending += reversed(piece.pieces(speller))
        return "".join(texts)


@frozen(eq=False, repr=False)
class UnknownLocation(Location):
    """`loc(unknown)`."""

    def pieces(self, speller: Speller) -> Sequence[str | Location]:
        return ("unknown",)


UNKNOWN_LOCATION = UnknownLocation()


@frozen(eq=False, repr=False)
class FileLocation(Location):
    """`loc("file":1:2)`, or a range up to `end`, a line and a column."""

    file: str
    line: int
    column: int = 0
    end: tuple[int, int] | None = None

    def count_levels(self) -> int:
        return 0

    def pieces(self, speller: Speller) -> Sequence[str | Location]:
        start = f"{quoted(self.file)}:{self.line}:{self.column}"
        if self.end is None or self.end == (self.line, self.column):
            return (start,)
        line, column = self.end
        return (f"{start} to {'' if line == self.line else line}:{column}",)


@frozen(eq=False, repr=False)
class NameLocation(Location):
    """`loc("name")` or `loc("name"(child))`."""

    name: str
    child: Location = UNKNOWN_LOCATION

    @property
    def nested(self) -> Sequence[Location]:
        return () if self.child is UNKNOWN_LOCATION else (self.child,)

    def count_levels(self) -> int:
        return self.child.levels_within

    def pieces(self, speller: Speller) -> Sequence[str | Location]:
        name = quoted(self.name)
        return (name,) if self.child is UNKNOWN_LOCATION else (name, "(", self.child, ")")


@frozen(eq=False, repr=False)
class CallSiteLocation(Location):
    """`loc(callsite(callee at caller))`."""

    callee: Location
    caller: Location

    @property
    def nested(self) -> Sequence[Location]:
        return self.callee, self.caller

    def pieces(self, speller: Speller) -> Sequence[str | Location]:
        return ("callsite(", self.callee, " at ", self.caller, ")")


def _as_locations(locations: Iterable[Location]) -> tuple[Location, ...]:
    return tuple(locations)


@frozen(eq=False, repr=False)
class FusedLocation(Location):
    """`loc(fused<metadata>[first, second])`."""

    locations: tuple[Location, ...] = field(converter=_as_locations)
    metadata: Attribute | None = None

    @property
    def nested(self) -> Sequence[Location]:
        return self.locations

    def count_levels(self) -> int:
        own = 0 if self.metadata is None else self.metadata.levels_within + 1
        return max([own, *map(attrgetter("levels_within"), self.locations)])

    def pieces(self, speller: Speller) -> Sequence[str | Location]:
        metadata = "" if self.metadata is None else f"<{speller.text(self.metadata)}>"
        members: list[str | Location] = []
        for location in self.locations:
            members += (", ", location)
        return (f"fused{metadata}[", *members[1:], "]")


def fuse(locations: Iterable[Location], metadata: Attribute | None = None) -> Location:
    """Fuse as MLIR does: flatten, drop repeats and unknowns, and unwrap a lone location."""
    members: dict[Location, None] = {}
    for location in locations:
        if isinstance(location, FusedLocation) and location.metadata is metadata:
            members.update(dict.fromkeys(location.locations))
        elif location is not UNKNOWN_LOCATION:
            members[location] = None
    kept = list(members) or [UNKNOWN_LOCATION]
    return kept[0] if len(kept) == 1 and metadata is None else FusedLocation(kept, metadata)
