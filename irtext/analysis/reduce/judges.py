"""Asks the user's command, or function, whether a text still fails. No text is tried twice."""

from __future__ import annotations

import hashlib
import os
import re
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen, TimeoutExpired
from tempfile import TemporaryDirectory
from threading import Lock, Thread

from irtext.analysis.reduce.failures import Outcome, Transcript
from irtext.analysis.reduce.strays import kill_strays
from irtext.cores import usable_cores
from irtext.diagnostics import Error
from irtext.programs import kill_with_its_children, start_program

_SLOWDOWN, _SPARE_SECONDS = 10, 10
"""Without a timeout, a candidate may take so many times as long as the original, and then some."""
_SECONDS_TO_DRAIN = 2


class Judge:
    """This one calls a function, one text at a time."""

    jobs = 1

    def __init__(self, still_fails: Callable[[str], object]) -> None:
        self._still_fails = still_fails
        self._verdicts: dict[bytes, Future[bool]] = {}
        self.runs = 0

    def start(self, original: str) -> None:
        if not self.verdict(original).result():
            raise Error("the original does not fail, so there is nothing to reduce")

    def verdict(self, text: str) -> Future[bool]:
        key = hashlib.sha256(_encoded(text)).digest()
        if key not in self._verdicts:
            self._verdicts[key] = self._ask(text)
        return self._verdicts[key]

    def _ask(self, text: str) -> Future[bool]:
        self.runs += 1
        verdict: Future[bool] = Future()
        verdict.set_result(bool(self._still_fails(text)))
        return verdict

    def close(self) -> None:
        """Stop whatever still runs."""


def _encoded(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


class CommandJudge(Judge):
    def __init__(
        self,
        command: Sequence[str],
        *,
        name: str,
        match: str | None,
        timeout: float | None,
        jobs: int | None,
    ) -> None:
        """Tools go by a file's suffix, so each candidate gets that of `name`."""
        if not command or match == "" or (jobs or 0) < 0 or not (timeout is None or timeout > 0):
            raise Error("the command and the match cannot be empty, nor a number negative or zero")
        super().__init__(self._fails_as_it_did)
        suffix = re.fullmatch(r"\.\w+", Path(name).suffix.removesuffix("bc"))
        self._file_name = f"candidate{suffix[0] if suffix else '.mlir'}"
        self._command, self._timeout = list(command), timeout
        self._match = _encoded(match) if match else None
        self.jobs = jobs or usable_cores()
        self._original: Outcome | None = None
        self._pool, self._lock = ThreadPoolExecutor(self.jobs), Lock()
        self._running: set[Popen[bytes]] = set()
        self._is_closed = False

    def start(self, original: str) -> None:
        began = time.monotonic()
        self._original = outcome = self._pool.submit(self._outcome, original).result()
        self._timeout = self._timeout or _SLOWDOWN * (time.monotonic() - began) + _SPARE_SECONDS
        program = self._command[0]
        if self._match and not outcome.has_match:
            message = f"on the original, '{program}' does not print the text of --match"
            raise Error(message, hint=f"it {outcome}")
        if not self._match and outcome.status == 0:
            hint = "for a fault that leaves the status at 0, use --match or --timeout"
            raise Error(f"'{program}' does not fail on the original", hint=hint)

    @property
    def fault(self) -> str:
        """What the command does on the original, and has to keep doing."""
        return "prints the text" if self._match else str(self._original)

    def _ask(self, text: str) -> Future[bool]:
        return self._pool.submit(self._fails_as_it_did, text)

    def _fails_as_it_did(self, text: str) -> bool:
        assert self._original
        outcome = self._outcome(text)
        if self._match:
            return outcome.has_match and (outcome.status is None) == (self._original.status is None)
        return outcome.is_like(self._original)

    def _outcome(self, text: str) -> Outcome:
        with TemporaryDirectory(prefix="irtext-", ignore_cleanup_errors=True) as folder:
            file = Path(folder, self._file_name)
            try:
                file.write_bytes(_encoded(text))
            except OSError as failure:
                message = f"cannot write a candidate to '{file}': {failure.strerror}"
                raise Error(message, hint="TMPDIR chooses another folder") from None
            messages, output = Transcript(self._match), Transcript(self._match)
            status = self._run(file, output, messages)
        error = messages.first_error or output.first_error or messages.first_line
        shown = error.decode(errors="replace").replace(os.path.join(folder, ""), "")
        return Outcome(status, shown, messages.has_match or output.has_match)

    def _run(self, file: Path, output: Transcript, messages: Transcript) -> int | None:
        command = _with_path(self._command, str(file))
        # What the command leaves in its temporary folder goes with the candidate.
        environment = {**os.environ, "TMPDIR": str(file.parent)}
        with self._lock, file.open("rb") as text:
            if self._is_closed:
                return None
            stdin = text if command == self._command else DEVNULL
            process = start_program(command, stdin=stdin, stdout=PIPE, stderr=PIPE, env=environment)
            self._running.add(process)
            self.runs += 1
        readers = [
            Thread(target=transcript.read, args=[stream], daemon=True)
            for transcript, stream in ((output, process.stdout), (messages, process.stderr))
        ]
        status = None
        try:
            for reader in readers:
                reader.start()
            with suppress(TimeoutExpired):
                status = process.wait(self._timeout)
        finally:
            with self._lock:
                self._running.remove(process)
            kill_with_its_children(process)
            process.wait()
            kill_strays(process.pid)
        for reader in readers:  # a child that has got away may keep the pipe open
            reader.join(_SECONDS_TO_DRAIN)
        return status

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            for process in self._running:
                kill_with_its_children(process)
        self._pool.shutdown(cancel_futures=True)


def _with_path(command: list[str], path: str) -> list[str]:
    """Beside a `{}` of its own, braces within an argument are those of a script or a pipeline."""
    if "{}" in command:
        return [path if each == "{}" else each for each in command]
    return [each.replace("{}", path) for each in command]
