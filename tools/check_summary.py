"""Compare the arithmetic that `irtext summary` counts in JAX exports with XLA's cost analysis.

IRTEXT_FRAMEWORKS_PYTHON names the Python that has JAX. The exit status is 1 if a count is not
exact, or differs by more than 2% from XLA's for the same ops.
"""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import sys
from pathlib import Path

import irtext
from irtext import ir

_MODELS = Path(__file__).parent / "models" / "costs_jax.py"
_TOLERANCE = 0.02


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="write the exports there")
    options = parser.parse_args()
    python = os.environ.get("IRTEXT_FRAMEWORKS_PYTHON", sys.executable)
    all_agree = True
    print(
        "| Export | irtext | XLA, those ops | Difference | XLA, all ops once |\n" + "|---" * 5 + "|"
    )
    for name, export in json.loads(subprocess.check_output([python, _MODELS])).items():
        if options.keep:
            options.keep.mkdir(parents=True, exist_ok=True)
            (options.keep / f"{name}.mlir").write_text(export["text"], encoding="utf-8")
        counted = ir.summary(irtext.parse(export["text"], allow_unknown=True)).facts()["arithmetic"]
        ours, theirs = counted["flops"], export["products"]
        print(f"| {name} | {ours:,} | {theirs:,} | {ours / theirs - 1:.4%} | {export['whole']:,} |")
        all_agree = all_agree and counted["is_exact"] and abs(ours / theirs - 1) <= _TOLERANCE
    return 0 if all_agree else 1


if __name__ == "__main__":
    sys.exit(main())
