"""Room on Python's stack for the deepest nesting that irtext accepts."""

from __future__ import annotations

import sys
from _thread import allocate_lock
from collections.abc import Iterator
from contextlib import contextmanager

from irtext.syntax.cursor import MAX_DEPTH

_FRAMES_PER_LEVEL = 24

_lock = allocate_lock()
_limits_to_restore: list[int] = []


@contextmanager
def room_to_nest() -> Iterator[None]:
    """Raise the recursion limit until the last thread that needs it is done."""
    with _lock:
        limit = _limits_to_restore[0] if _limits_to_restore else sys.getrecursionlimit()
        _limits_to_restore.append(limit)
        sys.setrecursionlimit(limit + MAX_DEPTH * _FRAMES_PER_LEVEL)
    try:
        yield
    finally:
        with _lock:
            _limits_to_restore.pop()
            if not _limits_to_restore:
                sys.setrecursionlimit(limit)
