"""Result types that follow from an op's other parts, though the text may know more or less."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from irtext.core.tree.operations import Operation
from irtext.core.values.nodes import Type
from irtext.dialects.common.rules import not_as_inferred, shapes_agree
from irtext.dialects.stablehlo.shapes import types_agree

Inference = Callable[[Operation], Type | Sequence[Type]]
Agreement = Callable[[Type, Type], bool]


def check_results(op: Operation, expected: Sequence[Type], agree: Agreement = types_agree) -> None:
    if len(expected) != len(op.results) or not all(map(agree, expected, op.result_types)):
        raise not_as_inferred(op, *expected)


def in_shape(first: Type, second: Type) -> bool:
    """The agreement for an op that may choose the element type of its result."""
    return shapes_agree([first, second])


class Inferred:
    """A formula that is also a rule: `by` raises for faulty parts, and the results must `agree`."""

    def __init__(self, by: Inference, agree: Agreement = types_agree) -> None:
        self._by, self._agree = by, agree

    def __call__(self, op: Operation) -> Sequence[Type]:
        found = self._by(op)
        return [found] if isinstance(found, Type) else found

    def check(self, op: Operation) -> None:
        check_results(op, self(op), self._agree)
