"""Finds the files that a command works on."""

from __future__ import annotations

import glob
import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from irtext.cli.output import report
from irtext.diagnostics import Diagnostic
from irtext.syntax.files import read_bytes

_SUFFIX = ".mlir"


Exclusions = Callable[[str], tuple[Path, tuple[str, ...]]]
"""For a folder, the patterns of its project's settings and the folder from which they count."""


def find_files(
    paths: Iterable[str], exclude: Sequence[str] = (), configured: Exclusions | None = None
) -> list[str]:
    """Each named file, and each `.mlir` file in the named folders, once.

    The search of a folder leaves out hidden folders, symbolic links, what git ignores and what
    `exclude` or the settings match. If it finds nothing, it warns.
    """
    found: dict[str, str] = {}
    for path in paths:
        files = _Search(path, exclude, configured).files() if os.path.isdir(path) else [path]
        if not files:
            hint = "hidden folders, symbolic links, and ignored or excluded files are left out"
            message = f"found no {_SUFFIX} file in '{path}'"
            report([Diagnostic(message, severity="warning", hint=hint)])
        for file in files:
            found.setdefault(os.path.realpath(file), file)
    return list(found.values())


class _Pattern:
    """A line of a `.gitignore`. As in git, it speaks of a path itself and not of what lies in it.

    pathspec alone would also match all that is in a folder, so `!src` would bring back every file.
    """

    def __init__(self, line: str) -> None:
        from pathspec import GitIgnoreSpec

        line, self._is_for_folders = re.subn("/ *$", "", line)
        line = re.sub(r"^(!?)\*\*/(?=[^/!#]+$)", r"\1", line)
        self._is_for_names = "/" not in line
        self._depth = None if "**" in line else line.lstrip("!").strip("/").count("/") + 1
        self._spec = GitIgnoreSpec.from_lines([line])

    def verdict(self, parts: tuple[str, ...], is_folder: bool) -> bool | None:
        if self._is_for_names:
            parts = parts[-1:]
        if (self._is_for_folders and not is_folder) or self._depth not in (None, len(parts)):
            return None
        return self._spec.check_file("/".join(parts)).include


class _Rules:
    """Patterns that speak of what lies in one folder. The last that matches decides."""

    def __init__(self, folder: Path, lines: Iterable[str]) -> None:
        self._depth = len(folder.parts)
        self._patterns: list[_Pattern] = []
        for line in lines:
            with suppress(ValueError, re.error):  # git, too, passes over a malformed pattern
                self._patterns.append(_Pattern(line))

    def verdicts(self, path: Path, is_folder: bool) -> Iterator[bool | None]:
        parts = path.parts[self._depth :]
        return (pattern.verdict(parts, is_folder) for pattern in reversed(self._patterns))


_rules_from = cache(_Rules)


def _is_ignored(path: Path, is_folder: bool, outermost_first: list[_Rules]) -> bool:
    verdicts = (each for rules in outermost_first[::-1] for each in rules.verdicts(path, is_folder))
    return next((verdict for verdict in verdicts if verdict is not None), False)


def _rules_of(folder: Path) -> list[_Rules]:
    files = (folder / ".git" / "info" / "exclude", folder / ".gitignore")
    return [
        _Rules(folder, read_bytes(file).decode("utf-8-sig", "surrogateescape").splitlines())
        for file in files
        if os.path.isfile(file)
    ]


def _inherited_rules(folder: Path) -> list[_Rules]:
    """Those of the folders above, within the repository. None can hide the named folder."""
    rules: list[_Rules] = []
    for each in (folder, *folder.parents):
        if each != folder:
            rules = _rules_of(each) + rules
        if os.path.exists(each / ".git"):
            return [] if _is_ignored(folder, True, rules) else rules
    return []


class _Search:
    """The search of one named folder."""

    def __init__(self, folder: str, exclude: Sequence[str], configured: Exclusions | None) -> None:
        self._folder = folder
        self._configured = configured
        self._root = Path(folder).resolve()
        self._excluded = [_Rules(self._root, exclude)] if exclude else []
        # A pattern may also be a path as the shell completes it, from the working folder.
        here = glob.escape(os.getcwd())
        self._excluded_paths = [os.path.normpath(os.path.join(here, each)) for each in exclude]

    def files(self) -> list[str]:
        return list(self._files_in(self._folder, self._root, _inherited_rules(self._root)))

    def _files_in(self, folder: str, real: Path, rules: list[_Rules]) -> Iterator[str]:
        try:
            with os.scandir(folder) as listing:
                entries = sorted(listing, key=lambda entry: (_is_folder(entry), entry.name))
        except OSError:
            yield folder  # which is then reported as unreadable, and stops no other
            return
        rules = rules + _rules_of(real)
        configured = self._rules_of_settings(real)
        for entry in entries:
            path = real / entry.name
            if not _could_hold_mlir(entry) or self._leaves_out(entry, path, rules):
                continue
            if _is_ignored(path, _is_folder(entry), configured):
                continue
            if _is_folder(entry):
                yield from self._files_in(entry.path, path, rules)
            else:
                yield entry.path

    def _rules_of_settings(self, folder: Path) -> list[_Rules]:
        home, patterns = self._configured(os.fspath(folder)) if self._configured else (folder, ())
        return [_rules_from(home, patterns)] if patterns and folder.is_relative_to(home) else []

    def _leaves_out(self, entry: os.DirEntry[str], real: Path, rules: list[_Rules]) -> bool:
        return (
            _is_ignored(real, _is_folder(entry), rules)
            or _is_ignored(real, _is_folder(entry), self._excluded)
            or any(map(Path(os.path.abspath(entry)).match, self._excluded_paths))
        )


def _is_folder(entry: os.DirEntry[str]) -> bool:
    return entry.is_dir(follow_symlinks=False)


def _could_hold_mlir(entry: os.DirEntry[str]) -> bool:
    if _is_folder(entry):
        return not entry.name.startswith(".")
    return entry.name.endswith(_SUFFIX) and entry.is_file(follow_symlinks=False)
