"""The row that times `irtext summary` on a large bytecode model, against mlir-opt printing it."""

from __future__ import annotations

import os
import sys
import tempfile
from pathlib import Path

import irtext
from irtext.diagnostics import Error
from timing.exports import model_with_resources
from timing.inputs import MLIR_OPT
from timing.measure import measure
from timing.rows import REFERENCE, Target

ROW_NAME = "summary"

_IRTEXT = str(Path(sys.executable).with_name("irtext"))
_MEGABYTES = 200
_MOST_MEMORY = 100
# The peak that the system reports includes pages of the mapped file, which belong to its cache.
# This limit leaves those out, and makes the command fail if it takes more memory of its own.
_LIMITED = ("sh", "-c", f'ulimit -d {_MOST_MEMORY * 10**6 // 1024} && exec "$@"', "sh")


def summary_line(repeat: int) -> tuple[str, bool]:
    title = f"`irtext summary` of {_MEGABYTES} MB of bytecode, in {_MOST_MEMORY} MB of its own"
    with tempfile.TemporaryDirectory() as folder:
        path = str(Path(folder, "model.mlirbc"))
        text = model_with_resources(2 * _MEGABYTES)  # it has two digits for each byte
        Path(path).write_bytes(irtext.to_bytecode(irtext.parse(text)))
        commands = [*_LIMITED, _IRTEXT, "summary", path], [MLIR_OPT, path, "-o", os.devnull]
        try:
            turns = [list(map(measure, commands)) for _ in range(repeat)]
        except Error as error:
            return f"| {title} | | | | **no result**: {error} |", False
    ours, theirs = map(min, zip(*turns, strict=True))
    words, holds = Target(REFERENCE, 1).judge({"irtext": ours, REFERENCE: theirs})
    return f"| {title} | {ours} | {theirs} | | {words} |", holds
