"""Measure how many of a project's own tests irtext reads with that project's imported dialects.

A chunk counts unless it expects an error or its file's RUN line starts with `not` or `split-file`.
It is stable if irtext reads it, prints the same text when it reads its own output, and also when
that has gone through the generic form. Unregistered dialects are allowed only where the file asks
for that.
"""

from __future__ import annotations

import argparse
import re
import sys
from collections import defaultdict
from pathlib import Path

import irtext
from irtext.diagnostics import Source
from irtext.dialects import load_dialect
from irtext.syntax.files import read_text, split_chunks

_is_not_valid_text = re.compile(r"RUN:\s*(?:not|split-file)\b").search
_has_text = re.compile(r"^\s*(?!//)\S", re.MULTILINE).search


def fault_in(chunk: Source, *, allow_unregistered: bool) -> str | None:
    def reprinted(text: str, *, generic: bool = False) -> str:
        module = irtext.parse(text, allow_unregistered=allow_unregistered)
        return irtext.to_text(module, generic=generic)

    try:
        printed = reprinted(chunk.text)
    except irtext.Error as error:
        return f"refused: {error.diagnostics[0].message}"
    try:
        is_stable = printed == reprinted(printed) == reprinted(reprinted(printed, generic=True))
    except irtext.Error as error:
        return f"own output refused: {error.diagnostics[0].message}"
    return None if is_stable else "unstable"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, metavar="FOLDER")
    parser.add_argument("--load-dialect", action="append", default=[], metavar="PATH")
    parser.add_argument("--show", type=int, default=10, metavar="N", help="kinds of fault to show")
    options = parser.parse_args()
    for path in options.load_dialect:
        load_dialect(path)
    outcomes: dict[str | None, list[str]] = defaultdict(list)
    for file in sorted(file for folder in options.folders for file in folder.rglob("*.mlir")):
        text = read_text(file)
        whole = Source(text, str(file))
        chunks = split_chunks(whole) if "split-input-file" in text else [whole]
        for chunk in () if _is_not_valid_text(text) else chunks:
            if _has_text(chunk.text) and "expected-error" not in chunk.text:
                fault = fault_in(chunk, allow_unregistered="allow-unregistered-dialect" in text)
                outcomes[fault].append(f"{file}:{chunk.first_line}")
    total, stable = sum(map(len, outcomes.values())), len(outcomes.pop(None, ()))
    for fault, places in sorted(outcomes.items(), key=lambda pair: -len(pair[1]))[: options.show]:
        print(f"[{len(places)}] {places[0]}: {fault}")
    print(f"{stable} of {total} stable ({100 * stable / max(total, 1):.1f}%)")
    return 0 if stable else 1


if __name__ == "__main__":
    sys.exit(main())
