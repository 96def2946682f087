"""Upgrade each chunk of some old `.mlir` files, and ask mlir-opt about the result.

The exit status is 1 if too few are accepted, if mlir-opt refuses one in which `irtext upgrade` saw
nothing wrong, or if a second upgrade changes one. No file is written.
"""

from __future__ import annotations

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from irtext.diagnostics import Error, Source
from irtext.upgrade import upgrade
from scoring.cache import Cache
from scoring.corpus import place, read_chunks
from scoring.reference import OptProgram


def score(paths: list[Path], program: str, min_accepted: float) -> bool:
    chunks = read_chunks(paths)
    upgrades = [upgrade(Source(chunk.text)) for chunk in chunks]
    answers = OptProgram(program, Cache()).answers([each.text for each in upgrades])
    accepted = unnoticed = unsettled = 0
    for chunk, new, answer in zip(chunks, upgrades, answers, strict=True):
        is_listed = any(remark.severity == "error" for remark in new.remarks)
        accepted += answer.accepted
        if not answer.accepted:
            unnoticed += not is_listed
            print(f"{place(chunk)}: {'listed' if is_listed else 'NOT LISTED'}: {answer.text[:100]}")
        if new.text != chunk.text and upgrade(Source(new.text)).text != new.text:
            unsettled += 1
            print(f"{place(chunk)}: a second upgrade changes it")
    share = 100 * accepted / max(len(chunks), 1)
    print(
        f"{accepted} of {len(chunks)} accepted ({share:.1f}%), {unnoticed} refused but not listed"
    )
    return bool(chunks) and share >= min_accepted and not unnoticed and not unsettled


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("paths", nargs="+", type=Path, metavar="FOLDER-or-FILE")
    add("--min-accepted", type=float, default=0, metavar="PERCENT", help="fail below this score")
    add("--mlir-opt", default="mlir-opt-22", metavar="PROGRAM", help="the program for mlir-opt")
    options = parser.parse_args(arguments)
    try:
        return 0 if score(options.paths, options.mlir_opt, options.min_accepted) else 1
    except Error as error:
        print(f"error: {error}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
