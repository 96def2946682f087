"""Where a framework's newer LLVM and mlir-opt 22 disagree, so that irtext cannot match both."""

from __future__ import annotations

import re
from collections.abc import Sequence

from scoring.answers import Answer
from scoring.corpus import Case
from scoring.in_process import run_irtext
from scoring.outcomes import Outcome, apart
from scoring.programs import FRAMEWORK_DIALECTS
from scoring.reference import Reference

_FRAMEWORK_PREFIX = re.compile(rf"\b({'|'.join(sorted(FRAMEWORK_DIALECTS))})(?=[.<])")


def excuse_upstream_changes(
    cases: Sequence[Case], outcomes: Sequence[Outcome], framework: Reference, upstream: Reference
) -> list[Outcome]:
    """Count a failure apart if the references differ on its upstream part and irtext follows 22.

    That part is the generic form with the framework's dialects renamed, so that nobody knows them.
    """
    failures = [at for at, outcome in enumerate(outcomes) if outcome.kind == "failed"]
    texts = [_FRAMEWORK_PREFIX.sub(r"\1_unknown", cases[at].generic) for at in failures]
    excused = list(outcomes)
    for generic in (False, True):
        newer, older = (each.answers(texts, generic=generic) for each in (framework, upstream))
        for at, text, new, old in zip(failures, texts, newer, older, strict=True):
            differ = new.accepted and not _alike(new, old)
            if differ and _alike(old, run_irtext(text, generic=generic)):
                how = "prints differently" if old.accepted else "refuses"
                excused[at] = apart(cases[at].chunk, f"upstream text that mlir-opt 22 {how}")
    return excused


def _alike(one: Answer, other: Answer) -> bool:
    if one.verdict != other.verdict:
        return False
    return one.text == other.text if one.accepted else one.line == other.line
