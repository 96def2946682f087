"""What can be said of an op that was skipped."""

from __future__ import annotations

from collections.abc import Iterable

from irtext.core.context.registry import find_dialect, find_op, is_bundled, is_framework
from irtext.core.tree.operations import Block
from irtext.core.tree.symbols import symbol_name
from irtext.core.values.attributes import StringAttr
from irtext.diagnostics import Error
from irtext.source.recording.record import WrittenOp


def has_unknown_syntax(written_name: str, full_name: str, is_in_unknown_op: bool) -> bool:
    """Whether an op in custom form may be right although the reader refuses it."""
    if "." not in written_name:
        # Within a known op, a short name is that of a known dialect.
        return is_in_unknown_op or _lacks_a_piece(full_name)
    try:
        dialect = find_dialect(written_name.partition(".")[0])
    except Error:
        return False
    definition = find_op(written_name)
    if definition and definition.syntax()[0]:
        return definition.has_guessed_syntax
    # A project's own op may have a syntax that its declaration could not capture.
    has_only_generic_form = definition is not None and not is_bundled(dialect)
    has_only_generic_form |= _lacks_a_piece(written_name)
    return dialect is None or dialect.partial or is_framework(dialect) or has_only_generic_form


def _lacks_a_piece(name: str) -> bool:
    dialect = find_dialect(name.partition(".")[0]) if "." in name else None
    return dialect is not None and name in dialect.missing_syntax


def name_symbols(candidates: Iterable[tuple[WrittenOp, str]]) -> None:
    """Take a skipped op to define the first symbol that it names, if no op beside it does."""
    taken: dict[Block, set[str | None]] = {}
    for op, name in sorted(candidates, key=lambda candidate: not candidate[0].regions):
        block, holder = op.operation.parent, op.operation.parent_op
        if block and holder and (not holder.definition or holder.definition.is_symbol_table):
            if block not in taken:
                taken[block] = {symbol_name(each) for each in block.operations}
            if name not in taken[block] and not op.results:
                taken[block].add(name)
                op.operation.attributes["sym_name"] = StringAttr(name)
