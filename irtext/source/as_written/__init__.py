"""Prints a module by editing the text that it was parsed from.

Parsing keeps no more than each op's offset. So the text is read again, with a record, and the two
trees are compared. The result is read back too, and an op that differs is printed in generic form.
Weights and untouched functions take no part in any of this.
"""

from __future__ import annotations

from collections.abc import Collection
from contextlib import suppress

from irtext.core.tree.operations import Operation
from irtext.core.tree.snapshots import snapshot_of
from irtext.core.values.opaque import is_opaque
from irtext.diagnostics import Error, Position
from irtext.source.as_written.abridging import Abridged, NeedsAllFunctions
from irtext.source.as_written.comparing import WrittenComparison
from irtext.source.as_written.preparing import Prepared, prepare
from irtext.source.as_written.text import Shift
from irtext.source.as_written.writer import STEP, Writer
from irtext.source.chunks import BYTE_ORDER_MARK
from irtext.source.orphans import without_orphans
from irtext.source.recording.record import Record
from irtext.syntax.edits import Rewrite
from irtext.syntax.printing.printer import print_operation

_CAREFUL_ROUNDS = 3


def print_as_written(
    module: Operation, *, is_valid: bool = True, untouched: Collection[Operation] = ()
) -> str:
    """If nothing in it has a text, it is printed as usual. `untouched` only saves time."""
    if module.parent or module.name != "builtin.module":
        raise module.error("cannot be printed as written", hint="that takes the outermost module")
    if not any(op.source and not isinstance(op.source, Position) for op in module.walk()):
        return print_operation(module, generic=not is_valid)
    if is_valid and (snapshot := snapshot_of(module)):
        with suppress(NeedsAllFunctions):
            return _write(Abridged(module, snapshot.outline, untouched), is_valid=True)
    return _write(Abridged(module), is_valid=is_valid)


def _write(abridged: Abridged, *, is_valid: bool) -> str:
    module = abridged.module
    prepared = prepare(abridged, redefines_aliases=True)
    if not prepared:
        return print_operation(abridged.whole, generic=not is_valid)
    generic: set[Operation] = set()
    for round_ in range(_CAREFUL_ROUNDS + 1):
        writer = Writer(module, prepared, generic)
        writer.is_valid = is_valid
        text = writer.whole_text()
        record = prepared.record if text == prepared.record.source.text else prepared.read(text)
        wrong = _misread(module, record, writer.reprinted)
        if not wrong:
            return _finished(prepared, record)
        if abridged.hidden:
            raise NeedsAllFunctions
        if wrong <= generic or round_ == _CAREFUL_ROUNDS - 1:
            prepared = prepare(abridged, redefines_aliases=False) or prepared
            wrong = set(module.walk())
        generic |= wrong
    raise Error("the module cannot be printed as written", hint="print it without as_written")


def _finished(prepared: Prepared, record: Record) -> str:
    """The text of the record without its orphans, and with all that was left out."""
    abridged, text, removals = prepared.abridged, record.source.text, []
    if text != abridged.text:
        removals = without_orphans(prepared.original, record, prepared.names_in_hidden_ops)
    rewrite = Rewrite(text, removals)
    offsets = [rewrite.new_offset(op.offset) for op in record.module.body.operations]
    text = abridged.restored(rewrite.text, offsets, _shift_of_hidden_ops(prepared))
    ending = "" if abridged.whole.source else "\n"
    return BYTE_ORDER_MARK * abridged.source.had_byte_order_mark + text + ending


def _shift_of_hidden_ops(prepared: Prepared) -> Shift:
    """A module that was implied is written out once it has attributes, and indents its ops."""
    abridged, outline = prepared.abridged, prepared.abridged.outline
    module = abridged.module
    if not outline or not abridged.hidden or module in prepared.match.ops or not module.attributes:
        return Shift()
    if len(outline.resumptions) > 1 or any(map(is_opaque, prepared.hidden_values)):
        raise NeedsAllFunctions
    return Shift("", STEP)


def _misread(module: Operation, record: Record, reprinted: set[Operation]) -> set[Operation]:
    if record.faults:
        return reprinted or {module}
    return set(WrittenComparison().differing(module, record.module))
