"""The row that times `irtext summary` on a large bytecode model, against mlir-opt printing it."""

from __future__ import annotations

import os
import sys
import tempfile
from pathlib import Path

import irtext
from timing.exports import model_with_resources
from timing.inputs import MLIR_OPT
from timing.measure import measure
from timing.rows import REFERENCE, Target

ROW_NAME = "summary"

_IRTEXT = str(Path(sys.executable).with_name("irtext"))
_MEGABYTES = 200
_MOST_MEMORY = 100


def summary_line(repeat: int) -> tuple[str, bool]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "model.mlirbc")
        # The text has two digits for each byte.
        path.write_bytes(irtext.to_bytecode(irtext.parse(model_with_resources(2 * _MEGABYTES))))
        title = f"`irtext summary` of {path.stat().st_size / 1e6:.0f} MB of bytecode"
        commands = [_IRTEXT, "summary", str(path)], [MLIR_OPT, str(path), "-o", os.devnull]
        turns = [list(map(measure, commands)) for _ in range(repeat)]
    ours, theirs = map(min, zip(*turns, strict=True))
    words, is_quick = Target(REFERENCE, 1).judge({"irtext": ours, REFERENCE: theirs})
    is_small = ours.megabytes < _MOST_MEMORY
    memory = f"under {_MOST_MEMORY} MB: {'holds' if is_small else '**missed**'}"
    return f"| {title} | {ours} | {theirs} | | {words}; {memory} |", is_quick and is_small
