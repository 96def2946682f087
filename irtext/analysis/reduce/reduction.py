"""`ir.reduce`."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from contextlib import closing

from irtext.analysis.extract.text import read_whatever_is_there, text_of
from irtext.analysis.reduce.judges import CommandJudge, Judge
from irtext.analysis.reduce.search import Best, Search
from irtext.core.tree.operations import Operation
from irtext.diagnostics import Error, Source
from irtext.source.chunks import BYTE_ORDER_MARK, chunks_of
from irtext.syntax.files import source_of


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
        return shrink(source_of(text_of(module)), judge, lambda best: None).module


def shrink(file: Source, judge: Judge, on_progress: Callable[[Best], None]) -> Best:
    """`on_progress` first gets the original, or its first chunk that fails in the same way."""
    text = BYTE_ORDER_MARK * file.had_byte_order_mark + file.text
    chunks = [each.source for each in chunks_of(file)]
    with closing(judge):
        # Chunks may define the same names, so that they cannot be read as one module.
        start = Best(text, read_whatever_is_there(file)) if len(chunks) < 2 else None
        judge.start(text)
        if start is None:
            alone = next((each for each in chunks if judge.verdict(each.text).result()), None)
            start = Best(alone.text if alone else text, read_whatever_is_there(alone or file))
        on_progress(start)
        return Search(start, judge, on_progress).run()
