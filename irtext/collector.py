"""A pause for Python's garbage collector."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """A growing tree or index holds no garbage, so searching it for cycles is wasted time.

    Whoever stopped the collector starts it again, without waiting for other threads. Otherwise
    threads that overlap could keep it stopped for ever.
    """
    if not gc.isenabled():
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
