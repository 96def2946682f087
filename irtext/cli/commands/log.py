"""`irtext log`."""

import json
import os
import sys
from argparse import ArgumentParser, BooleanOptionalAction, Namespace

from irtext.analysis.logs import PassLog, read_log, reports
from irtext.cli.arguments import add_settings_arguments, line_count, settings_finder
from irtext.cli.files.input import STANDARD_INPUT, standard_input
from irtext.cli.files.output import encode, make_folder, report, wants_colour, write_atomically
from irtext.diagnostics import Error, counted, printable


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help="what --mlir-print-ir-after-all printed ('-' is a pipe)")
    choose = parser.add_mutually_exclusive_group().add_argument
    choose("--all", action="store_true", help="list the idle passes too")
    choose("--show", type=int, metavar="N", help="show what the pass of dump N changed")
    choose("--first", metavar="OP_OR_TEXT", help="say which pass first brought this in")
    add("-U", "--context", type=line_count, default=3, metavar="N", help="for --show (default: 3)")
    add("--split", metavar="FOLDER", help="write a file for each dump")
    add("--html", metavar="PAGE", help="write a page with every pass's diff")
    add("--sources", metavar="FOLDER", help="quote this folder's source lines in the page")
    add("--format", choices=("text", "json"), default="text", help="(default: text)")
    add("--color", action=BooleanOptionalAction, help="(default: on a terminal)")
    add_settings_arguments(parser)


def run(arguments: Namespace) -> int:
    if arguments.sources and not (arguments.html and os.path.isdir(arguments.sources)):
        raise Error("--sources needs a folder, and --html")
    if arguments.html == "-":
        raise Error("--html needs the name of a file")
    context = settings_finder(arguments).of(arguments.file).context()
    if arguments.file == "-":
        log = PassLog(standard_input(), STANDARD_INPUT, context)
    else:
        log = read_log(arguments.file, context=context)
    answer = _answer(log, arguments)
    if arguments.split is not None:
        _split(log, arguments.split)
    if arguments.html is not None:
        from irtext.analysis.logs.page import page_of  # Jinja2 takes long to load

        _write(log, arguments.html, page_of(log, sources=arguments.sources))
    report(log.warnings())
    sys.stdout.buffer.write(encode(answer))
    return 0


def _answer(log: PassLog, arguments: Namespace) -> str:
    is_json = arguments.format == "json"
    colour = wants_colour(sys.stdout) if arguments.color is None else arguments.color
    if arguments.show is not None:
        run = log.run(arguments.show)
        if not is_json:
            return reports.shown(run, arguments.context, colour=colour)
        diff = run.diff()
        return _json(dumps=[reports.facts_of(run)], changes=diff.facts() if diff else [])
    if arguments.first is not None:
        if not (found := log.first_with(arguments.first)):
            raise Error(f"no dump has '{arguments.first}'")
        if not is_json:
            return reports.first_in_words(*found)
        return _json(dumps=[reports.facts_of(found[0])], brought_in=found[1])
    if is_json:
        return _json(dumps=[*map(reports.facts_of, log.runs)], ending=log.ending or None)
    if arguments.all or (arguments.split is None and arguments.html is None):
        return reports.listing(log, every=arguments.all, colour=colour)
    places = filter(None, (arguments.split, arguments.html))
    return printable(f"wrote {counted(len(log.dumps), 'dump')} to {' and '.join(places)}") + "\n"


def _json(**facts: object) -> str:
    return json.dumps(facts, indent=2) + "\n"


def _split(log: PassLog, folder: str) -> None:
    make_folder(folder)
    for name, text in reports.files_of(log):
        _write(log, os.path.join(folder, name), text)


def _write(log: PassLog, path: str, text: str) -> None:
    if os.path.isfile(path) and os.path.isfile(log.name) and os.path.samefile(path, log.name):
        raise Error(f"'{path}' is the log itself")
    write_atomically(path, encode(text))
