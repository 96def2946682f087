"""Keeps Python from importing anything of the workspace, which may be a stranger's."""

from __future__ import annotations

import os
import site
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType

import irtext


class Quarantine:
    """An import hook, since a plug-in that is installed as editable need not be on `sys.path`."""

    def __init__(self) -> None:
        self._folders: list[Path] = []
        # The server's own environment often lies in the workspace, and the user has chosen it.
        standard = Path(os.__file__).parent
        libraries = [str(standard), *site.getsitepackages(), *irtext.__path__]
        libraries += [str(standard.with_name("DLLs"))] if sys.platform == "win32" else []
        libraries += [site.getusersitepackages()] if site.ENABLE_USER_SITE else []
        self._trusted = [Path(each).resolve() for each in libraries]
        sys.meta_path.insert(0, self)

    def add(self, folder: str) -> None:
        # Editors start a server in the root of the file system when they have no project.
        if (path := Path(os.path.realpath(folder))) != path.parent:
            self._folders.append(path)
        sys.path[:] = [entry for entry in sys.path if not self._holds(entry)]

    def _holds(self, name: str) -> bool:
        is_in = Path(os.path.realpath(name)).is_relative_to
        return any(map(is_in, self._folders)) and not any(map(is_in, self._trusted))

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        others = (finder for finder in sys.meta_path if finder is not self)
        spec = next(filter(None, (each.find_spec(name, path, target) for each in others)), None)
        if spec and spec.origin and spec.has_location and self._holds(spec.origin):
            raise ImportError(f"the language server runs no code from the workspace: {spec.origin}")
        return spec
