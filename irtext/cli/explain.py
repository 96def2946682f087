"""Show an op's parts, how a sparse type is stored, or which format suits some data or a model."""

from __future__ import annotations

import argparse
import os
import re
import sys
from typing import Any

from irtext.building.descriptions import definition_named, op_facts, render_op
from irtext.cli.arguments import add_settings_arguments, settings_finder
from irtext.cli.input import read_input_bytes
from irtext.core.context.registry import find_dialect
from irtext.diagnostics import Error
from irtext.extras import require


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
    settings_finder(arguments).prepare([file if os.path.isfile(file) else "-"])
    # Each import is made on demand, so that the other subcommands start without them.
    if arguments.weights is not None:
        facts = _about_weights(arguments)
    else:
        facts = _about_op(arguments) if _names_an_op(file) else _about_subjects(arguments)
    if arguments.format == "json":
        import json

        text = json.dumps(facts, indent=2) + "\n"
    elif "op" in facts:
        text = render_op(facts)
    elif arguments.weights is None:
        from irtext.explain.display import render

        text = render(facts)
    else:
        from irtext.explain.weights_display import render_weights

        text = render_weights(facts)
    sys.stdout.write(text)
    return 0


def _names_an_op(text: str) -> bool:
    """A file wins, and a missing one such as `gpu.mlir` is reported as a file."""
    found = re.fullmatch(r"(\w+)\.[\w.$]+", text)
    if not found or os.path.exists(text) or text.endswith(".mlir"):
        return False
    return find_dialect(found[1]) is not None


def _about_op(arguments: argparse.Namespace) -> dict[str, Any]:
    if arguments.nnz is not None or arguments.data or arguments.target:
        raise Error("--nnz, --data and --target do not apply to an op")
    return op_facts(definition_named(arguments.subject))


def _about_subjects(arguments: argparse.Namespace) -> dict[str, Any]:
    from irtext.explain.report import gather

    if not arguments.subject and arguments.data is None:
        hint = "give a type, an encoding or a file, or --data FILE, or --weights FILE"
        raise Error("nothing to explain", hint=hint)
    return gather(arguments.subject or None, arguments.nnz, arguments.data, arguments.target)


def _about_weights(arguments: argparse.Namespace) -> dict[str, Any]:
    if arguments.subject or arguments.target:
        raise Error("--weights takes one file, and no type or --target beside it")
    try:
        require("numpy")
        require("ml_dtypes")
    except ImportError as missing:
        raise Error(f"cannot weigh '{arguments.weights}': {missing}") from None
    from irtext.explain.weights import weight_facts

    return weight_facts(*read_input_bytes(arguments.weights))
