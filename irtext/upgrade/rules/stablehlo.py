"""Rules for `stablehlo` and `chlo`."""

from __future__ import annotations

from irtext.core.context.registry import find_op
from irtext.core.values.elements import DenseArrayAttr, DenseElementsAttr
from irtext.core.values.types import i1, i64
from irtext.upgrade.old_syntax.cursor import Edits, Form, RuleCursor, rule

_LONGEST_LIST = 1000


@rule(Form.EITHER)
def dense_lists(cursor: RuleCursor) -> Edits:
    """The op's declaration tells which of its attributes are arrays. A padding is still a table."""
    definition = find_op(cursor.name)
    for key, entry in cursor.attributes_anywhere().items():
        constraint = definition and definition.attributes.get(key)
        written = cursor.value_of(entry)
        if not (constraint and cursor.unaliased(written).text.startswith("dense<")):
            continue
        old = cursor.value(written, DenseElementsAttr)
        is_list = len(old.type.shape) <= 1 and len(old.values) <= _LONGEST_LIST
        for element in (i1, i64):
            if is_list and old.type.element_type is element and not constraint.allows(old):
                new = DenseArrayAttr(element, map(int, old.values))
                if constraint.allows(new):
                    yield written.becomes(str(new))
