"""What follows from the other parts of a bundled op, for `build`, `Builder` and `explain`.

Each module may have a table for each field of `Implied`. A key lists ops by name, with
`*` as in file names, and the first that matches wins. An op needs no entry for the result types
that its declaration's `types` give.
"""

from __future__ import annotations

from fnmatch import fnmatchcase
from importlib import import_module
from typing import Any

from irtext.building.implied import Implied

_MODULES = {
    "control": "affine func ml_program scf",
    "shaped": "bufferization memref tensor",
    "extents": "shape",
    "structured": "linalg tm_tensor",
    "scalars": "arith complex",
    "sparse": "sparse_tensor",
    "vectors": "vector",
    "devices": "gpu nvgpu nvvm rocdl",
    "lowered": "llvm",
    "hlo": "chlo sdy stablehlo",
    "torch": "torch torch_c",
    "tosa": "tosa",
}


def look_up(name: str) -> Implied:
    for module_name, dialects in _MODULES.items():
        if name.partition(".")[0] in dialects.split():
            module = import_module(f"{__name__}.{module_name}")
            tables = [getattr(module, field.upper(), {}) for field in Implied._fields]
            return Implied(*[_entry(table, name) for table in tables])
    return Implied()


def _entry(table: dict[str, Any], name: str) -> Any:
    keys = (key for key in table if any(fnmatchcase(name, pattern) for pattern in key.split()))
    return next(map(table.__getitem__, keys), None)
