"""Show how a sparse tensor type is stored, and which format suits some data."""

from __future__ import annotations

import argparse
import sys

from irtext.diagnostics import Error


def _count(text: str) -> int:
    digits = text.replace("_", "").replace(",", "")
    if not (digits.isascii() and digits.isdigit() and len(digits) < 19):
        raise argparse.ArgumentTypeError(f"expected a whole number of entries, not '{text}'")
    return int(digits)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "subject",
        nargs="?",
        metavar="TYPE-or-FILE",
        help="a tensor type, an encoding, a format such as CSR, a data type, or an MLIR file "
        "('-' is standard input)",
    )
    counts = parser.add_mutually_exclusive_group()
    counts.add_argument(
        "--nnz", type=_count, metavar="N", help="the number of stored values, in each batch"
    )
    counts.add_argument(
        "--data",
        metavar="FILE",
        help="a .mtx, .tns, .npy or .npz file: give exact bytes, and rank the common formats",
    )
    parser.add_argument(
        "--target", metavar="CHIP", help="say whether an n:m type suits a GPU, such as sm_80"
    )
    parser.add_argument(
        "--format", choices=("text", "json"), default="text", help="(default: text)"
    )


def run(arguments: argparse.Namespace) -> int:
    # Imported here, so that the other subcommands start without them.
    from irtext.cli.explain.report import gather

    if not arguments.subject and arguments.data is None:
        hint = "give a type, an encoding or a file, or --data FILE"
        raise Error("nothing to explain", hint=hint)
    facts = gather(arguments.subject or None, arguments.nnz, arguments.data, arguments.target)
    if arguments.format == "json":
        import json

        text = json.dumps(facts, indent=2) + "\n"
    else:
        from irtext.cli.explain.display import render

        text = render(facts)
    sys.stdout.write(text)
    return 0
