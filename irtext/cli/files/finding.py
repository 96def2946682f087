"""Finds the files that a command works on."""

from __future__ import annotations

import glob
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path

from irtext.cli.files.git_ignored import Ignored, Repositories
from irtext.cli.files.output import report
from irtext.cli.files.patterns import Rules, is_matched
from irtext.diagnostics import Diagnostic, Error
from irtext.settings import Settings

_SUFFIXES = (".mlir", ".ttir", ".ttgir")

SettingsOf = Callable[[str], Settings]


def find_files(
    paths: Iterable[str], exclude: Sequence[str] = (), settings_of: SettingsOf | None = None
) -> list[str]:
    """Each named file, and each MLIR file in the named folders, once.

    The search of a folder leaves out hidden folders, symbolic links, what git ignores and what
    `exclude` or the settings match. If it finds nothing, it warns.
    """
    found: dict[str, str] = {}
    repositories = Repositories()
    for path in paths:
        is_folder = os.path.isdir(path)
        files = _Search(path, exclude, settings_of).files(repositories) if is_folder else [path]
        if not files:
            hint = "hidden folders, symbolic links, and ignored or excluded files are left out"
            message = f"found no .mlir file in '{path}'"
            report([Diagnostic(message, severity="warning", hint=hint)])
        for file in files:
            found.setdefault(os.path.realpath(file), file)
    return list(found.values())


_rules_from = cache(Rules)


class _Search:
    """The search of one named folder."""

    def __init__(self, folder: str, exclude: Sequence[str], settings_of: SettingsOf | None) -> None:
        self._folder = folder
        self._settings_of = settings_of
        self._root = Path(folder).resolve()
        self._excluded = [Rules(self._root, exclude)] if exclude else []
        # A pattern may also be a path as the shell completes it, from the working folder.
        here = glob.escape(os.getcwd())
        self._excluded_paths = [os.path.normpath(os.path.join(here, each)) for each in exclude]

    def files(self, repositories: Repositories) -> list[str]:
        return list(self._files_in(self._folder, self._root, repositories.above(self._root)))

    def _files_in(self, folder: str, real: Path, ignored: Ignored) -> Iterator[str]:
        try:
            with os.scandir(folder) as listing:
                entries = sorted(listing, key=lambda entry: (_is_folder(entry), entry.name))
        except OSError:
            yield folder  # which is then reported as unreadable, and stops no other
            return
        ignored = ignored.entering(real)
        settings = self._settings_of(os.fspath(real)) if self._settings_of else Settings()
        configured, suffixes = _exclusions(settings, real), _SUFFIXES + settings.suffixes
        for entry in entries:
            path = real / entry.name
            if not _could_hold_mlir(entry, suffixes) or self._is_excluded(entry, path, configured):
                continue
            if ignored.holds(path, _is_folder(entry)):
                if ignored.git_failure and (
                    not _is_folder(entry)
                    or any(it.name.endswith(suffixes) for it in path.rglob("*"))
                ):
                    raise Error(
                        f"cannot ask git whether it tracks '{entry.path}': {ignored.git_failure}",
                        hint="make git work there, or leave that path out with --exclude",
                    )
            elif _is_folder(entry):
                yield from self._files_in(entry.path, path, ignored)
            else:
                yield entry.path

    def _is_excluded(self, entry: os.DirEntry[str], real: Path, configured: list[Rules]) -> bool:
        return (
            is_matched(real, _is_folder(entry), configured)
            or is_matched(real, _is_folder(entry), self._excluded)
            or any(map(Path(os.path.abspath(entry)).match, self._excluded_paths))
        )


def _exclusions(settings: Settings, folder: Path) -> list[Rules]:
    home, patterns = settings.folder, settings.exclude
    return [_rules_from(home, patterns)] if patterns and folder.is_relative_to(home) else []


def _is_folder(entry: os.DirEntry[str]) -> bool:
    return entry.is_dir(follow_symlinks=False)


def _could_hold_mlir(entry: os.DirEntry[str], suffixes: tuple[str, ...]) -> bool:
    if _is_folder(entry):
        return not entry.name.startswith(".")
    return entry.name.endswith(suffixes) and entry.is_file(follow_symlinks=False)
