"""Check `irtext check` and `irtext log` on real pass logs.

Each log must get no error, and as many dumps as it has headers. A log that has dumps both before
and after each pass also tells the truth about each pass: it changed something if its two dumps
differ. That log is then read again with only its dumps before, and with only those after, and each
must lay the changes at the same passes. A log of one kind cannot tell the work of a pass from that
of the passes that it runs. So such a pass is left out, with the first and the last that it runs,
and with all that the inliner runs, which works between them.
"""

from __future__ import annotations

import argparse
import io
import sys
from collections.abc import Iterator
from pathlib import Path

from irtext.analysis.logs import PassLog, PassRun, read_log
from irtext.check.verdict import check_file
from irtext.syntax.files import read_source


def passes_that_stand_alone(log: PassLog) -> Iterator[tuple[PassRun, PassRun]]:
    """The two dumps of each. The log must have been made without threads."""
    runs, is_inlining = log.runs, False
    for previous, before, after, following in zip(runs, runs[1:], runs[2:], runs[3:], strict=False):
        if previous.header.flag == "inline":
            is_inlining = not previous.header.is_after
        is_a_pair = after.header.is_after and not before.header.is_after and not is_inlining
        if is_a_pair and previous.header.is_after and not following.header.is_after:
            yield before, after


def misplaced_changes(log: PassLog, *, is_after: bool) -> tuple[int, list[str]]:
    """How many passes were judged with only one kind of dump, and those that were misjudged."""
    kept = [run for run in log.runs if run.header.is_after is is_after]
    text = "".join(run.text + ("\n\n" if run.is_whole_program else "\n") for run in kept)
    halved = dict(zip(kept, read_log(io.BytesIO(text.encode())).runs, strict=True))
    judged = [(halved[pair[is_after]], pair[1]) for pair in passes_that_stand_alone(log)]
    judged = [(ours, truth) for ours, truth in judged if ours.status != "unknown"]
    wrong = [
        f"line {truth.line}: {truth.title} is {truth.status}, not {ours.status} {ours.tally}"
        for ours, truth in judged
        if ours.changed != truth.changed
    ]
    return len(judged), wrong


def problems_of(path: Path) -> Iterator[str]:
    file, log = read_source(path), read_log(path)
    headers = sum(" IR Dump " in it and it.startswith("// ") for it in file.text.splitlines())
    changed = sum(run.changed for run in log.runs)
    print(f"{path.name}: {len(log.runs)} dumps, {changed} changed")
    if headers != len(log.runs):
        yield f"it has {headers} headers"
    yield from (str(each.diagnostic) for each in check_file(file, lambda name: None)[0])
    yield from map(str, log.warnings())
    if any(run.status == "paired" for run in log.runs):
        for is_after in (False, True):
            count, wrong = misplaced_changes(log, is_after=is_after)
            print(f"  {'after' if is_after else 'before'} only: {count - len(wrong)} of {count}")
            yield from wrong


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("logs", nargs="+", type=Path, metavar="LOG")
    problems = [f"{path}: {it}" for path in parser.parse_args().logs for it in problems_of(path)]
    print("\n".join(problems), file=sys.stderr)
    return bool(problems)


if __name__ == "__main__":
    sys.exit(main())
