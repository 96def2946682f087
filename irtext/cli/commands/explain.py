"""`irtext explain`."""

import argparse
import json
import os
import sys
from typing import Any

from irtext.building.descriptions import definition_named, op_facts
from irtext.cli.arguments import add_settings_arguments, settings_finder
from irtext.cli.files.input import read_input_bytes, read_input_file
from irtext.diagnostics import Error, Source
from irtext.explain.questions import as_text, names_an_op, weigh
from irtext.source import from_bytecode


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
        help="a tensor type, an encoding, a format such as CSR, a data type, an op such as "
        "scf.for, or an MLIR file ('-' is standard input)",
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
    counts.add_argument(
        "--weights",
        metavar="FILE",
        help="an MLIR model: list its constants, and say what sparsity would save",
    )
    parser.add_argument(
        "--target", metavar="CHIP", help="say whether an n:m type suits a GPU, such as sm_80"
    )
    parser.add_argument(
        "--format", choices=("text", "json"), default="text", help="(default: text)"
    )
    add_settings_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    file = arguments.weights or arguments.subject or ""
    with settings_finder(arguments).of(file if os.path.isfile(file) else "-").context().in_force():
        facts = _facts(file, arguments)
        is_json = arguments.format == "json"
        sys.stdout.write(json.dumps(facts, indent=2) + "\n" if is_json else as_text(facts))
    return 0


def _read_text(path: str) -> Source:
    return from_bytecode.as_text(read_input_file(path))


def _facts(file: str, arguments: argparse.Namespace) -> dict[str, Any]:
    if arguments.weights is not None:
        if arguments.subject or arguments.target:
            raise Error("--weights takes one file, and no type or --target beside it")
        return weigh(arguments.weights, read_input_bytes)
    if not names_an_op(file):
        from irtext.explain.report import gather  # slow to import

        return gather(file or None, arguments.nnz, arguments.data, arguments.target, _read_text)
    if arguments.nnz is not None or arguments.data or arguments.target:
        raise Error("--nnz, --data and --target do not apply to an op")
    return op_facts(definition_named(file))
