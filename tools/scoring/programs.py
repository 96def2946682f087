"""Where the references are installed."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

FRAMEWORK_DIALECTS = frozenset({"chlo", "sdy", "stablehlo", "tm_tensor", "torch", "torch_c"})
PYTHON_VARIABLE = "IRTEXT_FRAMEWORKS_PYTHON"

_LOCATE = "import importlib.util as u, sys; s = u.find_spec(sys.argv[1]); s and print(s.origin)"


def frameworks_python() -> str:
    """The Python that has the extra `frameworks`. It needs no irtext."""
    return os.environ.get(PYTHON_VARIABLE) or sys.executable


@cache
def package_folder(module: str) -> Path | None:
    """The folder of one of that Python's modules, if it has it."""
    if not shutil.which(frameworks_python()):
        return None
    command = [frameworks_python(), "-c", _LOCATE, module]
    origin = subprocess.run(command, capture_output=True, text=True).stdout.strip()
    return Path(origin).parent if origin else None


def find_torch_mlir_opt() -> str | None:
    """The program inside the wheel starts much faster than the launcher that pip installs."""
    folder = package_folder("torch_mlir.ir")
    in_wheel = folder and shutil.which(folder / "_mlir_libs" / "torch-mlir-opt")
    return str(in_wheel) if in_wheel else shutil.which("torch-mlir-opt")


def has_jaxlib() -> bool:
    return package_folder("jax") is not None
