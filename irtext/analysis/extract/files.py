"""`irtext extract`, from a file to the text of its piece."""

from __future__ import annotations

from collections.abc import Sequence

from irtext.analysis.extract.extraction import extract
from irtext.analysis.extract.selection import ByLine, NothingSelected, Selector
from irtext.analysis.extract.text import (
    fault_of,
    read_whatever_is_there,
    text_of,
    without_remarks,
    without_unused_aliases,
)
from irtext.core.tree.operations import Operation
from irtext.diagnostics import Error, Source
from irtext.source.chunks import BYTE_ORDER_MARK, chunks_of
from irtext.syntax.binary_files import Bytecode
from irtext.syntax.files import SPLIT_MARKER


def extract_from_file(
    file: Source | Bytecode, selectors: Sequence[Selector], depth: int
) -> tuple[str, Error | None]:
    """The text, with a piece for each chunk that has one, and a rule that it breaks."""
    chunks = [each.source for each in chunks_of(file)] if isinstance(file, Source) else []
    found: dict[Operation, list[Operation]] = {}
    misses: dict[Selector, Error | None] = {}
    for chunk in chunks if len(chunks) > 1 else [file]:
        if meant := [each for each in selectors if len(chunks) < 2 or _may_mean(each, chunk)]:
            module = read_whatever_is_there(chunk)
        for selector in meant:
            try:
                ops = selector.ops_in(module)
            except NothingSelected as miss:
                misses.setdefault(selector, miss)
            else:
                found.setdefault(module, []).extend(ops)
                misses[selector] = None
    for selector in selectors:
        if error := misses.get(selector, Error("the file has no such op")):
            raise error
    pieces = [extract(ops, depth=depth) for ops in found.values()]
    texts = (text_of(each).removeprefix(BYTE_ORDER_MARK) for each in pieces)
    text = f"{SPLIT_MARKER}\n".join(without_remarks(without_unused_aliases(it)) for it in texts)
    return text, next(filter(None, map(fault_of, pieces)), None)


def _may_mean(selector: Selector, chunk: Source | Bytecode) -> bool:
    """Another chunk need not even be readable."""
    assert isinstance(chunk, Source)
    if isinstance(selector, ByLine):
        last = chunk.first_line + chunk.text.count("\n")
        return chunk.first_line <= selector.lines[-1] and selector.lines[0] <= last
    return selector.word in chunk.text
