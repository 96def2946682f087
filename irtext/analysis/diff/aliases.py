"""The aliases of a text. A changed line may look the same as before, if its alias has changed."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable
from functools import cached_property

from irtext.analysis.diff.listing import ALIAS_DEFINITION, Line, Listing
from irtext.analysis.diff.marks import Words, words_of
from irtext.syntax.cursor import SUFFIX_ID

# The further lines of a definition are indented, or close a bracket.
_definitions = re.compile(
    rf"\n{ALIAS_DEFINITION}\s*+(.*(?:\n(?!{ALIAS_DEFINITION})[] \t}}>)].*)*+)"
).finditer
_mentions = re.compile(rf"[#!]{SUFFIX_ID}(?!<)").findall
_DEEPEST = 50
_LONGEST = 100_000


class Aliases:
    def __init__(self, listing: Listing, *, locations: bool) -> None:
        self._listing, self._locations = listing, locations
        self._meanings: dict[str, Hashable] = {}

    @cached_property
    def _spans(self) -> dict[str, tuple[int, int, int]]:
        """Where each definition starts, where its value does, and where it ends."""
        found: dict[str, tuple[int, int, int]] = {}
        for start, text in self._listing.outside_ops():
            for each in _definitions("\n" + text):
                if self._locations or not each[2].startswith("loc("):
                    found[each[1]] = (
                        start + each.start(),
                        start + each.start(2) - 1,
                        start + each.end() - 1,
                    )
        return found

    def words(self, text: str, depth: int = 0) -> Words:
        """With each alias standing for its definition, whatever its name is."""
        spans, words = words_of(text, locations=self._locations)
        meanings = [self._meaning(it, depth) if it in self._spans else it for it in words]
        is_definition = not depth and words[1:2] == ["="]
        return spans, [*words[:1], *meanings[1:]] if is_definition else meanings

    def _meaning(self, name: str, depth: int = 0) -> Hashable:
        if name not in self._meanings:
            self._meanings[name] = name  # in case it mentions itself
            text = self._listing.text[slice(*self._spans[name][1:])]
            is_plain = len(text) > _LONGEST or depth > _DEEPEST
            self._meanings[name] = hash(text if is_plain else tuple(self.words(text, depth + 1)[1]))
        return self._meanings[name]

    def missing_from(self, others: Aliases, lines: Iterable[Line]) -> dict[str, list[Line]]:
        """The definitions that these lines lead to, and that the other text lacks."""
        pending = _mentions("\n".join([line.text for line in lines])) if self._spans else []
        found: dict[str, list[Line]] = {}
        theirs = set(map(others._meaning, others._spans)) if pending else set()
        while pending:
            name = pending.pop()
            if name in self._spans and name not in found and self._meaning(name) not in theirs:
                start, _, end = self._spans[name]
                found[name] = self._listing.lines_between(start, end)
                pending += [each for line in found[name] for each in _mentions(line.text)]
        return dict(sorted(found.items(), key=lambda each: self._spans[each[0]]))
