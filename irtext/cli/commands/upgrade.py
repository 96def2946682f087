"""`irtext upgrade`."""

import sys
from argparse import ArgumentParser, Namespace
from functools import partial

from irtext.cli import in_place
from irtext.cli.arguments import add_settings_arguments
from irtext.cli.in_place import Rewritten
from irtext.diagnostics import Source, counted
from irtext.history import check_release
from irtext.settings import Settings
from irtext.upgrade import upgrade
from irtext.upgrade.checks import reminders_to_run


def add_arguments(parser: ArgumentParser) -> None:
    in_place.add_arguments(parser)
    parser.add_argument(
        "--from",
        dest="from_release",
        type=int,
        metavar="RELEASE",
        help="the release of LLVM that the files were written for, such as 16",
    )
    add_settings_arguments(parser)


def run(arguments: Namespace) -> int:
    if arguments.from_release is not None:
        check_release(arguments.from_release)
    job = partial(_upgrade, arguments.from_release, in_place.will_write(arguments))
    totals = in_place.rewrite_files(arguments, job, "Upgrading", "upgraded")
    line = in_place.summary(arguments, totals, "upgraded")
    if totals["error"]:
        line += f"; {counted(totals['error'], 'construct')} left to upgrade by hand"
    if totals["warning"]:
        line += f"; {counted(totals['warning'], 'warning')}"
    print(line, file=sys.stderr)
    return in_place.exit_status(arguments, totals)


def _upgrade(release: int | None, writes: bool, file: Source, settings: Settings) -> Rewritten:
    new = upgrade(file, release or settings.from_release)
    remarks = new.remarks_after if writes else new.remarks
    if writes and new.text != file.text:
        remarks += reminders_to_run(Source(new.text, file.name))
    return new.text, remarks
