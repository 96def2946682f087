"""Ends the processes that have left a command's process group, as `timeout` and daemons do.

Only Linux can hand such a process to us once its parent has gone.
"""

from __future__ import annotations

import ctypes
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_SET_CHILD_SUBREAPER = 36


@contextmanager
def ending_all_descendants() -> Iterator[None]:
    """For a process that starts nothing else."""
    earlier = set(_children())  # a shell may have left us some, with `exec`
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_SET_CHILD_SUBREAPER, *map(ctypes.c_ulong, (1, 0, 0, 0)))
    try:
        yield
    finally:
        while [child for child in _children() if child not in earlier and _kill(child)]:
            pass


def kill_strays(session: int) -> None:
    """Those of one run of the command, which has ended."""
    while [child for child in _children() if _session_of(child) == session and _kill(child)]:
        pass


def _children() -> list[int]:
    found: list[int] = []
    for listing in Path("/proc/self/task").glob("*/children"):
        with suppress(OSError):  # its thread has just ended
            found += map(int, listing.read_text().split())
    return found


def _session_of(process: int) -> int | None:
    with suppress(OSError):
        return os.getsid(process)
    return None


def _kill(child: int) -> bool:
    with suppress(OSError):
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
        return True
    return False
