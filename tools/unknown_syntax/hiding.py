"""Hides a dialect that irtext knows, so that its parser can judge the reading of unknown syntax."""

from __future__ import annotations

from random import Random

import irtext
from irtext.ir import Operation
from unknown_syntax.outlines import difference, outline, written_ops


def hideable_dialects(text: str, module: Operation) -> list[str]:
    """Those that have an op in custom form."""
    ops = written_ops(module)[1:]
    return sorted({op.dialect for op in ops if text.startswith(op.name, op.offset)} - {"builtin"})


def hidden(text: str, module: Operation, dialect: str) -> str:
    """The text with a `Z` for the first letter of that dialect in each op's name."""
    letters = list(text)
    for op in written_ops(module):
        start = op.offset + text.startswith('"', op.offset)
        if op.dialect == dialect and text.startswith(op.name, start):
            letters[start] = "Z"
    return "".join(letters)


def complaint_with_a_dialect_hidden(text: str, module: Operation, random: Random) -> str | None:
    dialect = random.choice(hideable_dialects(text, module))
    try:
        tree = irtext.parse(hidden(text, module, dialect), allow_unknown=True, verify=False)
    except irtext.Error as error:
        return f"without {dialect}: {error}"
    found = [
        each._replace(name=each.name.replace(f"Z{dialect[1:]}.", f"{dialect}.", 1))
        for each in outline(written_ops(tree))
    ]
    wrong = difference(found, outline(written_ops(module)))
    return wrong and f"without {dialect}: {wrong}"
