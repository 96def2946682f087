"""From a bytecode file to a verified module."""

from __future__ import annotations

from contextlib import nullcontext

from attrs import evolve

from irtext.bytecode.container import Container
from irtext.bytecode.reader import read_operations
from irtext.collector import collector_paused
from irtext.core.context.registry import current_context
from irtext.core.interfaces import benefit_of_the_doubt
from irtext.core.tree.operations import Operation
from irtext.diagnostics import Diagnostic, Error
from irtext.syntax.binary_files import Bytecode
from irtext.syntax.recursion import room_to_nest
from irtext.verifier.structure import verify_operation


def read_bytecode(
    file: Bytecode,
    *,
    allow_unregistered: bool = False,
    allow_unknown: bool = False,
    verify: bool = True,
    implicit_module: bool = True,
) -> Operation:
    doubt = benefit_of_the_doubt() if allow_unknown else nullcontext()
    with room_to_nest(), collector_paused(), doubt:
        container = Container(file)
        module = read_operations(
            container,
            allow_unregistered=allow_unregistered,
            allow_unknown=allow_unknown,
            implicit_module=implicit_module,
        )
        module.context = current_context()
        try:
            if verify:
                verify_operation(module, just_parsed=True)
        except Error as error:
            # An op's location names the program that it came from, and not this file.
            note = Diagnostic(
                f"in '{file.name}', which {container.producer} wrote", severity="note"
            )
            raise Error(evolve(it, notes=(*it.notes, note)) for it in error.diagnostics) from None
    return module
