"""Score the reading of ops whose syntax irtext does not know.

  dumps      Each file with a NAME.truth.json beside it has those ops and operands, and comes back
             as written. implied.json lists the ops that have no text.
  trees      Each chunk that is not meant to fail becomes a tree that prints and reads back.
  hidden     With one of its dialects hidden, a chunk has the ops and operands that it had.
  compilers  Triton and IREE read their dumps as the tree, after printing and after edits.

The exit status is 1 if too few pass.
"""

from __future__ import annotations

import argparse
import json
import re
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from random import Random

import irtext
from irtext import ir
from irtext.source.chunks import chunks_of
from irtext.syntax.expectations import expects_an_error
from irtext.syntax.files import read_source
from scoring.corpus import place
from unknown_syntax.compilers import complaint_of_compiler
from unknown_syntax.hiding import complaint_with_a_dialect_hidden, hideable_dialects
from unknown_syntax.outlines import Entry, difference, outline, written_ops

_Trials = Iterator[tuple[str, Callable[[], str | None]]]
"""Each place, and a function that gives the complaint if there is one."""

_is_no_plain_test = re.compile(r"RUN: *(?:not |split-file)").search


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("trial", choices=["dumps", "trees", "hidden", "compilers"])
    add("folder", type=Path)
    add("--seed", type=int, default=0, help="for the random choices (default: 0)")
    add("--edited", type=int, default=2, metavar="N", help="trials for each dump (default: 2)")
    add("--min-passed", type=float, default=100, metavar="PERCENT", help="(default: 100)")
    add("--python", type=Path, default=sys.executable, help="one with triton and iree-opt")
    return parser.parse_args()


def _against_truth(file: Path, implied: list[int]) -> str | None:
    rows = json.loads(file.with_suffix(".truth.json").read_text())
    positions = {at: n for n, at in enumerate(sorted({*range(len(rows))} - {*implied}))}
    true, depths = [], [0]
    for at, (name, depth, _, definers) in enumerate(rows):
        depths[depth + 1 :] = [depths[depth] + (at in positions)]
        if at in positions:
            true.append(Entry(name, depths[depth], frozenset(map(positions.__getitem__, definers))))
    module = irtext.parse_file(file, allow_unknown=True)
    if irtext.to_text(module, as_written=True) != file.read_text():
        return "it does not come back as written"
    return difference(outline(written_ops(module)), true)


def _reads_back(text: str) -> str | None:
    module = irtext.parse(text, allow_unknown=True)
    if irtext.to_text(module, as_written=True) != text:
        return "it does not come back as written"
    printed = irtext.to_text(module)
    again = irtext.parse(printed, allow_unknown=True)
    is_same = ir.equivalent(module, again) or irtext.to_text(again) == printed
    return None if is_same else "it reads back changed"


def trials(options: argparse.Namespace) -> _Trials:
    random, folder = Random(options.seed), options.folder
    if options.trial in ("dumps", "compilers"):
        for name, implied in json.loads((folder / "implied.json").read_text()).items():
            if options.trial == "dumps":
                yield name, partial(_against_truth, folder / name, implied)
                continue
            for choices in (None, *[random] * options.edited):
                yield name, partial(complaint_of_compiler, folder / name, options.python, choices)
        return
    files = [file for file in sorted(folder.rglob("*.mlir")) if file.is_file()]
    plain = [file for file in files if not _is_no_plain_test(file.read_text(errors="replace"))]
    for chunk in (each.source for file in plain for each in chunks_of(read_source(file))):
        if options.trial == "trees":
            if not expects_an_error(chunk):
                yield place(chunk), partial(_reads_back, chunk.text)
            continue
        try:
            module = irtext.parse(chunk.text, allow_unregistered=True)
        except irtext.Error:
            continue
        if hideable_dialects(chunk.text, module):
            yield place(chunk), partial(complaint_with_a_dialect_hidden, chunk.text, module, random)


def main() -> int:
    options, count, failures = parse_arguments(), 0, 0
    for where, trial in trials(options):
        try:
            complaint = trial()
        except irtext.Error as error:
            complaint = str(error)
        count, failures = count + 1, failures + bool(complaint)
        if complaint and failures <= 20:
            print(f"{where}: {complaint[:400]}")
    print(f"{options.trial}: {count - failures} of {count} passed")
    return 0 if count and 100 * (count - failures) >= options.min_passed * count else 1


if __name__ == "__main__":
    sys.exit(main())
