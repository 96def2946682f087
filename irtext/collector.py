"""Keeps Python's garbage collector from searching trees that are in use."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_OBJECTS_OF_A_LARGE_TREE = 50_000
_OBJECTS_OF_A_LARGE_RECORD = 1_000_000
_OBJECTS_BETWEEN_COLLECTIONS = 200_000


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
        _age_a_large_tree()
    finally:
        gc.enable()


def _age_a_large_tree() -> None:
    """By itself, Python would search a large new tree once for each generation.

    When a full search is due it is left to Python, or trees that were dropped would pile up.
    """
    (young, _, aged), (young_limit, _, aged_limit) = gc.get_count(), gc.get_threshold()
    if young > max(_OBJECTS_OF_A_LARGE_TREE, young_limit) and young_limit and aged <= aged_limit:
        gc.collect(1)


def collect_seldom() -> None:
    """For a command. The record of a large file is complete before the collector first runs."""
    gc.set_threshold(_OBJECTS_OF_A_LARGE_RECORD, 2, 2)


def free_earlier_trees() -> None:
    """Between two files or chunks, when all of the earlier ones is garbage."""
    if gc.get_count()[0] > _OBJECTS_BETWEEN_COLLECTIONS:
        gc.collect()
