"""`diff`, and what it gives."""

from __future__ import annotations

from collections import Counter
from functools import cached_property
from typing import Any

from irtext.analysis.diff.changes import Change, Judge
from irtext.analysis.diff.fingerprints import Fingerprints
from irtext.analysis.diff.listing import Listing
from irtext.analysis.diff.matching import match
from irtext.analysis.diff.reports import change_facts, unified
from irtext.analysis.diff.rows import Hunk, Layout
from irtext.collector import collector_paused
from irtext.core.tree.equivalence import Comparison
from irtext.core.tree.operations import Operation
from irtext.syntax.recursion import room_to_nest


def diff(a: Operation, b: Operation, *, locations: bool = False, as_written: bool = False) -> Diff:
    """The ops that were added, removed, changed or moved from `a` to `b`.

    There are no changes exactly if the two are `equivalent`. The `str` of the result is a unified
    diff of the two as they print. With `as_written` it has the lines that two modules were parsed
    from. Pass that only if they have not been edited since.
    """
    for each in (a, b):
        if not isinstance(each, Operation):
            raise TypeError(f"expected an Operation, not {type(each).__name__}")
    return Diff(a, b, locations=locations, as_written=as_written)


class Diff:
    """It is true if there are changes. Do not edit the trees while you use it."""

    def __init__(
        self, old: Operation, new: Operation, *, locations: bool, as_written: bool
    ) -> None:
        self.old, self.new = old, new
        self._locations, self._as_written = locations, as_written
        with room_to_nest(), collector_paused():
            comparison = Comparison(locations=locations)
            prints = Fingerprints(comparison.keys, old, new, just_parsed=as_written)
            self._pairing = match(old, new, prints)
            judge = Judge(self._pairing, prints, comparison, locations)
            judge.visit(old, new)
        self.changes: list[Change] = judge.changes
        """In the order of the new tree."""

    def __bool__(self) -> bool:
        return bool(self.changes)

    @cached_property
    def pairs(self) -> dict[Operation, Operation]:
        """What each old op has become, whether it has changed or not. A removed op is not in it."""
        return {old: new for old, new in self._pairing.ops.items() if old.name == new.name}

    @cached_property
    def added(self) -> Counter[str]:
        """How many ops of each name were added, those within an added op too."""
        kept = set(self.pairs.values())
        return Counter(op.name for op in self.new.walk() if op not in kept)

    @cached_property
    def removed(self) -> Counter[str]:
        """How many ops of each name were removed, those within a removed op too."""
        return Counter(op.name for op in self.old.walk() if op not in self.pairs)

    @cached_property
    def _listings(self) -> tuple[Listing, Listing]:
        with room_to_nest():
            old, new = (
                Listing(root, as_written=self._as_written, locations=self._locations)
                for root in (self.old, self.new)
            )
        return old, new

    def hunks(self, context: int | None = 3, *, marks: bool = True) -> list[Hunk]:
        """The changed rows, with so many rows around them. None gives all rows."""
        if not self.changes and context is not None:
            return []
        with room_to_nest(), collector_paused():
            layout = Layout(
                self._listings, self._pairing, self.changes, locations=self._locations, marks=marks
            )
            return layout.hunks(context)

    def unified(self, context: int = 3, *, colour: bool = False) -> str:
        """The hunks as text, without the names of the files."""
        with collector_paused():
            return unified(self.hunks(context, marks=colour), colour=colour)

    def facts(self) -> list[dict[str, Any]]:
        """The changes as `--format json` has them."""
        with room_to_nest(), collector_paused():
            return [change_facts(change, *self._listings) for change in self.changes]

    def __str__(self) -> str:
        return self.unified()

    def __repr__(self) -> str:
        kinds = Counter(change.kind for change in self.changes)
        return f"<Diff: {', '.join(f'{n} {kind}' for kind, n in kinds.items()) or 'no changes'}>"
