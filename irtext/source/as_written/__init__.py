"""Prints a module by editing the text that it was parsed from.

Parsing keeps no more than each op's offset. So the text is read again, with a record, and the two
trees are compared. The result is read back too, and an op that differs is printed in generic form.
"""

from __future__ import annotations

from irtext.core.tree.operations import Operation
from irtext.diagnostics import Error, Position, Source
from irtext.source.as_written.comparing import WrittenComparison
from irtext.source.as_written.preparing import prepare
from irtext.source.as_written.writer import Writer
from irtext.source.chunks import BYTE_ORDER_MARK
from irtext.source.orphans import without_orphans
from irtext.source.recording.record import Record
from irtext.syntax.edits import Rewrite
from irtext.syntax.printing.printer import print_operation

_CAREFUL_ROUNDS = 3


def print_as_written(module: Operation, *, is_valid: bool = True) -> str:
    """If nothing in it has a text, it is printed as usual."""
    if module.parent or module.name != "builtin.module":
        raise module.error("cannot be printed as written", hint="that takes the outermost module")
    if not any(op.source and not isinstance(op.source, Position) for op in module.walk()):
        return print_operation(module, generic=not is_valid)
    source = module.source or Source("")
    prepared = prepare(module, source, redefines_aliases=True)
    if not prepared:
        return print_operation(module, generic=not is_valid)
    generic: set[Operation] = set()
    for round_ in range(_CAREFUL_ROUNDS + 1):
        writer = Writer(module, prepared, generic)
        writer.is_valid = is_valid
        text = writer.whole_text()
        record = prepared.record if text == prepared.record.source.text else prepared.read(text)
        wrong = _misread(module, record, writer.reprinted)
        if not wrong:
            if text != source.text:
                text = Rewrite(text, without_orphans(prepared.original, record)).text
            ending = "" if module.source else "\n"
            return BYTE_ORDER_MARK * source.had_byte_order_mark + text + ending
        if wrong <= generic or round_ == _CAREFUL_ROUNDS - 1:
            prepared = prepare(module, source, redefines_aliases=False) or prepared
            wrong = set(module.walk())
        generic |= wrong
    raise Error("the module cannot be printed as written", hint="print it without as_written")


def _misread(module: Operation, record: Record, reprinted: set[Operation]) -> set[Operation]:
    if record.faults:
        return reprinted or {module}
    return set(WrittenComparison().differing(module, record.module))
