"""Gathers dialects from their ODS, guards earlier imports, and sums up what was imported."""

import os
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from irtext.collector import collector_paused
from irtext.diagnostics import Diagnostic, Error, printable
from irtext.dialects.imported.files import FORMAT, DialectFile
from irtext.ods import tablegen
from irtext.ods.collection import Dialects
from irtext.ods.survey import Survey
from irtext.programs import find_program
from irtext.progress import progress_bar
from irtext.syntax.files import read_bytes, read_text

_COLUMNS = ("ops", "whole", "lack a piece", "C++ verifiers", "types and attributes", "as written")
_MOST_NAMED = 12


@collector_paused()  # the dumps are large, and all stay until the end
def gather(
    names: Sequence[str], includes: Sequence[str], tblgen: str | None
) -> tuple[Dialects, list[Diagnostic]]:
    """The dialects in these files and folders, and why some files could not be read."""
    for folder in includes:
        if not os.path.isdir(folder):
            raise Error(f"-I names '{folder}', which is no folder")
    paths = [*map(Path, names)]
    files = {path: sorted(path.rglob("*.td")) if path.is_dir() else [path] for path in paths}
    sources = [source for path in paths for source in _sources(path, files[path])]
    needs_program = any(source.suffix != ".json" for source in sources)
    hint = "install LLVM (Debian: llvm-22), name it with --tblgen, or import a dump of --dump-json"
    program = find_program("llvm-tblgen", given=tblgen, hint=hint) if needs_program else ""
    includes = [*includes, *(str(path) for path in paths if path.is_dir())]

    def dump_of(file: Path) -> str:
        is_ready = file.suffix == ".json"
        return read_text(file) if is_ready else tablegen.run_tablegen(program, file, includes)

    dialects = Dialects({f.name for each in files.values() for f in each if f.suffix != ".json"})
    dumps = []
    failures: list[Diagnostic] = []
    pool = ThreadPoolExecutor(os.cpu_count())
    try:
        pending = [pool.submit(dump_of, source) for source in sources][::-1]
        with progress_bar("Importing", len(sources)) as show:
            for done, source in enumerate(map(str, sources)):
                show(done)
                try:
                    dump = tablegen.read_dump(pending.pop().result(), source)
                    dialects.learn(dump, source)
                    dumps.append((dump, source))
                except Error as error:
                    failures += error.diagnostics
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
    for dump, source in dumps:
        try:
            dialects.add(dump, source)
        except Error as error:
            failures += error.diagnostics
    return dialects, failures


def _sources(path: Path, files: Sequence[Path]) -> list[Path]:
    if path.is_dir():
        return tablegen.outermost_files(files) if files else sorted(path.glob("*.json"))
    read_bytes(path)  # says why, if it cannot be opened
    return [path]


def check_nothing_is_lost(new: DialectFile, *, may_drop: bool) -> None:
    """The two are not merged, since an op that was removed from the ODS would then live on."""
    text = read_text(new.path)
    if text.strip() and FORMAT not in text:
        kind = "a dump" if '"!instanceof"' in text else "some other file"
        raise Error(f"'{new.path}' is {kind}, which would be lost", hint="give -o another folder")
    if may_drop:
        return
    try:
        old = DialectFile(new.path, text)
    except Error:  # it cannot be loaded, and importing again is the cure
        return
    if (old.name, old.namespace) != (new.name, new.namespace):
        message = f"'{new.path}' has the dialect of {old.namespace}, which would be lost"
        raise Error(message, hint="give -o another folder, or add --replace")
    lost = [f"{old.name}.{name}" for name in old.ops if name not in new.ops]
    lost += [f"{key[:1]}{old.name}.{key[1:]}" for key in old.values if key not in new.values]
    if lost:
        more = f" and {len(lost) - _MOST_NAMED} more" if len(lost) > _MOST_NAMED else ""
        raise Error(
            f"'{new.path}' has definitions that would be lost: "
            f"{', '.join(lost[:_MOST_NAMED])}{more}",
            hint="give all of the dialect's files in one run, or add --replace to drop these",
        )


def summary(
    surveys: Sequence[Survey], unread_defaults: Mapping[str, str], *, in_full: bool
) -> Iterator[str]:
    rows = [(each.name, *each.counts) for each in surveys]
    if len(rows) > 1:
        rows.append(("total", *map(sum, zip(*(each.counts for each in surveys), strict=True))))
    width = max(len("dialect"), *(len(each.name) for each in surveys))
    for name, *cells in ("dialect", *_COLUMNS), *rows:
        widths = (max(len(title), 5) for title in _COLUMNS)
        yield "  ".join([f"{name:{width}}", *map("{:>{}}".format, cells, widths)])
    lacks = [pair for each in surveys for pair in each.ops_lacking.items()]
    lacks += [pair for each in surveys for pair in each.values_lacking.items()]
    yield from _list(
        "These ops have only their generic form, and these values are kept as written",
        [f"{name} needs {piece}" for name, piece in lacks],
        in_full=in_full,
    )
    yield from _list(
        "These defaults cannot be worked out, so stating one differs from leaving it out",
        [f"{part} has the default {code}" for part, code in unread_defaults.items()],
        in_full=in_full,
    )


def _list(heading: str, lines: Sequence[str], *, in_full: bool) -> Iterator[str]:
    if lines:
        yield f"\n{heading}:"
    for line in lines if in_full else lines[:_MOST_NAMED]:
        yield printable(f"  {line}")
    if len(lines) > _MOST_NAMED and not in_full:
        yield f"  and {len(lines) - _MOST_NAMED} more, which --list names"
