"""`--verify-roundtrip`: both forms of a module must read back as that module."""

from __future__ import annotations

from collections.abc import Callable

from irtext.core.context.registry import find_dialect, is_bundled
from irtext.core.tree.equivalence import Comparison, Parts, equivalent
from irtext.core.tree.operations import Block, Operation, Value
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
    if equivalent(module, reread):
        return
    for op in _UpToNormalForms().differing(module, reread):
        raise op.error("does not read back from its custom form")
    before, after = (_resources(print_operation(each, generic=True)) for each in (module, reread))
    if print_operation(reread) != custom or before != after:
        raise Error([Diagnostic(_CHANGED, chunk)])


class _UpToNormalForms(Comparison):
    """As in mlir-opt, a bundled op's custom form may bring its operands and its own attributes into
    a normal form, such as a map without the dimensions that it does not use.
    """

    def uses(self, op: Operation) -> list[Value | Block]:
        return [] if _is_bundled(op) else super().uses(op)

    def are_ops_alike(self, a: Operation, b: Operation) -> bool:
        if not _is_bundled(a):
            return super().are_ops_alike(a, b)
        return self.are_alike(_discardable_parts(a), _discardable_parts(b))


def _is_bundled(op: Operation) -> bool:
    return op.definition is not None and is_bundled(find_dialect(op.dialect))


def _discardable_parts(op: Operation) -> Parts:
    own = set(op.definition.property_names if op.definition else ())
    if op.definition and op.definition.derived_attributes:
        own.update(op.definition.derived_attributes(op))
    return op.name, len(op.regions), *sorted(it for it in op.attributes.items() if it[0] not in own)


def _resources(text: str) -> list[str]:
    """The entries of the section at the end, whose order depends on the form."""
    return sorted(line.rstrip(",") for line in text.partition("\n{-#\n")[2].splitlines())
