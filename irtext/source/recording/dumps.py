"""What a dump in a pass log may lack, because it shows one op and nothing around it."""

from __future__ import annotations

from irtext.core.tree.operations import Operation
from irtext.core.tree.symbols import SymbolTables, symbol_name
from irtext.core.values.attributes import SymbolRefAttr
from irtext.core.values.nodes import bottom_up
from irtext.diagnostics import Diagnostic
from irtext.source.recording.record import Record

_VALUE_FROM_OUTSIDE = "<<UNKNOWN SSA VALUE>>"


def is_an_inner_op(record: Record) -> bool:
    """Whether it is a dump whose module is only implied, and stands for parents of any kind."""
    return (
        record.source.is_dump and bool(record.ops) and record.ops[0].operation is not record.module
    )


def faults_of_dump(record: Record, undeclared: set[int]) -> list[Diagnostic]:
    """Those of the record that are not for what it lacks. `undeclared` has offsets of such uses."""
    source = record.source
    if source.is_cut_off:
        end = max(len(source.text.rstrip()) - 1, 0)
        return [Diagnostic("this dump is cut off", source, end)]
    if not is_an_inner_op(record):
        return record.faults
    root = record.ops[0]
    own_text = [source.text[start:end] for start, end in root.pieces]
    lacking = root.faults if any(_VALUE_FROM_OUTSIDE in each for each in own_text) else ()
    is_isolated = symbol_name(root.operation) is not None
    return [
        fault
        for fault in record.faults
        if fault not in lacking and (is_isolated or fault.offset not in undeclared)
    ]


def names_a_missing_symbol(op: Operation, tables: SymbolTables) -> bool:
    values = (*op.attributes.values(), *op.operand_types, *op.result_types)
    parts = (part for value in values for part in bottom_up(value))
    return any(isinstance(each, SymbolRefAttr) and not tables.lookup(op, each) for each in parts)
