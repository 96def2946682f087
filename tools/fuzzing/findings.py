"""Runs a check on inputs, and keeps the shortest one for each cause of failure."""

from __future__ import annotations

import hashlib
import signal
import traceback
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

_SECONDS_FOR_ONE_INPUT = 10


class BrokenPromise(Exception):
    """The first argument is the cause, in words that all inputs with that cause share."""


def _give_up(*_: object) -> NoReturn:
    raise TimeoutError


def cause_of(failure: Exception) -> str:
    if isinstance(failure, BrokenPromise):
        return str(failure.args[0])
    frames = traceback.extract_tb(failure.__traceback__)
    ours = [frame for frame in frames if "irtext" in Path(frame.filename).parts] or frames
    places = (f"{Path(frame.filename).name}:{frame.name}" for frame in ours[-2:])
    return f"{type(failure).__name__} in {' > '.join(places)}"


class Findings:
    """`check` returns whether an input was accepted, and raises if it shows a fault."""

    def __init__(self, check: Callable[[str], bool], folder: Path) -> None:
        self.causes: Counter[str] = Counter()
        self._check = check
        self._folder = folder
        self._shortest: dict[str, int] = {}
        self._runs = self._accepted = 0
        signal.signal(signal.SIGVTALRM, _give_up)  # libFuzzer uses SIGALRM itself

    def run(self, text: str) -> None:
        self._runs += 1
        signal.setitimer(signal.ITIMER_VIRTUAL, _SECONDS_FOR_ONE_INPUT)
        try:
            self._accepted += self._check(text)
        except Exception as failure:
            self._record(text, failure)
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)

    def summary(self) -> str:
        totals = f"{self._runs} inputs, {self._accepted} accepted, {len(self.causes)} findings"
        rows = (
            f"{count:6} {self._file(cause).name} {cause}" for cause, count in self.causes.items()
        )
        return "\n".join([totals, *rows])

    def _file(self, cause: str) -> Path:
        return self._folder / hashlib.sha256(ascii(cause).encode()).hexdigest()[:8]

    def _record(self, text: str, failure: Exception) -> None:
        cause = cause_of(failure)
        self.causes[cause] += 1
        if len(text) < self._shortest.get(cause, len(text) + 1):
            self._shortest[cause] = len(text)
            self._folder.mkdir(parents=True, exist_ok=True)
            details = "".join(traceback.format_exception(failure, limit=-4, chain=False))
            for suffix, content in ((".input", text), (".txt", f"{cause}\n{details}")):
                data = content.encode("utf-8", "surrogateescape")
                self._file(cause).with_suffix(suffix).write_bytes(data)
