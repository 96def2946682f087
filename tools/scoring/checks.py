"""The comparisons with a reference on unchanged text."""

from __future__ import annotations

from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from zlib import crc32

from irtext.diagnostics import Source
from irtext.syntax.printing.printer import print_operation
from scoring.answers import Answer
from scoring.corpus import Case
from scoring.in_process import print_forms, print_with, run_irtext
from scoring.losses import data_loss
from scoring.mixing import print_mixed
from scoring.outcomes import Outcome, apart, failed, first_difference, passed, quote
from scoring.reference import Reference
from scoring.scope import Scope
from scoring.workers import in_parallel


def check_identical(cases: Sequence[Case], registered: frozenset[str], jobs: int) -> list[Outcome]:
    """Each of a case's three outputs equals that of the reference, which knows `registered`."""
    return list(in_parallel(partial(_compare_outputs, registered), cases, jobs))


def find_lost(
    cases: Sequence[Case], outcomes: Sequence[Outcome], registered: frozenset[str], jobs: int
) -> list[Outcome]:
    """The failures that are identical in a new process, which has loaded no dialect."""
    failures = [at for at, outcome in enumerate(outcomes) if outcome.kind != "passed"]
    with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
        before = fresh.submit(check_identical, [cases[at] for at in failures], registered, jobs)
    pairs = zip(failures, before.result(), strict=True)
    return [outcomes[at] for at, outcome in pairs if outcome.kind == "passed"]


def _compare_outputs(registered: frozenset[str], case: Case) -> Outcome:
    custom, generic = print_forms(case.chunk.text, False, True)
    if not custom.accepted:
        return failed(case.chunk, custom, quote(custom, case.chunk.text))
    from_generic = run_irtext(case.generic)
    if not from_generic.accepted:
        return failed(case.chunk, from_generic, f"generic form {quote(from_generic, case.generic)}")
    for form, expected, ours in (
        ("custom form", case.custom, custom),
        ("generic form", case.generic, generic),
        ("generic form printed in custom form", case.custom_from_generic, from_generic),
    ):
        if ours.text != expected:
            if loss := data_loss(case, registered):
                return apart(case.chunk, loss)
            return failed(
                case.chunk, ours, f"{form} differs{first_difference(expected, ours.text)}"
            )
    return passed(case.chunk)


def check_pass_through(cases: Sequence[Case], reference: Reference, jobs: int) -> list[Outcome]:
    """A case's generic form goes through irtext, and mlir-opt reads the same thing back."""
    printed = list(in_parallel(run_irtext, [case.generic for case in cases], jobs))
    reread = reference.answers(
        [each.text if each.accepted else "" for each in printed], generic=True
    )
    its_own = reference.answers([case.custom_from_generic for case in cases], generic=True)
    return [
        _compare_reread(reference.dialects, *row)
        for row in zip(cases, printed, reread, its_own, strict=True)
    ]


def _compare_reread(
    registered: frozenset[str], case: Case, ours: Answer, reread: Answer, its_own: Answer
) -> Outcome:
    if not ours.accepted:
        return failed(case.chunk, ours, f"generic form {quote(ours, case.generic)}")
    if reread.text == case.generic:
        return passed(case.chunk)
    if loss := data_loss(case, registered):
        return apart(case.chunk, loss)
    if (reread.verdict, reread.text) == (its_own.verdict, its_own.text):
        return apart(case.chunk, "a custom form that loses the same in mlir-opt's own round trip")
    if not reread.accepted:
        return failed(
            case.chunk, ours, f"given our output, the reference {quote(reread, ours.text)}"
        )
    return failed(
        case.chunk, ours, f"came back changed{first_difference(case.generic, reread.text)}"
    )


def check_mixed(cases: Sequence[Case], reference: Reference, seed: int, jobs: int) -> list[Outcome]:
    """Printed partly in generic form, a case reads back the same in irtext and in the reference."""
    mixed = list(in_parallel(partial(_mix, seed), cases, jobs))
    texts = [ours.text if ours.accepted else "" for ours, _ in mixed]
    reread = reference.answers(texts, generic=True)
    its_own = reference.answers([case.custom for case in cases], generic=True)
    return [
        fault or _compare_mixed(reference.dialects, case, ours, theirs, own)
        for case, (ours, fault), theirs, own in zip(cases, mixed, reread, its_own, strict=True)
    ]


def _mix(seed: int, case: Case) -> tuple[Answer, Outcome | None]:
    """The mixed text, and the failure if irtext does not read it back."""
    text = case.chunk.text
    mix = partial(print_mixed, seed=crc32(f"{seed} {text}".encode(errors="replace")))
    mixed, custom = print_with(text, mix, print_operation)
    if not mixed.accepted:
        return mixed, failed(case.chunk, mixed, quote(mixed, text))
    reread = run_irtext(mixed.text)
    if not reread.accepted:
        return mixed, failed(case.chunk, reread, f"mixed form {quote(reread, mixed.text)}")
    if reread.text != custom.text:
        difference = first_difference(custom.text, reread.text)
        return mixed, failed(case.chunk, reread, f"changed in irtext{difference}")
    return mixed, None


def _compare_mixed(
    registered: frozenset[str], case: Case, ours: Answer, reread: Answer, its_own: Answer
) -> Outcome:
    if reread.text != case.generic and its_own.text != case.generic:
        return apart(case.chunk, "a custom form that does not survive mlir-opt's own round trip")
    return _compare_reread(registered, case, ours, reread, its_own)


def check_refusals(
    chunks: Sequence[Source], reference: Reference, scope: Scope, jobs: int, any_line: bool
) -> list[Outcome]:
    """What the reference refuses is refused, on the same line unless `any_line`."""
    answers = reference.answers([chunk.text for chunk in chunks], generic=True)
    refused = [
        (chunk, answer)
        for chunk, answer in zip(chunks, answers, strict=True)
        if answer.verdict == "refused" and scope.covers_text(chunk.text)
    ]
    return list(in_parallel(partial(_compare_refusal, any_line), refused, jobs))


def _compare_refusal(any_line: bool, refused: tuple[Source, Answer]) -> Outcome:
    chunk, theirs = refused
    ours = run_irtext(chunk.text)
    if ours.verdict == "refused" and (any_line or theirs.line in (ours.line, None)):
        return passed(chunk)
    both = f"\n  reference {quote(theirs, chunk.text)}\n  irtext {quote(ours, chunk.text)}"
    return failed(chunk, ours, f"not refused alike{both}")
