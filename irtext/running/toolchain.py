"""Finds `mlir-opt`, and the other tools and libraries of the same release."""

from __future__ import annotations

import os
import re
import shutil
import sys
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from irtext.diagnostics import Error
from irtext.programs import find_program, release_of

_OLDEST_RELEASE = 19
_HOW_TO_GET_IT = (
    "install Debian's mlir-22-tools and llvm-22, or conda-forge's mlir; "
    "or set IRTEXT_MLIR to the folder that has mlir-opt"
)


class Toolchain(NamedTuple):
    mlir_opt: str
    mlir_translate: str
    llc: str
    linker: str | None
    runtime_libraries: tuple[str, ...]
    llvm_library: str
    """It links in memory where there is no linker."""


def find_toolchain(given: str | None) -> Toolchain:
    if sys.platform == "win32":
        raise Error("kernels cannot be run on Windows", hint="use WSL")
    return _find(given or os.environ.get("IRTEXT_MLIR"), os.environ.get("PATH"))


@lru_cache(maxsize=8)
def _find(given: str | None, _path: str | None) -> Toolchain:
    if given and os.path.isdir(given):
        given = _mlir_opt_in(Path(given))
    mlir_opt = Path(find_program("mlir-opt", given=given, hint=_HOW_TO_GET_IT)).absolute()
    release = release_of(str(mlir_opt))
    if 0 < release < _OLDEST_RELEASE:
        message = (
            f"'{mlir_opt}' is of release {release}, but kernels need {_OLDEST_RELEASE} or later"
        )
        raise Error(message, hint=_HOW_TO_GET_IT)
    lib = mlir_opt.resolve().parent.parent / "lib"
    runtime = (_library(lib, name) for name in ("mlir_c_runner_utils", "mlir_runner_utils"))
    return Toolchain(
        str(mlir_opt),
        _beside(mlir_opt, "mlir-translate", release),
        _beside(mlir_opt, "llc", release),
        next(filter(None, map(shutil.which, ("cc", "gcc", "clang"))), None),
        tuple(filter(None, runtime)),
        _library(lib, "LLVM") or f"libLLVM.so.{release}.1",
    )


def _mlir_opt_in(folder: Path) -> str:
    """The folder is an installation's `bin`, or the one above it."""
    found = [*folder.glob("mlir-opt*"), *folder.glob("bin/mlir-opt*")]
    if programs := [str(each) for each in found if re.fullmatch(r"mlir-opt(-[0-9]+)?", each.name)]:
        return os.path.abspath(max(programs, key=release_of))
    raise Error(f"there is no mlir-opt in '{folder}'", hint=_HOW_TO_GET_IT)


def _beside(mlir_opt: Path, name: str, release: int) -> str:
    """A plain `llc` in /usr/bin is often of another release, so it is the last resort."""
    numbered = f"{name}-{release}"
    places = map(str, (mlir_opt.with_name(numbered), mlir_opt.resolve().with_name(name), numbered))
    found = next(filter(None, map(shutil.which, places)), None)
    return found or find_program(name, hint=_HOW_TO_GET_IT)


def _library(folder: Path, name: str) -> str | None:
    """conda-forge has only names with a version, such as libLLVM.so.21.1."""
    found = [*folder.glob(f"lib{name}.so*"), *folder.glob(f"lib{name}.*dylib")]
    return str(min(found)) if found else None
