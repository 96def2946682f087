"""Make dialect files, for --load-dialect, from a dialect's ODS."""

from __future__ import annotations

import argparse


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
    add(
        "--load-dialect",
        action="append",
        default=[],
        metavar="NAME_OR_PATH",
        help="a dialect whose types these use, so that the report counts on it; may repeat",
    )


def run(arguments: argparse.Namespace) -> int:
    from irtext.cli.importing import import_dialects  # the other commands start without it

    return import_dialects(arguments)
