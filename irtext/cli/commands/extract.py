"""`irtext extract`."""

import argparse
import re

from attrs import evolve

from irtext.analysis.extract.files import extract_from_file
from irtext.analysis.extract.selection import ByLine, BySource, BySymbol
from irtext.cli.arguments import add_settings_arguments, settings_finder
from irtext.cli.files.input import read_input_file
from irtext.cli.files.output import (
    check_is_not_the_input,
    encode,
    print_exactly,
    report,
    write_atomically,
)
from irtext.diagnostics import Error


def _lines(text: str) -> range:
    found = re.fullmatch(r"([0-9]{1,10})(?:-([0-9]{1,10}))?", text)
    if not found or not (lines := range(int(found[1]), int(found[2] or found[1]) + 1)):
        raise argparse.ArgumentTypeError(f"expected a line or a range such as 10-20, not '{text}'")
    return lines


def _line(text: str) -> ByLine:
    return ByLine(_lines(text))


def _source(text: str) -> BySource:
    file, _, lines = text.rpartition(":")
    if not file:
        raise argparse.ArgumentTypeError(f"expected a place such as model.py:42, not '{text}'")
    return BySource(file, _lines(lines))


def _depth(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,10}|all", text):
        raise argparse.ArgumentTypeError(f"expected a number or 'all', not '{text}'")
    return 10**10 if text == "all" else int(text)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help="text or bytecode ('-' is standard input)")
    for flag, kind, metavar, about in (
        ("--symbol", BySymbol, "NAME", "a function, kernel or other symbol"),
        ("--line", _line, "N[-M]", "the ops that start on these lines of FILE"),
        ("--source", _source, "FILE:LINE", "the ops whose locations lead to this line, or range"),
    ):
        about = f"take {about}; may repeat"
        add(flag, type=kind, action="append", dest="selectors", metavar=metavar, help=about)
    about = "also take the ops that feed them, N steps back or 'all' (default: 0)"
    add("--depth", type=_depth, default=0, metavar="N", help=about)
    add("-o", dest="output", default="-", metavar="OUT", help="(default: standard output)")
    add_settings_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    if not arguments.selectors:
        raise Error("say which piece to take", hint="use --symbol, --line or --source")
    check_is_not_the_input(arguments.output, arguments.file)
    with settings_finder(arguments).of(arguments.file).context().in_force():
        file = read_input_file(arguments.file)
        text, fault = extract_from_file(file, arguments.selectors, arguments.depth)
    if arguments.output == "-":
        print_exactly(text)
    else:
        write_atomically(arguments.output, encode(text))
    if fault:
        report(
            evolve(it, message=f"the piece is invalid: {it.message}") for it in fault.diagnostics
        )
    return int(bool(fault))
