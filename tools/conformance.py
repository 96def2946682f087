"""Score irtext against a reference on folders of `.mlir` files.

A case is a chunk that the reference accepts and whose generic output it reads back unchanged. It is
in scope if that output names none of the reference's dialects beyond --dialects. It is identical if
its custom form, its generic form, and its generic form printed in custom form all equal the
reference's. A case that differs is counted apart if the reference loses data, or if a framework and
mlir-opt 22 disagree on its upstream dialects and irtext follows mlir-opt.

torch-mlir and jaxlib are taken from the Python that IRTEXT_FRAMEWORKS_PYTHON names, by default this
one. A torch-mlir-opt on the PATH will do too.

The exit status is 1 after a traceback, a missed threshold, or a case that --load-dialect spoils. A
failure is named by the line on which its chunk starts; line numbers in messages count from there.
"""

from __future__ import annotations

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from irtext import dialects
from irtext.core.context.registry import dialect_names
from irtext.diagnostics import Error
from scoring.cache import Cache
from scoring.checks import (
    check_identical,
    check_mixed,
    check_pass_through,
    check_refusals,
    find_lost,
)
from scoring.corpus import Case, find_cases, read_chunks
from scoring.jaxlib_reference import Jaxlib
from scoring.mutant_checks import run_trials, show_disagreements, summarise_trials
from scoring.mutations import make_mutants
from scoring.outcomes import show_failures, summarise
from scoring.programs import FRAMEWORK_DIALECTS
from scoring.reference import OptProgram, Reference, torch_mlir_opt
from scoring.releases import excuse_upstream_changes
from scoring.scope import Scope


def parse_arguments(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("paths", nargs="+", type=Path, metavar="FOLDER-or-FILE")
    add("--dialects", type=_names, metavar="A,B", help="the scope (default: all that irtext has)")
    add("--also", type=_names, default="", metavar="A,B", help="add these to the scope")
    add("--all-dialects", action="store_true", help="every case is in scope")
    add("--using", type=_names, default="", metavar="A,B", help="only cases with an op of these")
    add("--load-dialect", action="append", default=[], metavar="NAME", help="as in irtext-opt")
    add("--show", type=int, default=10, metavar="N", help="failures to show (default: 10)")
    add("--min-identical", type=float, default=0, metavar="PERCENT", help="fail below this score")
    add("--jobs", type=int, default=1, metavar="N", help="processes to use (default: 1)")
    add("--seed", type=int, default=0, help="for --mutate and --mix (default: 0)")
    add("--reference", choices=("mlir-opt", "torch-mlir", "jaxlib"), default="mlir-opt")
    add("--mlir-opt", default="mlir-opt-22", metavar="PROGRAM", help="the program for mlir-opt")

    mode = parser.add_argument_group("other checks").add_mutually_exclusive_group().add_argument
    mode(
        "--pass-through",
        action="store_true",
        help="the generic form of every case, in scope or not, survives a trip through irtext",
    )
    mode("--mix", action="store_true", help="a random mix of the two forms reads back the same")
    mode("--refusals", action="store_true", help="what the reference refuses is refused there")
    mode("--mutate", type=int, metavar="COUNT", help="verdicts agree on slightly changed cases")

    add = parser.add_argument_group("with --refusals").add_argument
    add("--any-line", action="store_true", help="a refusal on another line counts too")

    add = parser.add_argument_group("with --mutate").add_argument
    for name, whole in (("refusals", "accepts"), ("accepts", "refuses")):
        summary = f"fail above this share of what the reference {whole}"
        add(f"--max-false-{name}", type=float, default=100, metavar="PERCENT", help=summary)
    add("--save", type=Path, metavar="FOLDER", help="write each shown example to a file there")
    return parser.parse_args(arguments)


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split(",")) - {""}


def open_reference(name: str, options: argparse.Namespace) -> Reference:
    if name == "jaxlib":
        return Jaxlib(Cache())
    if name == "torch-mlir":
        return torch_mlir_opt(Cache(), options.jobs)
    return OptProgram(options.mlir_opt, Cache(), options.jobs)


def choose_scope(reference: Reference, options: argparse.Namespace) -> Scope:
    if options.all_dialects or (options.pass_through and not options.dialects):
        return Scope(using=options.using)
    chosen = options.dialects or {*dialect_names(), *FRAMEWORK_DIALECTS, *options.using}
    return Scope(reference.dialects - {"builtin", *chosen, *options.also}, options.using)


def score(options: argparse.Namespace) -> bool:
    reference = open_reference(options.reference, options)
    frameworks = FRAMEWORK_DIALECTS & reference.dialects & {*dialect_names()}
    for name in (*options.load_dialect, *sorted(frameworks)):
        dialects.load_dialect(name)
    scope = choose_scope(reference, options)
    chunks = read_chunks(options.paths)
    if options.refusals:
        # A reference refuses whatever is written in a framework's dialect that it lacks.
        scope = scope._replace(foreign=scope.foreign | (FRAMEWORK_DIALECTS - reference.dialects))
        outcomes = check_refusals(chunks, reference, scope, options.jobs, options.any_line)
        success = "refused" if options.any_line else "refused on the same line"
        return summarise(outcomes, success, options.show, options.min_identical)

    cases = find_cases(chunks, reference, scope)
    print(f"{len(chunks)} chunks, {len(cases)} cases in scope")
    if not cases:
        return False
    if options.mutate is not None:
        mutants = make_mutants(cases, options.mutate, options.seed, scope.using)
        trials = run_trials(mutants, reference, scope, options.jobs)
        show_disagreements(trials, options.show, options.save)
        return summarise_trials(trials, options.max_false_refusals, options.max_false_accepts)
    if options.mix:
        outcomes = check_mixed(cases, reference, options.seed, options.jobs)
        return summarise(outcomes, "read back", options.show, options.min_identical)
    if options.pass_through:
        outcomes = check_pass_through(cases, reference, options.jobs)
        return summarise(outcomes, "passed through", options.show, options.min_identical)
    return score_identical(cases, reference, options)


def score_identical(
    cases: Sequence[Case], reference: Reference, options: argparse.Namespace
) -> bool:
    outcomes = check_identical(cases, reference.dialects, options.jobs)
    if options.reference != "mlir-opt":
        upstream = open_reference("mlir-opt", options)
        outcomes = excuse_upstream_changes(cases, outcomes, reference, upstream)
    enough = summarise(outcomes, "identical", options.show, options.min_identical)
    if not options.load_dialect:
        return enough
    lost = find_lost(cases, outcomes, reference.dialects, options.jobs)
    show_failures(lost, options.show)
    print(f"{len(lost)} lost that are identical without --load-dialect")
    return enough and not lost


def main(arguments: Sequence[str] | None = None) -> int:
    try:
        return 0 if score(parse_arguments(arguments)) else 1
    except Error as error:
        print(f"error: {error}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
