"""What git ignores. In a repository git is asked, since only it knows which files it tracks."""

from __future__ import annotations

import os
from pathlib import Path

from attrs import evolve, frozen

from irtext.cli.files.patterns import Rules, is_matched
from irtext.diagnostics import Error
from irtext.syntax.files import read_bytes

# Git sets these for a hook. They would make every folder seem to be of the hook's repository.
_HOOK_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR")


@frozen
class Ignored:
    """What is ignored in one folder."""

    repositories: Repositories
    listed: frozenset[Path] | None = None
    """Git's answer. Without one, the `rules` of the `.gitignore` files decide."""
    rules: tuple[Rules, ...] = ()
    git_failure: str | None = None
    """Why git gave no answer, if it may track a file that the rules match."""

    def entering(self, folder: Path) -> Ignored:
        found = self.repositories.at(folder) if _is_repository(folder) else self
        if found.listed is not None:
            return found
        files = filter(os.path.isfile, (folder / ".git/info/exclude", folder / ".gitignore"))
        texts = (read_bytes(file).decode("utf-8-sig", "surrogateescape") for file in files)
        return evolve(found, rules=(*found.rules, *(Rules(folder, t.splitlines()) for t in texts)))

    def holds(self, path: Path, is_folder: bool) -> bool:
        if self.listed is None:
            return is_matched(path, is_folder, self.rules)
        return path in self.listed


class Repositories:
    """Asks git about each repository once."""

    def __init__(self) -> None:
        self._by_root: dict[Path, Ignored] = {}

    def at(self, root: Path) -> Ignored:
        if root not in self._by_root:
            try:
                names = _git(root, "ls-files -z --others --ignored --exclude-standard --directory")
                found = Ignored(self, frozenset(root / name for name in names.split("\0")[:-1]))
            except Error as error:
                may_track = os.path.isfile(root / ".git") or os.path.exists(root / ".git/index")
                found = Ignored(self, git_failure=str(error) if may_track else None)
            self._by_root[root] = found
        return self._by_root[root]

    def above(self, folder: Path) -> Ignored:
        """What a folder that the user has named inherits. Nothing can hide that folder."""
        root = next(filter(_is_repository, (folder, *folder.parents)), folder)
        found = Ignored(self)
        if root == folder:
            return found
        for each in reversed(folder.parents):
            if each.is_relative_to(root):
                found = found.entering(each)
        if found.listed is None:
            is_hidden = found.holds(folder, True)
        else:
            name = f"./{folder.relative_to(root).as_posix()}"
            is_hidden = bool(_git(root, "check-ignore --no-index", name))
        return Ignored(self) if is_hidden else found


def _is_repository(folder: Path) -> bool:
    return os.path.exists(folder / ".git")


def _git(root: Path, command: str, *paths: str) -> str:
    from irtext.programs import run_program  # a run on named files needs none

    environment = {key: value for key, value in os.environ.items() if key not in _HOOK_VARIABLES}
    environment["GIT_CEILING_DIRECTORIES"] = os.fspath(root.parent)
    # The monitor is a program that the repository names, and the repository may be a stranger's.
    arguments = ["git", "-C", os.fspath(root), "-c", "core.fsmonitor=", *command.split(), *paths]
    try:
        done = run_program(arguments, environment=environment, check=False)
    except Error as error:
        if isinstance(error.__cause__, OSError):
            raise Error(f"git cannot be started ({error.__cause__.strerror})") from None
        raise
    if done.returncode not in (0, 1):  # 1 is the "no" of check-ignore
        raise Error(os.fsdecode(done.stderr).partition("\n")[0] or "git failed")
    return os.fsdecode(done.stdout)
