"""Patterns in the syntax of `.gitignore`."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path


class _Pattern:
    """One line. As in git, it speaks of a path itself and not of what lies in it.

    pathspec would also match all that is in a folder, so it is given one name at a time.
    """

    def __init__(self, line: str) -> None:
        self.is_exception = line.startswith("!")
        line = re.sub(r"(?<!\\) +$", "", line.removeprefix("!"))
        self._is_for_folders = line.endswith("/")
        line = line.removesuffix("/")
        names = line.removeprefix("/").split("/") if "/" in line else ["**", line]
        if names[-1] == "**":  # all that is within, but not the folder
            names.append("*")
        self._steps = [None if name == "**" else _matcher(name) for name in names]

    def matches(self, parts: Sequence[str], is_folder: bool) -> bool:
        if self._is_for_folders and not is_folder:
            return False
        unmatched = {len(parts)}  # how many parts may be left, going from the last
        for step in reversed(self._steps):
            if step:
                unmatched = {count - 1 for count in unmatched if count and step(parts[count - 1])}
            else:
                unmatched = {*range(max(unmatched) + 1)}
            if not unmatched:
                return False
        return 0 in unmatched


def _matcher(name: str) -> Callable[[str], bool]:
    from pathspec import GitIgnoreSpec

    if not name:
        raise ValueError("no file has an empty name")
    return GitIgnoreSpec.from_lines(["/" + re.sub(r"(?<!\\) $", "[ ]", name)]).match_file


class Rules:
    """Patterns that speak of what lies in one folder. The last that matches decides."""

    def __init__(self, folder: Path, lines: Iterable[str]) -> None:
        self._depth = len(folder.parts)
        self._patterns: list[_Pattern] = []
        for line in lines:
            if not line.startswith("#"):
                with suppress(ValueError, re.error):  # git, too, passes over a malformed pattern
                    self._patterns.append(_Pattern(line))

    def verdicts(self, path: Path, is_folder: bool) -> Iterator[bool]:
        parts = path.parts[self._depth :]
        return (not it.is_exception for it in self._patterns[::-1] if it.matches(parts, is_folder))


def is_matched(path: Path, is_folder: bool, outermost_first: Sequence[Rules]) -> bool:
    verdicts = (each for rules in outermost_first[::-1] for each in rules.verdicts(path, is_folder))
    return next(verdicts, False)
