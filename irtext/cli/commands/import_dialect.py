"""`irtext import-dialect`."""

import argparse
import os
from collections.abc import Sequence

from irtext.cli.arguments import add_load_dialect
from irtext.cli.files.output import encode, make_folder, report, write_atomically
from irtext.cli.files.replacing import fingerprint
from irtext.core.dialect_names import CORE_DIALECTS
from irtext.diagnostics import Error, printable
from irtext.dialects import load_dialect
from irtext.dialects.imported.files import DialectFile, Entry, file_text
from irtext.ods.importing import check_nothing_is_lost, gather, summary
from irtext.ods.survey import Survey, survey


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="+", metavar="PATH", help="a .td file, its .json dump, or a folder of them")
    add("-I", action="append", default=[], dest="includes", metavar="DIR", help="for includes")
    add(
        "-o", required=True, dest="output", metavar="FOLDER", help="gets NAME.json for each dialect"
    )
    add("--tblgen", metavar="PROGRAM", help="llvm-tblgen (default: the newest on the PATH)")
    add("--replace", action="store_true", help="drop what only an earlier import has")
    add("--list", action="store_true", help="name each definition that lacks a piece")
    about = "a dialect whose types these use, so that the report counts on it; may repeat"
    add_load_dialect(parser, about)


def run(arguments: argparse.Namespace) -> int:
    for name in arguments.load_dialect:
        load_dialect(name)
    gathered, failures = gather(arguments.paths, arguments.includes, arguments.tblgen)
    report(failures)
    dialects = gathered.wanted()
    own = [each for each in dialects if each["name"] not in CORE_DIALECTS]
    if skipped := [each["name"] for each in dialects if each["name"] in CORE_DIALECTS]:
        print(f"Not imported, as irtext's own cannot be replaced: {', '.join(skipped)}")
    if own:
        surveys = _write(own, arguments.output, may_drop=arguments.replace)
        print(*summary(surveys, gathered.unread_defaults(), in_full=arguments.list), sep="\n")
        folder = printable(arguments.output)
        print(f"\nC++ verifiers are not carried over. Use --load-dialect={folder}")
    if failures and own:
        count = len(failures)
        raise Error(f"{count} of the files could not be read, so a dialect may be incomplete")
    if not (own or failures):
        raise Error(f"there is no dialect to import in '{', '.join(arguments.paths)}'")
    return int(bool(failures))


def _write(dialects: Sequence[Entry], folder: str, *, may_drop: bool) -> list[Survey]:
    texts = {os.path.join(folder, f"{each['name']}.json"): file_text(each) for each in dialects}
    files = [DialectFile(path, text) for path, text in texts.items()]
    surveys = survey(files)
    as_read = {path: fingerprint(path) for path in texts}
    for file in files:
        if os.path.isfile(file.path):
            check_nothing_is_lost(file, may_drop=may_drop)
    make_folder(folder)
    for path, text in texts.items():
        write_atomically(path, encode(text), expected=as_read[path])
    return surveys
