"""`irtext update-checks`."""

import os
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from functools import partial

from irtext.cli import in_place
from irtext.cli.arguments import add_jobs_argument, add_settings_arguments
from irtext.diagnostics import Error, Source
from irtext.settings import Settings
from irtext.update_checks import update_checks
from irtext.update_checks.outputs import LitOptions, require_lit


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="+", metavar="FILE", help="a lit test; its RUN lines are run")
    in_place.add_preview_arguments(parser)
    add("--overwrite", action="store_true", help="replace hand-written CHECK lines too")
    add("--suite", metavar="FOLDER", help="the folder of the build that has lit.site.cfg.py")
    add("--path", action="append", default=[], metavar="FOLDER", help="look for tools here first")
    add("-D", "--param", action="append", default=[], metavar="NAME=VALUE", help="as for lit")
    about = "stop a test's RUN lines after this time (default: 600)"
    add("--timeout", type=_seconds, default=600, metavar="SECONDS", help=about)
    add_jobs_argument(parser)
    add_settings_arguments(parser)
    parser.set_defaults(exclude=[])


def _seconds(text: str) -> float:
    if not (text.isascii() and text.replace(".", "", 1).isdigit() and 0 < float(text) < 1e6):
        raise ArgumentTypeError("expected a number of seconds")
    return float(text)


def run(arguments: Namespace) -> int:
    for folder in filter(os.path.isdir, arguments.paths):
        hint = "update-checks runs the commands in a test, so name each file"
        raise Error(f"'{folder}' is a folder", hint=hint)
    options = LitOptions(
        arguments.suite, (*arguments.path,), (*arguments.param,), arguments.timeout
    )
    require_lit(options)
    job = partial(_update, options, arguments.overwrite)
    totals = in_place.rewrite_files(arguments, job, "Updating", "updated")
    print(in_place.summary(arguments, totals, "updated"), file=sys.stderr)
    return in_place.exit_status(arguments, totals)


def _update(options: LitOptions, overwrite: bool, file: Source, _: Settings) -> in_place.Rewritten:
    return update_checks(file, options, overwrite=overwrite)
