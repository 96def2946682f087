"""What a row of the benchmark is given, the lines that it gives, and the targets that they meet."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from timing.measure import Cost

THE_FILE = "the file"
REFERENCE = "the reference"


class Run(NamedTuple):
    folder: Path
    repeat: int
    tenfold: bool
    xdsl_opt: str

    def best(self, *measurements: Callable[[], Cost]) -> list[Cost]:
        """The least cost of each. They take turns, so that a busy moment slows all alike."""
        turns = [[each() for each in measurements] for _ in range(self.repeat)]
        return list(map(min, zip(*turns, strict=True)))

    def file(self, name: str, text: str) -> str:
        (path := self.folder / name).write_text(text)
        return str(path)


class Verdict(NamedTuple):
    words: str
    holds: bool


def bounded(words: str, bound: str, holds: bool) -> Verdict:
    return Verdict(f"{words} ({bound}: {'holds' if holds else '**missed**'})", holds)


class Target(NamedTuple):
    """A bound on irtext's cost as a multiple of another's: a peer's, its own at scale 1, or, for
    memory, the size of the file.
    """

    peer: str
    limit: float | None
    memory: bool = False

    def judge(self, ours: Cost, theirs: Cost | None) -> Verdict:
        if theirs is None:
            return Verdict(f"{self.peer}: not measured", self.limit is None)
        ratio = ours[self.memory] / theirs[self.memory]
        if self.peer == "xDSL":
            words = f"{1 / ratio:.1f}x as fast as xDSL"
            bound = f"at least {1 / (self.limit or 1):g}"
        else:
            what = "size" if self.peer == THE_FILE else "memory" if self.memory else "time"
            words, bound = f"{ratio:.2f}x {self.peer}'s {what}", f"at most {self.limit}"
        if self.limit is None:
            return Verdict(words, True)
        return bounded(words, bound, ratio <= self.limit)


GROWTH = (Target("the usual size", 12), Target("the usual size", 12, memory=True))
TENFOLD = "the same, ten times the size"


class Line(NamedTuple):
    title: str
    ours: Cost | None
    theirs: Cost | None
    verdicts: Sequence[Verdict]

    @classmethod
    def judged(cls, title: str, ours: Cost, theirs: Cost, *targets: Target) -> Line:
        return cls(title, ours, theirs, [target.judge(ours, theirs) for target in targets])

    def __str__(self) -> str:
        words = "; ".join(verdict.words for verdict in self.verdicts)
        return f"| {self.title} | {self.ours or ''} | {self.theirs or ''} | {words} |"


Row = Callable[[Run], Iterator[Line]]
"""It raises `Error` if a result is wrong, so that no time is reported for it."""
