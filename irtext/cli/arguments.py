"""The flags that several subcommands share."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace

from irtext.cli.files.finding import find_files
from irtext.core.context.registry import from_command_line
from irtext.settings import SettingsFinder


def line_count(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 19):
        raise ArgumentTypeError("expected a number of lines")
    return int(text)


def add_settings_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--config", metavar="FILE", help="take the settings from this file")
    add_load_dialect(parser, "switch this dialect on, as irtext-opt does; may repeat")


def add_load_dialect(parser: ArgumentParser, about: str) -> None:
    add = parser.add_argument
    add(
        "--load-dialect",
        action="append",
        type=from_command_line,
        default=[],
        metavar="NAME_OR_PATH",
        help=about,
    )


def settings_finder(arguments: Namespace) -> SettingsFinder:
    return SettingsFinder(arguments.config, arguments.load_dialect)


def add_batch_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="+", metavar="PATH", help="a file, or a folder of MLIR files"
    )
    parser.add_argument(
        "--exclude",
        action="append",
        default=[],
        metavar="PATTERN",
        help="in a folder, leave out this path or .gitignore pattern; may repeat",
    )
    add_jobs_argument(parser)


def add_jobs_argument(parser: ArgumentParser) -> None:
    parser.add_argument(
        "-j", "--jobs", type=_job_count, metavar="N", help="use N processes (default: all cores)"
    )


def positive_number(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 10 and int(text)):
        raise ArgumentTypeError(f"expected a whole number from 1 up, not '{text}'")
    return int(text)


def _job_count(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 4 and int(text)):
        raise ArgumentTypeError("expected a number from 1 to 999")
    return int(text)


def files_named_by(arguments: Namespace, finder: SettingsFinder) -> list[str]:
    files = find_files(arguments.paths, arguments.exclude, finder.of)
    finder.prepare(files)
    return files
