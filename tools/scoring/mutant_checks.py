"""Both tools' verdicts on mutants, and their disagreements grouped by kind."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from difflib import unified_diff
from enum import Enum
from pathlib import Path
from typing import NamedTuple

from irtext.cli.files.output import encode
from irtext.diagnostics import printable
from scoring.answers import Answer
from scoring.in_process import run_irtext
from scoring.mutations import Mutant
from scoring.outcomes import first_difference, percent, quote
from scoring.reference import Reference
from scoring.scope import Scope, prefixes
from scoring.workers import in_parallel

_OP_NAME = re.compile(r'\s*(?:%[^=]*= )?"?([\w.]+)')
_OP_IN_MESSAGE = re.compile(r"^'([\w.]+)' op |^custom op '([\w.]+)' ")
_PARTICULARS = re.compile(
    r"'[^']*'|\"[^\"]*\"|[!#]?[\w.]+<.*>|\[[^\]]*\]|[%@^][\w.]+|-?\b(?:[su]?i|b?f)?\d+\b"
)


class Result(Enum):
    TRACEBACK = "traceback"
    FALSE_REFUSAL = "false refusal"
    FALSE_ACCEPT = "false accept"
    OTHER_OUTPUT = "accepted, but printed differently"
    OTHER_LINE = "refused, but on another line"
    BOTH_ACCEPT = "accepted alike"
    BOTH_REFUSE = "refused alike"
    REFERENCE_CRASH = "counted apart, as the reference crashes"
    OUT_OF_SCOPE = "counted apart, as out of scope"


_WRONG_VERDICTS = (Result.TRACEBACK, Result.FALSE_REFUSAL, Result.FALSE_ACCEPT)
_WRONG_DETAILS = (Result.OTHER_OUTPUT, Result.OTHER_LINE)


class Trial(NamedTuple):
    mutant: Mutant
    theirs: Answer
    ours: Answer
    result: Result


def run_trials(
    mutants: Sequence[Mutant], reference: Reference, scope: Scope, jobs: int
) -> list[Trial]:
    texts = [mutant.text for mutant in mutants]
    rows = zip(mutants, reference.answers(texts), in_parallel(run_irtext, texts, jobs), strict=True)
    return [Trial(*row, judge(*row, scope)) for row in rows]


def judge(mutant: Mutant, theirs: Answer, ours: Answer, scope: Scope) -> Result:
    if ours.verdict == "crashed":
        return Result.TRACEBACK
    if theirs.verdict == "crashed":
        return Result.REFERENCE_CRASH
    foreign = prefixes(mutant.text) & scope.foreign
    if foreign and foreign - prefixes(mutant.original):
        return Result.OUT_OF_SCOPE
    if theirs.accepted != ours.accepted:
        return Result.FALSE_ACCEPT if ours.accepted else Result.FALSE_REFUSAL
    if theirs.accepted:
        return Result.BOTH_ACCEPT if ours.text == theirs.text else Result.OTHER_OUTPUT
    return Result.BOTH_REFUSE if theirs.line in (ours.line, None) else Result.OTHER_LINE


def kind(trial: Trial) -> str:
    """The op at fault and the complaint about it, without names, types and numbers."""
    if trial.result is Result.TRACEBACK:
        return (
            f"{trial.ours.text.partition(':')[0]} {trial.ours.text[trial.ours.text.rfind('(') :]}"
        )
    if trial.result is Result.OTHER_OUTPUT:
        pairs = zip(trial.theirs.text.split("\n"), trial.ours.text.split("\n"), strict=False)
        return _op_on(next((theirs for theirs, ours in pairs if theirs != ours), ""))
    refusal = trial.ours if trial.theirs.accepted else trial.theirs
    if named := _OP_IN_MESSAGE.match(refusal.text):
        op, message = named[1] or named[2], refusal.text[named.end() :]
    else:
        lines = ["", *trial.mutant.text.split("\n"), ""]
        op, message = _op_on(lines[min(refusal.line or 0, len(lines) - 1)]), refusal.text
    return f"{op}: {_PARTICULARS.sub('_', message[:300])}"


def _op_on(line: str) -> str:
    found = _OP_NAME.match(line)
    return found[1] if found else "(no op)"


def show_disagreements(trials: Sequence[Trial], limit: int, folder: Path | None) -> None:
    """Wrong verdicts before wrong details, frequent kinds first, each with its smallest example."""
    kinds = defaultdict(list)
    for trial in trials:
        if trial.result in _WRONG_VERDICTS + _WRONG_DETAILS:
            kinds[trial.result, kind(trial)].append(trial)
    ranked = sorted(kinds, key=lambda key: (key[0] in _WRONG_DETAILS, -len(kinds[key])))
    for number, (result, name) in enumerate(ranked[:limit], 1):
        example = min(kinds[result, name], key=lambda trial: len(trial.mutant.text))
        print(f"[{number}] {len(kinds[result, name])} x {result.value}: {printable(name)}")
        print(_describe(example), end="\n\n")
        if folder:
            folder.mkdir(parents=True, exist_ok=True)
            (folder / f"{number}.mlir").write_bytes(encode(example.mutant.text))
    if len(ranked) > limit:
        print(f"... and {len(ranked) - limit} more kinds")


def _describe(trial: Trial) -> str:
    mutant = trial.mutant
    diff = list(unified_diff(mutant.original.split("\n"), mutant.text.split("\n"), n=0))[2:]
    changed = [f"    {line[0]} {line[1:].strip()[:300]}" for line in diff if line[0] != "@"]
    shown = "\n".join([f"  {mutant.place}, {mutant.change}:", *map(printable, changed[:4])])
    if trial.result is Result.OTHER_OUTPUT:
        return shown + first_difference(trial.theirs.text, trial.ours.text)
    theirs, ours = quote(trial.theirs, mutant.text), quote(trial.ours, mutant.text)
    return f"{shown}\n  reference {theirs}\n  irtext {ours}"


def summarise_trials(trials: Sequence[Trial], max_refusals: float, max_accepts: float) -> bool:
    """Print the counts. True if nothing crashed and both shares are within their limits."""
    counts = Counter(trial.result for trial in trials)
    others = (each for each in Result if each not in _WRONG_VERDICTS)
    print(f"{len(trials)} mutants: " + "; ".join(f"{counts[each]} {each.value}" for each in others))
    print(f"{counts[Result.TRACEBACK]} tracebacks")
    within_limits = not counts[Result.TRACEBACK]
    for wrong, right, verb, limit in (
        (Result.FALSE_REFUSAL, (Result.BOTH_ACCEPT, Result.OTHER_OUTPUT), "accepts", max_refusals),
        (Result.FALSE_ACCEPT, (Result.BOTH_REFUSE, Result.OTHER_LINE), "refuses", max_accepts),
    ):
        total = sum(counts[each] for each in (wrong, *right))
        share = percent(counts[wrong], total)
        excess = f", above the limit of {limit}%" if share > limit else ""
        whole = f"{total} that the reference {verb}"
        print(f"{counts[wrong]} {wrong.value}s of {whole} ({share:.2f}%){excess}")
        within_limits = within_limits and not excess
    return within_limits
