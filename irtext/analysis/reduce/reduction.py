"""`ir.reduce`."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from contextlib import closing

from irtext.analysis.extract.text import text_of
from irtext.analysis.reduce.judges import CommandJudge, Judge
from irtext.analysis.reduce.search import Best, Search
from irtext.core.tree.operations import Operation
from irtext.diagnostics import Error


def reduce(
    module: Operation,
    test: Sequence[str | os.PathLike[str]] | Callable[[str], object],
    *,
    match: str | None = None,
    timeout: float | None = None,
    jobs: int | None = None,
) -> Operation:
    """A new module, as small as irtext can make it while `test` keeps failing on its text.

    `test` is a command such as `["mlir-opt", "--sparsifier", "{}"]`, and the options are those of
    `irtext reduce`. Or it is a function that gets a text and says whether that still fails.
    """
    if not isinstance(module, Operation) or isinstance(test, str):
        raise TypeError("expected an Operation, and a list of arguments or a function")
    if module.parent or module.name != "builtin.module":
        raise module.error("cannot be reduced", hint="pass the module, or ir.extract(op)")
    if callable(test):
        if (match, timeout, jobs) != (None, None, None):
            raise Error("match, timeout and jobs apply only to a command")
        judge = Judge(test)
    else:
        name = module.source.name if module.source else ""
        command = [os.fspath(each) for each in test]
        judge = CommandJudge(command, name=name, match=match, timeout=timeout, jobs=jobs)
    with module.context.in_force():
        return shrink(Best(text_of(module)), judge, lambda best: None).module


def shrink(original: Best, judge: Judge, on_progress: Callable[[Best], None]) -> Best:
    """`on_progress` first gets the original, once that is known to fail."""
    with closing(judge):
        judge.start(original.text)
        on_progress(original)
        return Search(original, judge, on_progress).run()
