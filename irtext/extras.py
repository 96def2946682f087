"""The packages of the `arrays` extra, which may not be installed."""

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
