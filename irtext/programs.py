"""The one way to find another program, limit its time and report its failure."""

import os
import re
import shutil
import signal
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE, CompletedProcess, Popen, TimeoutExpired
from typing import Any

from irtext.diagnostics import Diagnostic, Error

_LINES_SHOWN = 20


class TimedOut(Error):
    """A program was killed, since its time was up."""


def find_program(name: str, *, given: str | None = None, hint: str | None = None) -> str:
    """The path of the one that the user has `given`, or else of the newest `name` or `name-22`."""
    if given:
        if found := shutil.which(given):
            return found
        raise Error(f"cannot run '{given}': there is no such program")
    names = {path.name for folder in os.get_exec_path() for path in Path(folder).glob(f"{name}*")}
    fitting = filter(re.compile(re.escape(name) + r"(-[0-9]+|\.exe)?").fullmatch, sorted(names))
    if programs := [*filter(None, map(shutil.which, fitting))]:
        return max(programs, key=release_of)
    raise Error(f"{name} is not on the PATH", hint=hint)


def release_of(program: str) -> int:
    if found := re.search(r"-([0-9]+)$", program):
        return int(found[1])
    stated = re.search(
        rb"version ([0-9]+)", run_program([program, "--version"], check=False).stdout
    )
    return int(stated[1]) if stated else 0


def run_program(
    command: Sequence[str],
    *,
    stdin: bytes = b"",
    seconds: float | None = 600,
    environment: Mapping[str, str] | None = None,
    check: bool = True,
) -> CompletedProcess[bytes]:
    """Run it without a shell. With `check`, a failure is an `Error` that quotes its messages."""
    with start_program(command, stdin=PIPE, stdout=PIPE, stderr=PIPE, env=environment) as process:
        try:
            output, messages = process.communicate(stdin, seconds)
        except BaseException as stop:  # in a session of its own, it does not hear Ctrl-C
            kill_with_its_children(process)
            if isinstance(stop, TimeoutExpired):
                raise TimedOut(f"'{command[0]}' was stopped after {seconds} s") from None
            raise
    if check and process.returncode:
        raise failure_of(f"'{command[0]}'", process.returncode, messages or output)
    return CompletedProcess(command, process.returncode, output, messages)


def start_program(command: Sequence[str], **options: Any) -> Popen[bytes]:
    """Start it in a session of its own, with `Popen`'s options. The caller must end it."""
    try:
        return Popen(command, start_new_session=True, **options)
    except OSError as failure:
        raise Error(f"cannot run '{command[0]}': {failure.strerror}") from failure


def failure_of(subject: str, status: int, messages: bytes) -> Error:
    how = f"failed with status {status}" if status >= 0 else f"was ended by signal {-status}"
    return Error([Diagnostic(f"{subject} {how}"), *as_notes(messages)])


def as_notes(messages: bytes) -> tuple[Diagnostic, ...]:
    """What a program printed. Of many lines, the first and the last are kept."""
    lines = [line for line in messages.decode(errors="replace").splitlines() if line.strip()]
    if len(lines) > _LINES_SHOWN:
        lines[_LINES_SHOWN - 6 : -5] = ["..."]
    return tuple(Diagnostic(line, severity="note") for line in lines)


def kill_with_its_children(process: Popen[bytes]) -> None:
    if sys.platform != "win32":
        with suppress(OSError):  # all of them have ended
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
