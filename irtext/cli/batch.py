"""Runs a command over many files, on every core."""

from __future__ import annotations

import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from irtext.collector import free_earlier_trees
from irtext.cores import usable_cores
from irtext.diagnostics import Error, explain_failure
from irtext.progress import progress_bar

if TYPE_CHECKING:
    from concurrent.futures import Executor

T = TypeVar("T")

# Below this, starting the workers takes longer than they save.
_BYTES_WORTH_A_POOL = 200_000
_MOST_WORKERS_ON_WINDOWS = 61  # Python refuses more


def process_files(
    work: Callable[[str], T], files: Sequence[str], title: str, jobs: int | None = None
) -> Iterator[tuple[str, T | Error]]:
    """Each file with its result, or with the reason why it has none, in the order given."""
    jobs = jobs or usable_cores()
    with _results(work, files, jobs) as results, progress_bar(title, len(files)) as show:
        for done, file in enumerate(files):
            show(done)
            result = next(results)
            show(None)
            yield file, result


def _guarded(work: Callable[[str], T], file: str) -> T | Error:
    free_earlier_trees()
    try:
        return work(file)
    except Error as error:
        return error
    except Exception as failure:
        if sys.flags.dev_mode:
            raise
        return _failure_on(file, failure)


def _failure_on(file: str, failure: Exception) -> Error:
    reason = explain_failure(failure)
    return Error(f"cannot process '{file}': {reason.message}", hint=reason.hint)


@contextmanager
def _results(
    work: Callable[[str], T], files: Sequence[str], jobs: int
) -> Iterator[Iterator[T | Error]]:
    guarded = partial(_guarded, work)
    size = sum(os.path.getsize(file) for file in files if os.path.isfile(file))
    if min(jobs, len(files)) < 2 or size < _BYTES_WORTH_A_POOL:
        yield map(guarded, files)
        return

    from concurrent.futures import BrokenExecutor, Future

    def result(file: str, future: Future[T | Error]) -> T | Error:
        try:
            return future.result()
        except BrokenExecutor:
            return Error(f"cannot process '{file}': a worker process was killed")

    pool = _pool(min(jobs, len(files)))
    try:
        # Each future is dropped once it is used, and its file's text with it.
        futures = [pool.submit(guarded, file) for file in files][::-1]
        yield (result(file, futures.pop()) for file in files)
    except BaseException:
        pool.shutdown(wait=False, cancel_futures=True)
        raise
    pool.shutdown()


def _pool(workers: int) -> Executor:
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    if sys.platform == "win32":
        workers = min(workers, _MOST_WORKERS_ON_WINDOWS)
    # Python 3.14's default, a fork server, has a temporary folder that only a slow exit removes.
    context = get_context("fork" if sys.platform == "linux" else "spawn")
    return ProcessPoolExecutor(workers, context, initializer=_follow_the_parent)


def _follow_the_parent() -> None:
    """A worker leaves Ctrl-C to its parent, and ends when that does, even if it is killed."""
    from multiprocessing import parent_process
    from threading import Thread

    def wait_and_exit() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=wait_and_exit, daemon=True).start()
