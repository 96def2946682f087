"""irtext-opt: parse, verify and print MLIR text, in the place of mlir-opt."""

from __future__ import annotations

import gc
import os
import sys
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import NoReturn

from irtext import __version__
from irtext.api import check_has_generic_form, read_module
from irtext.cli.files.input import read_input_file
from irtext.cli.files.output import encode, print_exactly, report, write_atomically
from irtext.cli.files.replacing import fingerprint
from irtext.cli.opt_flags import Options, help_text, parse_command_line
from irtext.cli.process import run_and_exit
from irtext.collector import free_earlier_trees
from irtext.compiling import running_build
from irtext.core.context.registry import DEFAULT_CONTEXT, dialect_names
from irtext.core.tree.operations import Operation
from irtext.core.values.resources import Buffer
from irtext.diagnostics import Error, Position, Source
from irtext.syntax.binary_files import Bytecode
from irtext.syntax.files import split_chunks
from irtext.syntax.printing.printer import print_in_pieces
from irtext.syntax.recursion import room_to_nest

Pieces = Iterable[str | Buffer]


def main() -> NoReturn:
    """The command's entry point."""
    # A growing tree holds no garbage, so searching it for cycles is wasted time.
    gc.disable()
    run_and_exit(run)


def run(arguments: Sequence[str]) -> int:
    """Do what a command line says, and return the exit status."""
    options = Options()
    try:
        options = parse_command_line(arguments)
        for dialect in options.dialects:
            DEFAULT_CONTEXT.load(dialect)
        if answer := _information(options):
            sys.stdout.write(answer)
            return 0
        return 0 if _process_file(options) else 1
    except Error as error:
        report(error.diagnostics, colour=options.colour)
        return 1


def _information(options: Options) -> str | None:
    if options.help:
        return help_text()
    if options.version:
        return f"irtext-opt {__version__} (follows mlir-opt 22), {running_build()} build\n"
    if options.show_dialects:
        return f"Available Dialects: {','.join(sorted(dialect_names()))}\n"
    return None


def _process_file(options: Options) -> bool:
    is_in_place = os.path.realpath(options.input) == os.path.realpath(options.output)
    as_read = fingerprint(options.input) if is_in_place and options.output != "-" else None
    if options.emit_bytecode and options.output == "-" and sys.stdout.isatty():
        raise Error("bytecode is not written to a terminal", hint="name a file with -o")
    source = read_input_file(options.input)
    if options.output == "-":
        return _process_chunks(source, options, _print)
    parts: list[Pieces] = []
    succeeded = _process_chunks(source, options, parts.append)
    if succeeded:
        write_atomically(
            options.output, map(_as_bytes, chain.from_iterable(parts)), expected=as_read
        )
    return succeeded


def _as_bytes(piece: str | Buffer) -> Buffer:
    return encode(piece) if isinstance(piece, str) else piece


def _print(pieces: Pieces) -> None:
    for piece in pieces:
        if isinstance(piece, str):
            print_exactly(piece)
        else:
            sys.stdout.buffer.write(piece)


def _process_chunks(
    file: Source | Bytecode, options: Options, write: Callable[[Pieces], object]
) -> bool:
    """A chunk that fails prints nothing, and does not stop the ones after it."""
    expectations = None
    if options.verify_diagnostics:
        from irtext.check.expectations import Expectations

        expectations = Expectations(
            _as_source(file), only_expected=options.verify_diagnostics != "all"
        )

    succeeded = True
    chunks: Sequence[Source | Bytecode] = [file]
    if options.split_marker and isinstance(file, Source):
        chunks = split_chunks(file, options.split_marker)
    if options.emit_bytecode and len(chunks) != 1:
        raise Error(f"a bytecode file holds one module, but the input has {len(chunks)} chunks")
    for index, chunk in enumerate(chunks):
        if index:
            write([options.output_marker + "\n"])
            free_earlier_trees()
        try:
            write(_reprint(chunk, options))
        except Error as error:
            found = expectations.surprises(error.diagnostics) if expectations else error.diagnostics
            report(found, colour=options.colour)
            succeeded = succeeded and not found

    unmet = expectations.unmet() if expectations else []
    report(unmet, colour=options.colour)
    return succeeded and not unmet


def _as_source(file: Source | Bytecode) -> Source:
    """For messages about the file as a whole."""
    return file if isinstance(file, Source) else Position(file.name, 1, 1)


@room_to_nest()
def _reprint(chunk: Source | Bytecode, options: Options) -> Pieces:
    """Reading has verified the module, so this skips `to_text`, which would do it again."""
    module = _read(chunk, options)
    if options.suggest_threads:
        from irtext.gpu import annotate_threads

        annotate_threads(module, options.suggest_threads)
    if options.verify_roundtrip:
        from irtext.check.roundtrip import verify_roundtrip

        verify_roundtrip(module, _as_source(chunk), lambda text: _read(text, options))
    if options.emit_bytecode:
        from irtext.bytecode.writer import write_in_pieces

        return write_in_pieces(module)
    if options.generic and module.source and module.source.allows_unknown:
        check_has_generic_form(module)
    return print_in_pieces(
        module,
        generic=options.generic,
        local_scope=options.local_scope,
        debug_info=options.debug_info,
        elide_elements_above=options.elide_elements_above,
        hex_elements_above=options.hex_elements_above,
        elide_resources_above=options.elide_resources_above,
        names_from_locations=options.names_from_locations,
    )


def _read(chunk: Source | Bytecode, options: Options) -> Operation:
    return read_module(
        chunk,
        allow_unregistered=options.allow_unregistered,
        implicit_module=not options.no_implicit_module,
    )


if __name__ == "__main__":
    main()
