"""Finds what a dump's op looked like before it, wherever in the log that was shown.

A function may last have been seen within a module. A module may last have been seen before passes
ran on its functions, and their changes must not be laid at the door of the module's next pass.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Set
from functools import cached_property
from typing import NamedTuple

from attrs import evolve

from irtext.analysis.logs.snapshots import Outline, Snapshot
from irtext.source.logs import Header

_MODULE = "builtin.module"

_symbols_in = re.compile(r"@[\w$.]++").findall
_without_names = re.compile(r"[%^#][\w$.-]++| loc\(.*|^ ++", re.MULTILINE).sub


class Earlier(NamedTuple):
    place: Place
    snapshot: Snapshot | None
    """None if the log has not shown the op."""
    is_partial: bool = False
    """Whether it has shown only some ops within it. The others are taken from the dump itself."""


class Place:
    """An op as it lives through the passes: where it was last shown, alone or within another."""

    def __init__(self, shown: Snapshot, part: Outline | None, parent: Place | None) -> None:
        self.shown, self._part, self.parent = shown, part, parent
        self.inner: list[Place] = []
        self.is_stale = False
        """Whether an op within it has been shown since."""
        self.slot = part
        """Where it stands in the text of its parent."""
        self.header: Header | None = None
        """That of its last dump."""

    @property
    def part(self) -> Outline:
        return self._part or self.shown.outline

    @cached_property
    def features(self) -> list[set[object]]:
        """What tells it from another op of the same name."""
        text = self.shown.text[self.part.start : self.part.end]
        members = {each.symbol or each.name for each in self.part.inner}
        return [{*members}, {*_symbols_in(text)}, {*_without_names("", text).split("\n")}]

    def show(self, snapshot: Snapshot) -> None:
        self.shown, self._part, self.inner, self.is_stale = snapshot, None, [], False
        vars(self).pop("features", None)
        outer = self.parent
        while outer:
            outer.is_stale, outer = True, outer.parent

    def latest(self) -> Snapshot:
        if not self.is_stale and not self._part:
            return self.shown
        return self.shown.spliced(self.part, self._edits())

    def _edits(self) -> Iterator[tuple[int, int, str]]:
        for each in self.inner:
            assert each.slot
            start, end = each.slot.start, each.slot.end
            if each._part:
                yield from each._edits() if each.is_stale else ()
            else:
                yield start, end, each.latest().indented_like(self.shown.text, start)

    def walk(self) -> Iterator[Place]:
        yield self
        for each in self.inner:
            yield from each.walk()


class History:
    """Is given the dumps of one run of a compiler in turn. `program` is the first whole one."""

    def __init__(self, program: Snapshot | None) -> None:
        counts = Counter(each.key for each in program.outline.walk()) if program else Counter()
        self._namesakes = {key for key, count in counts.items() if count > 1}
        """Until the program is shown, there is no telling which of these a dump has."""
        self._top: Place | None = None
        """The whole program, if the log tells which dumps show that."""
        self._loose: list[Place] = []
        """Those that are not known to stand within another."""
        self._by_key: dict[tuple[str, str | None], dict[Place, None]] = defaultdict(dict)
        self._unindexed: dict[Place, None] = {}

    def advance(self, snapshot: Snapshot, header: Header, is_whole_program: bool | None) -> Earlier:
        place = self._top if is_whole_program else self._find(snapshot, header, is_whole_program)
        if place is None:
            return self._meet(snapshot, is_whole_program)
        earlier, place.header = place.latest(), header
        if snapshot is not earlier:
            self._forget_within(place)
            place.show(snapshot)
            self._unindexed[place] = None
            if len(self._loose) > 1:  # they were made by a pass that has only now ended
                self._take_loose(place)
        is_in_doubt = self._namesakes and not self._top and place.part.key in self._namesakes
        return Earlier(place, None if is_in_doubt else earlier)

    def latest(self) -> list[Snapshot]:
        """The outermost ops, each with the last text of all that is within it."""
        return [place.latest() for place in self._loose]

    def _meet(self, snapshot: Snapshot, is_whole_program: bool | None) -> Earlier:
        place = Place(snapshot, None, None)
        self._top = place if is_whole_program else self._top
        taken = self._take_loose(place) if self._loose else {}
        self._loose.append(place)
        self._unindexed[place] = None
        if not taken:
            return Earlier(place, None)
        text, last_line = snapshot.text, snapshot.text.rfind("\n", 0, place.part.end - 1) + 1
        edits = [
            (slot.start, slot.end, each.indented_like(text, slot.start))
            if slot
            else (last_line, last_line, each.indented_like(text, last_line, "  "))
            for each, slot in taken.items()
        ]
        return Earlier(place, snapshot.spliced(place.part, sorted(edits)), is_partial=True)

    def _take_loose(self, holder: Place) -> dict[Snapshot, Outline | None]:
        """The loose ops that belong within this one, each with its span there if it has one."""
        free: dict[object, list[Outline]] = defaultdict(list)
        for each in [*holder.part.walk()][1:]:
            free[each.symbol or each.key].append(each)
        takes_all = holder is self._top or (not self._top and holder.part.name == _MODULE)
        taken: dict[Snapshot, Outline | None] = {}
        kept, covered = [], set[int]()
        for place in self._loose:
            is_other = place is not holder and place is not self._top
            slots = free.get(place.part.symbol or place.part.key, []) if is_other else []
            slot = next((it for it in slots if covered.isdisjoint(_starts_in(it))), None)
            if slot or (is_other and takes_all and holder.parent is None):
                covered.update(_starts_in(slot) if slot else ())
                if place.part.key not in self._namesakes:
                    taken[place.latest()] = slot
                self._forget_within(place)
                self._forget(place)
            else:
                kept.append(place)
        self._loose = kept
        return taken

    def _forget_within(self, holder: Place) -> None:
        for place in (each for inner in holder.inner for each in inner.walk()):
            self._forget(place)

    def _forget(self, place: Place) -> None:
        self._by_key[place.part.key].pop(place, None)
        self._unindexed.pop(place, None)

    def _index(self, place: Place) -> None:
        self._by_key[place.part.key][place] = None
        place.inner = [Place(place.shown, part, place) for part in place.part.inner]
        for each in place.inner:
            self._index(each)

    def _find(
        self, snapshot: Snapshot, header: Header, is_whole_program: bool | None
    ) -> Place | None:
        for place in self._unindexed:
            self._index(place)
        self._unindexed.clear()
        candidates = [*self._by_key[snapshot.outline.key]]
        if is_whole_program is False:
            candidates = [each for each in candidates if each is not self._top]
        if len(candidates) < 2 and (is_whole_program is None or snapshot.outline.symbol):
            return next(iter(candidates), None)
        ours = Place(snapshot, None, None).features
        start = evolve(header, is_after=False, has_failed=False) if header.is_after else False

        def likeness(place: Place) -> tuple[float, bool, bool, float]:
            """Of two twins, take the one that this pass has begun, or has not just run on."""
            members, symbols, lines = map(share, ours, place.features)
            return members + symbols, place.header == start, place.header != header, lines

        best = max(candidates, key=likeness, default=None)
        if best and best.parent is None and is_whole_program is False:
            # Nothing around it has said how many of its name there are.
            return None if ours[0] and ours[0].isdisjoint(best.features[0]) else best
        return best


def _starts_in(part: Outline) -> list[int]:
    return [each.start for each in part.walk()]


def share(one: Set[object], other: Set[object]) -> float:
    """How much of what either has they both have."""
    return len(one & other) / len(one | other) if one or other else 1
