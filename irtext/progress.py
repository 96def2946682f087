"""A progress bar on standard error, if that is a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress_bar(title: str, total: int) -> Iterator[Callable[[int | None], None]]:
    """Gives a function that shows how many items are done, or for None makes way for output."""
    if total < 2 or not sys.stderr.isatty():
        yield lambda done: None
        return

    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

    console = Console(stderr=True)
    progress = Progress(
        TextColumn(title),
        BarColumn(),
        MofNCompleteColumn(),
        console=console,
        disable=not console.is_interactive,
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    task = progress.add_task(title, total=total)

    def show(done: int | None) -> None:
        if done is None:
            progress.stop()
        else:
            sys.stdout.flush()
            progress.update(task, completed=done, refresh=True)
            progress.start()

    try:
        yield show
    finally:
        progress.stop()
