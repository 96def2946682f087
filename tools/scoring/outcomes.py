"""The result for one chunk, and the summary of many."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import zip_longest
from typing import Literal, NamedTuple

from irtext.diagnostics import Source, printable
from scoring.answers import Answer
from scoring.corpus import place

_WIDTH = 200


class Outcome(NamedTuple):
    place: str
    kind: Literal["passed", "apart", "failed", "traceback"]
    detail: str = ""


def passed(chunk: Source) -> Outcome:
    return Outcome(place(chunk), "passed")


def apart(chunk: Source, reason: str) -> Outcome:
    return Outcome(place(chunk), "apart", reason)


def failed(chunk: Source, ours: Answer, detail: str) -> Outcome:
    return Outcome(place(chunk), "traceback" if ours.verdict == "crashed" else "failed", detail)


def first_difference(expected: str, actual: str) -> str:
    """The first line in which two texts differ, cut to the place that matters."""
    pairs = zip_longest(expected.split("\n"), actual.split("\n"), fillvalue="<end of output>")
    for theirs, ours in pairs:
        if theirs != ours:
            column = next(at for at, (a, b) in enumerate(zip_longest(theirs, ours)) if a != b)
            start = max(0, column - _WIDTH * 3 // 4)
            return f"\n  reference: {_cut(theirs[start:])}\n  irtext:    {_cut(ours[start:])}"
    return ""


def quote(answer: Answer, text: str) -> str:
    """An answer about a text, with the line that it refuses."""
    lines = text.split("\n")[answer.line - 1 : answer.line] if answer.line else []
    return "\n    | ".join([_cut(str(answer), 2 * _WIDTH), *(_cut(line.strip()) for line in lines)])


def _cut(text: str, width: int = _WIDTH) -> str:
    return printable(text if len(text) <= width else text[:width] + "...")


def percent(part: int, whole: int) -> float:
    return 100 * part / whole if whole else 0.0


def show_failures(failures: Sequence[Outcome], limit: int) -> None:
    """One of each kind, frequent kinds first, and then the others."""
    kinds = defaultdict(list)
    for failure in failures:
        kinds[_kind(failure)].append(failure)
    ranked = sorted(kinds.values(), key=len, reverse=True)
    lines = [f"[{len(alike)} like this] {alike[0].place}: {alike[0].detail}" for alike in ranked]
    lines += [f"{each.place}: {each.detail}" for alike in ranked for each in alike[1:]]
    for line in lines[:limit]:
        print(line)


def _kind(failure: Outcome) -> tuple[str, ...]:
    """The complaint without its numbers, and the first op or attribute that is quoted."""
    complaint, _, quoted = failure.detail.partition("\n")
    return re.sub(r"\d+", "", complaint), *re.findall(r"[a-z_]+\.[a-z_][\w.]*", quoted)[:1]


def summarise(outcomes: Sequence[Outcome], success: str, show: int, minimum: float) -> bool:
    """Print failures and the score. True if it is enough, and nothing crashed."""
    failures = [each for each in outcomes if each.kind in ("failed", "traceback")]
    show_failures(failures, show)
    reasons = Counter(each.detail for each in outcomes if each.kind == "apart")
    for reason, count in reasons.most_common():
        print(f"counted apart: {count} with {reason}")
    counts = Counter(each.kind for each in outcomes)
    scored = len(outcomes) - counts["apart"]
    score = percent(counts["passed"], scored)
    print(
        f"{counts['passed']} of {scored} {success} ({score:.2f}%), "
        f"{counts['apart']} counted apart, {counts['traceback']} tracebacks"
    )
    if score < minimum:
        print(f"that is below the minimum of {minimum}%")
    return score >= minimum and not counts["traceback"]
