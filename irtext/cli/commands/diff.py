"""`irtext diff`."""

import argparse
import gc
import json
import os
import sys

from irtext.analysis.diff import Diff
from irtext.analysis.diff.files import diffs_of, programs_in
from irtext.analysis.diff.listing import without_weights
from irtext.cli.arguments import add_settings_arguments, line_count, settings_finder
from irtext.cli.files.input import STANDARD_INPUT, read_input_file
from irtext.cli.files.output import encode, print_exactly, report, wants_colour
from irtext.cli.files.unified_diff import unified_diff
from irtext.collector import collector_paused
from irtext.diagnostics import Error, explain_failure, printable
from irtext.syntax.files import read_bytes

_SAME, _DIFFERENT, _TROUBLE = range(3)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [options] OLD NEW"
    add = parser.add_argument
    add("old", metavar="OLD", help="MLIR text or bytecode ('-' is standard input)")
    add("new", metavar="NEW", nargs="?", help="what to compare it with")
    add("from_git", nargs="*", help=argparse.SUPPRESS)
    add("--locations", action="store_true", help="compare the locations too")
    about = "show N lines around each change (default: 3)"
    add("-U", "--context", type=line_count, default=3, metavar="N", help=about)
    add("--color", action=argparse.BooleanOptionalAction, help="(default: on a terminal)")
    add("--format", choices=("text", "json"), default="text", help="(default: text)")
    add_settings_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    try:
        with collector_paused():
            status = _compare(arguments)
            sys.stdout.flush()
            gc.freeze()  # or the collector would go through both trees, just before the exit
    except Error as error:
        report(error.diagnostics)
        return _TROUBLE
    except Exception as failure:  # the usual status of a failure would say "they differ"
        if isinstance(failure, BrokenPipeError) or sys.flags.dev_mode:
            raise
        report([explain_failure(failure)])
        return _TROUBLE
    return status


def _compare(arguments: argparse.Namespace) -> int:
    old, new = arguments.old, arguments.new
    if len(arguments.from_git) in (5, 7):
        _compare_for_git(arguments)
        return _SAME  # git stops at any other status
    if new is None and "GIT_DIFF_PATH_TOTAL" in os.environ:
        print(f"* Unmerged path {printable(old)}")
        return _SAME
    if new is None or arguments.from_git:
        raise Error("expected two files, OLD and NEW")
    if old == new == "-":
        raise Error("only one of the two files can be standard input")
    diffs = _diffs(old, new, new, arguments)
    old, new = (STANDARD_INPUT if path == "-" else path for path in (old, new))
    _write(diffs, old, new, arguments)
    return _DIFFERENT if diffs else _SAME


def _compare_for_git(arguments: argparse.Namespace) -> None:
    """Git gives the path, then each side's file, hash and mode, and after a rename the new path."""
    path, old, new = arguments.old, arguments.new, arguments.from_git[2]
    new_path = arguments.from_git[5] if len(arguments.from_git) > 5 else path
    try:
        diffs = _diffs(old, new, new_path, arguments)
    except Error as error:
        print(
            printable(f"{new_path}: compared as text: {error.diagnostics[0].message}"), flush=True
        )
        _compare_texts(new_path, read_bytes(old), read_bytes(new))
        return
    if not diffs and arguments.format == "text":
        print(printable(f"{new_path}: the same program"))
    _write(diffs, f"a/{path}", f"b/{new_path}", arguments)


def _compare_texts(path: str, *sides: bytes) -> None:
    if any(b"\0" in data for data in sides):
        print("binary files differ")
    else:
        old, new = (without_weights(it.decode("utf-8", "surrogateescape")) for it in sides)
        print_exactly(unified_diff(path, old, new) or "no lines differ, but for long constants\n")


def _diffs(old: str, new: str, place: str, arguments: argparse.Namespace) -> list[Diff]:
    with settings_finder(arguments).of(place).context().in_force():
        ours, theirs = (programs_in(read_input_file(path)) for path in (old, new))
        return list(diffs_of(ours, theirs, locations=arguments.locations))


def _write(diffs: list[Diff], old: str, new: str, arguments: argparse.Namespace) -> None:
    if arguments.format == "json":
        print(json.dumps({"changes": [it for each in diffs for it in each.facts()]}, indent=2))
    elif diffs:
        colour = wants_colour(sys.stdout) if arguments.color is None else arguments.color
        texts = [each.unified(arguments.context, colour=colour) for each in diffs]
        header = f"--- {printable(old)}\n+++ {printable(new)}\n"
        sys.stdout.buffer.writelines(map(encode, [header, *texts]))
