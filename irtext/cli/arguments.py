"""The flags that several subcommands share."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from irtext.settings import SettingsFinder


def add_settings_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--config", metavar="FILE", help="take the settings from this file")
    parser.add_argument(
        "--load-dialect",
        action="append",
        default=[],
        metavar="NAME_OR_PATH",
        help="switch this dialect on, as irtext-opt does; may repeat",
    )


def settings_finder(arguments: Namespace) -> SettingsFinder:
    return SettingsFinder(arguments.config, arguments.load_dialect)
