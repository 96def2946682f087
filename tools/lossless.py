"""Hold `as_written`, `irtext fmt` and `irtext check` to their promises, on any folder of files.

A case is a chunk that mlir-opt reads and reads back, and that irtext reads. The trials are:

  round-trip  A case comes back as written. fmt changes no token and no comment of it, a second
              fmt changes nothing, and mlir-opt's two forms of it are left as they are.
  edits       After up to three random edits, the text as written parses to the edited tree, and
              the lines of untouched ops are unchanged. It is the same if all is read again.
  unknown     With an unknown op put into a case, check gives no error.
  mutants     With an unknown op put into a slightly changed case that mlir-opt refuses, check
              gives an error on the line that mlir-opt names.

The exit status is 1 if too few pass.
"""

from __future__ import annotations

import argparse
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

from irtext.core.context.registry import dialect_names
from irtext.diagnostics import Error
from lossless_trials import trials
from scoring.cache import Cache
from scoring.corpus import Case, find_cases, place, read_chunks
from scoring.mutations import make_mutants
from scoring.reference import OptProgram, Reference
from scoring.scope import Scope

_Results = Iterator[tuple[str, str | None]]
"""Each place, with the complaint if there is one."""

_LARGEST_TO_EDIT = 10_000
_MUTANTS_PER_INVALID_ONE = 3


def parse_arguments(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("trial", choices=["round-trip", "edits", "unknown", "mutants"])
    add("paths", nargs="+", type=Path, metavar="FOLDER-or-FILE")
    add("--count", type=int, metavar="N", help="of trials (default: every case, or 1000 mutants)")
    add("--seed", type=int, default=0, help="for the random choices (default: 0)")
    add("--min-passed", type=float, default=100, metavar="PERCENT", help="(default: 100)")
    add("--show", type=int, default=10, metavar="N", help="failures to show (default: 10)")
    add("--mlir-opt", default="mlir-opt-22", metavar="PROGRAM")
    return parser.parse_args(arguments)


def _is_read(text: str) -> bool:
    try:
        trials.parse(text)
    except Error:
        return False
    return True


def _on_cases(trial: str, cases: Sequence[Case], random: Random, tally: Counter[str]) -> _Results:
    for case in cases:
        text = case.chunk.text
        if not _is_read(text):
            continue
        if trial == "round-trip":
            yield place(case.chunk), trials.round_trip(text, [case.custom, case.generic])
        elif trial == "edits" and len(text) <= _LARGEST_TO_EDIT:
            yield place(case.chunk), trials.random_edits(text, random, tally)
        elif trial == "unknown":
            form = random.choice((text, case.custom, case.generic))
            if found := trials.with_unknown_op(form, random):
                yield place(case.chunk), next(map(str, trials.errors_of(found[0])), None)


def _on_mutants(
    cases: Sequence[Case], reference: Reference, count: int, seed: int, tally: Counter[str]
) -> _Results:
    random, mutants = Random(seed), make_mutants(cases, count * _MUTANTS_PER_INVALID_ONE, seed)
    for mutant, answer in zip(mutants, reference.answers([m.text for m in mutants]), strict=True):
        if answer.verdict != "refused" or answer.line is None:
            continue
        if found := trials.with_unknown_op(mutant.text, random, answer.line):
            text, line = found
            errors = trials.errors_of(text)
            tally[f"with {min(len(errors), 3)}{' or more' * (len(errors) > 2)} errors"] += 1
            is_found = any(error.line == line for error in errors)
            complaint = f"{mutant.change}: {answer}\n{text.splitlines()[line - 1][:200]}"
            yield mutant.place, None if is_found else complaint


def run(options: argparse.Namespace) -> bool:
    reference = OptProgram(options.mlir_opt, Cache())
    is_known = options.trial == "mutants"  # else a fault could lie in an op that irtext lacks
    scope = Scope(reference.dialects - {*dialect_names()} if is_known else frozenset())
    cases = find_cases(read_chunks(options.paths), reference, scope)
    random, tally = Random(options.seed), Counter[str]()
    random.shuffle(cases)
    count = options.count or (1000 if options.trial == "mutants" else len(cases))
    if options.trial == "mutants":
        results = _on_mutants(cases, reference, count, options.seed, tally)
    else:
        results = _on_cases(options.trial, cases, random, tally)
    outcomes = [each for _, each in zip(range(count), results, strict=False)]
    failures = [(where, complaint) for where, complaint in outcomes if complaint]
    for where, complaint in failures[: options.show]:
        print(f"{where}: {complaint}\n")
    passed = len(outcomes) - len(failures)
    details = "".join(f"; {number} {name}" for name, number in sorted(tally.items()))
    print(f"{options.trial}: {passed} of {len(outcomes)} passed{details}")
    return bool(outcomes) and 100 * passed >= options.min_passed * len(outcomes)


def main(arguments: Sequence[str] | None = None) -> int:
    try:
        return 0 if run(parse_arguments(arguments)) else 1
    except Error as error:
        print(f"error: {error}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
