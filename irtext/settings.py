"""A project's settings, from `irtext.toml` or from `[tool.irtext]` in `pyproject.toml`."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any

from attrs import evolve, field, frozen

from irtext.core.context.registry import DEFAULT_CONTEXT, Context, is_a_name
from irtext.diagnostics import Error, Severity
from irtext.history import check_release
from irtext.syntax.files import read_text

FORMATS = ("text", "json", "sarif", "github")
_OWN_FILE, _SHARED_FILE = "irtext.toml", "pyproject.toml"
_LISTS = ("dialects", "error", "exclude", "ignore", "suffixes")
_KEYS = (*_LISTS, "format", "from", "jobs", "later-syntax")


@frozen
class Settings:
    """The paths in it count from `folder`."""

    folder: Path = field(factory=Path)
    ignore: tuple[str, ...] = ()
    error: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    suffixes: tuple[str, ...] = ()
    dialects: tuple[str, ...] = ()
    format: str = "text"
    jobs: int | None = None
    from_release: int | None = None
    later_syntax: bool = False

    def severity_of(self, warning: str) -> Severity | None:
        """None if it is ignored. Its own name beats `all`, and `ignore` beats `error`."""
        name = warning if warning in self.ignore + self.error else "all"
        return None if name in self.ignore else "error" if name in self.error else "warning"

    def overridden(self, *, ignore: Iterable[str], error: Iterable[str]) -> Settings:
        """With the flags of a command line, which win where both name a warning."""
        named = {*ignore, *error}
        return evolve(
            self,
            ignore=(*ignore, *(name for name in self.ignore if name not in named)),
            error=(*error, *(name for name in self.error if name not in named)),
        )

    def context(self) -> Context:
        """It has these dialects and no other project's. It is made anew when their files change."""
        if not (self.dialects or self.later_syntax):
            return DEFAULT_CONTEXT
        states = tuple(map(_state_of, self.dialects))
        return _context_with(self.dialects, self.later_syntax, states)


@lru_cache(64)
def _context_with(dialects: tuple[str, ...], later_syntax: bool, states: object) -> Context:
    context = Context(dialects)
    context.follows_later_llvm = later_syntax
    return context


def _state_of(dialect: str) -> object:
    path = Path(dialect).absolute()
    files = sorted(path.glob("*.json")) if os.path.isdir(path) else [path]
    return tuple((file, file.stat().st_mtime_ns) for file in files if os.path.exists(file))


def check_warning_names(names: Iterable[str]) -> None:
    from irtext.check.lints import LINTS

    for name in names:
        if name != "all" and name not in LINTS:
            raise Error(f"no warning is named {name!a}: use {', '.join(LINTS)}")


def read_settings(path: str | os.PathLike[str]) -> Settings | None:
    """None for a `pyproject.toml` that says nothing of irtext."""
    text, is_shared = read_text(path), os.path.basename(path) == _SHARED_FILE
    if is_shared and "irtext" not in text:
        return None
    import tomllib

    try:
        table: Any = tomllib.loads(text)
        if is_shared:
            tools = table.get("tool")
            table = tools.get("irtext") if isinstance(tools, dict) else None
        return None if table is None else _from_table(table, Path(path).resolve().parent)
    except (tomllib.TOMLDecodeError, Error) as problem:
        raise Error(f"cannot use '{os.fspath(path)}': {problem}") from None


def _from_table(table: object, folder: Path) -> Settings:
    if not isinstance(table, dict):
        raise Error("tool.irtext must be a table")
    for key, value in table.items():
        if key not in _KEYS:
            hint = "its keys stand at the top" if key == "tool" else f"use {', '.join(_KEYS)}"
            raise Error(f"there is no setting {key!a}", hint=hint)
        if key in _LISTS and not (isinstance(value, list) and {*map(type, value)} <= {str}):
            raise Error(f"'{key}' must be a list of strings")
    if table.get("format", "text") not in FORMATS:
        raise Error(f"'format' must be one of {', '.join(FORMATS)}")
    if type(jobs := table.get("jobs", 1)) is not int or not 0 < jobs < 1000:
        raise Error("'jobs' must be a number from 1 to 999")
    if type(table.get("later-syntax", False)) is not bool:
        raise Error("'later-syntax' must be true or false")
    for suffix in table.get("suffixes", ()):
        if not re.fullmatch(r"\.[^/\\*?]+", suffix):
            raise Error(f"each of 'suffixes' must be like '.ir', which {suffix!a} is not")
    values: dict[str, Any] = {
        key.replace("-", "_"): tuple(value) if key in _LISTS else value
        for key, value in table.items()
    }
    if "from" in values:
        check_release(values["from"])
        values["from_release"] = values.pop("from")
    found = Settings(folder, **values)
    if found.ignore or found.error:
        check_warning_names(found.ignore + found.error)
    return evolve(found, dialects=tuple(_from_folder(each, folder) for each in found.dialects))


def _from_folder(dialect: str, folder: Path) -> str:
    return dialect if is_a_name(dialect, folder) else os.fspath(folder / dialect)


class SettingsFinder:
    """Finds the settings of each file: those in its folder, or else in the nearest one above."""

    def __init__(self, chosen: str | None = None, dialects: Iterable[str] = ()) -> None:
        self._dialects = tuple(dialects)
        self._chosen = None if chosen is None else read_settings(chosen) or Settings()
        self._by_folder: dict[Path, Settings] = {}

    def of(self, path: str) -> Settings:
        """`path` is a file or a folder. Standard input, `-`, counts as in the working folder."""
        whole = Path(os.path.abspath(path))
        found = self._chosen or self._in(whole if os.path.isdir(whole) else whole.parent)
        return evolve(found, dialects=found.dialects + self._dialects)

    def prepare(self, files: Iterable[str]) -> None:
        """Load the dialects of all these files, so that a fault in the settings stops the run."""
        for settings in dict.fromkeys(map(self.of, files)):
            settings.context()

    def _in(self, folder: Path) -> Settings:
        if folder not in self._by_folder:
            files = (folder / name for name in (_OWN_FILE, _SHARED_FILE))
            found = next(filter(None, map(read_settings, filter(os.path.isfile, files))), None)
            if found is None and folder.parent != folder and not os.path.exists(folder / ".git"):
                found = self._in(folder.parent)
            self._by_folder[folder] = found or Settings()
        return self._by_folder[folder]
