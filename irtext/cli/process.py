"""How a command's process ends: quickly, quietly, and never with a traceback."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NoReturn

from irtext.cli.files.output import report
from irtext.cli.streams import secure_standard_streams
from irtext.diagnostics import explain_failure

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
