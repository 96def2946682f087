"""Score irtext against mlir-opt on folders of `.mlir` files.

A case is a chunk that mlir-opt accepts and whose generic output it reads back unchanged. It is in
scope if that output names none of mlir-opt's dialects beyond --dialects. It is identical if its
custom form, its generic form, and its generic form printed in custom form all equal mlir-opt's.
A case that differs because mlir-opt loses data is counted apart.

The exit status is 1 after a traceback or a missed threshold. A failure is named by the line on
which its chunk starts; line numbers in messages count from there.
"""

from __future__ import annotations

import argparse
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from irtext.diagnostics import Error
from irtext.ir.registry import dialect_names
from scoring.cache import Cache
from scoring.checks import check_identical, check_pass_through, check_refusals
from scoring.corpus import find_cases, read_chunks
from scoring.mutations import make_mutants
from scoring.outcomes import summarise
from scoring.reference import Reference
from scoring.scope import Scope
from scoring.trials import run_trials, show_disagreements, summarise_trials


def parse_arguments(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("paths", nargs="+", type=Path, metavar="FOLDER-or-FILE")
    add("--dialects", type=_names, metavar="A,B", help="the scope (default: all that irtext has)")
    add("--using", type=_names, metavar="A,B", help="only cases with an op of one of these")
    add("--show", type=int, default=10, metavar="N", help="failures to show (default: 10)")
    add("--min-identical", type=float, default=0, metavar="PERCENT", help="fail below this score")
    add("--jobs", type=int, default=1, metavar="N", help="processes to use (default: 1)")
    add("--mlir-opt", default="mlir-opt-22", metavar="PROGRAM", help="the reference")

    mode = parser.add_argument_group("other checks").add_mutually_exclusive_group().add_argument
    mode(
        "--pass-through",
        action="store_true",
        help="the generic form of every case, in scope or not, survives a trip through irtext",
    )
    mode("--refusals", action="store_true", help="what mlir-opt refuses is refused on that line")
    mode("--mutate", type=int, metavar="COUNT", help="verdicts agree on slightly changed cases")

    add = parser.add_argument_group("with --mutate").add_argument
    add("--seed", type=int, default=0, help="picks the changes (default: 0)")
    for name, whole in (("refusals", "accepts"), ("accepts", "refuses")):
        summary = f"fail above this share of what mlir-opt {whole}"
        add(f"--max-false-{name}", type=float, default=100, metavar="PERCENT", help=summary)
    add("--save", type=Path, metavar="FOLDER", help="write each shown example to a file there")
    return parser.parse_args(arguments)


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split(","))


def score(options: argparse.Namespace) -> bool:
    if not shutil.which(options.mlir_opt):
        raise Error(f"{options.mlir_opt} is not on the PATH")
    reference = Reference(options.mlir_opt, Cache(), options.jobs)
    everything = reference.dialects if options.pass_through else dialect_names()
    scope = Scope(
        foreign=reference.dialects - {"builtin", *(options.dialects or everything)},
        using=options.using or frozenset(),
    )
    chunks = read_chunks(options.paths)
    if options.refusals:
        outcomes = check_refusals(chunks, reference, scope, options.jobs)
        return summarise(outcomes, "refused on the same line", options.show, options.min_identical)

    cases = find_cases(chunks, reference, scope)
    print(f"{len(chunks)} chunks, {len(cases)} cases in scope")
    if not cases:
        return False
    if options.mutate is not None:
        mutants = make_mutants(cases, options.mutate, options.seed, scope.using)
        trials = run_trials(mutants, reference, scope, options.jobs)
        show_disagreements(trials, options.show, options.save)
        return summarise_trials(trials, options.max_false_refusals, options.max_false_accepts)
    if options.pass_through:
        outcomes = check_pass_through(cases, reference, options.jobs)
        return summarise(outcomes, "passed through", options.show, options.min_identical)
    outcomes = check_identical(cases, reference, options.jobs)
    return summarise(outcomes, "identical", options.show, options.min_identical)


def main(arguments: Sequence[str] | None = None) -> int:
    try:
        return 0 if score(parse_arguments(arguments)) else 1
    except Error as error:
        print(f"error: {error}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
