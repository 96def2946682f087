"""The `%roundtrip` lit tests as a source of valid ops of every bundled dialect."""

import pkgutil
import re
from collections.abc import Iterator
from pathlib import Path

import irtext
import irtext.dialects
from irtext.core.context import registry
from irtext.diagnostics import Source
from irtext.ir import Operation
from irtext.syntax.files import read_text, split_chunks

LIT_TESTS = Path(__file__).parents[1] / "lit_tests"
MODULES = sorted(each.name for each in pkgutil.iter_modules(irtext.dialects.__path__))
DIALECTS = [name for name in MODULES if registry.bundled_dialect(name)]


def chunks() -> Iterator[tuple[Source, Operation]]:
    for path in sorted(LIT_TESTS.rglob("*.mlir")):
        text = read_text(path)
        if run := re.search("RUN: *%roundtrip(.*)", text):
            flag = "--allow-unregistered-dialect=false" not in run[1]
            for chunk in split_chunks(Source(text, str(path.relative_to(LIT_TESTS)))):
                try:
                    yield chunk, irtext.parse(chunk.text, allow_unregistered=flag)
                except irtext.Error:
                    continue  # lit reports it. Here it just covers nothing.
