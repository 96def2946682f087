"""How a command's process ends: quickly, quietly, and never with a traceback."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NoReturn

from irtext.cli.output import report
from irtext.cli.streams import StreamFailure, secure_standard_streams
from irtext.diagnostics import Diagnostic

# What a shell reports for a process that SIGINT or SIGPIPE ended.
_INTERRUPTED = 130
_PIPE_CLOSED = 141


def run_and_exit(command: Callable[[Sequence[str]], int]) -> NoReturn:
    """Run a command on the process's arguments, and exit with its status."""
    secure_standard_streams()
    try:
        status = command(sys.argv[1:])
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = _INTERRUPTED
    except BrokenPipeError:
        status = _PIPE_CLOSED
    except Exception as failure:
        if sys.flags.dev_mode:
            raise
        status = 1
        with suppress(OSError):
            report([explain_failure(failure)])
    with suppress(OSError):
        sys.stderr.flush()
    # Freeing a large tree object by object would take longer than printing it did.
    os._exit(status)


def explain_failure(failure: Exception) -> Diagnostic:
    if isinstance(failure, MemoryError):
        return Diagnostic("out of memory")
    if isinstance(failure, StreamFailure):
        return Diagnostic(str(failure))
    if isinstance(failure, OSError):
        return Diagnostic(f"input or output failed: {failure}")
    return Diagnostic(
        f"internal error: {type(failure).__name__}: {failure}",
        hint="this is a bug in irtext or in a plug-in; set PYTHONDEVMODE=1 to see where",
    )
