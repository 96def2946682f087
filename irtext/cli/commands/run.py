"""`irtext run`."""

import argparse
import re
import sys

from irtext.cli.arguments import add_settings_arguments, settings_finder
from irtext.cli.files.input import read_input_module
from irtext.cli.files.output import write_atomically
from irtext.diagnostics import Error
from irtext.extras import require
from irtext.running import SECONDS, Kernel


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help="an MLIR file ('-' is standard input)")
    add("function", metavar="FUNCTION", help="the name of a func.func in it")
    about = "for each argument a .mtx, .tns, .npy or .npz file, or a number"
    # With "*", argparse would take none as soon as a flag follows FUNCTION.
    add("data", nargs="+", default=[], metavar="DATA", help=about).required = False
    # By itself, argparse takes -1e-3 and -inf for flags.
    parser._negative_number_matcher = re.compile(r"-(\.?[0-9]|inf$)")
    about = "a .npy, .npz, .mtx or .tns file; repeat it for each result (default: print them)"
    add("-o", action="append", default=[], dest="outputs", metavar="OUT", help=about)
    add("--mlir", metavar="PATH", help="mlir-opt or its folder (default: the newest on the PATH)")
    about = f"the limit on each step of compiling, and on the call (default: {SECONDS})"
    add("--timeout", type=float, default=SECONDS, metavar="SECONDS", help=about)
    add_settings_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    try:
        require("scipy"), require("ml_dtypes")
    except ImportError as missing:
        raise Error(f"cannot run a kernel: {missing}") from None
    from irtext.explain.data_files import load_argument
    from irtext.running import result_files

    with settings_finder(arguments).of(arguments.file).context().in_force():
        module = read_input_module(arguments.file)
    paths = arguments.outputs
    with Kernel(
        module, arguments.function, mlir=arguments.mlir, timeout=arguments.timeout
    ) as kernel:
        result_files.check_paths(paths, kernel.type)
        returned = kernel(*map(load_argument, arguments.data))
    results = () if returned is None else returned if isinstance(returned, tuple) else (returned,)
    if not paths:
        sys.stdout.writelines(map(result_files.as_text, results))
    contents = [*map(result_files.content, results, paths)]  # all, before any file is touched
    for path, content in zip(paths, contents, strict=True):
        write_atomically(path, content)
    return 0
