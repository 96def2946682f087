"""A log's passes as text and as JSON, and the names of its dumps' files."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from irtext.analysis.logs.passes import PassLog, PassRun
from irtext.diagnostics import counted, printable

_MOST_NAMES = 3
_WIDEST_COLUMN = 44
_MOST_LINES_OF_MESSAGES = 4
_COLOURS = {"+": "32", "-": "31", "~": "33", "F": "1;31"}


def target_of(run: PassRun) -> str:
    name, symbol = run.target
    return f"@{symbol}" if symbol else name.removeprefix("builtin.")


def remark_on(run: PassRun) -> str:
    """Why it has no change to show."""
    if run.status == "unknown":
        return f"the log lacks the IR {'before' if run.header.is_after else 'after'} this pass"
    return {
        "changed": "",
        "idle": "no change",
        "paired": "the IR before the pass; its change is with the dump after it",
        "cut off": "the dump is cut off",
    }[run.status]


def listing(log: PassLog, *, every: bool = False, colour: bool = False) -> str:
    """The passes that changed something or failed, or `every` one, and a line that sums up."""
    runs = [it for it in log.runs if every or it.is_notable]
    rows = [(str(it.number), printable(it.title), printable(target_of(it))) for it in runs]
    widths = [min(max(map(len, cells)), _WIDEST_COLUMN) for cells in zip(*rows, strict=True)]
    lines = []
    for run, (number, title, target) in zip(runs, rows, strict=True):
        words = ["FAILED"] * run.failed + ([*_effects(run)] or [remark_on(run)])
        if colour:
            words = [f"\x1b[{_COLOURS.get(each[0], '2')}m{each}\x1b[0m" for each in words]
        cells = number.rjust(widths[0]), title.ljust(widths[1]), target.ljust(widths[2])
        lines += ["  ".join([*cells, *words]), *_quoted(run.messages)]
    if log.ending:
        lines += ["The log ends with:", *_quoted(log.ending)]
    return "\n".join([*lines, summary(log), ""])


def _effects(run: PassRun) -> Iterator[str]:
    for sign, counts in zip("+-~", run.tally, strict=True):
        names = [
            printable(name) if count == 1 or len(counts) == 1 else f"{count} {printable(name)}"
            for name, count in counts.most_common(_MOST_NAMES)
        ]
        if names:
            rest = ", ..." if len(counts) > _MOST_NAMES else ""
            total = f"{sign}{counts.total()}"
            yield (
                f"{total} {names[0]}" if len(names) == 1 else f"{total} ({', '.join(names)}{rest})"
            )


def _quoted(messages: str) -> list[str]:
    return [f"    {printable(it)}" for it in messages.splitlines()[:_MOST_LINES_OF_MESSAGES]]


def summary(log: PassLog) -> str:
    counts = Counter(run.status for run in log.runs)
    others = {
        "with nothing to compare": counts["unknown"],
        "before a pass": counts["paired"],
        "cut off": counts["cut off"],
    }
    parts = [f"{counts['changed']} changed", f"{counts['idle']} idle"]
    parts += [f"{count} {words}" for words, count in others.items() if count]
    failures = sum(run.failed for run in log.runs)
    text = f"{counted(len(log.runs), 'dump')}: {', '.join(parts)}"
    return f"{text}; {failures} failed" if failures else text


def heading_of(run: PassRun) -> str:
    place = f"dump {run.number}, line {run.line}"
    return printable(f"{run.title} on {target_of(run) or 'an op'} ({place})")


def shown(run: PassRun, context: int, *, colour: bool = False) -> str:
    """A pass's diff under its name."""
    diff = run.diff() if run.changed else None
    lines = [heading_of(run) + ": FAILED" * run.failed, *map(printable, run.messages.splitlines())]
    body = diff.unified(context, colour=colour) if diff else f"{remark_on(run)}\n"
    return "\n".join([*lines, body])


def first_in_words(run: PassRun, is_its_work: bool) -> str:
    if is_its_work:
        return f"brought in by {heading_of(run)}\n"
    when = "after" if run.header.is_after and not run.changed else "before"
    return f"already there where the log first shows it, {when} {heading_of(run)}\n"


def facts_of(run: PassRun) -> dict[str, Any]:
    return {
        "number": run.number,
        "line": run.line,
        "pass": run.name,
        "flag": run.header.flag or None,
        "options": run.header.options or None,
        "when": "after" if run.header.is_after else "before",
        "op": run.target[0] or None,
        "symbol": run.target[1],
        "changed": run.changed,
        "status": run.status,
        "failed": run.failed,
        "messages": run.messages or None,
        **{name: dict(counts.most_common()) for name, counts in run.tally._asdict().items()},
    }


def files_of(log: PassLog) -> Iterator[tuple[str, str]]:
    """A name and a text for each dump. The names sort as the dumps do."""
    width = max(len(str(len(log.dumps))), 3)
    for run in log.dumps:
        when = "after" if run.header.is_after else "before"
        title = re.sub(r"[^A-Za-z0-9_-]+", "-", run.title)[:80].strip("-")
        yield f"{run.number:0{width}}-{when}-{title}.mlir", run.text
