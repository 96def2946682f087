"""`--verify-roundtrip`: both forms of a module must read back as that module."""

from __future__ import annotations

from collections.abc import Callable
from itertools import zip_longest

from irtext.core.context.registry import find_dialect, is_bundled
from irtext.core.tree.operations import Operation
from irtext.diagnostics import Diagnostic, Error, Source
from irtext.syntax.printing.printer import print_operation

_CHANGED = "the round trip changed the printed text"


def verify_roundtrip(module: Operation, chunk: Source, read: Callable[[Source], Operation]) -> None:
    """Locations count in the generic form only: the custom one leaves out ops that have them."""

    def read_back(text: str) -> Operation:
        try:
            return read(Source(text, "<round trip>"))
        except Error as error:
            failure = Diagnostic("failed to parse the printed text back", chunk)
            raise Error([failure, *error.diagnostics]) from None

    located = print_operation(module, generic=True, debug_info=True)
    if print_operation(read_back(located), generic=True, debug_info=True) != located:
        raise Error([Diagnostic(_CHANGED, chunk)])
    custom = print_operation(module)
    reread = read_back(custom)
    before, after = (print_operation(each, generic=True) for each in (module, reread))
    if before == after:
        return
    for op, twin in zip_longest(module.walk(), reread.walk()):
        if op is None or twin is None or _essence(op) != _essence(twin):
            raise (op or module).error("does not read back from its custom form")
    if print_operation(reread) != custom or _resources(before) != _resources(after):
        raise Error([Diagnostic(_CHANGED, chunk)])


def _essence(op: Operation) -> object:
    """What the custom form must keep of an op.

    As in mlir-opt, that of a bundled op may bring its operands and its own attributes into a normal
    form, such as a map without the dimensions that it does not use.
    """
    attributes = {name: str(value) for name, value in op.attributes.items()}
    if op.definition and is_bundled(find_dialect(op.dialect)):
        hidden = op.definition.derived_attributes(op) if op.definition.derived_attributes else {}
        extra = attributes.keys() - op.definition.property_names - hidden.keys()
        return op.name, {name: attributes[name] for name in extra}
    makers = [(each.defining_op or op).name for each in op.operands]
    return op.name, attributes, makers, list(map(str, op.operand_types + op.result_types))


def _resources(text: str) -> list[str]:
    """The entries of the section at the end, whose order depends on the form."""
    return sorted(line.rstrip(",") for line in text.partition("\n{-#\n")[2].splitlines())
