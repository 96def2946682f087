"""`ir.summary` and what it gives."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from irtext.analysis.summary.display import Page
from irtext.analysis.summary.facts import as_json
from irtext.analysis.summary.gathering import gather
from irtext.collector import collector_paused
from irtext.core.tree.operations import Operation


class Summary:
    """What some modules hold. `str` gives the text of `irtext summary`, and `facts` its JSON."""

    def __init__(self, roots: Sequence[Operation], notes: Sequence[str] = ()) -> None:
        with collector_paused():
            self._facts = gather(roots, notes)

    def facts(self) -> dict[str, Any]:
        """Everything, as plain dicts and lists."""
        found: dict[str, Any] = as_json(self._facts)
        return found

    def text(self, *, top: int = 5, width: int = 80, colour: bool = False) -> str:
        """Each list has its `top` largest rows, and says how many more there are."""
        return Page(self._facts, top, width, colour).text()

    def __str__(self) -> str:
        return self.text()


def summary(op: Operation) -> Summary:
    """The entry points, arithmetic, weights, tensors and ops of a module or a function."""
    if not isinstance(op, Operation):
        raise TypeError(f"expected an Operation, not {type(op).__name__}")
    return Summary([op])
