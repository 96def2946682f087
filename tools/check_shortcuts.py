"""Hold `check`, `upgrade` and `fmt` to the results that they give without their shortcuts.

The shortcuts are the skim of a valid chunk, and what `fmt` remembers of the lines it has seen.
The exit status is 1 if any file's result differs.
"""

from __future__ import annotations

import argparse
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from unittest.mock import patch

from irtext.check.verdict import check_file
from irtext.diagnostics import Error, Source
from irtext.format import format_file
from irtext.source.chunks import read_exactly
from irtext.upgrade import upgrade


def _checked(text: str) -> object:
    findings, totals = check_file(Source(text), lambda _: "warning")
    return [(each.lint, each.diagnostic.render()) for each in findings], +totals


def _upgraded(text: str, release: int | None = None) -> object:
    result = upgrade(Source(text), release)
    return result.text, [each.render() for each in result.remarks]


def _formatted(text: str) -> object:
    try:
        return format_file(Source(text))
    except Error as error:
        return str(error)


JOBS: dict[str, Callable[[str], object]] = {
    "check": _checked,
    "upgrade": _upgraded,
    "upgrade --from 14": lambda text: _upgraded(text, 14),
    "fmt": _formatted,
}


def differing_jobs(text: str) -> Iterator[str]:
    for name, job in JOBS.items():
        with (
            patch("irtext.source.skim.MEMOS_ARE_ON", False),
            patch("irtext.format.spacing.MEMOS_ARE_ON", False),
        ):
            expected = job(text)
        if job(text) != expected:
            yield name


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, metavar="FOLDER")
    parser.add_argument("--count", type=int, metavar="N", help="of files (default: all)")
    parser.add_argument("--seed", type=int, default=0, help="for the sample (default: 0)")
    parser.add_argument("--largest", type=int, default=30_000, metavar="BYTES", help="of a file")
    options = parser.parse_args()
    paths = sorted(path for folder in options.folders for path in folder.rglob("*.mlir"))
    paths = [path for path in paths if path.stat().st_size <= options.largest]
    Random(options.seed).shuffle(paths)
    paths, failed = paths[: options.count], 0
    for path in paths:
        if jobs := list(differing_jobs(read_exactly(path))):
            print(f"{path}: {', '.join(jobs)}", flush=True)
            failed += 1
    print(f"{len(paths) - failed} of {len(paths)} files give the same results")
    return int(bool(failed or not paths))


if __name__ == "__main__":
    sys.exit(main())
