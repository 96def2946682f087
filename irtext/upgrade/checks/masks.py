"""Turns FileCheck's patterns into text that reads like MLIR, and such text back into patterns.

`%[[SUM:.*]] = arith.addi %{{.*}}, %[[B]] : {{.*}}` is masked as
`%mask0_ = arith.addi %mask1_, %mask2_ : 0mask3_`. The last is a *hole*: it may stand for any text.
"""

from __future__ import annotations

import re
from typing import NamedTuple

HOLE = r"0mask\d++_"
ANY_NAME = "[-a-zA-Z0-9_]+"
"""What the printer may call a value."""
ANY_VALUE = "%{{" + ANY_NAME + "}}"
GAP = "0mask0_"
"""A hole for what a `CHECK-SAME` may skip."""
MASK = r"[%#!^@0]mask\d++_"

_PATTERN = re.compile(
    r"(?P<sigil>[%#!^@]?)(?:"
    r"\{\{(?!\{)(?P<regex>.*?)\}\}"
    r"|\[\[(?!\[)(?P<name>[^]:]*+)(?::(?P<capture>(?:\\.|\[(?:\[:\w++:\]|[^]])*+\]|[^]])*+))?\]\])"
)
_are_brackets = re.compile(r"(?:\\[][]|\[[][]\])++").fullmatch
_starts_an_op = re.compile(r"(?::\d++)? = (?!affine_|#|!)|: ").match
_is_value_regex = re.compile(r"\(?%").match


class _Spellings(NamedTuple):
    first: str
    later: str
    """For a capture, its use."""


class Masks:
    """A capture and its uses get one mask, so that the reader connects them."""

    def __init__(self, taken: set[str]) -> None:
        """`taken` has the names of the test's captures."""
        self._spellings: dict[str, _Spellings] = {}
        self._captures: dict[tuple[str, str], str] = {}
        self._taken = taken
        self._new_names: dict[str, str] = {}
        self._defined: set[str] = set()

    def masked(self, pattern: str) -> str:
        return _PATTERN.sub(self._mask, pattern)

    def _mask(self, found: re.Match[str]) -> str:
        sigil, name, regex = found["sigil"], found["name"], found["regex"] or found["capture"] or ""
        if name is None and _are_brackets(regex):
            return sigil + "".join(each[1] for each in re.findall(r"\\.|\[.\]", regex))
        is_use = name is not None and found["capture"] is None
        if is_use and (sigil, name) in self._captures:
            return self._captures[sigil, name]
        mask = f"{sigil or _sigil_in(found, regex)}mask{len(self._spellings)}_"
        later = f"{sigil}[[{name}]]" if name and name[0] != "#" else found[0]
        self._spellings[mask] = _Spellings(found[0], later)
        if name:
            self._captures[sigil, name] = mask
        return mask

    def new_capture(self, value: str) -> str:
        """A mask for the value `%zero`, which is captured as `ZERO` where it is first named."""
        if value not in self._new_names:
            name = re.sub(r"\W", "_", value[1:]).upper()
            name = name if name[0].isalpha() else f"V{name}"
            while name in self._taken or name in self._new_names.values():
                name += "_"
            self._new_names[value] = name
        scope = "$" * (value[0] == "#")  # an alias outlasts the labels
        return self.masked(f"{value[0]}[[{scope}{self._new_names[value]}:{ANY_NAME}]]")

    def unmasked(self, text: str) -> str:
        """Give it all lines in their order, since a capture is defined where it first stands."""

        def spelling(found: re.Match[str]) -> str:
            if found["brackets"]:
                return "{{" + "\\[" * len(found[0]) + "}}"
            spellings = self._spellings.get(found[0], _Spellings(found[0], found[0]))
            is_first = found[0] not in self._defined
            self._defined.add(found[0])
            return spellings.first if is_first else spellings.later

        masks = "|".join(map(re.escape, self._starting_with_brackets(text))) or "(?!)"
        return re.sub(rf"{MASK}|(?P<brackets>\[{{2,}}+|\[(?={masks}))", spelling, text)

    def _starting_with_brackets(self, text: str) -> list[str]:
        masks = self._spellings.keys() & re.findall(MASK, text)
        return [each for each in masks if self._spellings[each].first[0] == "["]


def _sigil_in(found: re.Match[str], regex: str) -> str:
    """What a pattern without a sigil before it stands for: a value, an alias or anything."""
    before = found.string[max(found.start() - 2, 0) : found.start()]
    if re.search(r"[\w.<]\Z", before):
        return "0"
    if _is_value_regex(regex):
        return "%"
    is_named = found["name"] is not None
    if regex.startswith("#") or (is_named and found.string.startswith(" = affine_", found.end())):
        return "#"
    is_definition = _starts_an_op(found.string, found.end())
    return "%" if is_definition and (not before or (is_named and before[-1] in "( ")) else "0"
