"""Imports that wait until they are needed: optional packages, and parts of irtext itself."""

import sys
from collections.abc import Mapping
from importlib import import_module
from typing import Any


def require(package: str) -> Any:
    """Import a package, or say what to install."""
    try:
        return import_module(package)
    except ImportError as missing:
        name = package.partition(".")[0]
        message = f'this needs {name}; in irtext\'s source folder, run: pip install ".[arrays]"'
        raise ImportError(message, name=name) from missing


def export_on_demand(package: str, homes: Mapping[str, str]) -> None:
    """Give a package public names whose modules, relative to it, are imported on first use."""
    namespace = vars(sys.modules[package])

    def find(name: str) -> object:
        if name not in homes:
            raise AttributeError(f"module '{package}' has no attribute '{name}'")
        namespace[name] = getattr(import_module(homes[name], package), name)
        return namespace[name]

    namespace.update(__getattr__=find, __dir__=lambda: sorted({*namespace, *homes}))
