"""Bufferize the linalg models that export_models.py wrote, and try irtext on the results.

Each must print byte for byte as mlir-opt printed it, weights included. A model that mlir-opt cannot
read or bufferize is left out, but at least one with weights must remain.
"""

from __future__ import annotations

import argparse
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

import irtext
from irtext.diagnostics import Source
from scoring.outcomes import Outcome, first_difference, passed, summarise

_BUFFERIZE = ("mlir-opt-22", "--one-shot-bufferize=bufferize-function-boundaries")


def check(path: Path, text: str) -> Outcome:
    try:
        printed = irtext.to_text(irtext.parse(text))
    except irtext.Error as error:
        return Outcome(str(path), "failed", f"refused: {error.diagnostics[0].message}")
    if printed != text:
        return Outcome(str(path), "failed", f"prints differently{first_difference(text, printed)}")
    return passed(Source(text, str(path)))


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    folder = parser.parse_args(arguments).folder
    texts = {}
    for path in sorted(folder.glob("torch/*.linalg.mlir")):
        done = subprocess.run([*_BUFFERIZE, path], capture_output=True, text=True)
        if done.returncode:
            print(f"left out: {done.stderr.splitlines()[0][:160]}")
        else:
            texts[path] = done.stdout
    if not any("memref.global" in text and "dialect_resources" in text for text in texts.values()):
        parser.error(f"{folder} has no model with weights that mlir-opt can bufferize")
    outcomes = [check(path, text) for path, text in texts.items()]
    return 0 if summarise(outcomes, "print alike", 10, 100) else 1


if __name__ == "__main__":
    sys.exit(main())
